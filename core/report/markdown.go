package report

import (
	"bufio"
	"io"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
)

// Markdown builds a document in which users' text cannot become markup.
type Markdown struct{ strings.Builder }

// Code returns text as a code span.
func Code(text string) string {
	if text == "" {
		return ""
	}
	text = Printable(text)
	fence := fenceFor(text, 1)
	if len(fence) > 1 {
		text = " " + text + " "
	}
	return fence + text + fence
}

// Prose returns a sentence of the engine's, in which `backquotes` mark code.
func Prose(text string) string {
	var out strings.Builder
	for i, part := range strings.Split(text, "`") {
		if i%2 == 1 {
			out.WriteString(Code(part))
			continue
		}
		for _, r := range Printable(part) {
			if strings.ContainsRune(`\*_[]<>&~$@#`, r) {
				out.WriteByte('\\')
			}
			out.WriteRune(r)
		}
	}
	return out.String()
}

// fenceFor returns a run of backquotes longer than any in text.
func fenceFor(text string, shortest int) string {
	longest, run := 0, 0
	for i := range len(text) {
		if run++; text[i] != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	return strings.Repeat("`", max(longest+1, shortest))
}

// Paragraph adds Markdown as a block of its own.
func (m *Markdown) Paragraph(markdown string) {
	if m.Len() > 0 {
		m.WriteByte('\n')
	}
	m.WriteString(markdown + "\n")
}

// Fenced adds text as a code block. Control characters other than tabs and line ends are escaped.
func (m *Markdown) Fenced(language, text string) {
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(text, "\uFEFF")), "\n")
	for i, line := range lines {
		cells := strings.Split(line, "\t")
		for j, cell := range cells {
			cells[j] = Printable(cell)
		}
		lines[i] = strings.Join(cells, "\t")
	}
	text = strings.Join(lines, "\n")
	fence := fenceFor(text, 3)
	m.Paragraph(fence + language + "\n" + strings.TrimRight(text, "\n") + "\n" + fence)
}

// Table starts a table. Row continues it.
func (m *Markdown) Table(headings ...string) {
	m.WriteByte('\n')
	m.Row(headings...)
	m.WriteString(strings.Repeat("| --- ", len(headings)) + "|\n")
}

// Row adds cells of Markdown.
func (m *Markdown) Row(cells ...string) {
	for _, cell := range cells {
		m.WriteString(tableCell(cell))
	}
	m.WriteString("|\n")
}

func tableCell(markdown string) string { return "| " + strings.ReplaceAll(markdown, "|", `\|`) + " " }

// WriteMarkdownBlame writes the blame table under its heading. It streams, as it is as long as the stack.
func WriteMarkdownBlame(w io.Writer, syntax *yaml.Syntax, root *tree.Node) error {
	var head Markdown
	head.Paragraph("## Blame")
	head.Table(blameHeadings[:]...)
	out := bufio.NewWriterSize(w, 64<<10)
	// The writer keeps its first error for Flush.
	_, _ = out.WriteString(head.String())
	blameRows(syntax, root, func(row *blameRow) {
		line := out.AvailableBuffer()
		for _, cell := range row {
			if len(cell) > 0 && !slices.ContainsFunc(cell, mayNeedEscape) { // most cells, which then need no copy
				line = append(append(append(line, "| `"...), cell...), "` "...)
			} else {
				line = append(line, tableCell(Code(string(cell)))...)
			}
		}
		_, _ = out.Write(append(line, "|\n"...))
	})
	return out.Flush()
}

func mayNeedEscape(c byte) bool { return c < ' ' || c > '~' || c == '`' || c == '|' }

// Link adds a link as a paragraph. The text is Markdown.
func (m *Markdown) Link(text, address string) {
	m.Paragraph("[" + text + "](<" + strings.NewReplacer("<", "%3C", ">", "%3E", `\`, "%5C").Replace(Printable(address)) + ">)")
}
