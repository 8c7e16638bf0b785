package dask

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
	"github.com/confblame/confblame/core/yaml/edit"
)

// jobRenames are never moved: dask-jobqueue uses the old key while the new one is empty.
var jobRenames = []rename{
	{"project", "account"},
	{"extra", "worker-extra-args"},
	{"env-extra", "job-script-prologue"},
	{"job-extra", "job-extra-directives"},
	{"header-skip", "job-directives-skip"},
}

// oldJobKeys returns a section's renames. `project` is current wherever there is no `account`.
func oldJobKeys(section string) []rename {
	if defaults().Get("jobqueue").Get(section).Get("account") == nil {
		return jobRenames[1:]
	}
	return jobRenames
}

func isOldJobKey(path tree.Path) bool {
	return len(path) == 3 && path[0].Key == "jobqueue" &&
		slices.ContainsFunc(oldJobKeys(path[1].Key), func(r rename) bool { return r.old == check.Hyphenated(path[2].Key) })
}

// jobSection is one section under jobqueue, as merged.
type jobSection struct {
	*tree.Node
	// builtIn is nil for a section with a name of its own.
	builtIn *tree.Node
}

func (s jobSection) get(key string) *tree.Node { return mappingsWin.Entry(s.Node, key) }

// isCondor tells a named section for HTCondor by the key that only it needs.
func (s jobSection) isCondor() bool {
	return s.Key == "htcondor" || s.builtIn == nil && s.get("disk") != nil
}

// inUse returns the entry that dask-jobqueue takes for a renamed key.
func (s jobSection) inUse(r rename) *tree.Node {
	if old := s.get(r.old); old != nil && old.Kind != tree.Null && isEmpty(s.get(r.new)) {
		return old
	}
	return s.get(r.new)
}

func (c *stackChecker) checkJobSections() {
	jobqueue := c.Merged.Get("jobqueue")
	if !jobqueue.Is(tree.Map) {
		return
	}
	for _, entry := range jobqueue.Children {
		if entry.Kind != tree.Map || c.isDefault(entry) {
			continue
		}
		s := jobSection{entry, defaults().Get("jobqueue").Get(entry.Key)}
		c.checkJobSize(s)
		c.judge(s.get("death-timeout"), orNull(deathTimeout))
		for _, r := range oldJobKeys(s.Key) {
			c.checkOldJobKey(s, r)
			if r.old != "project" {
				c.checkJobList(s, r)
			}
		}
		if s.Key == "slurm" {
			c.checkSlurmHeader(s)
		}
	}
}

func (c *stackChecker) checkJobSize(s jobSection) {
	cores, processes := s.get("cores"), s.get("processes")
	c.judge(cores, orNull(count))
	c.judge(processes, orNull(count))
	c.judge(s.get("memory"), orNull(jobSize))
	if s.isCondor() {
		c.judge(s.get("disk"), orNull(jobSize))
	}
	coreCount, _ := cores.Number()
	if processCount, _ := processes.Number(); coreCount > 0 && processCount > coreCount {
		c.reportOrder(cores, processes, fmt.Sprintf("`processes` (%s) is above `cores` (%s)", processes.Text, cores.Text),
			"dask-jobqueue accepts this, and starts each worker with `--nthreads 0`.")
	}
}

func count(n *tree.Node) *fault {
	if number, _ := n.Number(); number > 0 || n.Kind == tree.Bool && !isFalse(n) {
		return nil
	}
	f := refused(n, "a number above 0", "dask-jobqueue computes with it as it is, so no job starts.")
	if number, _ := unquoted(n).Number(); number > 0 {
		f.suggest(unquoted(n), true)
	}
	return f
}

func jobSize(n *tree.Node) *fault {
	const tooLittleForPython = 1 << 20
	if bytes, ok := pythonFloat(n.Text); ok && bytes > 0 && bytes < tooLittleForPython && isFinite(n.Text) {
		return doubted(check.ReadAs, "`"+n.Key+"` is "+n.Text+" bytes", "A number with no unit counts bytes, which is too little for any worker.").
			suggest(text(n.Text+"GB"), false)
	}
	if n.Kind == tree.String && n.Text == "" {
		return doubted(check.ReadAs, "`"+n.Key+"` is empty", "Dask reads that as 1 byte. To leave it to the caller, write `null`.").
			suggest(newScalar(tree.Null, "null"), false)
	}
	return byteSize(n)
}

