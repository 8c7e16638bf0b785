package session

import (
	"slices"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/web/content"
)

// The page takes in and stores only what the tool reads: no other variable of an
// environment, and no text of a folder's file that is no layer.

// screen asks what the tool makes of a draft, and cuts the texts that are new in it down to
// that. Then it calls back with the answer.
func (s *Session) screen(draft *content.Work, isNew func(*string) bool, then func(*api.Summary)) {
	s.Ask(api.Request{Stack: draft.Stack.Clone(), Summary: true}, func(reply api.Reply) {
		if reply.Summary == nil {
			s.refuseAll(reply.Error)
			return
		}
		used := map[string]bool{}
		for _, layer := range reply.Summary.Layers {
			used[layer.Path] = used[layer.Path] || layer.Skipped == ""
		}
		cut := ""
		for name, text := range draft.Stack.Files {
			kept, holdsMore := reply.Summary.Kept[name]
			switch {
			case !isNew(text):
			case holdsMore:
				draft.Stack.Files[name] = &kept
				cut = name
			case !used[name] && draft.Unread[name] != nil:
				draft.Stack.Files[name] = nil
			}
		}
		if then(reply.Summary); cut != "" && s.Toast() == nil {
			s.Say("Of `" + cut + "`, only what " + s.DialectNamed(reply.Summary.Dialect).Title + " reads is kept")
		}
	})
}

// Screen calls back with as much of a text as the tool would read in a layer, unless
// that is nothing, the text is of another kind, or the layer has gone meanwhile.
func (s *Session) Screen(layer api.Layer, text string, then func(kept string)) {
	if !HoldsVariables(layer) {
		s.unlessOtherKind(layer, text, then)
		return
	}
	draft, id := s.draft(), s.ID(layer)
	draft.Stack.SetText(layer.Path, text)
	s.screen(&draft, content.NewSince(s.work.Stack), func(*api.Summary) {
		kept := *draft.Stack.Files[layer.Path]
		if kept != text {
			kept = withoutBlankLines(kept)
		}
		if kept == "" && text != "" {
			s.refuse([]string{noVariable})
		} else if s.ID(layer) == id {
			then(kept)
		}
	})
}

// unlessOtherKind calls back with a text that is meant as the whole of a config layer. A link or
// an environment is taken as if it were pasted on the page, since the layer would store all of it.
func (s *Session) unlessOtherKind(layer api.Layer, text string, then func(string)) {
	if s.OpenLink(text) {
		return
	}
	id := s.ID(layer)
	s.Ask(api.Request{Stack: s.emptyStack(s.summary.Dialect), Add: &api.AddQuery{Paste: text}}, func(reply api.Reply) {
		isEnvironment := func(source stack.Source) bool { return source.Kind == stack.Env }
		if reply.Added != nil && slices.ContainsFunc(reply.Added.Sources, isEnvironment) {
			s.Paste(text)
		} else if s.ID(layer) == id {
			then(text)
		}
	})
}

// HoldsVariables reports whether a layer is an environment, of which a tool reads only a part.
func HoldsVariables(layer api.Layer) bool { return layer.Language == "env" }

func withoutBlankLines(text string) string {
	var kept strings.Builder
	for line := range strings.Lines(text) {
		if strings.TrimSpace(line) != "" {
			kept.WriteString(line)
		}
	}
	return kept.String()
}

// screened is an environment's text, and what may be stored of it. The two have the same number of lines.
type screened struct{ text, kept string }

// applyTo withholds from a later text the lines that were withheld from this one.
func (e screened) applyTo(text string) screened {
	keptAs := map[string]string{}
	lines, kept := strings.Split(e.text, "\n"), strings.Split(e.kept, "\n")
	for i := range min(len(lines), len(kept)) {
		keptAs[lines[i]] = kept[i]
	}
	lines = strings.Split(text, "\n")
	for i, line := range lines {
		if kept, known := keptAs[line]; known {
			lines[i] = kept
		}
	}
	return screened{text, strings.Join(lines, "\n")}
}

// noteKept remembers, from the summary that just came, what may be stored of each environment.
// What is typed into one stays in the editor, since a name is typed a letter at a time.
// The notes outlive their layers, which undo can bring back.
func (s *Session) noteKept() {
	changed := false
	for _, layer := range s.summary.Layers {
		text := s.work.Stack.Files[layer.Path]
		before, noted := s.kept[s.ID(layer)]
		if text == nil || !noted && !HoldsVariables(layer) {
			continue
		}
		now := screened{*text, *text}
		if kept, holdsMore := s.summary.Kept[layer.Path]; holdsMore {
			now.kept = withComments(kept, *text)
			if loaded := s.work.Baseline.Files[layer.Path]; loaded != nil && *loaded == *text && now.kept != *text {
				s.work.Baseline = s.work.Baseline.Clone()
				s.work.Baseline.Files[layer.Path] = &now.kept
			}
		} else if !HoldsVariables(layer) { // the present dialect reads no environment, so it cannot say
			now = before.applyTo(*text)
		}
		s.kept[s.ID(layer)], changed = now, changed || !noted || now.kept != before.kept
	}
	if s.work.Edit != 0 && changed {
		s.markEdit(&s.work) // only now does content.Work hold the edit
	}
}

// withComments puts back the comment lines of a text, such as a variable that is parked behind a `#`.
func withComments(kept, text string) string {
	lines, all := strings.SplitAfter(kept, "\n"), strings.SplitAfter(text, "\n")
	for i := range min(len(lines), len(all)) {
		if strings.TrimSpace(lines[i]) == "" && strings.HasPrefix(strings.TrimSpace(all[i]), "#") {
			lines[i] = all[i]
		}
	}
	return strings.Join(lines, "")
}

// keptOf returns the stack with each environment as it was last screened.
func (s *Session) keptOf(work content.Work) *stack.Stack {
	in := work.Stack
	for name, identity := range work.Layers {
		if last, noted := s.kept[identity.ID]; noted && in.Files[name] != nil && last.kept != *in.Files[name] {
			in = in.Clone()
			in.Files[name] = &last.kept
		}
	}
	return in
}
