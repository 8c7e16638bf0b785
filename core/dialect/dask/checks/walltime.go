package checks

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect/dask/python"
	"github.com/confblame/confblame/core/dialect/dask/script"
	"github.com/confblame/confblame/core/dialect/dask/units"
	"github.com/confblame/confblame/core/lazy"
	"github.com/confblame/confblame/core/tree"
)

// clock is how one batch system reads a wall time.
type clock struct {
	title, forms string
	takes        func() *regexp.Regexp
	// bare is the seconds in each unit of a bare number, and pair those in each unit before a single colon.
	bare, pair int
}

const minute, hour = 60, 3600

// Torque is driven as PBS, and takes days as Moab does.
var pbsTime = lazy.Pattern(`^(\d+:){0,3}\d+(\.\d+)?$`)

var clocks = map[string]clock{
	"pbs":   {"PBS", "`hours:minutes:seconds`", pbsTime, 1, minute},
	"moab":  {"Moab", "`hours:minutes:seconds`", pbsTime, 1, minute},
	"slurm": {"Slurm", "`hours:minutes:seconds`, `days-hours` or a number of minutes", lazy.Pattern(`(?i)^((\d+-)?\d+(:\d+){0,2}|-1|unlimited|infinite)$`), minute, minute},
	"lsf":   {"LSF", "`hours:minutes`, with no seconds", lazy.Pattern(`^(\d+:)?\d+(/\S+)?$`), minute, hour},
	"sge":   {"Grid Engine", "`hours:minutes:seconds` or a number of seconds", lazy.Pattern(`(?i)^(\d*:\d*:\d*|\d+|infinity)$`), 1, 0},
	"oar":   {"OAR", "`hours:minutes:seconds`", lazy.Pattern(`^\d+(:\d+){0,2}$`), hour, hour},
}

// A job this short ends as its workers start, and no queue allows one this long.
const tooShort, tooLong = 5 * minute, 500 * hour

// usualHours are lengths that people ask for in hours, and hardly in minutes.
var usualHours = []int{6, 8, 12, 24, 36, 48, 72, 96}

func (c *stackChecker) checkWalltimes(job *script.Job, options []option) {
	key := job.Section.Entry("walltime")
	// Slurm takes the last time that it is given, and a directive may give one too.
	var last *tree.Node
	for _, o := range slices.Backward(options) {
		if n := sourceOf(job.Header[o.line]); o.name == "--time" && o.value != "" && n != nil && n != key {
			c.checkWalltime(clocks[job.System], n, o.value, last == nil)
			last = n
		}
	}
	if slices.ContainsFunc(job.Header, func(line script.Text) bool { return slices.Contains(line.From, key) }) {
		c.checkWalltime(clocks[job.System], key, strings.Trim(python.Str(key), ` "'`), last == nil)
	}
}

// checkWalltime looks at a time that is written in a value. One that does not count must still be well formed.
func (c *stackChecker) checkWalltime(system clock, n *tree.Node, written string, counts bool) {
	if n.Kind != tree.String && strings.Contains(n.Raw, ":") { // the layer's own check reports base 60
		return
	}
	with := func(time string) string { return python.AsYAML(strings.Replace(n.Text, written, time, 1)) }
	if !system.takes().MatchString(written) {
		problem := c.warnOfValue(n, BadWalltime, "refused", system.title+" refuses the wall time "+check.AsCode(check.Shorten(written)), "It takes "+system.forms+".")
		if seconds, found := units.Seconds(written); found {
			problem.OfferValue(with(system.write(seconds)), false)
		}
		return
	}
	first, second, isPair := strings.Cut(written, ":")
	count, err := strconv.Atoi(first)
	rest, restErr := strconv.Atoi(second)
	misread := func(seconds int, detail string) *check.Problem {
		return c.warnOfValue(n, BadWalltime, units.SpokenTime(seconds), system.title+" reads `"+written+"` as "+units.SpokenTime(seconds), detail)
	}
	switch seconds := count * system.bare; {
	case !counts || err != nil || count < 0 || count > 1e9:
	case !isPair && count > 0 && (system.bare == 1 && seconds < tooShort || system.bare == hour && seconds > tooLong):
		misread(seconds, "A bare number counts "+strings.TrimPrefix(units.SpokenTime(system.bare), "1 ")+"s there. Write "+system.forms+".")
	case isPair && restErr == nil && system.pair == minute && count+rest > 0 && (count*minute < tooShort || slices.Contains(usualHours, count)):
		misread(count*minute+rest, "Two parts are minutes and seconds there, not hours and minutes.").OfferValue(with(written+":00"), false)
	}
}

// write returns a wall time that the batch system takes.
func (system clock) write(seconds int) string {
	twoDigits := func(number int) string { return strconv.Itoa(100 + number)[1:] }
	text := strconv.Itoa(seconds/hour) + ":" + twoDigits(seconds%hour/minute)
	if system.title == "LSF" {
		return text
	}
	return text + ":" + twoDigits(seconds%minute)
}
