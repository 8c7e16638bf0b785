package redact

import (
	"cmp"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/lazy"
	"github.com/confblame/confblame/core/yaml/scan"
)

// stretch is a value at its offsets in the file.
type stretch struct {
	start, end    int
	value, reason string
	hidden        bool
}

func stretchOf(s span, reason string) stretch {
	start, end := s.inFile()
	return stretch{start: start, end: end, value: s.String(), reason: reason}
}

// joined sorts stretches and makes one of those that overlap.
func joined(text string, stretches []stretch) []stretch {
	slices.SortStableFunc(stretches, func(a, b stretch) int { return cmp.Or(a.start-b.start, b.end-a.end) })
	var apart []stretch
	for _, s := range stretches {
		if len(apart) == 0 || s.start >= apart[len(apart)-1].end {
			apart = append(apart, s)
		} else if last := &apart[len(apart)-1]; s.end > last.end {
			last.end, last.value = s.end, text[last.start:s.end]
		}
	}
	return apart
}

// overlay lays sorted stretches over others, of which only the uncovered parts remain.
func overlay(top, bottom []stretch) []stretch {
	var all []stretch
	done := 0
	for _, under := range bottom {
		for ; len(top) > 0 && top[0].start < under.end; top = top[1:] {
			before := under
			before.start, before.end = max(under.start, done), top[0].start
			all, done = append(all, before, top[0]), top[0].end
		}
		under.start = max(under.start, done)
		all = append(all, under)
	}
	return slices.DeleteFunc(append(all, top...), func(s stretch) bool { return s.start >= s.end })
}

func (t *Table) write(f *finder) Masked {
	text := f.Text.Text
	var hidden, kept, values []stretch
	for _, found := range f.found {
		s := stretchOf(found.span, found.reason)
		if s.hidden = t.hides(s.value); s.hidden {
			hidden = append(hidden, s)
		} else {
			kept = append(kept, s)
		}
	}
	stretches := slices.DeleteFunc(joined(text, hidden), func(s stretch) bool { return !t.hides(s.value) })
	from := f.retagged(stretches)
	if t.options.PieceBytes > 0 { // The user can click on the secrets that are kept, and on any other value.
		for _, s := range f.sites {
			// Twice what is asked for, since masking may shorten the text.
			if t.written+int(s.at) > 2*t.options.PieceBytes {
				continue
			}
			for _, value := range s.read(text).values() {
				values = append(values, stretchOf(value, ""))
			}
		}
		stretches = overlay(stretches, overlay(joined(text, kept), joined(text, values)))
	}
	masked := t.replace(from, stretches, 0)
	// A secret may be the very thing that breaks a file, and the reader has to see it broken.
	if f.faultLine > 0 && masked.Secrets != nil && faultLine(masked.Text, t.options.Syntax) != f.faultLine {
		masked = t.replace(from, stretches, f.faultLine)
	}
	t.written += len(masked.Text)
	return masked
}

// replace writes a text. On the line that is to stay broken, a sign that no scalar may start with comes first.
func (t *Table) replace(from Text, stretches []stretch, brokenLine int) (masked Masked) {
	var out strings.Builder
	add := func(piece api.Piece) {
		isAsked := t.written+out.Len() < t.options.PieceBytes || t.options.PieceBytes > 0 && piece.Reason != ""
		if out.WriteString(piece.Text); isAsked && piece.Text != "" {
			masked.Pieces = append(masked.Pieces, piece)
		}
	}
	text, done := from.Text, 0
	if len(stretches) == 0 && t.written >= t.options.PieceBytes {
		return Masked{Text: text}
	}
	out.Grow(len(text) + len(stretches)*len(Mark+"_100"))
	line, nextLine := 1, scan.NextLine(text, 0)
	for _, s := range stretches {
		for ; nextLine <= s.start; line++ {
			nextLine = scan.NextLine(text, nextLine)
		}
		piece := api.Piece{Text: text[s.start:s.end], Value: s.value, Masked: s.hidden, Reason: s.reason}
		if s.hidden {
			if piece.Text = standIn(piece.Text, t.placeholderOf(s.value), from.Kind); line == brokenLine {
				piece.Text = "@" + piece.Text
			}
			if last := len(masked.Secrets) - 1; last < 0 || masked.Secrets[last].Line != line {
				masked.Secrets = append(masked.Secrets, api.Masked{File: from.Name, Line: line, Key: cmp.Or(s.reason, "chosen value")})
			}
		}
		add(api.Piece{Text: text[done:s.start]})
		add(piece)
		done = s.end
	}
	add(api.Piece{Text: text[done:]})
	masked.Text = out.String()
	return masked
}

var (
	lineContent = lazy.Pattern(`\S([^\r\n]*\S)?`)
	settingPart = lazy.Pattern(`[^\s:]([^\r\n:]*[^\s:])?`)
)

// standIn repeats the placeholder for each line of a secret, and for each part of a setting, so that the structure stays.
func standIn(source, placeholder string, kind Kind) string {
	if kind == Setting {
		return settingPart().ReplaceAllLiteralString(source, placeholder)
	}
	return lineContent().ReplaceAllLiteralString(source, placeholder)
}
