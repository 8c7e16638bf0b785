package stack

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// offMark starts the line of a setting that is switched off.
const offMark = "#"

// SettingsText returns the sources of the kind Set as text, one a line.
func (s *Stack) SettingsText() string {
	var text strings.Builder
	for _, source := range s.Sources {
		if source.Kind == Set {
			text.WriteString(SettingLine(source) + "\n")
		}
	}
	return text.String()
}

// SettingLine writes a setting on one line, in quotes if it could not be read back without.
func SettingLine(source Source) string {
	line := source.Value
	if strings.IndexAny(line, offMark+`" `) == 0 || !utf8.ValidString(line) || strings.ContainsFunc(line, isUnprintable) {
		line = strconv.Quote(line)
	}
	if source.Off {
		return offMark + " " + line
	}
	return line
}

func isUnprintable(r rune) bool { return !strconv.IsPrint(r) }

// ParseSettings is the reverse of SettingsText: one source for each line, blank ones included.
func ParseSettings(text string) []Source {
	var sources []Source
	for line := range strings.Lines(text) {
		value, off := strings.CutPrefix(strings.TrimRight(line, "\r\n"), offMark)
		value = strings.TrimLeft(value, " ")
		if unquoted, err := strconv.Unquote(value); err == nil && value[0] == '"' {
			value = unquoted
		}
		sources = append(sources, Source{Kind: Set, Value: value, Off: off})
	}
	return sources
}
