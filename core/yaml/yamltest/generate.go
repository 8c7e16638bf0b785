// Package yamltest writes random YAML in the many styles that people use, for tests.
package yamltest

import (
	"math/rand/v2"
	"strconv"
	"strings"
)

// Generator writes a reproducible run of documents.
type Generator struct {
	*rand.Rand
	// Odd adds scalars, keys and tags that the loaders disagree on.
	Odd bool

	anchors, mappings []string
	names, step       int
}

// New returns the generator for a seed.
func New(seed uint64) *Generator { return &Generator{Rand: rand.New(rand.NewPCG(seed, 0))} }

func (g *Generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g *Generator) oneIn(n int) bool { return g.IntN(n) == 0 }

// Document returns a mapping. Unless Odd is set it is valid YAML 1.2, but for repeated keys.
func (g *Generator) Document() string {
	g.anchors, g.mappings, g.step = nil, nil, 1+g.IntN(4)
	text := g.pick("", "", "", "# header\n\n", "---\n", "\uFEFF")
	if g.oneIn(6) {
		text += g.flowMapping(3, g.pick("", "\n  ")) + "\n"
	} else {
		text += g.blockMapping(3, 0)
	}
	if g.oneIn(6) {
		text = strings.TrimSuffix(text, "\n")
	}
	return strings.ReplaceAll(text, "\n", g.pick("\n", "\n", "\n", "\r\n"))
}

// Damage returns the text with one slip in it.
func (g *Generator) Damage(text string) string {
	runes := []rune(text)
	at := g.IntN(len(runes) + 1)
	slip := g.pick("", "", " ", "\t", "\n", ":", ": ", "-", "- ", "#", "\"", "'", "[", "]", "{", "}", ",", "?", "? ", "&a ", "*", "!", "|", ">", "%", "@", "\\", "\n---\n", "\n...\n")
	return string(runes[:at]) + slip + string(runes[min(at+g.IntN(2), len(runes)):])
}

func (g *Generator) key() string {
	switch {
	case g.Odd && g.oneIn(8):
		return g.pick("a:", `"b:"`, "x@1:", "on", "12", "1.5", "~", "=", "'<<'", "2024-01-02", "a b", "a::", "-a", "a#b")
	case g.oneIn(12):
		return "twice"
	}
	g.names++
	name := g.pick("k", "key-", "é", "名") + strconv.Itoa(g.names)
	quote := g.pick("", "", "", "", `"`, "'")
	return quote + name + quote
}

func (g *Generator) scalar() string {
	if !g.Odd || g.oneIn(2) {
		return g.pick("1", "x", "two words", "1.10", "true", "null", `"q # \" r"`, `'it''s'`, `"a\/b"`, "ü", `""`, "/a/b")
	}
	if g.oneIn(2) {
		var number strings.Builder
		for range 1 + g.IntN(5) {
			number.WriteString(g.pick("0", "0", "1", "7", "8", "12", "59", "60", "_", ".", ".", ":", "-", "+", "e", "E+", "e-3", "0x", "0o", "0b", "F", "inf"))
		}
		return number.String()
	}
	return g.pick("yes", "No", "OFF", "yEs", "None", "~", "NULL", ".NaN", "-.Inf", "=", "<<", "a:", "a::", `"a:"`, "a@b:", "a:b", "a?b", ":a", "?a", "-", "http://h/p?q",
		"2024-01-02", "2024-1-2", "2024-02-30", "2024-01-02T03:04:05Z", "2024-1-2 3:04:05.5 +2", "2024-01-02t03:04:05.1234567-01:30", "2024-01-02 25:00:00",
		`"\ud83d\ude00"`, `"\x41\N\_\e\0"`, `"\'"`, "'a\tb'", "a\tb", "😀", "a\u00a0b", "\"a\u2028b\"", "123456789012345678901234567890", "1.0e+999",
		"!!str 1", `!!int "12"`, "!!float 1", "!!bool YES", "!!null x", "!!binary aGk=", "!!timestamp 2024-01-02", "!x 1", "! 1", "!!python/none ''", "{name}", "[a: 1]", "{a:}", "{a:[1]}", "{a:1}")
}

