package scan_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/confblame/confblame/core/yaml/scan"
)

func TestTokensEndWhereYAMLEndsThem(t *testing.T) {
	for text, want := range map[string][]string{
		"a: b c # d":                {"a", ":", "b c", "# d"},
		"\uFEFFa: b#c:d\r\n":        {"a", ":", "b#c:d"},
		"a: b\n  c\nd: e":           {"a", ":", "b\n  c", "d", ":", "e"},
		`- 'it''s' "a\"b"`:          {"-", `'it''s'`, `"a\"b"`},
		`{"a":1, b:c, d: [-1]}`:     {"{", `"a"`, ":", "1", ",", "b:c", ",", "d", ":", "[", "-1", "]", "}"},
		"a: |\n  b\n\n  # c\n\n# d": {"a", ":", "|\n  b\n\n  # c", "# d"},
		"a: |+\n  b\n\nc:":          {"a", ":", "|+\n  b\n", "c", ":"},
		"a: >1\n   b\n c\nd:":       {"a", ":", ">1\n   b\n c", "d", ":"},
		"*a: &b !c [!d, !<e,f> g]":  {"*a", ":", "&b", "!c", "[", "!d", ",", "!<e,f>", "g", "]"},
		"%YAML 1.2\n--- a\n...\n":   {"%YAML 1.2", "---", "a", "..."},
		"? a\n: ---":                {"?", "a", ":", "---"},
		"a: 'open\nb: c":            {"a", ":", "'open\nb: c"},
	} {
		var got []string
		var token scan.Token
		for scanner := scan.New(text); scanner.Next(&token); {
			got = append(got, text[token.Start:token.End])
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestEntriesHoldTheirValues(t *testing.T) {
	// Each entry is given by its parent's key, then its text.
	for text, want := range map[string][]string{
		"a:\n  b: 1 # c\nd:":   {">a:\n  b: 1", "a>b: 1", ">d:"},
		"'a':\n- b: 1\n- c\n":  {">'a':\n- b: 1\n- c", "a>- b: 1", ">b: 1", "a>- c"},
		"a: {b: [1], c,}":      {">a: {b: [1], c,}", "a>b: [1]", "b>1", "a>c"},
		"&x a: 1\n? b\n: 2":    {">&x a: 1", ">? b\n: 2"},
		"a:\n---\n  b: !t [] ": {">a:", ">b: !t []"},
	} {
		o := scan.NewOutline(text)
		var got []string
		for _, entry := range o.Entries {
			parent := ""
			if entry.Parent != scan.None {
				parent = o.KeyText(entry.Parent)
			}
			got = append(got, parent+">"+text[o.Tokens[entry.First].Start:o.Tokens[entry.Last].End])
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestLinesEndAtAnyBreak(t *testing.T) {
	const text = "\uFEFFa\r\nb\rc\nd"
	var lines []string
	for at := scan.LineStart(text, 4); at < len(text); at = scan.NextLine(text, at) {
		lines = append(lines, text[at:scan.LineEnd(text, at)])
	}
	if !slices.Equal(lines, []string{"a", "b", "c", "d"}) {
		t.Errorf("got %q", lines)
	}
}

// The outline serves texts that are being typed, so its laws hold for invalid ones too.
func TestAnyTextIsCoveredByTokensInNestedEntries(t *testing.T) {
	pieces := strings.Split("a|é|: |:|- |? |\n|\r\n|  |\t|[|]|{|}|,|'|\"|\\|#| #|&x |*x|!t |>|---|...|%", "|")
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "pieces"), "")
		o := scan.NewOutline(text)
		end := 0
		for _, token := range slices.SortedFunc(slices.Values(slices.Concat(o.Tokens, o.Comments)), func(a, b scan.Token) int { return a.Start - b.Start }) {
			if token.Start < end || token.End <= token.Start || strings.TrimSpace(text[end:token.Start]) != "" {
				t.Fatalf("%q: %+v does not follow offset %d", text, token, end)
			}
			end = token.End
		}
		if strings.TrimSpace(text[end:]) != "" {
			t.Fatalf("%q: no token after offset %d", text, end)
		}
		for _, entry := range o.Entries {
			if entry.Parent != scan.None && (entry.First < o.Entries[entry.Parent].First || entry.Last > o.Entries[entry.Parent].Last) {
				t.Fatalf("%q: %+v leaves its parent", text, entry)
			}
		}
	})
}
