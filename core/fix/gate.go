// Package fix edits a stack's files in memory: safe fixes, a review of all fixes, minimizing, and setting a value.
// An edit that the user has not seen must pass one gate, Subject.Try.
package fix

import (
	"slices"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/lazy"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/view"
	"github.com/confblame/confblame/core/yaml/edit"
)

// Subject is a result that is to be edited.
type Subject struct {
	*view.View
	// Resolve gives the result of an edited stack.
	Resolve func(*stack.Stack) *view.View
}

// Change is a set of edits to a stack's files, with what they are meant to change.
type Change struct {
	// Edits are listed under the Path of their layer.
	Edits map[string][]edit.Edit
	// AsUTF8 lists the paths that are to be saved as UTF-8.
	AsUTF8 []string
	// Keys are the only ones whose values may change, each with all below it.
	Keys []Key
	// Asked says that the user asked for the new values of the Keys, and so for whatever the tool
	// derives from them. Only the other values of the edited files have to stay.
	Asked bool
	// Repeated reports whether a comment may go, because the stack has it elsewhere too. It may be nil.
	Repeated func(comment string) bool
}

// Key is an entry as it is written, or is about to be, in the layer named File.
type Key struct {
	File string
	Path tree.Path
	// WasUnknown says that the entry was an error under its former name. Nothing
	// below it was checked then, so one unknown key there takes the place of that error.
	WasUnknown bool
}

// Harm is the reason why a change is refused.
type Harm struct {
	Reason string
	// Errors are those that the change would add.
	Errors []*check.Problem
}

// Try is the gate through which every edit goes that the user has not seen. It makes
// a change in a copy of the stack, and returns the result only if that loses no
// comment, adds no error and changes no value but those of the change's Keys.
func (r Subject) Try(change Change) (*view.View, *Harm) {
	after, onlyRepairs := r.with(change), true
	for i := range r.Layers {
		layer := &r.Layers[i]
		if _, edited := change.Edits[layer.Path]; !edited || layer.Loaded == nil {
			continue
		}
		onlyRepairs = onlyRepairs && isBroken(layer)
		if comment := lostComment(layer, *after.Stack.Files[layer.Path], change.Repeated); comment != "" {
			return nil, &Harm{Reason: "it would drop the comment `" + comment + "`"}
		}
	}
	// A file that did not load had no values and no other errors, so its repair only shows them.
	if onlyRepairs && len(change.Edits) > 0 {
		return after, nil
	}
	if added := addedErrors(r.View, after, change.Keys); added != nil {
		return nil, &Harm{Reason: "it would add an error: " + added[0].Title, Errors: added}
	}
	keys := indexKeys(change.Keys)
	for _, trees := range r.compared(after, change) {
		if n := keys.otherChange(trees[0], trees[1]); n != nil {
			return nil, &Harm{Reason: "it would change `" + n.WrittenPath().Dotted() + "`"}
		}
	}
	return after, nil
}

// compared lists the trees that a change may alter at its keys only, each before and after.
func (r Subject) compared(after *view.View, change Change) (trees [][2]*tree.Node) {
	if !change.Asked {
		return [][2]*tree.Node{{r.Merged, after.Merged}, {r.Base, after.Base}}
	}
	for i, layer := range r.Layers {
		if _, edited := change.Edits[layer.Path]; edited && layer.Loaded != nil && layer.Loaded.Document != nil {
			var root *tree.Node
			if i < len(after.Layers) && after.Layers[i].Loaded != nil && after.Layers[i].Loaded.Document != nil {
				root = after.Layers[i].Loaded.Document.Root
			}
			trees = append(trees, [2]*tree.Node{layer.Loaded.Document.Root, root})
		}
	}
	return trees
}

