package checks

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect/dask/python"
	"github.com/confblame/confblame/core/dialect/dask/release"
	"github.com/confblame/confblame/core/dialect/dask/script"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml/edit"
)

func (c *stackChecker) checkDirectives(job *script.Job) {
	prefix := strings.TrimSpace(job.Prefix)
	if prefix == "" {
		return
	}
	for _, item := range job.List(script.Directives).Items() {
		directive := strings.TrimSpace(item.Text)
		if rest, isDoubled := strings.CutPrefix(directive, prefix); isDoubled {
			effect := "is no directive"
			if job.System == "slurm" {
				effect = "sbatch passes over as a comment"
			}
			c.warnOfValue(item, BadDirective, "doubled prefix", "The line gets "+check.AsCode(prefix)+" twice",
				"dask-jobqueue puts that before each item. The script has "+check.AsCode(job.Prefix+check.Shorten(directive))+", which "+effect+".",
			).OfferValue(quoted(strings.TrimSpace(rest)), false)
		} else if job.System == "slurm" && strayWord.MatchString(directive) && directive != "hetjob" && directive != "packjob" {
			c.warnOfValue(item, BadDirective, "no option", check.AsCode(check.Shorten(directive))+" is no option",
				"Each item is a line of its own and must start with `-`, or sbatch refuses the script.")
		}
	}
	if job.System == "slurm" {
		c.checkSlurmValues(job)
		c.checkSlurmClashes(job)
		c.checkLateDirectives(job)
	}
}

// checkLateDirectives reports the `#SBATCH` lines that stand in the prologue after a command.
func (c *stackChecker) checkLateDirectives(job *script.Job) {
	isPastHeader := false
	for _, item := range job.List(script.Prologue).Items() {
		if isPastHeader && strings.HasPrefix(item.Text, job.Prefix) {
			c.warnOfValue(item, BadDirective, "no effect", "sbatch never reads this directive",
				"It stops at the script's first command. Put the option into `"+script.Directives+"`.")
		}
		line := strings.TrimSpace(item.Text)
		isPastHeader = isPastHeader || item.Kind == tree.String && line != "" && line[0] != '#'
	}
}

var (
	strayWord   = regexp.MustCompile(`^\w`)
	slurmMemory = regexp.MustCompile(`(?i)^(\d+([kmgtp]b?)?|.*\$.*)$`)
)

// checkSlurmValues looks at the values that are the whole argument of a generated line.
func (c *stackChecker) checkSlurmValues(job *script.Job) {
	for _, line := range job.Header {
		if len(line.From) != 1 || !line.From[0].IsScalar() {
			continue
		}
		n, refused := line.From[0], "The script has "+check.AsCode(job.Prefix+check.Shorten(line.Text))+", which sbatch refuses."
		switch key := check.Hyphenated(n.Key); {
		case key == "job-mem" && !slurmMemory.MatchString(n.Text):
			c.warnOfValue(n, BadDirective, "refused", check.AsCode(n.Key)+" is no size to Slurm", refused+" Write a whole number and `K`, `M`, `G` or `T`.")
		case !slices.Contains([]string{"name", "queue", "account", "project"}, key):
		case n.Text == "":
			c.warnOfValue(n, BadDirective, "refused", check.AsCode(key)+" is empty", refused+" To leave the line out, write `null`.").OfferValue("null", false)
		case twoWords.MatchString(n.Text):
			c.warnOfValue(n, BadDirective, "refused", check.AsCode(key)+" has a space", refused)
		}
	}
}

// twoWords leaves alone what may be meant: quotes, a comment or a further option.
var twoWords = regexp.MustCompile(`^[^\s"'\\#]+ +\w`)

// rivals pairs an option of sbatch with one that it refuses beside it.
var rivals = map[string]string{"--mem-per-cpu": "--mem", "--mem-per-gpu": "--mem", "--cpus-per-gpu": "--cpus-per-task"}

func (c *stackChecker) checkSlurmClashes(job *script.Job) {
	items := job.List(script.Directives).Items()
	lineOf := map[string]int{}
	for i, line := range job.Header {
		for _, option := range optionsOf(job, line.Text) {
			lineOf[option] = i
		}
	}
	for _, item := range items {
		for _, option := range optionsOf(job, item.Text) {
			rival := rivals[option]
			i, clashes := lineOf[rival]
			if !clashes {
				continue
			}
			problem := c.warnOfValue(item, BadDirective, "clashes", "sbatch refuses `"+option+"` beside `"+rival+"`",
				"The script also has "+check.AsCode(job.Prefix+check.Shorten(job.Header[i].Text))+".")
			if i < len(job.Header)-len(items) {
				problem.Detail += " dask-jobqueue writes that line, unless `" + script.Skips + "` has `" + rival + "=`."
			}
		}
	}
}

// slurmLongNames are those of the short options that sites use.
var slurmLongNames = map[string]string{
	"-A": "--account", "-C": "--constraint", "-G": "--gpus", "-J": "--job-name", "-M": "--clusters", "-N": "--nodes", "-c": "--cpus-per-task",
	"-e": "--error", "-n": "--ntasks", "-o": "--output", "-p": "--partition", "-q": "--qos", "-t": "--time", "-w": "--nodelist", "-x": "--exclude",
}

// optionName also takes the first resource of a `-l`, as that option may stand many times.
var optionName = regexp.MustCompile(`(?:^|\s)(--[\w-]+|-l\s+[\w/]+|-\w)`)

// optionsOf returns the options that a directive sets, without their values.
func optionsOf(job *script.Job, directive string) (options []string) {
	if strings.HasPrefix(strings.TrimSpace(directive), "#") {
		return nil
	}
	directive, _, _ = strings.Cut(directive, " #")
	for _, match := range optionName.FindAllStringSubmatch(directive, -1) {
		option := strings.Join(strings.Fields(match[1]), " ")
		if job.System == "slurm" {
			option = cmp.Or(slurmLongNames[option], option)
		}
		options = append(options, option)
	}
	return options
}

// checkDropped reports the options of lower layers' directives that the winning list neither repeats nor changes.
func (c *stackChecker) checkDropped(job *script.Job) {
	list := job.Section.InUse(release.Rename{Old: "job-extra", New: script.Directives})
	if !list.Is(tree.List) || len(list.History) == 0 || c.isDefault(list.History[0].Node) {
		return
	}
	has := map[string]bool{}
	note := func(directive string) (isNew bool) {
		for _, option := range optionsOf(job, directive) {
			isNew, has[option] = isNew || !has[option], true
		}
		return isNew
	}
	for _, item := range list.Children {
		note(item.Text)
	}
	for _, line := range job.Header {
		if slices.ContainsFunc(line.From, func(n *tree.Node) bool { return n.File != nil && !c.isDefault(n) }) {
			note(line.Text)
		}
	}
	var dropped []*tree.Node
	var texts, asYAML []string
	for _, lower := range list.History {
		for _, item := range lower.Node.Items() {
			if item.File != list.File && note(item.Text) {
				dropped, texts, asYAML = append(dropped, item), append(texts, check.Shorten(item.Text)), append(asYAML, python.YAML.Write(item))
			}
		}
	}
	if dropped == nil {
		return
	}
	problem := c.warn(list, DroppedDirective, "drops a directive", "This list drops "+check.CodeSeries(texts, "and"),
		"Lists never join, so the job script lacks what "+c.source(dropped[0])+" asks for.")
	if c.layers[list.File].env == nil && !list.Has(tree.Copied|tree.Alias) {
		problem.Offer("Keep the lower items", false, func() []edit.Edit { return edit.AppendItems(list.Written(), asYAML) })
	}
}
