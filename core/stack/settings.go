package stack

import (
	"cmp"
	"strconv"
	"strings"
	"unicode/utf8"
)

// offMark starts the line of a setting that is switched off.
const offMark = "#"

// IsSetting reports whether the source holds a key and its value, and not a path. That is
// told by the kind's name, so a setting is masked and stored rightly whatever the dialect.
func (s Source) IsSetting() bool { return s.Kind == Set || strings.HasPrefix(s.Kind, Set+"-") }

// SettingsText returns the settings as text, one a line.
func (s *Stack) SettingsText() string {
	var text strings.Builder
	for _, source := range s.Sources {
		if source.IsSetting() {
			text.WriteString(SettingLine(source) + "\n")
		}
	}
	return text.String()
}

// SettingLine writes a setting on one line, in quotes if it could not be read back without.
// Any kind but Set starts with its flag.
func SettingLine(source Source) string {
	line := source.Value
	if kind, _ := cutFlag(line); kind != "" || strings.IndexAny(line, offMark+`" `) == 0 || !utf8.ValidString(line) || strings.ContainsFunc(line, isUnprintable) {
		line = strconv.Quote(line)
	}
	if source.Kind != Set {
		line = "--" + source.Kind + " " + line
	}
	if source.Off {
		return offMark + " " + line
	}
	return line
}

// cutFlag returns the kind of setting that a line starts with, as in `--set-json a=1`, and the rest.
func cutFlag(line string) (kind, rest string) {
	flag, rest, spaced := strings.Cut(line, " ")
	if kind, isFlag := strings.CutPrefix(flag, "--"); isFlag && spaced && (Source{Kind: kind}).IsSetting() {
		return kind, strings.TrimLeft(rest, " ")
	}
	return "", line
}

func isUnprintable(r rune) bool { return !strconv.IsPrint(r) }

// ParseSettings is the reverse of SettingsText: one source for each line, blank ones included.
func ParseSettings(text string) []Source {
	var sources []Source
	for line := range strings.Lines(text) {
		value, off := strings.CutPrefix(strings.TrimRight(line, "\r\n"), offMark)
		kind, value := cutFlag(strings.TrimLeft(value, " "))
		if unquoted, err := strconv.Unquote(value); err == nil && value[0] == '"' {
			value = unquoted
		}
		sources = append(sources, Source{Kind: cmp.Or(kind, Set), Value: value, Off: off})
	}
	return sources
}
