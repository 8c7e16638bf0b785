package edit_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
	"github.com/confblame/confblame/core/yaml/edit"
	"github.com/confblame/confblame/core/yaml/yamltest"
)

// rewritten copies a tree, with each child replaced by what change returns for it.
// A nil drops the child, and with it a parent that is left empty.
func rewritten(n *tree.Node, change func(original, copied *tree.Node) *tree.Node) *tree.Node {
	copied := n.Clone()
	copied.Children = nil
	for _, child := range n.Children {
		if child = rewritten(child, change); child != nil {
			copied.Children = append(copied.Children, child)
		}
	}
	if copied = change(n, copied); copied != nil && copied.IsLeaf() && !n.IsLeaf() && copied.Kind == n.Kind && n.Parent != nil {
		return nil
	}
	return copied
}

// changing returns the tree with one node changed.
func changing(root, n *tree.Node, change func(*tree.Node)) *tree.Node {
	return rewritten(root, func(original, copied *tree.Node) *tree.Node {
		if original == n {
			change(copied)
		}
		return copied
	})
}

func isShared(n *tree.Node) bool { return n != nil && (n.Has(tree.Anchor) || isShared(n.Parent)) }

func isWithin(n, outer *tree.Node) bool { return n != nil && (n == outer || isWithin(n.Parent, outer)) }

// attempt makes a random edit. It returns the tree that should come of it, or nil if any will do.
func attempt(g *yamltest.Generator, root *tree.Node) (name string, edits []edit.Edit, want *tree.Node) {
	nodes := slices.Collect(root.All())[1:]
	n := nodes[g.IntN(len(nodes))]
	name = n.WrittenPath().String()
	// A change to an anchor's value rightly reaches its copies, and a renamed key may uncover an inherited one.
	changed := func(change func(*tree.Node)) *tree.Node {
		if isShared(n) {
			return nil
		}
		return changing(root, n, change)
	}
	switch g.IntN(7) {
	case 0:
		key := []string{"new", "needs: quotes", "no"}[g.IntN(3)]
		if want = changed(func(c *tree.Node) { c.Key, c.KeyKind = key, tree.String }); n.Key == "twice" {
			want = nil
		}
		return "Rename " + name, edit.Rename(n, key), want
	case 1:
		start, end := edit.ValueSpan(n)
		return "Quote " + name, edit.Quote(n), changed(func(c *tree.Node) { c.Kind, c.Text, c.Children = tree.String, n.File.Text[start:end], nil })
	case 2:
		return "SetValue " + name, edit.SetValue(n, "a, b"), changed(func(c *tree.Node) { c.Kind, c.Text, c.Children = tree.String, "a, b", nil })
	case 3:
		return "AppendItems " + name, edit.AppendItems(n, []string{"p", "q, r"}), changed(func(c *tree.Node) {
			c.Children = append(c.Children, &tree.Node{Text: "p"}, &tree.Node{Text: "q, r"})
		})
	case 4:
		gone := slices.DeleteFunc(nodes, func(n *tree.Node) bool { return g.IntN(3) > 0 || edit.Remove(n) == nil })
		for _, n := range gone {
			name += " " + n.WrittenPath().String()
		}
		return "Remove, not " + name, edit.Remove(gone...), without(root, gone...)
	}
	host := append(nodes, root)[g.IntN(len(nodes)+1)]
	keys := tree.Keys("p", "q", "r")[:g.IntN(4)]
	to := append(host.WrittenPath(), keys...)
	return "Move " + name + " to " + to.String(), edit.Move(n, to), moved(root, n, host, keys)
}

func without(root *tree.Node, gone ...*tree.Node) *tree.Node {
	return rewritten(root, func(original, copied *tree.Node) *tree.Node {
		if slices.Contains(gone, original) {
			return nil
		}
		return copied
	})
}

func moved(root, n, host *tree.Node, keys tree.Path) *tree.Node {
	if isWithin(host, n) || isShared(n) || n.Key == "twice" {
		return nil
	}
	arriving := n.Children
	for i, step := range slices.Backward(keys) {
		entry := &tree.Node{Kind: tree.Map, Children: arriving, Parent: host}
		if i == len(keys)-1 {
			entry = n.Clone()
		}
		entry.Key, entry.KeyKind, arriving = step.Key, tree.String, []*tree.Node{entry}
	}
	if len(keys) == 0 && host.Get("twice") != nil && n.Get("twice") != nil {
		return nil
	}
	return rewritten(root, func(original, copied *tree.Node) *tree.Node {
		switch original {
		case host:
			copied.Kind, copied.Text, copied.Children = tree.Map, "", append(copied.Children, arriving...)
		case n:
			return nil
		}
		return copied
	})
}

// pruned drops the empty collections, since one that holds a `<<` or may hide an inherited key has to stay.
func pruned(root *tree.Node) *tree.Node {
	return rewritten(root, func(_, copied *tree.Node) *tree.Node {
		if copied.Parent != nil && !copied.IsScalar() && copied.IsLeaf() {
			return nil
		}
		return copied
	})
}

func commentsOf(text string) []string {
	return slices.Sorted(maps.Values(maps.Collect(edit.Comments(text))))
}

// checkEdit reports whether an edit was possible.
func checkEdit(t *testing.T, g *yamltest.Generator, text string) bool {
	doc, err := yaml.Parse(&tree.File{Text: text}, yaml.Core)
	if err != nil || !doc.Root.Is(tree.Map) || doc.Root.IsLeaf() {
		return false
	}
	name, edits, want := attempt(g, doc.Root)
	if edits == nil {
		return false
	}
	after := edit.Apply(text, edits)
	doc, err = yaml.Parse(&tree.File{Text: after}, yaml.Core)
	if err != nil {
		t.Fatalf("%s: %v\n%s\nbecame\n%s", name, err, text, after)
	}
	if doc.Root == nil {
		doc.Root = &tree.Node{Kind: tree.Map}
	}
	if want != nil && !tree.Equal(pruned(doc.Root), pruned(want)) {
		t.Fatalf("%s:\n%s\nbecame\n%s\nwant %s", name, text, after, yaml.Core.Write(want))
	}
	if had, has := commentsOf(text), commentsOf(after); !slices.Equal(had, has) {
		t.Fatalf("%s left the comments %q of %q:\n%s\nbecame\n%s", name, has, had, text, after)
	}
	if strings.Contains(text, "\r\n") && strings.Count(text, "\n") == strings.Count(text, "\r\n") && strings.Count(after, "\n") != strings.Count(after, "\r\n") {
		t.Fatalf("%s mixed the line ends: %q", name, after)
	}
	return true
}

func TestEditsChangeOnlyWhatTheyShould(t *testing.T) {
	const documents = 5000
	made := 0
	for seed := range uint64(documents) {
		if g := yamltest.New(seed); checkEdit(t, g, g.Document()) {
			made++
		}
	}
	if made < documents/4 {
		t.Errorf("only %d of %d edits were possible", made, documents)
	}
}

func FuzzEdits(f *testing.F) {
	f.Add(uint64(0), uint8(1))
	f.Fuzz(func(t *testing.T, seed uint64, slips uint8) {
		g := yamltest.New(seed)
		text := g.Document()
		for range slips % 3 {
			text = g.Damage(text)
		}
		checkEdit(t, g, text)
	})
}
