package content

import (
	"slices"
	"testing"

	"github.com/confblame/confblame/core/stack"
)

func TestWhatASenderMaskedFollowsItsFile(t *testing.T) {
	s := &stack.Stack{Masked: []string{"a.yaml:1"}, Verdicts: []stack.Verdict{{File: "a.yaml", Line: 1}}}
	s.SetText("a.yaml", "token: REDACTED_1\n")
	w := Work{Stack: s}.Clone()
	w.Move("a.yaml", "b.yaml", false)
	if !slices.Equal(w.Stack.Masked, []string{"b.yaml:1"}) || w.Stack.Verdicts[0].File != "b.yaml" {
		t.Errorf("after a move: %v, %v", w.Stack.Masked, w.Stack.Verdicts)
	}
	before := w.Stack.Clone()
	delete(w.Stack.Files, "b.yaml")
	if w.FollowLayers(before); len(w.Stack.Masked)+len(w.Stack.Verdicts) > 0 {
		t.Errorf("after a removal: %v, %v", w.Stack.Masked, w.Stack.Verdicts)
	}
}
