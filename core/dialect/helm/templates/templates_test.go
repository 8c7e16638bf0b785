package templates

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func readsOf(text string, values ...string) Reads {
	return Analyse(&Chart{Templates: []*File{{"templates/a.yaml", text}}}).Reads(values)
}

func at(r Reads, path string) Reads {
	for key := range strings.SplitSeq(path, ".") {
		r = r.Key(key)
	}
	return r
}

func TestReads(t *testing.T) {
	for _, c := range []struct{ template, value, read, unread string }{
		{`{{ .Values.a.b }}`, "", "a a.b a.b.c", "a.c b"},
		{`{{ if .Values.a }}{{ end }}{{ not .Values.b }}{{ kindIs "map" .Values.c }}`, "", "a b c", "a.x b.x c.x"},
		{`{{ with .Values.a }}{{ .b }}{{ $.Values.c }}{{ else with .Values.d }}{{ .e }}{{ else }}{{ .Values.f }}{{ end }}`, "", "a.b c d.e f", "a.e d.b"},
		{`{{ range $k, $v := .Values.a }}{{ $k }}{{ $v.b }}{{ .c }}{{ end }}`, "", "a.x.b a.y.c", "a.x.d"},
		{`{{ index .Values "a-b" "c" }}{{ (get .Values.d .Values.key).e }}{{ hasKey .Values.f "g" }}`, "", "a-b.c d.x.e key f.g", "a-b.d d.x.f f.g.x"},
		{`{{ (dig "a" "b" .Values.c .Values.AsMap).d }}{{ toYaml (pick .Values.e "f") }}`, "", "a.b.d c.d e.f.x", "a.c c.e e.g"},
		{`{{ (.Values.a | default .Values.b).c }}{{ (ternary .Values.d .Values.e .Values.f).g }}`, "", "a.c b.c d.g e.g f", "a.d f.g"},
		{`{{ $x := .Values.a }}{{ if 1 }}{{ $x = .Values.b }}{{ $x := .Values.c }}{{ end }}{{ $x.d }}`, "", "a.d b.d", "c.d"},
		{`{{ $x := .Values.a }}{{ range until 3 }}{{ $x.name }}{{ $x = $x.next }}{{ end }}`, "", "a.next.next.name", "a.next.other"},
		{`{{ (mustMerge (dict) .Values.a .Values.b).c }}{{ $_ := merge .Values.d .Values.e }}{{ $_ := set .Values.f "g" .Values.h }}`, "", "a.c b.c e.x h.x", "a.x d.x f.x"},
		{`{{ define "d" }}{{ .one.b }}{{ .top.Values.c }}{{ end }}{{ include "d" (dict "one" .Values.a "top" $ "idle" .Values.d) }}`, "", "a.b c d", "a.c d.x"},
		{`{{ define "d" }}{{ (index . 1).b }}{{ (first .).Values.c }}{{ end }}{{ template "d" list $ .Values.a }}`, "", "a.b c", "a.c b"},
		{`{{ define "d" }}{{ .name }}{{ range .children }}{{ include "d" . }}{{ end }}{{ end }}{{ include "d" .Values.a }}`, "", "a.children.x.children.y.name", "a.children.x.nmae"},
		{`{{ define "d" }}{{ .b }}{{ end }}{{ define "e" }}{{ .c }}{{ end }}{{ include (print "d") .Values.a }}`, "", "a.b a.c", "a.d"},
		{`{{ define "unused" }}{{ .Values.a }}{{ end }}{{ include (print $.Template.BasePath "/a.yaml") . }}`, "", "", "a"},
		{`{{ include "of-a-missing-library" .Values.a }}{{ keys .Values.b }}{{ .Values.c.Table "x" }}`, "", "a.x b.x c.x", "d"},
		{`{{ tpl .Values.a . }}`, `{{ .Values.b.c }}`, "b.c", "b.d"},
		{`{{ tpl .Values.a . }}`, `{{ template "slack.title" . }}{{ define "d" }}{{ .Values.b }}{{ end }}`, "b", "c"},
		{`{{ .Values.a }}`, `{{ .Values.b }}`, "a", "b"},
		{`{{ tpl .Values.a . }}`, `{{ $labels.instance }} {{ if .Values.b }}`, "b.x", "instance"},
		{`{{ tpl "{{ .Values.a }}" . }}{{ "{{" }} $labels.job }}{{ printf "{{ %s }}" "b" }}`, "", "a", "b"},
		{`{{ tpl (printf "{{ .Values.b.%s }}" "c") . }}{{ tpl (print "{{" ".Values.d." "e}}") . }}`, "", "b.c d.e", ""},
		{`{{ define "d" }}{{ "{{" }} .Values.a }}{{ end }}{{ include "d" . }}{{ tpl (include "d" . | trim) . }}`, "", "a", ""},
		{`{{ define "d" }}{{ "{{" }} .x }}{{ end }}{{ define "e" }}{{ template "d" }}{{ end }}{{ tpl (include "e" .) .Values.a }}`, "", "a.x", "b"},
		{`{{ tpl (printf "{{ index .Values \"%s\" }}" "a") . }}`, "", "a", ""},
		{`{{ range splitList "," (join "" (list "{{" "toYaml .Values.a}}")) }}{{ tpl . $ }}{{ end }}`, "", "a", ""},
		{`{{ $d := dict }}{{ $_ := set $d "k" "{{" }}{{ tpl (print $d.k " .Values.a }}") . }}`, "", "a", ""},
		{`{{ tpl (tpl .Values.a .) . }}`, `{{ "{{" }} .Values.b }}`, "b", ""},
		{`{{ tpl .Values.a . }}`, `{{ "{{" }} $labels.job }}`, "a", "b"},
		{`{{ $_ := merge (dict "k" .Values.a) (dict "k" .Values.b "l" .Values.c) }}{{ .Values.a.x }}`, "", "a.x b.x", "a.y c.x"},
		{`{{ $_ := mergeOverwrite (dict) .Values.a .Values.b }}{{ .Values.a.n.x }}`, "", "b.n.x", "a.y"},
		{`{{ (merge (deepCopy .Values.a) .Values.b).x }}{{ (merge (dict "k" .Values.c "top" $) (dict "top" $) $).k.x }}`, "", "a.x b.x c.x", "b.y c.y d"},
		{`{{ if .Values.on }}{{ .x }}{{ else }}{{ $f := print .Template.BasePath "/a.yaml" }}{{ include $f (dict "Values" (dict "on" 1) "x" .Values.a) }}{{ end }}`, "", "a.x", "b"},
		{`{{ tpl (cat "{{ with $.Scope }}" .Values.a "{{ end }}") (dict "Scope" .Values.b) }}`, `{{ .c }}`, "b.c", "c"},
		{`{{ tpl (replace "KEY" "x" "{{ .Values.a.KEY }}") . }}`, "", "a.x", ""},
		{`{{ tpl (print "{{ $v := .Values.a }}" "{{ $v.x }}") . }}`, "", "a.x", ""},
		{`{{ tpl (.Values.a | default "{{ .Values.b }}") . }}`, "", "a b", "c"},
		{`{{ .Values.a | dig "b" "c" dict }}{{ .Values.d | dig "e" "f" "" }}`, "", "a.b.c d.e.f", "a.b.x d.e.x"},
		{`{{ tpl .Values.a . }}`, `{{ tpl (.Files.Get "app.conf") . }}`, "any.key", ""},
		{`{{ if .Values.a }}`, "", "any.key", ""},
		{`{{ toJson . }}`, "", "any.key", ""},
	} {
		for _, text := range []string{c.template, Reduce(c.template)} {
			reads := readsOf(text, c.value)
			for _, path := range strings.Fields(c.read + " " + c.unread) {
				if want := slices.Contains(strings.Fields(c.read), path); at(reads, path).IsRead() != want {
					t.Errorf("%s: that %s is read should be %v", text, path, want)
				}
			}
		}
	}
}

