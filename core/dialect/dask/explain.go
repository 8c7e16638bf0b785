package dask

import (
	"slices"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml/edit"
)

func explain(r *dialect.Result, path tree.Path, n *tree.Node) dialect.Explanation {
	explanation := dialect.Explanation{About: about(path)}
	if n == nil {
		return explanation
	}
	if layer := r.LayerOf(n); layer != nil {
		explanation.Rule = decidingRule(layer, path, n)
		if layer.Format == fileFormat {
			explanation.Actions = keepLowerItems(n)
		}
	}
	explanation.Copies = copies(path, n)
	return explanation
}

// decidingRule returns the sentences for a value that one of Dask's own rules decided, else "".
func decidingRule(layer *dialect.Layer, path tree.Path, n *tree.Node) string {
	var sentences []string
	isOld := func(r rename) bool { return r.old == check.Hyphenated(n.WrittenPath().Dotted()) }
	renamedLate := slices.ContainsFunc(lateRenames, isOld)
	if layer.Format == envFormat && (n.Kind != tree.Map || n.IsLeaf()) {
		sentences = append(sentences, "Set by `"+newEnvEditor(layer.File).variableOf(n).name+"`.")
		if !renamedLate {
			sentences = append(sentences, "The environment beats every file.")
		}
	}
	written := "It is written under its old name, `" + n.WrittenPath().Dotted() + "`"
	switch {
	case renamedLate:
		sentences = append(sentences, written+". distributed renames that after the merge, so it beats the new name in every layer.")
	case slices.ContainsFunc(layerRenames, isOld):
		sentences = append(sentences, written+", which Dask renames in each layer before the merge.")
	case slices.ContainsFunc(n.History, func(d tree.Definition) bool { return d.Fate == tree.Ignored }):
		sentences = append(sentences, "In Dask a mapping beats a null, a scalar or a list, even one from a higher layer.")
	case isOldJobKey(path) && n.Kind != tree.Null:
		sentences = append(sentences, "This is an old name. dask-jobqueue uses it only while its successor is empty.")
	}
	return strings.Join(sentences, " ")
}

// copies returns the ways to give a key this value without a file. A mapping has
// none: dask.config.set would drop the keys of it that the stack does not show.
func copies(path tree.Path, n *tree.Node) []api.Copy {
	value, ok := pythonLiteral(n)
	inList := slices.ContainsFunc(path, func(step tree.Step) bool { return step.InList })
	if !ok || inList || n.Kind == tree.Map || len(path) == 0 || lookUp(defaults(), path.Dotted()).Is(tree.Map) {
		return nil
	}
	var all []api.Copy
	named := 0
	for named < len(path) && canBeNamed(path[:named+1]) {
		named++
	}
	if named > 0 {
		command, _ := exportCommand(path[:named], n.Under(path[named:]))
		all = append(all, api.Copy{Title: "DASK_ variable", Text: command})
	}
	if canBeSet(path) {
		all = append(all, api.Copy{Title: "dask.config.set", Text: "dask.config.set({" + pythonString(path.Dotted()) + ": " + value + "})"})
	}
	return all
}

// canBeSet reports whether dask.config.set reaches a path: it renames an old
// key, splits at every dot, and fails below a default that is no mapping.
func canBeSet(path tree.Path) bool {
	if slices.ContainsFunc(slices.Concat(layerRenames, lateRenames), func(r rename) bool { return r.old == check.Hyphenated(path.Dotted()) }) {
		return false
	}
	builtIn := defaults()
	for _, step := range path {
		if strings.Contains(step.Key, ".") || builtIn != nil && builtIn.Kind != tree.Map {
			return false
		}
		builtIn = mappingsWin.Entry(builtIn, step.Key)
	}
	return true
}

// keepLowerItems offers to add back what a list dropped from the one that it replaced.
func keepLowerItems(list *tree.Node) []check.Fix {
	if list.Kind != tree.List || list.Has(tree.Copied) || len(list.History) == 0 || list.History[0].Node.Kind != tree.List {
		return nil
	}
	has := map[string]bool{}
	for _, item := range list.Children {
		has[Syntax.Write(item)] = true
	}
	var dropped []string
	for _, item := range list.History[0].Node.Children {
		if text := Syntax.Write(item); !has[text] {
			dropped = append(dropped, text)
		}
	}
	if dropped == nil {
		return nil
	}
	return check.Offer(check.Fix{Title: "Keep the lower items", Edits: edit.AppendItems(list.Written(), dropped)})
}
