package env

import (
	"slices"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/dask/python"
	"github.com/confblame/confblame/core/dialect/dask/release"
	"github.com/confblame/confblame/core/report"
	"github.com/confblame/confblame/core/tree"
)

// Export writes the merged values as shell commands. Dask has its own defaults, so they are left out.
func Export(dask *release.Release, r *dialect.Result) api.Export {
	isDefault := map[*tree.File]bool{}
	for _, layer := range r.Layers {
		isDefault[layer.File] = layer.Origin == api.FromDefaults
	}
	w := envWriter{dask: dask, isDefault: isDefault}
	w.WriteString("# Dask's effective config as environment variables, for a POSIX shell.\n")
	for _, entry := range r.Merged.Children {
		if check.Hyphenated(entry.Key) == check.Hyphenated(release.InheritKey) {
			continue // its values are among the others
		}
		if entry = w.expressible(tree.Keys(entry.Key), entry); entry == nil {
			continue
		}
		if path := tree.Keys(entry.Key); CanBeNamed(dask, path) {
			w.write(path, entry)
		} else {
			w.leaveOut(path, "no variable's name gives this key")
		}
	}
	return api.Export{Name: "dask-config.env.sh", MIME: "text/x-shellscript", Text: w.String()}
}

type envWriter struct {
	strings.Builder
	dask      *release.Release
	isDefault map[*tree.File]bool
}

func (w *envWriter) leaveOut(path tree.Path, reason string) {
	w.WriteString("# Left out, as " + reason + ": " + path.String() + "\n")
}

// expressible returns an entry without its defaults and without what has no literal, or nil if nothing is left.
func (w *envWriter) expressible(path tree.Path, n *tree.Node) *tree.Node {
	if n.Kind != tree.Map || n.IsLeaf() {
		if w.isDefault[n.File] {
			return nil
		}
		if _, ok := python.Literal(n); !ok {
			w.leaveOut(path, "a variable cannot hold a date or NaN")
			return nil
		}
		return n
	}
	kept := &tree.Node{Key: n.Key, Kind: tree.Map}
	for _, entry := range n.Children {
		if entry = w.expressible(append(path, tree.Step{Key: entry.Key}), entry); entry != nil {
			kept.Children = append(kept.Children, entry)
		}
	}
	if kept.IsLeaf() {
		return nil
	}
	return kept
}

// write exports each leaf by name. A mapping with a key that no name gives goes into one
// variable whole, as variables that overlap would depend on the environment's order.
func (w *envWriter) write(path tree.Path, n *tree.Node) {
	if n.Kind == tree.Map && !n.IsLeaf() && !slices.ContainsFunc(n.Children, func(entry *tree.Node) bool {
		return !CanBeNamed(w.dask, append(path, tree.Step{Key: entry.Key}))
	}) {
		for _, entry := range n.Children {
			w.write(append(path, tree.Step{Key: entry.Key}), entry)
		}
		return
	}
	command, _ := ExportCommand(path, n) // expressible has seen to it
	w.WriteString(command + "\n")
}

// ExportCommand returns the shell command that sets a key, if the value has a literal.
func ExportCommand(path tree.Path, value *tree.Node) (string, bool) {
	text, ok := envValue(value)
	return "export " + VariableName(path) + "=" + report.ShellQuote(text), ok
}

// envValue writes a value so that Dask reads it back from a variable. A string stays bare where that is safe.
func envValue(n *tree.Node) (string, bool) {
	if n.Kind == tree.String && report.ShellQuote(n.Text) == n.Text && !mayBeComplexOrEllipsis(n.Text) {
		if read, _ := python.Interpret(n.Text); read.Is(tree.String) {
			return n.Text, true
		}
	}
	return python.Literal(n)
}

// mayBeComplexOrEllipsis covers the literals that interpret leaves as text, and Python does not.
func mayBeComplexOrEllipsis(text string) bool {
	text = strings.ToLower(text) + ","
	return strings.Contains(text, "...") || strings.Contains(text, "j,") && strings.ContainsAny(text, "0123456789")
}