// deathTimeout goes onto the worker's command line without quotes, so the job's shell sees it first.
func deathTimeout(n *tree.Node) *fault {
	if variableIn(n) != "" {
		return nil
	}
	f := duration(n)
	if f == nil && strings.Contains(strings.TrimSpace(n.Text), " ") {
		return refused(n, "a duration without spaces", "The job's shell splits it into two arguments, so workers fail to start.").
			suggest(text(strings.ReplaceAll(n.Text, " ", "")), true)
	}
	return f
}

func (c *stackChecker) checkJobList(s jobSection, r rename) {
	n := s.inUse(r)
	isMapping := r.new == "job-extra-directives" && s.isCondor()
	switch {
	case n == nil:
	case isMapping && (n.Kind == tree.Map || isEmpty(n) || s.builtIn != nil && n != s.get(r.old)): // the default mapping wins
	case isMapping:
		c.judge(n, func(n *tree.Node) *fault {
			return refused(n, "a mapping", "For HTCondor it maps submit commands to their values, and the cluster fails on anything else.")
		})
	case n.Kind == tree.List:
		for _, item := range n.Children {
			if r.new == "job-script-prologue" && item.Kind != tree.String && (s.isCondor() || !isEmpty(item)) {
				c.judge(item, prologueLine)
			} else if item.Kind == tree.Map {
				c.judge(item, mappingInJobScript)
			}
		}
	case n.Kind == tree.Null && s.takesNull(r.new), n.Kind == tree.Map && (n.IsLeaf() || s.builtIn == nil):
	case r.new == "job-script-prologue" && s.isCondor():
		c.judge(n, onlyList)
	default:
		c.judge(n, jobList)
	}
}

func (s jobSection) takesNull(key string) bool {
	return key == "worker-extra-args" || key == "job-script-prologue" && s.isCondor() || key == "job-extra-directives" && s.Key == "local"
}

// jobList is for a value that dask-jobqueue loops over.
func jobList(n *tree.Node) *fault {
	title := "`" + n.Key + "` is " + describe(n.Kind, n.Text) + ", not a list"
	switch {
	case n.Kind == tree.String && n.Text == "":
		return nil
	case n.Kind == tree.String:
		return doubted(check.WrongType, title, "dask-jobqueue takes each of its characters as an item.").suggest(asList(n), true)
	case n.Kind == tree.Map:
		return doubted(check.WrongType, title, "dask-jobqueue takes its keys as the items, and drops its values.")
	}
	return onlyList(n)
}

func onlyList(n *tree.Node) *fault {
	return refused(n, "a list", "dask-jobqueue fails with a TypeError when it writes the job script.").suggest(asList(n), true)
}

// asList returns the list that a scalar was meant as, or nil.
func asList(n *tree.Node) *tree.Node {
	switch {
	case meansOff(n), n.Kind == tree.String && n.Text == "":
		return &tree.Node{Kind: tree.List}
	case n.Kind == tree.String:
		return &tree.Node{Kind: tree.List, Children: []*tree.Node{text(n.Text)}}
	}
	return nil
}

func prologueLine(n *tree.Node) *fault {
	return &fault{severity: check.Error, code: check.WrongType, title: "This line of the job script is read as " + describe(n.Kind, n.Text),
		detail: "dask-jobqueue joins strings only, so it fails with a TypeError. Put the whole line in quotes."}
}

func mappingInJobScript(*tree.Node) *fault {
	return doubted(check.ReadAs, "This item is read as a mapping",
		"dask-jobqueue writes it into the job script as a Python dict. Put the whole item in quotes.")
}

// checkSlurmHeader looks at the values that go into #SBATCH lines, which are comments to the shell.
func (c *stackChecker) checkSlurmHeader(s jobSection) {
	inHeader := func(n *tree.Node) *fault {
		return unexpanded(n, "It goes into an `#SBATCH` line, which SLURM takes as it is written.")
	}
	for _, key := range []string{"name", "queue", "walltime", "job-mem", "log-directory"} {
		c.judge(s.get(key), inHeader)
	}
	c.judge(s.inUse(rename{"project", "account"}), inHeader)
	if directives := s.inUse(rename{"job-extra", "job-extra-directives"}); directives.Is(tree.List) {
		for _, directive := range directives.Children {
			if !strings.Contains(directive.Text, "\n") { // what follows a line end is the shell's
				c.judge(directive, inHeader)
			}
		}
	}
}