func TestALibraryIncludesAPartialOfItsUser(t *testing.T) {
	library := &Chart{Key: "lib", Templates: []*File{{"lib/templates/_lib.tpl", `{{ define "part" }}{{ include (print .top.Template.BasePath .path) .top }}{{ end }}`}}}
	reads := Analyse(&Chart{Subcharts: []*Chart{library}, Templates: []*File{
		{"templates/a.yaml", `{{ include "part" (dict "top" $ "path" "/_config.tpl") }}`}, {"templates/_config.tpl", `{{ .Values.a }}`},
	}}).Own()
	if !reads.Key("a").IsRead() || reads.Key("b").IsRead() {
		t.Error("a should be read, and b not")
	}
}

func TestTooMuchWorkMeansSilence(t *testing.T) {
	var text strings.Builder
	text.WriteString(`{{ include "d" .Values.a }}{{ define "d" }}`)
	for i := range 20 {
		fmt.Fprintf(&text, `{{ include "d" .k%d }}`, i)
	}
	for _, text := range []string{text.String() + "{{ end }}", strings.Repeat("{{ if 1 }}", 100_000) + strings.Repeat("{{ end }}", 100_000)} {
		if !readsOf(text).Key("other").IsRead() {
			t.Errorf("a key is unread in %.40s…", text)
		}
	}
}

