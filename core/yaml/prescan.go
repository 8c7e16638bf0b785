package yaml

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml/diagnose"
	"github.com/confblame/confblame/core/yaml/edit"
	"github.com/confblame/confblame/core/yaml/scalar"
	"github.com/confblame/confblame/core/yaml/scan"
)

// prescan is one pass over the tokens before yaml.v3 sees them. It finds what is past
// a limit, what only the tool refuses, and what has to be patched for yaml.v3.
type prescan struct {
	file   *tree.File
	syntax *Syntax

	// refusal is the first fault, unless a later one is a limit.
	refusal   *diagnose.Error
	refusedAt int
	patches   []edit.Edit
	resolve   scalar.Resolver
	// nodes estimates the values, without the copies that aliases make.
	nodes                               int
	aliases, tabs, oddBreaks, innerBOMs bool
	// entangled says that yaml.v3 may read an entry otherwise by itself than in its place.
	entangled bool

	// idleTabs indent nothing. The scanner of ScansLikeGo refuses some of them.
	idleTabs         []int
	strayTabs        []int
	anchors          map[string]int
	started, stopped bool
	// entryStart is where the last entry between brackets began.
	entryStart int
}

func scanAhead(f *tree.File, syntax *Syntax) *prescan {
	s := &prescan{file: f, syntax: syntax, resolve: syntax.Resolve}
	s.characters()
	text := f.Text
	if s.oddBreaks {
		text = strings.NewReplacer("\u0085", " \n", "\u2028", "  \n", "\u2029", "  \n").Replace(text)
	}
	var token, previous scan.Token
	for scanner := scan.New(text); scanner.Next(&token); previous = token {
		if s.tabs {
			s.gap(previous, token)
		}
		s.check(&token)
		s.entangled = s.entangled || entangles(token.Kind, previous.Kind)
		s.patchToken(&token, &previous, scanner.Indent())
		// yaml.v3 recurses, and WebAssembly's stack ends before yaml.v3's own limit.
		if scanner.Depth() > MaxDepth {
			s.refusal = tooDeep(f.Pos(token.Start))
			return s
		}
		if s.nodes > MaxNodes {
			s.refusal = tooManyNodes(f.Pos(token.Start))
			return s
		}
	}
	if s.tabs {
		s.gap(previous, scan.Token{Start: len(text), Kind: scan.Comment})
	}
	if syntax.ScansLikeGo {
		for _, patch := range s.patches {
			if strings.HasPrefix(text[patch.Start:], "\t") && (patch.Start == 0 || scan.IsSpace(text[patch.Start-1])) {
				s.idleTabs = append(s.idleTabs, patch.Start)
			}
		}
		s.patches = nil
	}
	if syntax.EndsLastLine && previous.Kind == scan.Block && !strings.HasSuffix(text, "\n") {
		s.patch(len(text), len(text), "\n")
	}
	s.patches = edit.Sorted(s.patches)
	if len(s.strayTabs) > 0 {
		s.refuse(s.strayTabs[0], func() *diagnose.Error { return diagnose.StrayTabs(f, syntax.refuses(), s.strayTabs) })
	}
	return s
}

// refuse records a fault unless an earlier one is known. Only then is it described.
func (s *prescan) refuse(offset int, describe func() *diagnose.Error) {
	if s.refusal == nil || offset < s.refusedAt {
		s.refusal = describe()
		s.refusal.At, s.refusedAt = s.file.Pos(offset), offset
	}
}

