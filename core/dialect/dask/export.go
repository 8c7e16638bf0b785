package dask

import (
	"slices"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/tree"
)

// exportEnv writes the merged values as shell commands. Dask has its own defaults, so they are left out.
func exportEnv(_ string, r *dialect.Result) (api.Export, error) {
	isDefault := map[*tree.File]bool{}
	for _, layer := range r.Layers {
		isDefault[layer.File] = layer.Origin == api.FromDefaults
	}
	w := envWriter{isDefault: isDefault}
	w.WriteString("# Dask's effective config as environment variables, for a POSIX shell.\n")
	for _, entry := range r.Merged.Children {
		if check.Hyphenated(entry.Key) == check.Hyphenated(inheritKey) {
			continue // its values are among the others
		}
		if entry = w.expressible(tree.Keys(entry.Key), entry); entry == nil {
			continue
		}
		if path := tree.Keys(entry.Key); canBeNamed(path) {
			w.write(path, entry)
		} else {
			w.leaveOut(path, "no variable's name gives this key")
		}
	}
	return api.Export{Name: "dask-config.env.sh", MIME: "text/x-shellscript", Text: w.String()}, nil
}

type envWriter struct {
	strings.Builder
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
		if _, ok := pythonLiteral(n); !ok {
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
		return !canBeNamed(append(path, tree.Step{Key: entry.Key}))
	}) {
		for _, entry := range n.Children {
			w.write(append(path, tree.Step{Key: entry.Key}), entry)
		}
		return
	}
	command, _ := exportCommand(path, n) // expressible has seen to it
	w.WriteString(command + "\n")
}

func exportCommand(path tree.Path, value *tree.Node) (string, bool) {
	text, ok := envValue(value)
	return "export " + variableName(path) + "=" + shellQuote(text), ok
}

// canBeNamed reports whether a part of a variable's name gives the last key of a path. Such a name is
// lower-cased, and turns `-` into `_`, which is harmless only where Dask looks the key up in both spellings.
func canBeNamed(path tree.Path) bool {
	key := path[len(path)-1].Key
	name := strings.ReplaceAll(key, "-", "_")
	if name == "" || nameLength(name) < len(name) || name != strings.ToLower(name) ||
		strings.Contains("_"+name+"_", "__") || key == "logging-file-config" {
		return false
	}
	return name == key || !strings.Contains(key, "_") && (len(path) == 1 || isKnown(path))
}
