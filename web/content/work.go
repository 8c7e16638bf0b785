// Package content holds what a user has put on the page: the stack, the baseline that Diff
// compares it with, the identity of each layer, and the files on their way in. It is plain
// data and asks the engine nothing.
package content

import (
	"cmp"
	"maps"
	"slices"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/stack"
)

// Work is what undo restores and storage keeps. Its stacks and maps are never changed in place.
type Work struct {
	// Serial tells this page's documents apart. It lasts through edits and undo; work
	// that has none is another document, and gets one when it is opened.
	Serial int `json:"-"`
	// Edit marks the last edit. What the page works out by itself leaves it as it is.
	Edit int `json:"-"`

	Stack *stack.Stack `json:"stack"`
	// Baseline holds each layer as it was loaded. Nil in a Load means Stack.
	Baseline *stack.Stack `json:"baseline"`
	// Layers holds the identities, by a layer's path or else its name.
	Layers map[string]Identity `json:"layers,omitempty"`
	// Unread holds the files of dropped folders, for as long as the page is open. The
	// stack lists them, and gets the text of one only when it becomes a layer.
	Unread map[string]*File `json:"-"`
	// Parked holds the options of each dialect that was left, for when it is chosen again.
	Parked map[string]*stack.Stack `json:"parked,omitempty"`
	// Stacks are those of a repository that was dropped, and StackName the one that Stack is. They share its files.
	Stacks    []api.NamedStack `json:"stacks,omitempty"`
	StackName string           `json:"stackName,omitempty"`
	// Example says that the layers are an untouched example, which the first files replace.
	Example bool `json:"-"`
	// Chosen says that the dialect is the user's choice, and is never switched for them.
	Chosen bool `json:"chosen,omitempty"`
}

// Clone returns a copy whose stacks and maps can be changed.
func (w Work) Clone() Work {
	w.Stack, w.Baseline = w.Stack.Clone(), cmp.Or(w.Baseline, w.Stack).Clone()
	w.Stack.Files, w.Baseline.Files = writable(w.Stack.Files), writable(w.Baseline.Files)
	w.Layers, w.Unread, w.Parked = writable(w.Layers), writable(w.Unread), writable(w.Parked)
	w.Stacks = slices.Clone(w.Stacks)
	return w
}

func writable[V any](from map[string]V) map[string]V {
	to := make(map[string]V, len(from))
	maps.Copy(to, from)
	return to
}

// Same reports whether no edit lies between two states of a document. What the page
// works out by itself, such as colours, is no edit.
func (w Work) Same(other Work) bool {
	if w.Serial == other.Serial && w.Edit == other.Edit {
		return true
	}
	for name, identity := range w.Layers {
		if identity.Refusal != other.Layers[name].Refusal {
			return false
		}
	}
	return w.StackName == other.StackName && w.Stack.Equal(other.Stack)
}
