package content

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/confblame/confblame/core/stack"
)

// Identity is what stays with a layer when it is renamed or moved, and goes when it is
// removed. A name is only a label: the next layer of that name is another one.
type Identity struct {
	ID     string `json:"id,omitempty"`
	Colour int    `json:"colour,omitempty"`
	// LoadedAs is the file's path in the baseline, where that is another.
	LoadedAs string `json:"loadedAs,omitempty"`
	// Pasted says that the text came from the clipboard, and not from a file of the user's.
	Pasted bool `json:"pasted,omitempty"`
	// Refusal says why a listed file could not be read.
	Refusal string `json:"refusal,omitempty"`
}

// Identify changes a layer's identity, which it gets now if it had none.
func (w *Work) Identify(key string, edit func(*Identity)) {
	identity := w.Layers[key]
	if identity.ID == "" {
		// Random, so that layers of different documents and tabs never share one.
		identity.ID = strconv.FormatUint(rand.Uint64(), 36)
	}
	if edit != nil {
		edit(&identity)
	}
	w.Layers[key] = identity
}

// Move gives a file another path, with all that belongs to it. The baseline follows,
// unless the move is an edit that Diff is to show.
func (w *Work) Move(from, to string, isEdit bool) {
	moveIn(w.Stack, from, to)
	rekey(w.Layers, from, to)
	rekey(w.Unread, from, to)
	w.Identify(to, func(identity *Identity) {
		if _, inTheWay := w.Baseline.Files[to]; isEdit || inTheWay || identity.LoadedAs != "" {
			identity.LoadedAs = cmp.Or(identity.LoadedAs, from)
		} else {
			moveIn(w.Baseline, from, to)
		}
		if identity.LoadedAs == to {
			identity.LoadedAs = ""
		}
	})
}

func moveIn(in *stack.Stack, from, to string) {
	rekey(in.Files, from, to)
	isUTF16 := in.IsUTF16(from)
	in.SetUTF16(from, false)
	in.SetUTF16(to, isUTF16)
	if i := slices.Index(in.Off, from); i >= 0 {
		in.Off[i] = to
	}
	for i, place := range in.Masked {
		if line, found := strings.CutPrefix(place, from+":"); found {
			in.Masked[i] = to + ":" + line
		}
	}
	for i, verdict := range in.Verdicts {
		if verdict.File == from {
			in.Verdicts[i].File = to
		}
	}
}

func rekey[V any](in map[string]V, from, to string) {
	if value, found := in[from]; found {
		delete(in, from)
		in[to] = value
	}
}

// forgetRemoved drops what is known of the files that were in before and are gone.
func (w *Work) forgetRemoved(before *stack.Stack) {
	for name := range before.Files {
		if _, stays := w.Stack.Files[name]; !stays {
			delete(w.Layers, name)
			delete(w.Unread, name)
			w.Stack.SetUTF16(name, false)
			w.Stack.Off = slices.DeleteFunc(w.Stack.Off, func(off string) bool { return off == name })
			w.Stack.Masked = slices.DeleteFunc(w.Stack.Masked, func(place string) bool { return strings.HasPrefix(place, name+":") })
			w.Stack.Verdicts = slices.DeleteFunc(w.Stack.Verdicts, func(verdict stack.Verdict) bool { return verdict.File == name })
		}
	}
}
