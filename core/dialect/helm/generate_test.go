package helm_test

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/confblame/confblame/core/stack"
)

// generator makes stacks from few names, so that their layers often meet.
type generator struct {
	*rand.Rand
	files   map[string]string
	sources []stack.Source
	// subKeys are the names and aliases of the subcharts, at any depth.
	subKeys []string
}

var (
	someKeys    = []string{"a", "a", "b", "b", "c", "enabled"}
	oddKeys     = []string{"on", "y", "1.10", "010", `"k.d"`, "é", "0x1F", "1e3", "2026-01-02"}
	someScalars = []string{"1", "2", "text", "true", "false", "null", "null", "", "{}", "[]", "[1, null]", "[{a: 1, b: null}, [2]]"}
	oddScalars  = []string{
		"y", "N", "Off", "yEs", "~", "0755", "0o17", "0X1f", "0b101", "1_000", "+5", "09", "1e3", "1.", "-.5", "1.10", "1_0.5", ".5_0", "-0x1", "0_7", "1e-7",
		"12:00:00", "2026-01-02", "2026-01-02T03:04:05Z", "1e999", "=", "!Unknown 5", "!Unknown {a: 1}", "!!str 5", "!!float 1", "!!binary aGk=", `"no"`, "''",
		"12345678901234567890", "123456789012345678901234567890", "9007199254740993", "1234e56", "<<", "0x", "+", "+.5e1",
	}
	someTexts = []string{"1", "x", "true", "FALSE", "null", "null", "007", "-0", "+5", "1.5", "", "[]", "{}", "{x,1,null}", `a\,b`, "9223372036854775808", "a=b"}
	someJSON  = []string{"1", "1.50", `"x"`, "null", "", "{}", "[]", `{"a": null, "b": {"c": 1}}`, `[1, {"a": 2}]`, "false"}
)

func (g *generator) pick(texts ...string) string { return texts[g.IntN(len(texts))] }

func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

func generate(seed uint64) *generator {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), files: map[string]string{"note.txt": "a note\n"}}
	g.chart("chart", "top", 0, false)
	g.files["chart/templates/seen.yaml"] = "# VALUES {{ toJson .Values }}\n"
	if g.oneIn(10) {
		g.files["chart/.helmignore"] = "# comment\n" + g.pick("values.yaml", "/values.yaml", "charts/*/values.yaml", "*.json", "p/", "q", "values.yaml/", "**/x") + "\n"
	}
	g.sources = []stack.Source{{Kind: "chart", Value: "chart"}}
	for i := range g.IntN(6) {
		if name := fmt.Sprintf("v%d.yaml", i); g.oneIn(2) {
			g.files[name], g.sources = g.file(), append(g.sources, stack.Source{Kind: "values", Value: name})
		} else {
			g.sources = append(g.sources, g.setting())
		}
	}
	return g
}

// chart writes a chart and its subcharts. Below one that is used twice it declares them all, to stay clear of chart.UsedTwice.
func (g *generator) chart(dir, name string, depth int, twice bool) {
	var dependencies strings.Builder
	for _, sub := range [][]string{{"p", "q"}, {"r", "s"}, {"t"}, nil}[depth] {
		if g.IntN(depth+3) > 1 {
			continue
		}
		g.subKeys = append(g.subKeys, sub)
		named, aliased := twice || !g.oneIn(3), g.oneIn(3)
		if !g.oneIn(60) {
			g.chart(dir+"/charts/"+sub, sub, depth+1, twice || named && aliased)
		}
		if named {
			dependencies.WriteString(g.dependency(sub, "", twice))
		}
		if aliased {
			dependencies.WriteString(g.dependency(sub, sub+"2", twice))
		}
	}
	text := fmt.Sprintf("apiVersion: v2\nname: %s\nversion: 1.2.3\n", name)
	if list := "dependencies:\n" + dependencies.String(); g.oneIn(10) {
		g.files[dir+"/requirements.yaml"] = list
	} else {
		text += list
	}
	if g.files[dir+"/Chart.yaml"] = text; !g.oneIn(8) {
		g.files[dir+"/values.yaml"] = g.file()
	}
	if g.oneIn(12) {
		g.files[dir+"/values.schema.json"] = g.pick(`{"required": ["a"]}`, `{"properties": {"b": {"type": ["object", "integer"]}}}`,
			`{"properties": {"a": {"required": ["b"]}}}`, `{"properties": {"c": {"$ref": "urn:x"}}}`, `{"$ref": "other.json"}`, "true", `{"required": ["global"]}`)
	}
}