// with returns the result of a change, whatever that does.
func (r Subject) with(change Change) *view.View {
	s := r.Stack.Clone()
	s.Dialect, s.ToolVersion = r.Dialect.Name, r.Dialect.Recorded(r.Stack)
	for _, layer := range r.Layers {
		if edits, edited := change.Edits[layer.Path]; edited {
			s.SetText(layer.Path, edit.Apply(layer.Text, edits))
		}
	}
	for _, path := range change.AsUTF8 {
		s.SetUTF16(path, false)
	}
	return r.Resolve(s)
}

// isBroken reports whether a layer failed to load. One that is merely empty has no tree either.
func isBroken(layer *dialect.Layer) bool {
	return layer.Loaded != nil && layer.Loaded.Root == nil && slices.ContainsFunc(layer.Loaded.Problems, check.IsError)
}

// lostComment returns a comment of the layer that its new text lacks, or "".
func lostComment(layer *dialect.Layer, text string, mayGo func(string) bool) string {
	left := map[string]int{}
	for _, comment := range commentsIn(layer, text) {
		left[comment]++
	}
	for _, comment := range commentsIn(layer, layer.Text) {
		if left[comment]--; left[comment] < 0 && (mayGo == nil || !mayGo(comment)) {
			return comment
		}
	}
	return ""
}

// lineComment takes a `#` in quotes for a comment too, which errs on the safe side.
var lineComment = lazy.Pattern(`(?m)(?:^|[ \t])(#[^\r\n]*)`)

// commentsIn lists the comments of a text in the layer's language.
func commentsIn(layer *dialect.Layer, text string) (comments []string) {
	if layer.IsYAML() {
		for _, comment := range edit.Comments(text) {
			comments = append(comments, comment)
		}
		return comments
	}
	for _, match := range lineComment().FindAllStringSubmatch(text, -1) {
		comments = append(comments, match[1])
	}
	return comments
}

// addedErrors returns the errors that only the second result has. Edits move
// lines and paths, so errors are told apart by what they say.
func addedErrors(before, after *view.View, keys []Key) (added []*check.Problem) {
	type identity struct {
		code        *check.Code
		severity    check.Severity
		file, title string
	}
	identify := func(p *check.Problem) identity { return identity{p.Code, p.Severity, keyOf(p).File, p.Title} }
	known := map[identity]int{}
	for i := range before.Problems {
		if p := &before.Problems[i]; p.StopsTool() {
			known[identify(p)]++
		}
	}
	unchecked := indexKeys(slices.DeleteFunc(slices.Clone(keys), func(key Key) bool { return !key.WasUnknown }))
	for i := range after.Problems {
		p := &after.Problems[i]
		if !p.StopsTool() {
			continue
		}
		if known[identify(p)]--; known[identify(p)] < 0 && (!p.Code.IsUnknown() || !unchecked.take(keyOf(p))) {
			added = append(added, p)
		}
	}
	return added
}

// keyOf returns the entry that a problem names.
func keyOf(p *check.Problem) Key {
	switch {
	case p.File == nil:
		return Key{}
	case p.Node == nil:
		return Key{File: p.File.Name, Path: p.Path}
	}
	return Key{File: p.File.Name, Path: p.Node.WrittenPath()}
}

// sift returns the items that pass together: all of them or, if those fail, what it can
// of each half. So a few harmful ones among thousands cost few trials.
func sift[T any](kept, items []T, passes func([]T) bool, trials *int) []T {
	if len(items) == 0 || *trials <= 0 {
		return kept
	}
	*trials--
	if all := append(kept[:len(kept):len(kept)], items...); passes(all) {
		return all
	}
	if half := len(items) / 2; half > 0 {
		return sift(sift(kept, items[:half], passes, trials), items[half:], passes, trials)
	}
	return kept
}

// trialsFor returns how often files of this size may be parsed again for one request.
func trialsFor(bytes, fewest int) int {
	const mostBytes, trialCost = 8 << 20, 4096
	return max(mostBytes/(bytes+trialCost), fewest)
}
