package session

import (
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/web/content"
)

// awaited says that a paste into the editor is a whole file, and not a piece of text.
// That holds from adding a blank layer until the user does anything else.
type awaited struct {
	// blank is the layer that the first paste fills.
	blank string
	// many says that each further paste is a layer of its own.
	many bool
}

// AwaitPastes opens a blank layer for a pasted file, and makes a layer of each one after it.
func (s *Session) AwaitPastes(name string) {
	s.AddBlank(stack.Config, name)
	s.awaited.many = true
}

// AwaitsPaste reports whether a paste into a layer's editor is a whole file.
func (s *Session) AwaitsPaste(layer api.Layer) bool {
	return s.awaited.many || layer.Path != "" && layer.Path == s.awaited.blank
}

// StopAwaiting makes a paste into the editor a piece of text again.
func (s *Session) StopAwaiting() { s.awaited = awaited{} }

// PasteInto takes a paste for which AwaitsPaste holds.
func (s *Session) PasteInto(layer api.Layer, text string) {
	was := s.awaited
	if !HoldsVariables(layer) || was.many {
		s.paste(text, was.blank, func() { s.awaited.many = was.many })
		return
	}
	s.Screen(layer, text, func(kept string) {
		s.changeLayers("Paste", func(work *content.Work) { work.Stack.SetText(layer.Path, kept) })
		s.awaited = was
	})
}

const noVariable = "Nothing was added: none of the pasted variables is one that the tool reads."

// Paste makes a layer of a text, as the dialect sees fit. A link or a saved stack replaces the work.
func (s *Session) Paste(text string) { s.paste(text, s.awaited.blank, nil) }

func (s *Session) paste(text, blank string, done func()) {
	s.Dismiss(noticeRefused)
	if strings.TrimSpace(text) == "" || s.OpenLink(text) || s.openSaved("The pasted text", text) {
		return
	}
	if err := stack.CheckText(text); err != nil {
		s.refuse([]string{"The pasted text " + err.Reason + "."})
		return
	}
	s.adopt(arrival{title: "Paste", done: done, stage: func(draft *content.Work) api.AddQuery {
		query, in := api.AddQuery{Paste: text}, draft.Stack
		if held := in.Files[blank]; held != nil && *held == "" && slices.Contains(in.Sources, stack.Source{Kind: stack.Config, Value: blank}) {
			takeOut(in, []string{blank})
			query.Name = blank
		}
		for _, name := range slices.Sorted(maps.Keys(draft.Layers)) {
			if draft.Layers[name].Pasted {
				query.Earlier = append(query.Earlier, name)
			}
		}
		return query
	}})
}

// openSaved reports whether the text is a saved stack, and if so opens it.
func (s *Session) openSaved(name, text string) bool {
	if !strings.HasPrefix(strings.TrimSpace(text), "{") && !stack.IsPrinted(text) {
		return false
	}
	saved, err := stack.Parse(text)
	if errors.Is(err, stack.ErrNotStack) {
		return false
	} else if err != nil {
		s.refuse([]string{name + ": " + err.Error() + "."})
		return true
	}
	done := "Opened a saved stack"
	if stack.IsPrinted(text) {
		saved.Defaults, done = s.emptyStack(saved.Dialect).Defaults, "Opened what the command found"
	}
	work := content.Work{Stack: saved, Chosen: true}.Clone()
	for name, text := range saved.Files {
		// An earlier release saved every file of a dropped folder.
		if text != nil && !slices.ContainsFunc(saved.Sources, func(source stack.Source) bool { return s.Location(source) == name }) {
			work.Unread[name] = &content.File{Path: name, Read: func(int) ([]byte, error) { return []byte(*text), nil }}
		}
	}
	s.screen(&work, content.NewSince(&stack.Stack{}), func(*api.Summary) {
		work.Baseline = nil
		s.Replace("Open a saved stack", work, View{})
		s.toastWithUndo(done)
	})
	return true
}

var (
	// bareLink matches a link to any copy of the page, or its fragment alone.
	bareLink = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[^\s#]*(#(?:\S*&)?(?:v\d+|config)=\S+)$`) })
	// linkInProse matches one among words, outside a comment.
	linkInProse = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^[^#\n]*://[^\s#]*(#v\d+=[\w%&=.-]+)`) })
	settingLine = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^[ \t]*(?:- |export |[a-z][\w.-]*:\s|\w+=)`) })
)

// linkIn returns the fragment of a link that stands alone, in a message or in a report.
// A config that only mentions one has none.
func linkIn(text string) string {
	if match := bareLink().FindStringSubmatch(strings.TrimSpace(text)); match != nil {
		return match[1]
	}
	if !strings.Contains(text, "#v") || settingLine().MatchString(text) && !strings.Contains(text, "[Open in confblame](") {
		return ""
	}
	if match := linkInProse().FindStringSubmatch(text); match != nil {
		return match[1]
	}
	return ""
}

// OpenLink reports whether a text is a link to a stack, and if so opens it in this page.
func (s *Session) OpenLink(text string) bool {
	fragment := linkIn(text)
	if fragment != "" {
		s.host.Follow(fragment)
	}
	return fragment != ""
}
