package values

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
)

// BadFlag is the code of a setting that Helm refuses.
var BadFlag = &check.Code{Name: "bad-set-flag", Meaning: "Helm refuses the argument of a `--set`, or of one of its kin."}

// LoadSettings returns the Load of the layer of settings. Its Root shows what they say by themselves.
// takesObject says that `--set-json` may hold a whole object.
func LoadSettings(takesObject bool) func(*tree.File) *dialect.Loaded {
	return func(file *tree.File) *dialect.Loaded {
		loaded := &dialect.Loaded{}
		var all []Assignment
		for i, source := range stack.ParseSettings(file.Text) {
			if source.Off || !slices.Contains(Kinds, source.Kind) {
				continue
			}
			p := parser{kind: source.Kind, rest: source.Value, file: file, at: tree.Pos{Line: int32(i + 1), Column: 1}}
			if found, err := p.assignments(takesObject); err != nil {
				loaded.Problems = append(loaded.Problems, refusal(file, p.at, err))
			} else {
				all = append(all, found...)
			}
		}
		slices.SortStableFunc(all, func(a, b Assignment) int { return slices.Index(Kinds, a.Kind) - slices.Index(Kinds, b.Kind) })
		loaded.Own = all
		loaded.Root, _ = Assign(&tree.Node{Kind: tree.Map}, all, nil) // what fails depends on the files below
		return loaded
	}
}

// Assignments returns those of a loaded layer in the order in which Helm makes them. A file has none.
func Assignments(l *dialect.Loaded) []Assignment {
	all, _ := l.Own.([]Assignment)
	return all
}

func refusal(file *tree.File, at tree.Pos, reason error) check.Problem {
	return check.Problem{Severity: check.Error, Code: BadFlag, File: file, At: at, Refused: true,
		Title: "Helm refuses this setting", Detail: "The reason: " + reason.Error() + "."}
}

// Assign returns the user's tree after some assignments. texts holds the files that SetFile names.
func Assign(root *tree.Node, all []Assignment, texts map[string]string) (*tree.Node, []check.Problem) {
	var problems []check.Problem
	room := 2 * lastIndex
	for _, a := range all {
		value := a.Value
		if a.Kind == SetFile && texts != nil {
			value = withTexts(value, texts)
		}
		if len(a.Path) == 0 {
			root = mergeObject(root, value)
		} else if next, err := a.assign(root, a.Value.Root(), a.Path, value, &room); err != nil {
			problems = append(problems, refusal(value.File, value.At, err))
		} else {
			root = next
		}
	}
	root = root.Clone()
	root.File, root.History = nil, nil
	return root, problems
}

func withTexts(n *tree.Node, texts map[string]string) *tree.Node {
	n = n.WithChildren(slices.Clone(n.Children))
	for i, item := range n.Children {
		n.Children[i] = withTexts(item, texts)
	}
	n.Text = texts[n.Text]
	return n
}

func mergeObject(old, n *tree.Node) *tree.Node {
	if !old.Is(tree.Map) || n.Kind != tree.Map {
		return Over(n, old, tree.Overridden)
	}
	merged := Over(n, old, tree.Merged).WithChildren(old.Children)
	for _, entry := range n.Children {
		merged = merged.With(mergeObject(old.Get(entry.Key), entry))
	}
	return merged
}

// assign returns what old, which may be nil, becomes. written is the setting's own node
// in that place, and room is how many nulls may still pad a list.
func (a Assignment) assign(old, written *tree.Node, path tree.Path, value *tree.Node, room *int) (*tree.Node, error) {
	if len(path) == 0 {
		return Over(value, old, tree.Overridden), nil
	}
	step, fate, kept := path[0], tree.Merged, old
	switch isItem := written.Parent.Is(tree.List); {
	case old.Is(written.Kind):
	case old == nil || isItem && (!step.InList || old.Kind == tree.Null):
		fate, kept = tree.Overridden, &tree.Node{Kind: written.Kind}
	default:
		return nil, fmt.Errorf("it treats `%s` as %s, but %s:%d makes that %s", written.WrittenPath(), check.WithArticle(written.Kind.String()),
			old.File.Name, old.At.Line, check.WithArticle(old.Kind.String()))
	}
	// Helm drops a value whose key has an empty part, and refuses that if it leaves a mapping empty.
	if step == (tree.Step{}) {
		if kept.IsLeaf() && written.Parent.Is(tree.Map) && !a.unended {
			return nil, errors.New("a part of the key is empty")
		}
		return Over(written, old, fate).WithChildren(kept.Children), nil
	}
	// Helm takes the end of the text for a fault here, and leaves before it stores a new item.
	isNew := step.InList && (kept.Child(step) == nil || len(path) > 1 && path[1].InList && kept.Child(step).Kind == tree.Null)
	if a.unended && isNew && !path[len(path)-1].InList {
		return cmp.Or(old, written.WithChildren(nil)), nil
	}
	child, err := a.assign(kept.Child(step), written.Children[0], path[1:], value, room)
	if err != nil {
		return nil, err
	}
	if !step.InList {
		return Over(written, old, fate).WithChildren(kept.With(child).Children), nil
	}
	if *room -= max(step.Index-len(kept.Children), 0); *room < 0 {
		return nil, errors.New("the settings pad their lists with more nulls than confblame takes")
	}
	items := slices.Clone(kept.Children)
	for len(items) <= step.Index {
		items = append(items, &tree.Node{Kind: tree.Null, Text: "null", File: written.File, At: written.At, ValueAt: written.At, Parent: written, Index: int32(len(items))})
	}
	if items[step.Index] = child; fate == tree.Merged {
		fate = tree.Joined
	}
	return Over(written, old, fate).WithChildren(items), nil
}

// Over returns n with lower, which may be nil, in its history. Helm merges some
// definitions in more than once, and each is listed only the first time.
func Over(n, lower *tree.Node, fate tree.Fate) *tree.Node {
	if lower == nil {
		return n
	}
	history := slices.Clip(n.History)
	for _, d := range tree.AppendHistory(nil, lower, fate) {
		written := d.Node.Written()
		isListed := slices.ContainsFunc(n.History, func(other tree.Definition) bool { return other.Node.Written() == written })
		if !isListed && written != n.Written() && written.File != nil {
			history = append(history, tree.Definition{Node: written, Fate: d.Fate})
		}
	}
	n = n.Clone()
	n.History = history
	return n
}
