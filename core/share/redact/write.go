package redact

import (
	"cmp"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/yaml/scan"
)

// stretch is a value at its offsets in the file.
type stretch struct {
	start, end    int
	value, reason string
}

func stretchOf(s span, reason string) stretch {
	start, end := s.inFile()
	return stretch{start, end, s.String(), reason}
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

func (t *Table) write(f *finder) Masked {
	var hidden, shown []stretch
	for _, found := range f.found {
		if s := stretchOf(found.span, found.reason); t.hides(s.value) {
			hidden = append(hidden, s)
		} else {
			shown = append(shown, s)
		}
	}
	hidden = slices.DeleteFunc(joined(f.Text.Text, hidden), func(s stretch) bool { return !t.hides(s.value) })
	w := writer{Table: t, finder: f}
	if t.options.Pieces {
		w.choosable = choosable(f, joined(f.Text.Text, shown))
	}
	masked := w.replace(hidden, 0)
	// A secret may be the very thing that breaks a file, and the reader has to see it broken.
	if f.faultLine > 0 && len(hidden) > 0 && faultLine(masked.Text, t.options.Syntax) != f.faultLine {
		masked = w.replace(hidden, f.faultLine)
	}
	return masked
}

// choosable returns the values of a text in order, with the secrets that the user keeps set apart.
func choosable(f *finder, shown []stretch) []stretch {
	var values []stretch
	for _, p := range f.passages {
		for _, value := range p.values() {
			values = append(values, stretchOf(value, ""))
		}
	}
	var all []stretch
	done := 0
	for _, value := range joined(f.Text.Text, values) {
		for ; len(shown) > 0 && shown[0].start < value.end; shown = shown[1:] {
			all = append(all, stretch{max(value.start, done), shown[0].start, value.value, ""}, shown[0])
			done = shown[0].end
		}
		value.start = max(value.start, done)
		all = append(all, value)
	}
	return slices.DeleteFunc(append(all, shown...), func(s stretch) bool { return s.start >= s.end })
}

// writer builds one masked text. It is passed by value, so each try starts afresh.
type writer struct {
	*Table
	finder    *finder
	choosable []stretch
	pieces    []api.Piece
}

// replace writes the text. On the line that is to stay broken, a sign that no scalar may start with comes first.
func (w writer) replace(hidden []stretch, brokenLine int) Masked {
	var masked Masked
	text, done := w.finder.Text.Text, 0
	line, nextLine := 1, scan.NextLine(text, 0)
	for _, s := range hidden {
		for ; nextLine <= s.start; line++ {
			nextLine = scan.NextLine(text, nextLine)
		}
		entry := api.Masked{File: w.finder.Name, Line: line, Key: cmp.Or(s.reason, "chosen value")}
		if last := len(masked.Secrets) - 1; last < 0 || masked.Secrets[last].Line != line {
			masked.Secrets = append(masked.Secrets, entry)
		}
		standIn := w.standIn(text[s.start:s.end], w.placeholderOf(s.value))
		if line == brokenLine {
			standIn = "@" + standIn
		}
		w.keep(done, s.start)
		w.pieces, done = append(w.pieces, api.Piece{Text: standIn, Value: s.value, Masked: true, Reason: s.reason}), s.end
	}
	w.keep(done, len(text))
	var out strings.Builder
	for _, piece := range w.pieces {
		out.WriteString(piece.Text)
	}
	if masked.Text = out.String(); w.options.Pieces {
		masked.Pieces = w.pieces
	}
	return masked
}

// standIn repeats the placeholder for each line of a secret, and for each part of a setting, so that the structure stays.
func (w *writer) standIn(source, placeholder string) string {
	separators := "\r\n"
	if w.finder.Kind == Setting {
		separators += ":"
	}
	var out strings.Builder
	done := 0
	for _, part := range (&passage{text: source}).whole().split(separators) {
		if part = part.trim(" \t"); part.start < part.end {
			out.WriteString(source[done:part.start] + placeholder)
			done = part.end
		}
	}
	return out.String() + source[done:]
}

// keep writes a part of the text as it is, cut at its values.
func (w *writer) keep(start, end int) {
	add := func(upTo int, s stretch) {
		if upTo = min(upTo, end); start < upTo {
			w.pieces, start = append(w.pieces, api.Piece{Text: w.finder.Text.Text[start:upTo], Value: s.value, Reason: s.reason}), upTo
		}
	}
	for ; len(w.choosable) > 0; w.choosable = w.choosable[1:] {
		next := w.choosable[0]
		add(next.start, stretch{})
		if add(next.end, next); next.end > end {
			break
		}
	}
	add(end, stretch{})
}
