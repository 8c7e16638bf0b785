package dask

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/tree"
)

// stackChecker finds the problems that only the merged tree shows.
type stackChecker struct {
	*dialect.Result
	problems []check.Problem
	layers   map[*tree.File]layerInfo
}

type layerInfo struct {
	// rank counts up from the lowest layer.
	rank      int
	isDefault bool
	// env is nil for a YAML file.
	env *envEditor
}

func checkStack(r *dialect.Result) []check.Problem {
	c := stackChecker{Result: r, problems: dialect.BackupsThatWin(r), layers: map[*tree.File]layerInfo{}}
	for _, file := range defaultFiles() {
		c.layers[file] = layerInfo{isDefault: true}
	}
	for i, layer := range r.Layers {
		info := layerInfo{rank: i, isDefault: layer.Origin == api.FromDefaults}
		if layer.Format == envFormat {
			info.env = newEnvEditor(layer.File)
		}
		c.layers[layer.File] = info
	}
	c.checkIgnored()
	c.checkLateRenames()
	c.checkValues()
	c.checkMemoryOrder()
	c.checkLogging()
	c.checkJobSections()
	c.checkNamedLayers()
	for _, layer := range r.Layers {
		if layer.Format == envFormat && layer.Loaded != nil && layer.Loaded.Root != nil {
			c.checkLowerCased(layer.Loaded.Root, r.Merged, defaults())
		}
	}
	return c.problems
}

func (c *stackChecker) isDefault(n *tree.Node) bool { return c.layers[n.File].isDefault }

func (c *stackChecker) editorOf(n *tree.Node) editor {
	if env := c.layers[n.File].env; env != nil {
		return env
	}
	return yamlEditor{}
}

// isJudged reports whether a value is a user's, and is known from its text.
func (c *stackChecker) isJudged(n *tree.Node) bool {
	if n == nil || c.isDefault(n) {
		return false
	}
	env := c.layers[n.File].env
	return env == nil || !strings.ContainsAny(n.Text, "$`~") || !env.variableOf(n).computed
}

// higher returns the one of two values that the higher layer set.
func (c *stackChecker) higher(a, b *tree.Node) *tree.Node {
	if c.isJudged(a) && (!c.isJudged(b) || c.layers[a.File].rank > c.layers[b.File].rank) {
		return a
	}
	return b
}

// source names where a value comes from, for a sentence. The value may be one of defaults().
func (c *stackChecker) source(n *tree.Node) string {
	if c.isDefault(n) {
		return "Dask's defaults"
	}
	return fmt.Sprintf("%s:%d", path.Base(n.File.Name), n.At.Line)
}

// isEmpty reports whether Python takes a value as false.
func isEmpty(n *tree.Node) bool {
	if number, ok := n.Number(); ok {
		return number == 0
	}
	return n == nil || n.Kind == tree.Null || isFalse(n) || n.Text == "" && n.IsLeaf()
}

func isFalse(n *tree.Node) bool { return n.Is(tree.Bool) && n.Text == "false" }

// checkLateRenames reports each key that distributed renames. Under its new name it loses to a
// higher layer's new key and to a lower layer's old one, so then the move is the user's to decide.
func (c *stackChecker) checkLateRenames() {
	find := func(layer dialect.Layer, dotted string) *tree.Node {
		if layer.Loaded == nil || layer.Loaded.Root == nil || layer.Origin == api.FromDefaults {
			return nil
		}
		return lookUp(layer.Loaded.Root, dotted)
	}
	for _, r := range lateRenames {
		isLowest := true
		for rank, layer := range c.Layers {
			entry := find(layer, r.old)
			if entry == nil || entry.IsLeaf() && !entry.Written().IsLeaf() {
				continue // absent, or emptied by an earlier rename
			}
			safe := isLowest && !slices.ContainsFunc(c.Layers[rank+1:], func(higher dialect.Layer) bool { return find(higher, r.new) != nil })
			isLowest = false
			c.problems = append(c.problems, oldKey(entry, r.new,
				"distributed moves it to `"+r.new+"` after the merge, so it beats that key in every layer, even a higher one.",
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
		n := lookUp(c.Merged, memory+threshold.key)
		if n == nil {
			n = lookUp(defaults(), memory+threshold.key)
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
func (c *stackChecker) reportOrder(a, b *tree.Node, title, detail string) {
	at, other := c.higher(a, b), a
	if at == a {
		other = b
	}
	problem := check.At(at, check.Warning, outOfOrder, title, detail+" `"+other.Key+"` comes from "+c.source(other)+".")
	problem.Label, problem.OnValue = "out of order", true
	c.problems = append(c.problems, problem)
}

// checkLowerCased reports each variable that lands beside the key with capitals that it was meant for.
func (c *stackChecker) checkLowerCased(env, merged, builtIn *tree.Node) {
	capitalised := map[string]*tree.Node{}
	for _, mapping := range []*tree.Node{builtIn, merged} {
		if !mapping.Is(tree.Map) {
			continue
		}
		for _, entry := range mapping.Children {
			if lower := strings.ToLower(entry.Key); lower != entry.Key {
				capitalised[check.Hyphenated(lower)] = entry
			}
		}
	}
	for _, entry := range env.Children {
		if meant := capitalised[check.Hyphenated(entry.Key)]; meant != nil && entry.Key == strings.ToLower(entry.Key) {
			c.reportLowerCased(entry, meant)
		} else if entry.Kind == tree.Map {
			c.checkLowerCased(entry, mappingsWin.Entry(merged, entry.Key), mappingsWin.Entry(builtIn, entry.Key))
		}
	}
}

func (c *stackChecker) reportLowerCased(entry, meant *tree.Node) {
	if _, inName := c.layers[entry.File].env.names(entry); !inName {
		return
	}
	problem := check.At(entry, check.Warning, lowerCased, "This sets `"+entry.Key+"`, not `"+meant.Key+"`",
		"Dask lower-cases a variable's name, so `"+meant.Key+"` stays "+describe(meant.Kind, meant.Text)+" from "+c.source(meant)+".")
	problem.Label = "lower-cased"
	if value, ok := pythonLiteral(entry); ok && len(problem.Path) > 1 {
		problem.Suggestion = variableName(problem.Path[:len(problem.Path)-1]) + "=" + shellQuote("{"+pythonString(meant.Key)+": "+value+"}")
		problem.Detail += " A mapping as the value keeps the capitals: `" + problem.Suggestion + "`."
	}
	c.problems = append(c.problems, problem)
}
