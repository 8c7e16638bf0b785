package checks

import (
	"cmp"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect/dask/python"
	"github.com/confblame/confblame/core/dialect/dask/script"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml/edit"
)

func (c *stackChecker) checkDirectives(job *script.Job, options []option) {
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
			).OfferValue(cmp.Or(python.AsYAML(strings.TrimSpace(rest)), `""`), false)
		}
	}
	if options != nil {
		c.checkSlurmWords(job, options)
		c.checkSlurmClashes(job, options)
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

func isPlainWord(word string) bool {
	return python.NameLength(word) > 0 || strings.HasPrefix(word, "/")
}

// isSlurmSize takes a value with a variable too, which has a problem of its own.
func isSlurmSize(value string) bool {
	unit := strings.ToUpper(strings.TrimLeft(value, "0123456789"))
	return strings.Contains(value, "$") || len(unit) < len(value) && slices.Contains([]string{"", "K", "KB", "M", "MB", "G", "GB", "T", "TB"}, unit)
}

// checkSlurmWords reports the words that belong to no option, and the values that sbatch refuses.
func (c *stackChecker) checkSlurmWords(job *script.Job, options []option) {
	refuse := func(n *tree.Node, line script.Text, title, advice string) *check.Problem {
		return c.warnOfValue(n, BadDirective, "refused", title,
			"The script has "+check.AsCode(job.Prefix+check.Shorten(line.Text))+", which sbatch refuses. "+advice)
	}
	for _, line := range job.Header[:generatedLines(job)] {
		if len(line.From) == 1 && line.From[0].Is(tree.String) && line.From[0].Text == "" && line.From[0].Key != "walltime" {
			refuse(line.From[0], line, check.AsCode(line.From[0].Key)+" is empty", "To leave it unset, write `null`.").OfferValue("null", false)
		}
	}
	for _, o := range options {
		line := job.Header[o.line]
		switch n := sourceOf(line); {
		case n == nil:
		case o.name == "" && isPlainWord(o.value) && o.value != "hetjob" && o.value != "packjob":
			refuse(n, line, check.AsCode(check.Shorten(o.value))+" belongs to no option", "An option starts with `-`, and a value that has spaces needs a second pair of quotes.")
		case slices.Contains([]string{"--mem", "--mem-per-cpu", "--mem-per-gpu"}, o.name) && !isSlurmSize(o.value):
			refuse(n, line, check.AsCode(check.Shorten(o.value))+" is no size to Slurm", "Write a whole number and `K`, `M`, `G` or `T`.")
		}
	}
}

// sourceOf returns the value that made a line, or nil. Of a log's folder and name, only one with a space can be at fault.
func sourceOf(line script.Text) *tree.Node {
	for _, n := range line.From {
		if len(line.From) == 1 || strings.Contains(n.Text, " ") {
			return n
		}
	}
	return nil
}

// generatedLines counts the lines of a Slurm header that come before the directives.
func generatedLines(job *script.Job) int {
	return len(job.Header) - len(job.List(script.Directives).Items())
}

// rivals pairs an option of sbatch with one that it refuses beside it.
var rivals = [][2]string{{"--mem-per-cpu", "--mem"}, {"--mem-per-gpu", "--mem"}, {"--mem-per-gpu", "--mem-per-cpu"}, {"--cpus-per-gpu", "--cpus-per-task"}}

func (c *stackChecker) checkSlurmClashes(job *script.Job, options []option) {
	lineOf := map[string]int{}
	for _, o := range options {
		lineOf[o.name] = o.line
	}
	for _, pair := range rivals {
		name, rival := pair[0], pair[1]
		at, isSet := lineOf[name]
		i, clashes := lineOf[rival]
		if !isSet || !clashes {
			continue
		}
		problem := c.warnOfValue(job.Header[at].From[0], BadDirective, "clashes", "sbatch refuses `"+name+"` beside `"+rival+"`",
			"The script also has "+check.AsCode(job.Prefix+check.Shorten(job.Header[i].Text))+".")
		if i < generatedLines(job) {
			problem.Detail += " dask-jobqueue writes that line, unless `" + script.Skips + "` has `" + rival + "=`."
		}
	}
}

// checkDropped reports the options of lower layers' directives that the winning list neither repeats nor changes.
func (c *stackChecker) checkDropped(job *script.Job) {
	list := job.Section.InUse(script.Directives)
	if !list.Is(tree.List) {
		return
	}
	lower := slices.Concat(c.listsBelow(list, job.Section.Entry(script.Directives)), c.listsBelow(list, job.Section.Old(script.Directives)))
	if lower == nil {
		return
	}
	has := map[string]bool{"": true}
	note := func(line script.Text) (isNew bool) {
		for _, o := range optionsOf(job.System, line) {
			isNew, has[o.subject()] = isNew || !has[o.subject()], true
		}
		return isNew
	}
	for _, item := range list.Children {
		note(script.Text{Text: item.Text})
	}
	for _, line := range job.Header {
		if slices.ContainsFunc(line.From, func(n *tree.Node) bool { return n.File != nil && !c.isDefault(n) }) {
			note(line)
		}
	}
	var dropped []*tree.Node
	var texts, asYAML []string
	for _, other := range lower {
		isDropped := false
		for _, item := range other.Children {
			// An item that is only a value goes with the one before it.
			if isDropped = note(script.Text{Text: item.Text}) || isDropped && isPlainWord(item.Text); isDropped {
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

// listsBelow returns the lists that the layers below a winner give an entry, which may be nil.
func (c *stackChecker) listsBelow(winner, entry *tree.Node) (lists []*tree.Node) {
	if entry == nil {
		return nil
	}
	for _, d := range append([]tree.Definition{{Node: entry}}, entry.History...) {
		if d.Node.Kind == tree.List && !c.isDefault(d.Node) && c.layers[d.Node.File].rank < c.layers[winner.File].rank {
			lists = append(lists, d.Node)
		}
	}
	return lists
}
