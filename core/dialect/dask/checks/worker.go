package checks

import (
	"cmp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect/dask/python"
	"github.com/confblame/confblame/core/dialect/dask/script"
	"github.com/confblame/confblame/core/dialect/dask/units"
	"github.com/confblame/confblame/core/dialect/shellword"
	"github.com/confblame/confblame/core/tree"
)

// The options of `dask worker`.
var (
	workerOptions = []string{
		"--contact-address", "--dashboard-address", "--dashboard-prefix", "--death-timeout", "--host", "--interface", "--lifetime",
		"--lifetime-stagger", "--listen-address", "--local-directory", "--memory-limit", "--name", "--nanny-port", "--nthreads", "--nworkers",
		"--pid-file", "--preload", "--preload-nanny", "--protocol", "--resources", "--scheduler-file", "--scheduler-sni", "--tls-ca-file",
		"--tls-cert", "--tls-key", "--worker-class", "--worker-port",
	}
	workerSwitches = []string{"--dashboard", "--no-dashboard", "--nanny", "--no-nanny", "--lifetime-restart", "--no-lifetime-restart", "--version", "--help"}
	// durationOptions take a value that Dask reads as a duration.
	durationOptions = []string{"--lifetime", "--lifetime-stagger", "--death-timeout"}
	// removedOptions went in removedIn, and map to their successors.
	removedOptions = map[string]string{
		"--nprocs": "--nworkers", "--bokeh": "--dashboard", "--no-bokeh": "--no-dashboard", "--bokeh-port": "--dashboard-address",
		"--reconnect": "", "--no-reconnect": "",
	}
)

const removedIn = "2022.10.0"

// word is an argument as the job's shell hands it on.
type word struct {
	shellword.Word
	item *tree.Node
}

// shellWords returns the arguments that a start and the items after it make. It returns none if a shell cannot read them.
func shellWords(start string, items ...*tree.Node) (words []word) {
	line, ends := []byte("worker "+start), make([]int, len(items))
	for i, item := range items {
		line = append(append(line, ' '), python.Str(item)...)
		ends[i] = len(line)
	}
	// The parser recurses, so a line that nobody would write is left alone.
	const longest = 4096
	if len(line) > longest {
		return nil
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(string(line)), "")
	if err != nil || len(file.Stmts) == 0 {
		return nil
	}
	call, isCall := file.Stmts[0].Cmd.(*syntax.CallExpr)
	if !isCall {
		return nil
	}
	source := shellword.In(string(line))
	for _, argument := range call.Args[1:] {
		i, _ := slices.BinarySearch(ends, int(argument.Pos().Offset())+1)
		words = append(words, word{shellword.Read(argument, source), items[min(i, len(items)-1)]})
	}
	return words
}

func (c *stackChecker) checkWorkerOptions(job *script.Job) {
	if job.Value("worker-command").Text != script.Worker {
		return
	}
	// Of what dask-jobqueue puts on the command line itself, only this path is free text.
	if folder := job.Value("local-directory"); folder.Kind == tree.String {
		c.checkWorkerWords(shellWords("--local-directory", folder))
	}
	items := job.List(script.WorkerArgs).Items()
	if len(items) == 0 || slices.ContainsFunc(items, func(item *tree.Node) bool { return item.Kind == tree.Map }) {
		return
	}
	words := shellWords("", items...)
	find := func(option string) int {
		return slices.IndexFunc(words, func(w word) bool { return w.Known == option || strings.HasPrefix(w.Known, option+"=") })
	}
	if find("--preload") < 0 { // the module may take any other argument
		c.checkWorkerWords(words)
	}
	if i := find("--no-nanny"); i >= 0 && job.Processes > 1 && find("--nworkers") < 0 && find("--nprocs") < 0 && find("--nanny") < i {
		c.warnOfValue(words[i].item, WorkerOption, "refused", "The worker refuses `--no-nanny` with several processes",
			"Each job ends at once. Set `processes: 1`.")
	}
}

func (c *stackChecker) checkWorkerWords(words []word) {
	for len(words) > 0 {
		w := words[0]
		name, value, hasValue := strings.Cut(w.Known, "=")
		words = words[1:]
		switch {
		case slices.Contains(workerSwitches, name):
		case w.Computed && !hasValue:
			return
		case slices.Contains(workerOptions, name):
			if !hasValue && len(words) == 0 {
				c.warnOfValue(w.item, WorkerOption, "no value", "The worker gets no value for `"+name+"`", stopsWorker)
				return
			}
			if !hasValue {
				w, value, words = words[0], words[0].Known, words[1:]
			}
			if slices.Contains(durationOptions, name) && !w.Computed && !units.IsDuration(value) {
				c.reportWorkerDuration(w.item, name, value)
			}
		case strings.HasPrefix(name, "-"):
			if _, wasRemoved := removedOptions[name]; !wasRemoved || !c.dask.IsBefore(removedIn) {
				c.reportWorkerOption(w.item, name)
			}
			// Nothing tells whether such an option has a value, so the next word is taken for one.
			if !hasValue && len(words) > 0 && !strings.HasPrefix(words[0].Known, "-") {
				words = words[1:]
			}
		default:
			c.warnOfValue(w.item, WorkerOption, "stray word", "The worker refuses the word "+check.AsCode(check.Shorten(w.Known)),
				"The job's shell splits the command at spaces, and this word belongs to no option. Put a value that has spaces in a second pair of quotes.")
			return
		}
	}
}

const stopsWorker = "`dask worker` stops on it, so each job ends at once."

func (c *stackChecker) reportWorkerDuration(item *tree.Node, name, value string) {
	problem := c.warnOfValue(item, WorkerOption, "no duration", check.AsCode(check.Shorten(value))+" is no duration for `"+name+"`",
		stopsWorker+" It takes one number and one unit, such as `90m`.")
	if meant := units.MeantDuration(value); meant != "" && item.Kind == tree.String && strings.Contains(item.Text, value) {
		problem.OfferValue(python.AsYAML(strings.Replace(item.Text, value, meant, 1)), false)
	}
}

func (c *stackChecker) reportWorkerOption(item *tree.Node, name string) {
	successor, wasRemoved := removedOptions[name]
	detail := stopsWorker
	if wasRemoved {
		detail = "Dask " + removedIn + " removed it. " + detail
	}
	problem := c.warnOfValue(item, WorkerOption, "unknown option", "The worker has no option "+check.AsCode(check.Shorten(name)), detail)
	problem.Fails = true
	nearest, _ := check.Nearest(name, slices.Concat(workerOptions, workerSwitches))
	if meant := cmp.Or(successor, nearest); meant != "" && item.Kind == tree.String && strings.Contains(item.Text, name) {
		problem.OfferValue(python.AsYAML(strings.Replace(item.Text, name, meant, 1)), false)
	}
}
