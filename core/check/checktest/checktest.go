// Package checktest helps to test the code that reports problems.
package checktest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
	"github.com/confblame/confblame/core/yaml/edit"
)

// Document parses a text, or fails the test.
func Document(t testing.TB, name, text string, syntax *yaml.Syntax) *yaml.Document {
	t.Helper()
	doc, err := yaml.Parse(&tree.File{Name: name, Text: text}, syntax)
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return doc
}

// Summarize gives each problem's place, code and title, and the text after its first fix.
func Summarize(problems []check.Problem) string {
	var lines []string
	for _, p := range problems {
		line := fmt.Sprintf("%s:%d %s %s", p.File.Name, p.At.Line, p.Code.Name, p.Title)
		if p.Fixes != nil && len(p.Fixes()) > 0 {
			line += fmt.Sprintf(" => %q", edit.Apply(p.File.Text, p.Fixes()[0].Edits))
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}