func (s *prescan) characters() {
	text := s.file.Text
	for at := 0; at < len(text); at++ {
		if c := text[at]; c-' ' < 0x7F-' ' || c == '\n' || c == '\r' {
			continue
		}
		r, width := utf8.DecodeRuneInString(text[at:])
		switch {
		case r == '\t':
			s.tabs = true
		case r == '\uFEFF':
			s.innerBOMs = at > 0
		case isOddBreak(r):
			s.oddBreaks = true
		case r < 0xA0 || r == 0xFFFE || r == 0xFFFF:
			s.refuse(at, func() *diagnose.Error {
				return &diagnose.Error{Title: fmt.Sprintf("The control character U+%04X is not allowed", r),
					Detail: s.syntax.refuses() + fmt.Sprintf(" Delete the character, or write it as `\\u%04X` inside double quotes.", r),
					Repair: diagnose.Replace("Delete the character", at, at+width, "")}
			})
		case r > 0xFFFF && s.syntax.RefusesAstral:
			s.refuse(at, func() *diagnose.Error {
				return &diagnose.Error{Title: fmt.Sprintf("%s cannot read the character %c", s.syntax.Tool, r),
					Detail: fmt.Sprintf("Its loader refuses any character above U+FFFF, even in a comment. Delete it, or write it as `\\U%08X` inside double quotes.", r),
					Repair: diagnose.Replace("Delete the character", at, at+width, "")}
			})
		}
		at += width - 1
	}
}

// gap looks at the tabs between two tokens.
func (s *prescan) gap(previous, next scan.Token) {
	if s.syntax.RefusesTabs {
		s.findTabs(previous.End, next.Start)
		return
	}
	// yaml.v3 takes a tab for indentation even on a line that holds nothing, and after a dash.
	text := s.file.Text
	for at := previous.End; at < next.Start; at++ {
		if text[at] == '\t' && !next.InFlow && (next.Kind == scan.Comment || at < next.LineStart() || previous.End > next.LineStart() || !s.started && next.Kind == scan.Open) {
			s.patch(at, at+1, " ")
		}
	}
}

func (s *prescan) findTabs(start, end int) {
	for at := start; at < end; at++ {
		if s.file.Text[at] == '\t' {
			s.strayTabs = append(s.strayTabs, at)
		}
	}
}

func (s *prescan) check(t *scan.Token) {
	source := s.file.Text[t.Start:t.End]
	switch t.Kind {
	case scan.Comment:
		return
	case scan.Directive:
		s.stopped = s.started
		return
	case scan.DocumentEnd:
		s.stopped = s.started
		return
	case scan.DocumentStart:
		s.stopped = s.stopped || s.started
	case scan.Dash, scan.Comma:
		s.nodes++
	case scan.Colon, scan.Open:
		if t.Kind == scan.Open || !t.InFlow {
			s.nodes++
		}
	case scan.Alias:
		s.aliases = true
	case scan.Anchor:
		s.anchor(source[1:], t.Start)
	case scan.Block:
		if header := scan.BlockHeader(source); strings.HasPrefix(source[len(header):], "#") {
			s.refuse(t.Start, func() *diagnose.Error {
				return &diagnose.Error{Title: "A comment needs a space before it", Detail: s.syntax.refuses() + " Put one between " + diagnose.Code(header) + " and `#`.",
					Repair: diagnose.Replace("Add the space", t.Start+len(header), t.Start+len(header), " ")}
			})
		}
		if s.tabs && s.syntax.RefusesTabs {
			header, _, _ := strings.Cut(source[:scan.LineEnd(source, 0)], "#")
			s.findTabs(t.Start, t.Start+len(header))
		}
	case scan.Plain:
		if s.tabs && s.syntax.RefusesTabs {
			s.findTabs(t.Start, t.End)
		}
		if t.InFlow && s.syntax.RefusesFlowColons && strings.Contains(source[1:], ":") {
			s.refuse(t.Start, func() *diagnose.Error { return flowColon(s.file.Text, s.syntax, *t) })
		}
	}
	if s.stopped {
		s.refuse(t.Start, func() *diagnose.Error { return secondDocument(s.file.Text, s.syntax, *t) })
	}
	s.started = true
}

func (s *prescan) anchor(name string, offset int) {
	if first, repeated := s.anchors[name]; repeated && s.syntax.RefusesRepeatedAnchors {
		s.refuse(offset, func() *diagnose.Error {
			return &diagnose.Error{Title: "The anchor " + diagnose.Code("&"+name) + " is defined twice",
				Detail: fmt.Sprintf("%s Line %d has it already; give this one another name.", s.syntax.refuses(), s.file.Pos(first).Line)}
		})
		return
	}
	if s.anchors == nil {
		s.anchors = map[string]int{}
	}
	s.anchors[name] = offset
}
