package checks

import (
	"path"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/dask/env"
	"github.com/confblame/confblame/core/dialect/dask/python"
	"github.com/confblame/confblame/core/dialect/dask/release"
	"github.com/confblame/confblame/core/report"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
)

// checkLowerCased reports each variable that lands beside the key with capitals that it was meant for.
func (c *stackChecker) checkLowerCased(variables, merged, builtIn *tree.Node) {
	capitalised := map[string]*tree.Node{}
	for _, mapping := range []*tree.Node{builtIn, merged} {
		for _, entry := range mapping.Entries() {
			if lower := strings.ToLower(entry.Key); lower != entry.Key {
				capitalised[check.Hyphenated(lower)] = entry
			}
		}
	}
	for _, entry := range variables.Children {
		if meant := capitalised[check.Hyphenated(entry.Key)]; meant != nil && entry.Key == strings.ToLower(entry.Key) {
			c.reportLowerCased(entry, meant)
		} else if entry.Kind == tree.Map {
			c.checkLowerCased(entry, release.Spelling.Entry(merged, entry.Key), release.Spelling.Entry(builtIn, entry.Key))
		}
	}
}

func (c *stackChecker) reportLowerCased(entry, meant *tree.Node) {
	if !c.layers[entry.File].env.IsInName(entry) {
		return
	}
	problem := c.warn(entry, LowerCased, "lower-cased", "This sets `"+entry.Key+"`, not `"+meant.Key+"`",
		"Dask lower-cases a variable's name, so `"+meant.Key+"` stays "+check.Describe(meant.Kind, meant.Text)+" from "+c.source(meant)+".")
	if value, ok := python.Literal(entry); ok && len(problem.Path) > 1 {
		problem.Suggestion = env.VariableName(problem.Path[:len(problem.Path)-1]) + "=" + report.ShellQuote("{"+python.Quote(meant.Key)+": "+value+"}")
		problem.Detail += " A mapping as the value keeps the capitals: `" + problem.Suggestion + "`."
	}
}

// checkNamedLayers reports each variable that makes Dask read a file or folder which the stack lacks.
func (c *stackChecker) checkNamedLayers() {
	for _, key := range []string{"root_config", "config"} {
		n := c.Merged.Get(key)
		if !n.Is(tree.String) || n.Text == "" || n.Text == "/dev/null" || c.layers[n.File].env == nil {
			continue
		}
		if n.File.Name == stack.Environment { // the stack was made from it
			c.checkFound(key, n)
			continue
		}
		if slices.ContainsFunc(c.Layers, func(layer dialect.Layer) bool { return mayBeAt(layer, n.Text) }) {
			continue
		}
		problem := c.warn(n, LayerNotGiven, "not in the stack", "`"+env.VariableName(tree.Keys(key))+"` names config that the stack lacks",
			"Dask also reads `"+n.Text+"`, so the job may get other values than those shown. Add that file or folder to the stack.")
		problem.OnValue, problem.LacksLayer = true, true
	}
}

// checkFound reports a DASK_CONFIG that names nothing. With DASK_ROOT_CONFIG that is the way to switch /etc/dask off.
func (c *stackChecker) checkFound(key string, n *tree.Node) {
	for _, layer := range slices.Backward(c.Layers) {
		if key != "config" || layer.Source < 0 || !c.Stack.Sources[layer.Source].Optional {
			continue
		}
		// Its place is the highest that was looked for, and gives no layer if it is an empty folder.
		isHighest := !slices.ContainsFunc(c.Stack.Sources[layer.Source+1:], func(s stack.Source) bool { return s.Optional })
		if isHighest && layer.Skipped == dialect.Absent && mayBeAt(layer, n.Text) {
			problem := c.warn(n, NoEffect, "absent", "`DASK_CONFIG` names a path that does not exist",
				"Dask passes over it without a word. It takes one path, from the working folder, in which `~` and `:` are ordinary characters.")
			problem.OnValue = true
		}
		return
	}
}

// mayBeAt reports whether a layer is the named file or lies in the named folder. The job has another
// working folder than the stack, and a dropped file has no folder at all, so the ends of the paths decide.
func mayBeAt(layer dialect.Layer, named string) bool {
	if layer.Origin != api.FromFile || env.IsLayer(layer) || layer.Off {
		return false
	}
	tail := func(name string) string {
		name = stack.Clean(name)
		if computed := strings.LastIndexAny(name, "$`~"); computed >= 0 {
			_, name, _ = strings.Cut(name[computed:], "/")
		}
		return "/" + strings.TrimLeft(strings.ReplaceAll(name, "../", ""), "/")
	}
	return slices.ContainsFunc([]string{layer.Name, path.Dir(layer.Name)}, func(given string) bool {
		a, b := tail(named), tail(given)
		return b != "/" && (a == "/" || strings.HasSuffix(a, b) || strings.HasSuffix(b, a))
	})
}
