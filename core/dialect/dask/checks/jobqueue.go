package checks

import (
	"fmt"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect/dask/python"
	"github.com/confblame/confblame/core/dialect/dask/release"
	"github.com/confblame/confblame/core/tree"
)

func (c *stackChecker) checkJobSections() {
	for _, entry := range c.Merged.Get("jobqueue").Entries() {
		if entry.Kind != tree.Map || c.isDefault(entry) {
			continue
		}
		s := release.SectionOf(entry)
		cores, processes := s.Entry("cores"), s.Entry("processes")
		coreCount, _ := cores.Number()
		if processCount, _ := processes.Number(); coreCount > 0 && processCount > coreCount {
			c.reportOrder(cores, processes, fmt.Sprintf("`processes` (%s) is above `cores` (%s)", processes.Text, cores.Text),
				"dask-jobqueue accepts this, and starts each worker with `--nthreads 0`.")
		}
		for _, r := range release.OldJobKeys(s.Key) {
			c.checkOldJobKey(s, r)
		}
	}
}

func (c *stackChecker) checkOldJobKey(s release.JobSection, r release.Rename) {
	old, successor := s.Entry(r.Old), s.Entry(r.New)
	if old == nil {
		return
	}
	definitions := append([]tree.Definition{{Node: old}}, old.History...)
	for _, d := range definitions {
		n := d.Node
		if n.Kind == tree.Null || c.isDefault(n) {
			continue
		}
		problem := c.warn(n, check.RenamedKey, "old name", "`"+n.Key+"` is now `"+r.New+"`",
			"dask-jobqueue warns of the old name, and uses it only while `"+r.New+"` is empty.")
		problem.Suggestion = r.New
		if python.IsEmpty(successor) {
			// A named section must keep its old keys, if only as null, and other definitions would change rank.
			safe := s.BuiltIn && (successor == nil || c.isDefault(successor)) && (len(old.History) == 0 || c.isDefault(old.History[0].Node))
			renamed := problem.Path[:len(problem.Path)-1].With(tree.Step{Key: r.New})
			release.OfferMove(problem, "Rename to `"+r.New+"`", renamed, safe && !isAnchored(n))
		} else {
			problem.Detail = "dask-jobqueue ignores the old name, because " + c.source(successor) + " sets `" + successor.Key + "`."
			problem.Label = "no effect"
			problem.OfferRemoval(false)
		}
	}
}

// isAnchored reports whether other sections may share an entry, and with it a name that is current there.
func isAnchored(n *tree.Node) bool {
	parent := n.Written().Parent
	return parent != nil && parent.Has(tree.Anchor)
}
