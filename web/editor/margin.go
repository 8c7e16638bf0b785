package editor

import (
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/web/session"
	"github.com/confblame/confblame/web/ui"
)

// margin is what margin.ts draws beside the text.
type margin struct {
	Lines      []marginLine `json:"lines"`
	Underlines []underline  `json:"underlines"`
}

type marginLine struct {
	Line   int    `json:"line"`
	Class  string `json:"class"`
	Struck bool   `json:"struck,omitempty"`
	Words  string `json:"words,omitempty"`
	Other  *other `json:"other,omitempty"`
}

type other struct {
	Chip   string `json:"chip"`
	Colour string `json:"colour"`
	Name   string `json:"name"`
}

type underline struct {
	Span     api.Span `json:"span"`
	Severity string   `json:"severity"`
	Title    string   `json:"title"`
}

// marginOf puts fates and problems together. A line's first problem speaks in the place of its fate.
func marginOf(s *session.Session, marks api.Marks) margin {
	m := margin{Lines: []marginLine{}, Underlines: []underline{}}
	indexes := map[int]int{}
	for _, mark := range marks.Lines {
		line := marginLine{Line: mark.Line, Class: "is-" + mark.Fate, Words: ui.Plain(mark.Label), Struck: mark.Fate == api.FateOverridden}
		if mark.Key != "" && mark.Key == s.View().Key {
			line.Class += " is-selected"
		}
		if mark.Other != nil {
			line.Other = otherOf(s, *mark.Other, marks.File)
		}
		indexes[mark.Line] = len(m.Lines)
		m.Lines = append(m.Lines, line)
	}
	troubled := map[int]bool{}
	for _, problem := range marks.Problems {
		if problem.Shown == nil || problem.Line == 0 {
			continue
		}
		m.Underlines = append(m.Underlines, underline{problem.Shown.Span, problem.Severity, ui.Plain(problem.Message)})
		if troubled[problem.Line] {
			continue
		}
		troubled[problem.Line] = true
		index, marked := indexes[problem.Line]
		if !marked {
			index = len(m.Lines)
			m.Lines = append(m.Lines, marginLine{Line: problem.Line})
		}
		line := &m.Lines[index]
		line.Class += " has-" + problem.Severity
		if problem.Shown.Label != "" {
			line.Words, line.Other = ui.Plain(problem.Shown.Label), nil
		}
	}
	return m
}

func otherOf(s *session.Session, place api.Place, from string) *other {
	layer := s.Layer(place.Layer)
	name := layer.Label
	if place.File == from {
		name = "line " + ui.Number(place.Line)
	}
	return &other{ui.ChipText(layer), ui.ColourClass(s.Colour(layer)), name}
}

// describe says for screen readers what the margin shows at a line.
func describe(s *session.Session, marks api.Marks, line int) string {
	var sentences []string
	if mark, found := markAt(marks, line); found {
		words := ui.Plain(mark.Label)
		if words == "" {
			words = strings.ReplaceAll(mark.Fate, "-", " ")
		}
		if mark.Other != nil {
			words += " " + otherOf(s, *mark.Other, marks.File).Name
		}
		sentences = append(sentences, words+".")
	}
	for _, problem := range marks.Problems {
		if problem.Line == line {
			sentences = append(sentences, problem.Severity+": "+ui.Plain(problem.Message))
		}
	}
	return strings.Join(sentences, " ")
}

func markAt(marks api.Marks, line int) (api.Mark, bool) {
	for _, mark := range marks.Lines {
		if mark.Line == line {
			return mark, true
		}
	}
	return api.Mark{}, false
}