func (g *Generator) comment() string { return g.pick("", "", "", "", " # note", "  # it's: [a", " ") }

// anchored may put an anchor before a value. The anchor can be used once the value is written.
func (g *Generator) anchored(isMapping bool, value func() string) string {
	if !g.oneIn(8) {
		return value()
	}
	g.names++
	name := "a" + strconv.Itoa(g.names)
	text := " &" + name + value()
	if g.anchors = append(g.anchors, name); isMapping {
		g.mappings = append(g.mappings, name)
	}
	return text
}

func (g *Generator) blockMapping(depth, indent int) string {
	var text strings.Builder
	margin := strings.Repeat(" ", indent)
	for range 1 + g.IntN(4) {
		if len(g.mappings) > 0 && g.oneIn(8) {
			text.WriteString(margin + "<<: " + g.pick("*"+g.pick(g.mappings...), "[*"+g.pick(g.mappings...)+", *"+g.pick(g.mappings...)+"]") + "\n")
		}
		text.WriteString(margin + g.key() + g.pick(":", ":", ":", ":", " :") + g.blockValue(depth, indent, true))
		text.WriteString(g.pick("", "", "", "", "\n", margin+"# above\n", "# margin\n", margin+"    # deep\n"))
	}
	return text.String()
}

func (g *Generator) blockList(depth, indent int) string {
	var text strings.Builder
	for range 1 + g.IntN(3) {
		text.WriteString(strings.Repeat(" ", indent) + "-")
		switch {
		case depth > 0 && g.oneIn(3):
			text.WriteString(g.blockMapping(depth-1, indent+2)[indent+1:])
		case depth > 0 && g.oneIn(8):
			text.WriteString(g.blockList(depth-1, indent+2)[indent+1:])
		default:
			text.WriteString(g.blockValue(depth, indent, false))
		}
	}
	return text.String()
}

// blockValue returns what follows a colon or a dash, through its last line end.
func (g *Generator) blockValue(depth, indent int, afterKey bool) string {
	deeper := strings.Repeat(" ", indent+g.step)
	switch choice := g.IntN(14); {
	case choice < 4 && depth > 0:
		return g.anchored(true, func() string { return g.comment() + "\n" + g.blockMapping(depth-1, indent+g.step) })
	case choice < 6 && depth > 0:
		if !afterKey || g.oneIn(2) {
			indent += g.step
		}
		return g.anchored(false, func() string { return g.comment() + "\n" + g.blockList(depth-1, indent) })
	case choice == 6:
		return " " + g.pick("|", "|-", "|+", ">", ">-") + g.comment() + "\n" + deeper + g.pick("a: b", "\ttab", "# text", "'x") + "\n" + g.pick("", "\n", deeper+" more\n")
	case choice == 7:
		return g.pick("", " first\n"+deeper+"second", " \"first\n"+deeper+"second\"", "\n"+deeper+"below") + g.comment() + "\n"
	}
	return g.flowValue(min(depth, 2), g.pick("", "", "\n"+deeper)) + g.comment() + "\n"
}

// flowValue returns a space and a value. With a margin, each entry has a line of its own.
func (g *Generator) flowValue(depth int, margin string) string {
	switch choice := g.IntN(10); {
	case choice == 0 && len(g.anchors) > 0:
		return " *" + g.pick(g.anchors...)
	case choice < 3 && depth > 0:
		return g.anchored(true, func() string { return " " + g.flowMapping(depth-1, margin) })
	case choice < 5 && depth > 0:
		return " [" + g.flowEntries(margin, func() string { return g.flowValue(depth-1, margin)[1:] }) + "]"
	}
	return g.anchored(false, func() string { return " " + g.scalar() })
}

func (g *Generator) flowMapping(depth int, margin string) string {
	return "{" + g.flowEntries(margin, func() string { return g.key() + ":" + g.flowValue(depth, margin) }) + "}"
}

func (g *Generator) flowEntries(margin string, entry func() string) string {
	text := margin
	for left := g.IntN(4); left > 0; left-- {
		if text += entry(); left > 1 || g.oneIn(8) {
			text += ","
		}
		if margin != "" {
			text += g.comment() + margin
		} else if left > 1 {
			text += " "
		}
	}
	return text
}
