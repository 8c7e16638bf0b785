package session

import (
	"slices"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/web/content"
)

// ApplyFix applies a fix from the panes' last answers, as one action to undo.
func (s *Session) ApplyFix(fix api.Fix) { s.ApplyFixes(fix.Title, []api.Fix{fix}) }

// ApplyFixes applies fixes that do not overlap, as one action to undo.
func (s *Session) ApplyFixes(title string, fixes []api.Fix) {
	edits := map[api.Layer][]api.Edit{}
	for _, fix := range fixes {
		if layer, _ := s.LayerNamed(fix.File); len(fix.Edits) > 0 {
			edits[layer] = append(edits[layer], fix.Edits...)
		}
	}
	for layer := range edits {
		now, known := s.Text(layer)
		if !known {
			s.Say("`" + layer.Label + "` cannot be changed. Override the key in a new layer.")
			return
		}
		if s.shown == nil || now != s.shownText(layer) {
			s.Say("The text changed after this fix was worked out. Try again.")
			return
		}
	}
	open, said := s.view.Open, "Done: "+title
	s.changeWork(title, func(work *content.Work) {
		work.Example = false
		for layer, edits := range edits {
			storeText(work.Stack, layer, api.ApplyEdits(s.shownText(layer), edits))
		}
		for _, fix := range fixes {
			if layer, _ := s.LayerNamed(fix.File); fix.RenameTo != "" {
				name := renameIn(work, layer, fix.RenameTo)
				if layer.Name == open {
					open = name
				}
				if work.Stack.Files[name] == nil && work.Unread[name] == nil {
					said = "Renamed. Only the name of `" + layer.Label + "` was saved, so drop the file on its card."
				}
			}
			if fix.AsUTF8 {
				work.Stack.SetUTF16(fix.File, false)
			}
			if fix.Allow != "" && !slices.Contains(work.Stack.Allow, fix.Allow) {
				work.Stack.Allow = append(work.Stack.Allow, fix.Allow)
			}
		}
	})
	s.Open(open)
	if !s.host.ReadOnly {
		s.toastWithUndo(said)
	}
}

func (s *Session) shownText(layer api.Layer) string {
	text, _ := s.textIn(s.shown, layer)
	return text
}

// Override adds a layer with this text, which is an api.Why's Override, and opens it.
func (s *Session) Override(text string) {
	name := content.FreeName(s.Work().Stack, "override.yaml")
	s.Change("Override in a new layer", func(next *stack.Stack) {
		next.SetText(name, text)
		next.Sources = append(next.Sources, stack.Source{Kind: stack.Config, Value: name})
	})
	s.Jump(api.Place{File: name, Line: strings.Count(strings.TrimRight(text, "\n"), "\n") + 1})
}

// SetValue makes the smallest edit after which a key has a value, as one action to undo.
// done gets the reason why there is none, or "".
func (s *Session) SetValue(query api.SetQuery, done func(refusal string)) {
	s.Ask(api.Request{Set: &query}, func(reply api.Reply) {
		switch {
		case reply.Set == nil:
			done("Not changed: " + reply.Error)
			return
		case reply.Set.Edits == nil:
			s.Say(reply.Set.Title)
		default:
			s.ApplyFix(*reply.Set)
		}
		done("")
	})
}