func TestAnElseIfChainNests(t *testing.T) {
	chain := func(links int) string { return "{{ if 1 }}" + strings.Repeat("{{- else if 1 }}", links) + "{{ end }}" }
	if _, _, ok := parseText(chain(mostNesting), nil); ok {
		t.Error("a chain past the limit is parsed")
	}
	if _, _, ok := parseText(strings.Repeat(chain(mostNesting-1), 3), nil); !ok {
		t.Error("chains within the limit are not parsed")
	}
}

func TestAValueReadsOnlyWhileItIsThere(t *testing.T) {
	a := Analyse(&Chart{Templates: []*File{{"templates/a.yaml", `{{ tpl .Values.a . }}`}}})
	if !a.Reads([]string{"{{ .Values.b }}"}).Key("b").IsRead() || a.Reads([]string{"{{ .Values.c }}"}).Key("b").IsRead() {
		t.Error("b should be read with the first text alone")
	}
}

func TestReduceKeepsLinesAndNoSecret(t *testing.T) {
	const text = "password: plain1\n{{/* old: \"plain2\n*/}}\nkey: {{ .Values.a | default `plain\n3` }}\n{{ index .Values \"b\" }} {{ dict \"k\" \"plain4\" }}" +
		`{{ dig "c" "plain5" .Values }}{{ .Values | dig "c" "plain6" }}{{ include "d" "plain7" }}` + "\n"
	reduced := Reduce(text)
	if lines := at(readsOf(reduced), "b").Lines(); strings.Contains(reduced, "plain") || len(lines) != 1 || lines[0].Number != 6 {
		t.Errorf("b is read at %v of %q", lines, reduced)
	}
}

func TestTheBudgetOfValuesDoesNotDependOnEarlierCalls(t *testing.T) {
	text := `{{ define "long" }}` + strings.Repeat("{{ .Values.a }}", 1000) + `{{ end }}{{ tpl .Values.text . }}`
	analysis := Analyse(&Chart{Templates: []*File{{Name: "c/templates/a.yaml", Text: text}}})
	var texts []string
	for i := range 400 {
		texts = append(texts, fmt.Sprintf(`{{ include "long" . }}%d`, i))
	}
	for _, c := range []struct {
		texts      []string
		pastBudget bool
	}{{texts, true}, {texts[399:], false}, {texts[:100], false}, {texts, true}} {
		if got := analysis.Reads(c.texts).Key("other").IsRead(); got != c.pastBudget {
			t.Errorf("with %d texts, another key counts as read: %v", len(c.texts), got)
		}
	}
}
