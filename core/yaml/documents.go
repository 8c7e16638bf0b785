package yaml

import (
	"strings"

	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml/scan"
)

// Split returns the documents of a file as Parts that Parse reads, without those that
// are empty unless all are. It returns nil for a file of one document.
//
// YAML allows a marker at the start of a line nowhere but between documents. So lines
// alone decide, and a fault in one document does not move the others.
func Split(f *tree.File) []*tree.File {
	// Most files have no marker but the one that they start with, and a search is quicker than a walk by lines.
	if rest := strings.TrimPrefix(f.Text, "---"); !strings.Contains(rest, "---") && !strings.Contains(rest, "...") {
		return nil
	}
	var parts []*tree.File
	text, start, count := f.Text, 0, 0
	begun, filled := false, false
	endAt := func(end int) {
		if filled {
			parts = append(parts, f.Part(start, end))
		}
		if begun {
			count++
		}
		start, begun, filled = end, false, false
	}
	for at := len(text) - len(strings.TrimPrefix(text, bom)); at < len(text); at = scan.NextLine(text, at) {
		rest := text[at:]
		switch {
		case isMarker(rest, "---"):
			if begun {
				endAt(at)
			}
			begun, filled = true, holdsValue(rest[3:])
		case isMarker(rest, "...") && !holdsValue(rest[3:]):
			endAt(scan.NextLine(text, at))
		case !filled && holdsValue(rest) && (begun || rest[0] != '%'):
			begun, filled = true, true
		}
	}
	switch endAt(len(text)); {
	case count < 2:
		return nil
	case parts == nil:
		return []*tree.File{f.Part(0, 0)}
	}
	return parts
}

func isMarker(text, marker string) bool {
	return strings.HasPrefix(text, marker) && (len(text) == len(marker) || scan.IsSpace(text[len(marker)]))
}

// holdsValue reports whether a text's first line has more than blanks and a comment.
func holdsValue(text string) bool {
	text = strings.TrimLeft(text, " \t")
	return text != "" && text[0] != '#' && !scan.IsSpace(text[0])
}
