package merge

import (
	"strconv"

	"github.com/confblame/confblame/core/tree"
)

// Cursor is a merged node with the part of its history that it cannot hold
// itself: what lower layers gave its path inside collections that were dropped whole.
type Cursor struct {
	// Node is nil where only such dropped definitions exist.
	Node   *tree.Node
	buried []tree.Definition
}

// Beaten returns the definitions at this path that lost, highest first. Callers must not change it.
func (c Cursor) Beaten() []tree.Definition {
	if c.Node == nil || len(c.Node.History) == 0 {
		return c.buried
	}
	lost := 0
	for _, d := range c.Node.History {
		if d.Fate.Lost() {
			lost++
		}
	}
	switch {
	case lost == 0:
		return c.buried
	case lost == len(c.Node.History) && len(c.buried) == 0:
		return c.Node.History
	}
	beaten := make([]tree.Definition, 0, lost+len(c.buried))
	for _, d := range c.Node.History {
		if d.Fate.Lost() {
			beaten = append(beaten, d)
		}
	}
	return append(beaten, c.buried...)
}

// Inside is a cursor's collection, ready to be stepped into.
type Inside struct {
	node   *tree.Node
	beaten []tree.Definition
}

// Inside prepares steps down from the cursor.
func (c Cursor) Inside() Inside { return Inside{c.Node, c.Beaten()} }

// Plain reports whether the children's histories are all their own.
func (in Inside) Plain() bool { return len(in.beaten) == 0 }

// Child returns the cursor of the i-th child.
func (in Inside) Child(i int) Cursor {
	if in.Plain() {
		return Cursor{Node: in.node.Children[i]}
	}
	return in.step(in.node.Children[i], in.node.StepTo(i))
}

// Step follows a step that the merged tree need not have.
func (in Inside) Step(step tree.Step) Cursor { return in.step(in.node.Child(step), step) }

func (in Inside) step(child *tree.Node, step tree.Step) Cursor {
	next := Cursor{Node: child}
	for _, d := range in.beaten {
		if lower := d.Node.Child(step); lower != nil {
			next.buried = append(next.buried, tree.Definition{Node: lower, Fate: d.Fate})
		} else if step.InList && step.Index == 0 {
			// A list has no row of its own, so its first item shows what it replaced.
			next.buried = append(next.buried, d)
		}
	}
	return next
}

// Leaves calls visit for each leaf below root, in order. The path is valid only during the call.
func Leaves(root *tree.Node, visit func(tree.Path, Cursor)) {
	var path tree.Path
	var walk func(Cursor)
	walk = func(c Cursor) {
		inside := c.Inside()
		for i, child := range c.Node.Children {
			path = append(path, c.Node.StepTo(i))
			if child.IsLeaf() {
				visit(path, inside.Child(i))
			} else {
				walk(inside.Child(i))
			}
			path = path[:len(path)-1]
		}
	}
	walk(Cursor{Node: root})
}

// Entry returns the child of a merged mapping that a key would join under these rules, or nil.
func (r *Rules) Entry(mapping *tree.Node, key string) *tree.Node {
	entry := mapping.Get(key)
	if entry == nil && r.Respell != nil {
		entry = mapping.Get(r.Respell(key))
	}
	return entry
}

// Locate follows a path in either spelling. It returns the path as the merged tree spells it.
func (r *Rules) Locate(root *tree.Node, path tree.Path) (tree.Path, Cursor) {
	cursor, found := Cursor{Node: root}, make(tree.Path, len(path))
	for i, step := range path {
		if entry := r.Entry(cursor.Node, step.Key); entry != nil && !step.InList {
			step.Key = entry.Key
		} else if index, err := strconv.Atoi(step.Name()); err == nil && cursor.Node.Is(tree.List) {
			step = tree.Step{Index: index, InList: true}
		}
		found[i], cursor = step, cursor.Inside().Step(step)
	}
	return found, cursor
}
