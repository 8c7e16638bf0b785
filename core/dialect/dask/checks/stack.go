package checks

import (
	"fmt"
	"path"
	"slices"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/dask/env"
	"github.com/confblame/confblame/core/dialect/dask/python"
	"github.com/confblame/confblame/core/dialect/dask/release"
	"github.com/confblame/confblame/core/dialect/dask/script"
	"github.com/confblame/confblame/core/shape"
	"github.com/confblame/confblame/core/tree"
)

// stackChecker finds the problems that only the merged tree shows.
type stackChecker struct {
	*dialect.Result
	*shape.Checker
	dask   *release.Release
	layers map[*tree.File]layerInfo
}

type layerInfo struct {
	// rank counts up from the lowest layer.
	rank      int
	isDefault bool
	// env is nil for a YAML file.
	env *env.Editor
}

// Stack checks the merged result.
func Stack(dask *release.Release, r *dialect.Result) []check.Problem {
	c := stackChecker{Result: r, dask: dask, layers: map[*tree.File]layerInfo{}}
	c.Checker = &shape.Checker{Tool: dask.Tool(c.editorOf)}
	for _, root := range dask.DefaultRoots() {
		c.layers[root.File] = layerInfo{isDefault: true}
	}
	for i, layer := range r.Layers {
		c.layers[layer.File] = layerInfo{rank: i, isDefault: layer.Origin == api.FromDefaults, env: env.EditorOf(layer.Loaded)}
	}
	c.checkValues()
	c.checkWords()
	c.checkIgnored()
	c.checkLateRenames("distributed", dask.LateRenames)
	if dask.RenamesFiles && !dask.HighestFirst {
		c.checkLateRenames("Dask", dask.LayerRenames)
	}
	c.checkMemoryOrder()
	c.checkJobSections()
	config := script.Read(dask, r)
	c.checkScripts(config)
	c.checkLink(config.Env)
	c.checkNamedLayers()
	for _, variables := range c.environments() {
		c.checkLowerCased(variables, r.Merged, dask.Defaults())
	}
	return append(dialect.BackupsThatWin(r), markLasting(c.Problems, func(file *tree.File) bool { return c.layers[file].env != nil })...)
}

// environments returns the tree of each layer of variables.
func (c *stackChecker) environments() (roots []*tree.Node) {
	for _, layer := range c.Layers {
		if env.IsLayer(layer) && layer.Values() != nil {
			roots = append(roots, layer.Values())
		}
	}
	return roots
}

func (c *stackChecker) isDefault(n *tree.Node) bool { return c.layers[n.File].isDefault }

func (c *stackChecker) editorOf(n *tree.Node) check.Editor {
	if editor := c.layers[n.File].env; editor != nil {
		return editor
	}
	return check.YAML
}

// warn adds a warning. The result is valid until the next one.
func (c *stackChecker) warn(n *tree.Node, code *check.Code, label, title, detail string) *check.Problem {
	problem := c.Report(shape.Never, n, code, title, detail)
	problem.Label = label
	return problem
}

// isJudged reports whether a value is a user's, and is known from its text.
func (c *stackChecker) isJudged(n *tree.Node) bool {
	layer := c.layers[n.File]
	return !layer.isDefault && (layer.env == nil || !layer.env.IsComputed(n))
}

// source names where a value comes from, for a sentence.
func (c *stackChecker) source(n *tree.Node) string {
	if c.isDefault(n) {
		return "Dask's defaults"
	}
	return fmt.Sprintf("%s:%d", path.Base(n.File.Name), n.At.Line)
}

// checkValues applies the keys' rules to the winning values. It must run first, as it goes over all problems so far.
func (c *stackChecker) checkValues() {
	c.CheckInEffect(c.Merged, c.dask.Keys())
	// This follows distributed.config.initialize_logging.
	logging, topLevel := release.LookUp(c.Merged, "distributed.logging"), c.Merged.Get("logging")
	if logging == nil && c.Merged.Get("distributed").Get("logging-file-config") == nil {
		logging = topLevel
	} else if logging != nil && !python.IsEmpty(topLevel) {
		c.warn(topLevel, NoEffect, "no effect", "The top-level `logging` has no effect",
			"distributed reads only `distributed.logging` where that is set, as it is in "+c.source(logging)+".")
	}
	if logging != nil && logging.Get("version") == nil {
		release.CheckLogging(c.Checker, logging)
	}
	c.Problems = slices.DeleteFunc(c.Problems, func(p check.Problem) bool { return !c.isJudged(p.Node) })
	for i, p := range c.Problems {
		if editor := c.layers[p.File].env; editor != nil && p.OnValue && p.Code != check.Unexpanded && editor.KeptQuotes(p.Node) {
			c.Problems[i].Detail += " On a line without `export`, quotes belong to the value, and make it a string."
		}
	}
}

// checkLateRenames reports each key that is renamed after the merge. Under its new name it loses to a
// higher layer's new key and to a lower layer's old one, so then the move is the user's to decide.
func (c *stackChecker) checkLateRenames(mover string, renames []release.Rename) {
	find := func(layer dialect.Layer, dotted string) *tree.Node {
		if layer.Origin == api.FromDefaults {
			return nil
		}
		return release.LookUp(layer.Values(), dotted)
	}
	for _, r := range renames {
		isLowest, current := true, c.dask.CurrentName(r.New)
		for rank, layer := range c.Layers {
			entry := find(layer, r.Old)
			if entry == nil || entry.IsLeaf() && !entry.Written().IsLeaf() {
				continue // absent, or emptied by an earlier rename
			}
			safe := isLowest && !slices.ContainsFunc(c.Layers[rank+1:], func(higher dialect.Layer) bool { return find(higher, current) != nil })
			isLowest = false
			c.Problems = append(c.Problems, oldKey(c.dask, entry, current,
				movedBy(r, mover+" moves it to `"+current+"` after the merge", ", so it beats that key in every layer, even a higher one."),
				safe, c.editorOf(entry)))
		}
	}
}

// thresholds are the fractions of a worker's memory, in the order in which they should rise.
var thresholds = []struct{ key, action string }{
	{"target", "start spilling stored results"}, {"spill", "spill"}, {"pause", "pause"}, {"terminate", "are killed"},
}

func (c *stackChecker) checkMemoryOrder() {
	const memory = "distributed.worker.memory."
	var below *tree.Node
	var belowAction string
	for _, threshold := range thresholds {
		n := release.LookUp(c.Merged, memory+threshold.key)
		if n == nil {
			n = release.LookUp(c.dask.Defaults(), memory+threshold.key)
		}
		fraction, _ := n.Number()
		if fraction <= 0 || fraction > 1 {
			continue // off, or reported on its own
		}
		if lower, _ := below.Number(); fraction <= lower {
			c.reportOrder(below, n, fmt.Sprintf("`%s` (%s) is not above `%s` (%s)", n.Key, n.Text, below.Key, below.Text),
				"Dask accepts this, but workers "+threshold.action+" no later than they "+belowAction+".")
		}
		below, belowAction = n, threshold.action
	}
}

// reportOrder puts a contradiction at the value from the higher layer.
func (c *stackChecker) reportOrder(other, at *tree.Node, title, detail string) {
	if c.isJudged(other) && (!c.isJudged(at) || c.layers[other.File].rank > c.layers[at.File].rank) {
		at, other = other, at
	}
	c.warn(at, OutOfOrder, "out of order", title, detail+" `"+other.Key+"` comes from "+c.source(other)+".").OnValue = true
}
