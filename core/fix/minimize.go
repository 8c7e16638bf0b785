package fix

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/view"
	"github.com/confblame/confblame/core/yaml"
	"github.com/confblame/confblame/core/yaml/edit"
)

// Minimize cuts each layer of a file down to what differs from those below it. Every removal
// goes through the gate. A comment goes with its key only where a lower layer has it too;
// a key with a comment of its own stays.
func (r Subject) Minimize(name string) (*api.Minimized, error) {
	layer := r.Named(name)
	switch {
	case layer == nil || layer.Loaded == nil:
		return nil, fmt.Errorf("%s is not one of the merged layers", name)
	case !layer.IsYAML() || layer.Path == "" || layer.ReadOnly:
		return nil, fmt.Errorf("%s is not a YAML file of yours, so it cannot be minimized", name)
	case r.Unsure:
		return nil, fmt.Errorf("%s may be config for %s, which merges by other rules; choose the dialect first", name, r.LooksLike)
	}
	if err := r.unknownLayer(); err != nil {
		return nil, fmt.Errorf("%w, so there is no telling which lines of %s can go", err, name)
	}

	m := minimizer{rules: r.Rules, syntax: r.Dialect.Syntax, comments: map[string]bool{}}
	var lower, repeats []*tree.Node
	for _, below := range r.Layers[:r.LayerIndex(layer.File)+1] {
		if below.Loaded == nil || below.Loaded.Root == nil {
			continue
		}
		if below.File.Whole() == layer.File.Whole() {
			lower = []*tree.Node{merge.Layers(r.Rules, lower...)}
			found, _ := m.repeats(below.Loaded.Root, lower[0])
			repeats = append(repeats, found...)
		}
		lower = append(lower, below.Values())
		if below.Path != layer.Path && below.Document <= 1 && strings.Contains(layer.Text, "#") {
			for _, comment := range commentsIn(&below, below.Text) {
				m.comments[comment] = true
			}
		}
	}
	var edits []edit.Edit
	if len(repeats) > 0 {
		const fewestTrials = 8
		sift(nil, repeats, func(entries []*tree.Node) bool {
			removal := edit.RemoveWithComments(entries...)
			_, harm := r.Try(Change{Edits: map[string][]edit.Edit{layer.Path: removal}, Repeated: m.isRepeated})
			if harm == nil {
				edits = removal
			}
			return harm == nil
		}, new(trialsFor(len(layer.Text), fewestTrials)))
	}

	text := edit.Apply(layer.Text, edits)
	return &api.Minimized{
		File: layer.Name, Text: text, Edits: view.ToEdits(layer.File, edits),
		Lines: countLines(layer.Text), Removed: countLines(layer.Text) - countLines(text),
	}, nil
}

// unreadLayer names a layer that is missing or does not parse.
func (r Subject) unreadLayer() error {
	for _, layer := range r.Layers {
		if layer.Missing && !layer.Off && layer.Origin != api.FromChecks {
			return fmt.Errorf("%s is missing", layer.Name)
		}
	}
	if r.Broken != nil {
		return fmt.Errorf("%s does not parse", r.Broken.File)
	}
	return nil
}

// unknownLayer names a layer whose values are not known, or that the tool refuses.
// A line that seems to repeat a lower layer may be there to undo that one.
func (r Subject) unknownLayer() error {
	if err := r.unreadLayer(); err != nil {
		return err
	}
	for _, p := range r.Problems {
		if p.LacksLayer {
			return errors.New(p.Title)
		}
		if check.IsError(p) && p.Refused && p.File != nil {
			return fmt.Errorf("%s is refused (%s)", p.File.Name, p.Title)
		}
	}
	return nil
}

type minimizer struct {
	rules  *merge.Rules
	syntax *yaml.Syntax
	// comments are those of the lower layers.
	comments map[string]bool
}

func (m minimizer) isRepeated(comment string) bool { return m.comments[comment] }

func (m minimizer) hasOwnComment(n *tree.Node) bool {
	return slices.ContainsFunc(slices.Concat(edit.CommentsOn(n), commentsUnder(n)), func(comment string) bool { return !m.isRepeated(comment) })
}

// commentsUnder returns the comment lines that are indented below an entry. Without it they would seem to belong to another.
func commentsUnder(n *tree.Node) (comments []string) {
	if n.Kind == tree.String || n.Parent.Has(tree.Flow) {
		return nil // the lines below are the string's, or the enclosing collection's
	}
	for number := n.At.Line + 1; number <= n.File.LineCount(); number++ {
		line := n.File.Line(number)
		content := strings.TrimLeft(line, " ")
		isUnder := len(line)-len(content) >= int(n.At.Column)
		switch {
		case strings.HasPrefix(content, "#"):
			if isUnder {
				comments = append(comments, strings.TrimSpace(content))
			}
		case content != "" && !isUnder:
			return comments
		}
	}
	return comments
}

// writtenAlike reports whether two equal values are the same in the merged file too. `644` and `0644`
// are equal in YAML 1.2, but the tool that loads that file may well tell them apart.
func (m minimizer) writtenAlike(a, b *tree.Node) bool {
	for i, child := range a.Children {
		other := b.Children[i]
		if other.Key != child.Key {
			other = b.Get(child.Key)
		}
		if !m.writtenAlike(child, other) {
			return false
		}
	}
	return !a.IsLeaf() || m.syntax.Write(a) == m.syntax.Write(b)
}

// repeats lists the entries of a mapping that say what the lower layers already do,
// and reports whether the mapping has no others.
func (m minimizer) repeats(mapping, lower *tree.Node) (found []*tree.Node, all bool) {
	gone := 0
	for _, n := range mapping.Children {
		below := m.rules.Entry(lower, n.Key)
		switch {
		case below == nil || n.Has(tree.Override|tree.Copied|tree.Anchor) || len(n.History) > 0:
		case n.Tag != "" && !tree.Equal(n, below):
		case n.Kind == tree.Map && n.Tag == "" && !n.IsLeaf() && !n.Has(tree.Alias):
			inner, empties := m.repeats(n, below)
			if empties && m.hasOwnComment(n) {
				inner = inner[1:] // the comment needs its key, and the key a value
			} else if empties {
				gone++
			}
			found = append(found, inner...)
		case below.Key == n.Key && (tree.Equal(n, below) && m.writtenAlike(n, below) || n.Kind == tree.Map && n.IsLeaf() && below.Kind == tree.Map) && !m.hasOwnComment(n):
			found, gone = append(found, n.Written()), gone+1
		}
	}
	return found, gone == len(mapping.Children)
}

func countLines(text string) int {
	if text = strings.TrimRight(text, "\r\n"); text == "" {
		return 0
	}
	return int((&tree.File{Text: text}).LineCount())
}