func (c *stackChecker) checkOldJobKey(s jobSection, r rename) {
	old, successor := s.get(r.old), s.get(r.new)
	if old == nil {
		return
	}
	definitions := append([]tree.Definition{{Node: old}}, old.History...)
	for _, d := range definitions {
		n, e := d.Node, c.editorOf(d.Node)
		if n.Kind == tree.Null || c.isDefault(n) {
			continue
		}
		problem := check.At(n, check.Warning, check.RenamedKey, "`"+n.Key+"` is now `"+r.new+"`",
			"dask-jobqueue warns of the old name, and uses it only while `"+r.new+"` is empty.")
		problem.Label, problem.Suggestion = "old name", r.new
		if isEmpty(successor) {
			// A named section must keep its old keys, if only as null, and other definitions would change rank.
			safe := s.builtIn != nil && (successor == nil || c.isDefault(successor)) && (len(old.History) == 0 || c.isDefault(old.History[0].Node))
			problem.Target = problem.Path[:len(problem.Path)-1].With(tree.Step{Key: r.new})
			problem.Fixes = func() []check.Fix {
				return check.Offer(check.Fix{Title: "Rename to `" + r.new + "`", Safe: safe && !isAnchored(n), Edits: e.move(n, problem.Target)})
			}
		} else {
			problem.Detail = "dask-jobqueue ignores the old name, because " + c.source(successor) + " sets `" + successor.Key + "`."
			problem.Label, problem.Fixes = "no effect", offerRemoval(e, n, false)
		}
		c.problems = append(c.problems, problem)
	}
}

// isAnchored reports whether other sections may share an entry, and with it a name that is current there.
func isAnchored(n *tree.Node) bool {
	parent := n.Written().Parent
	return parent != nil && parent.Has(tree.Anchor)
}

// lookalikes reports the values that YAML reads as something else, and says what a walltime then asks for.
func lookalikes(document *yaml.Document) []check.Problem {
	problems := check.Lookalikes(document)
	for i, problem := range problems {
		n, path := problem.Node, problem.Path
		switch {
		case n.Kind == tree.String || !strings.Contains(n.Raw, ":"):
		case len(path) == 3 && path[0].Key == "jobqueue" && path[2].Key == "walltime":
			problems[i].Title = "`" + n.Raw + "` is read as the number " + n.Text
			problems[i].Detail = walltimeConsequence(path[1].Key, n)
		default:
			offerNumber(&problems[i])
		}
	}
	return problems
}

// offerNumber is for digits with colons anywhere but in a walltime. Dask takes the number as
// seconds and fails on the same text in quotes, so no fix is sure, and its own keys get no quotes.
func offerNumber(problem *check.Problem) {
	n, isDasks := problem.Node, isKnown(problem.Path)
	if isDasks {
		problem.Detail, problem.Suggestion = "YAML counts in base 60 here, and Dask gets the number. If that is meant, write the number.", n.Text
	}
	problem.Fixes = func() []check.Fix {
		number := check.Fix{Title: "Change to `" + n.Text + "`", Edits: edit.SetValue(n, n.Text)}
		if isDasks {
			return check.Offer(number)
		}
		return check.Offer(check.Fix{Title: "Quote the value", Edits: edit.Quote(n)}, number)
	}
}

func walltimeConsequence(section string, n *tree.Node) string {
	number, err := strconv.Atoi(n.Text)
	groups := strings.Count(n.Raw, ":") + 1
	const base60 = "YAML counts in base 60 here. "
	switch {
	case err != nil || number <= 0 || number > 1e7 || groups > 3:
	case section == "slurm": // which reads minutes:seconds and hours:minutes:seconds
		return "SLURM takes that as minutes: " + spokenTime(number*60) + ", not " + spokenTime(number) + "."
	case section == "lsf" && groups == 2:
		return base60 + "LSF takes the number as minutes, so the job gets " + spokenTime(number*60) + ", as meant, but only by chance."
	case section == "lsf":
		return "LSF takes that as minutes: " + spokenTime(number*60) + ", not " + spokenTime(number) + ". It has no seconds: write hours:minutes, in quotes."
	case section == "pbs", section == "moab", section == "sge":
		return base60 + "The job script gets the number, which the batch system takes as seconds: " + spokenTime(number) + "."
	}
	return base60 + "The job script gets the number, which batch systems take in different units."
}
