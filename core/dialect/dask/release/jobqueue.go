package release

import (
	"slices"
	"strings"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect/dask/python"
	"github.com/confblame/confblame/core/dialect/dask/units"
	"github.com/confblame/confblame/core/shape"
	"github.com/confblame/confblame/core/tree"
)

// jobRenames are never moved: dask-jobqueue uses the old key while the new one is empty.
var jobRenames = []Rename{
	{"project", "account"},
	{"extra", "worker-extra-args"},
	{"env-extra", "job-script-prologue"},
	{"job-extra", "job-extra-directives"},
	{"header-skip", "job-directives-skip"},
}

// OldJobKeys returns a section's renames. `project` is current wherever there is no `account`.
func OldJobKeys(section string) []Rename {
	if JobDefaults(section).Get("account") == nil {
		return jobRenames[1:]
	}
	return jobRenames
}

// JobSection is one section under jobqueue, as merged.
type JobSection struct {
	*tree.Node
	// BuiltIn is false for a section with a name of its own.
	BuiltIn bool
}

// SectionOf describes an entry of jobqueue.
func SectionOf(n *tree.Node) JobSection {
	return JobSection{n, JobDefaults(n.Key) != nil}
}

// Entry returns the section's value for a key in either spelling, or nil.
func (s JobSection) Entry(key string) *tree.Node { return Spelling.Entry(s.Node, key) }

// isCondor tells a named section for HTCondor by the key that only it needs.
func (s JobSection) isCondor() bool {
	return s.Key == "htcondor" || !s.BuiltIn && s.Entry("disk") != nil
}

// Old returns the section's value under the old name of a renamed key, or nil.
func (s JobSection) Old(key string) *tree.Node {
	return s.Entry(jobRenames[slices.IndexFunc(jobRenames, func(r Rename) bool { return r.New == key })].Old)
}

// InUse returns the entry that dask-jobqueue takes for a renamed key, or nil.
func (s JobSection) InUse(key string) *tree.Node {
	if old := s.Old(key); old != nil && old.Kind != tree.Null && python.IsEmpty(s.Entry(key)) {
		return old
	}
	return s.Entry(key)
}

// checkJobSection checks the values whose meaning depends on the batch system or on an old name.
func checkJobSection(c *shape.Checker, n *tree.Node) {
	s := SectionOf(n)
	if disk := s.Entry("disk"); disk != nil && s.isCondor() {
		orNull(jobSize)(c, disk)
	}
	for _, moved := range jobRenames[1:] {
		s.checkList(c, moved.New)
	}
	if s.Key == "slurm" {
		s.checkSlurmHeader(c)
	}
}

func count(c *shape.Checker, n *tree.Node) {
	aboveZero(c, n, "a number above 0", "dask-jobqueue computes with it as it is, so no job starts.")
}

func jobSize(c *shape.Checker, n *tree.Node) {
	const tooLittleForPython = 1 << 20
	switch bytes, isNumber := python.Float(n.Text); {
	case isNumber && bytes > 0 && bytes < tooLittleForPython:
		warn(c, n, check.ReadAs, "`"+n.Key+"` is "+n.Text+" bytes", "A number with no unit counts bytes, which is too little for any worker.").
			OfferValue(python.AsYAML(n.Text+"GB"), false)
	case n.Kind == tree.String && n.Text == "":
		warn(c, n, check.ReadAs, "`"+n.Key+"` is empty", "Dask reads that as 1 byte. To leave it to the caller, write `null`.").OfferValue("null", false)
	default:
		byteSize(c, n)
	}
}

// deathTimeout goes onto the worker's command line without quotes, so the job's shell sees it first.
func deathTimeout(c *shape.Checker, n *tree.Node) {
	if units.IsDuration(n.Text) && strings.Contains(strings.TrimSpace(n.Text), " ") && !strings.HasPrefix(n.Text, ".") {
		refuse(c, n, "a duration without spaces", "The job's shell splits it into two arguments, so workers fail to start.").
			OfferValue(python.AsYAML(strings.ReplaceAll(n.Text, " ", "")), true)
	} else if variableIn(n.Text) == "" {
		duration(c, n)
	}
}

// checkList is for a value that dask-jobqueue loops over.
func (s JobSection) checkList(c *shape.Checker, key string) {
	n := s.InUse(key)
	isMapping, isPrologue := key == "job-extra-directives" && s.isCondor(), key == "job-script-prologue"
	switch {
	case n == nil:
	case isMapping && (n.Kind == tree.Map || python.IsEmpty(n) || s.BuiltIn && n != s.Old(key)): // the default mapping wins
	case isMapping:
		refuse(c, n, "a mapping", "For HTCondor it maps submit commands to their values, and the cluster fails on anything else.")
	case n.Kind == tree.List:
		for _, item := range n.Children {
			if isPrologue && item.Kind != tree.String && (s.isCondor() || !python.IsEmpty(item)) {
				warn(c, item, check.WrongType, "This line of the job script is read as "+check.Describe(item.Kind, item.Text),
					"dask-jobqueue joins strings only, so it fails with a TypeError. Put the whole line in quotes.").Severity = check.Error
			} else if item.Kind == tree.Map {
				warn(c, item, check.ReadAs, "This item is read as a mapping",
					"dask-jobqueue writes it into the job script as a Python dict. Put the whole item in quotes.")
			}
		}
	case n.Kind == tree.Null && s.takesNull(key), n.Kind == tree.Map && (n.IsLeaf() || !s.BuiltIn):
	case isPrologue && s.isCondor(), n.Kind != tree.String && n.Kind != tree.Map:
		refuse(c, n, "a list", "dask-jobqueue fails with a TypeError when it writes the job script.").OfferValue(asList(n), true)
	case n.Kind == tree.Map:
		warn(c, n, check.WrongType, "`"+n.Key+"` is a mapping, not a list", "dask-jobqueue takes its keys as the items, and drops its values.")
	case n.Text != "":
		warn(c, n, check.WrongType, "`"+n.Key+"` is "+check.Describe(n.Kind, n.Text)+", not a list", "dask-jobqueue takes each of its characters as an item.").
			OfferValue(asList(n), true)
	}
}

func (s JobSection) takesNull(key string) bool {
	return key == "worker-extra-args" || key == "job-script-prologue" && s.isCondor() || key == "job-extra-directives" && s.Key == "local"
}

// asList returns the list that a scalar was meant as, or "".
func asList(n *tree.Node) string {
	switch {
	case meansOff(n), n.Kind == tree.String && n.Text == "":
		return "[]"
	case n.Kind == tree.String:
		return python.YAML.Write(&tree.Node{Kind: tree.List, Children: []*tree.Node{{Text: n.Text}}})
	}
	return ""
}

// checkSlurmHeader looks at the values that go into #SBATCH lines, which are comments to the shell.
func (s JobSection) checkSlurmHeader(c *shape.Checker) {
	inHeader := unexpanded("It goes into an `#SBATCH` line, which SLURM takes as it is written.")
	for _, key := range []string{"name", "queue", "walltime", "job-mem", "log-directory"} {
		inHeader(c, s.Entry(key))
	}
	inHeader(c, s.InUse("account"))
	for _, directive := range s.InUse("job-extra-directives").Items() {
		if !strings.Contains(directive.Text, "\n") { // what follows a line end is the shell's
			inHeader(c, directive)
		}
	}
}
