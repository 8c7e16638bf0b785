package stack

import (
	"slices"
	"testing"
)

func TestSettingsReadBack(t *testing.T) {
	s := &Stack{}
	for _, value := range []string{"variables:n:4", "", "#a", `"a"`, "'a'", " a ", "a\nb", "a\r", "a\x00", "a\xff", "a\u2028b", "\uFEFFa", "--set-json a=1", "--set a", "--set-json"} {
		s.Sources = append(s.Sources, Source{Kind: Set, Value: value}, Source{Kind: Set, Value: value, Off: true})
		s.Sources = append(s.Sources, Source{Kind: "set-json", Value: value}, Source{Kind: "set-json", Value: value, Off: true})
	}
	text := s.SettingsText()
	if err := CheckText(text); err != nil {
		t.Error(err)
	}
	if got := ParseSettings(text); !slices.Equal(got, s.Sources) {
		t.Errorf("%q reads back as %+v", text, got)
	}
}