func (g *generator) dependency(name, alias string, admits bool) string {
	versions := g.pick("1.2.3", "^1", "'*'", "~1.2.0", "'>=1.0.0-0'")
	if !admits && g.oneIn(5) {
		versions = g.pick("2.x", "")
	}
	text, key := "- name: "+name+"\n  version: "+versions+"\n", name
	if alias != "" {
		text, key, g.subKeys = text+"  alias: "+alias+"\n", alias, append(g.subKeys, alias)
	}
	if g.oneIn(2) {
		text += "  condition: " + g.pick(key+".enabled", key+".enabled", "a.enabled,"+key+".enabled", "global.enabled", "enabled, a") + "\n"
	}
	if g.oneIn(4) {
		text += "  tags: " + g.pick("[a]", "[a, b]", "[enabled]") + "\n"
	}
	if g.oneIn(3) {
		text += "  import-values:\n"
		for range 1 + g.IntN(2) {
			text += "  - " + g.pick("a", "b", "{child: a, parent: b}", "{child: a.b, parent: c.a}", "{child: b, parent: .}", "{child: b, parent: global}") + "\n"
		}
	}
	return text
}

func (g *generator) file() string {
	text := g.mapping(0, true)
	switch g.IntN(12) {
	case 0:
		text += "---\n" + g.mapping(0, true)
	case 2:
		text += "c: |\n  a block without a line end"
	case 1:
		text = "base: &base {a: 7, b: {c: 8}}\n" + text + g.pick("<<: *base\n", "c:\n  a: 1\n  <<: [*base, {a: 9, c: 9}]\n  b: 2\n", "b: *base\n")
	}
	return text
}

// mapping writes entries. ofChart says that they may be a chart's top-level keys.
func (g *generator) mapping(depth int, ofChart bool) (text string) {
	for range 1 + g.IntN(3) + max(2-2*depth, 0) {
		key, nests, isChart := g.pick(someKeys...), depth < 4 && g.oneIn(2), false
		switch choice := g.IntN(20); {
		case choice == 0:
			key = g.pick(oddKeys...)
		case !ofChart || depth > 3:
		case choice < 6 && g.subKeys != nil:
			key, nests, isChart = g.pick(g.subKeys...), !g.oneIn(30), true
		case choice < 10:
			key, nests = g.pick("global", "global", "exports", "tags"), !g.oneIn(30)
		}
		switch text += strings.Repeat("  ", depth) + key + ":"; {
		case key == "enabled" && !g.oneIn(5):
			text += " " + g.pick("true", "false") + "\n"
		case nests:
			text += "\n" + g.mapping(depth+1, isChart)
		case g.oneIn(6):
			text += " " + g.pick(oddScalars...) + "\n"
		default:
			text += " " + g.pick(someScalars...) + "\n"
		}
	}
	return text
}

func (g *generator) setting() stack.Source {
	kind := g.pick("set", "set", "set", "set-string", "set-json", "set-file", "set-literal")
	if kind == "set-json" && g.oneIn(5) {
		return stack.Source{Kind: kind, Value: `{"a": {"b": null, "c": 1e3}, "global": {"a": 1}}`}
	}
	var parts []string
	for range 1 + g.IntN(2) {
		key := g.pick(append([]string{"a", "b", "d", "e", "f", "global", `k\.d`}, g.subKeys...)...)
		for i := range g.IntN(3) + len(strings.Trim(key, "abdef")) {
			if i < 3 {
				key += g.pick(".a", ".b", ".c", ".d", ".e", ".f", ".enabled", ".g[0]", ".g[2]", ".g[1][1]", ".g[0].a")
			}
		}
		value := map[string]string{"set-json": g.pick(someJSON...), "set-file": g.pick("note.txt", "{note.txt,note.txt}")}[kind]
		if kind != "set-json" && kind != "set-file" {
			value = g.pick(someTexts...)
		}
		if parts = append(parts, key+"="+value); g.oneIn(60) {
			parts = append(parts, g.pick("", "stray", "z={a", "z[x]=1", "z[-1]=1", "z[0]x=1", "z.", "=1", "z[0]=1"))
		}
	}
	return stack.Source{Kind: kind, Value: strings.Join(parts, ",")}
}

func (g *generator) stack(version string) *stack.Stack {
	s := &stack.Stack{Dialect: "helm", ToolVersion: version, Sources: g.sources}
	for name, text := range g.files {
		s.SetText(name, text)
	}
	return s
}
