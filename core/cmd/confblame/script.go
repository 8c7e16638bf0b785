package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/report"
	"github.com/confblame/confblame/core/tree"
)

func scriptCommand() *cobra.Command {
	var blame bool
	cmd := withStack(&cobra.Command{
		Use:   "script [CONFIG...]",
		Short: "Print the job script that the tool would submit",
	}, 0, func(c *call, _ []string) error {
		script := &api.Script{}
		if c.Broken == nil && !c.isUnreadable() {
			c.RequireScript()
			if script = c.Script(); script == nil {
				return fmt.Errorf("the %s dialect has no job script; choose another with --dialect", c.Dialect.Name)
			}
		}
		switch {
		case script.Question != "":
			return openChoice(script)
		case c.flags.json:
			return cmp.Or(c.printJSON(map[string]any{
				"dialect": c.Dialect.Name, "script": script.Text, "lines": linesAsJSON(script.Lines), "problems": c.Listed(),
			}), c.status())
		case blame:
			c.stdout.blamedScript(script.Lines)
		default:
			c.stdout.bareScript(script.Lines)
		}
		return c.finish(nil)
	})
	cmd.Flags().BoolVar(&blame, "blame", false, "put each line's sources beside it")
	return cmd
}

// openChoice says which flag the call lacks.
func openChoice(script *api.Script) error {
	choice := script.Choices[slices.IndexFunc(script.Choices, func(choice api.Choice) bool { return choice.Chosen == "" })]
	return fmt.Errorf("%s Give --%s one of %s.", script.Question, choice.Option, strings.Join(choice.Names, ", ")) //nolint:staticcheck // whole sentences
}

func linesAsJSON(lines []api.ScriptLine) any {
	type source struct {
		Path     []any  `json:"path,omitempty"`
		Variable string `json:"variable,omitempty"`
		File     string `json:"file"`
		Line     int    `json:"line"`
		Column   int    `json:"column"`
	}
	type line struct {
		Text    string   `json:"text"`
		Sources []source `json:"sources"`
	}
	listed := make([]line, len(lines))
	for i, l := range lines {
		listed[i] = line{l.Text, make([]source, len(l.Sources))}
		for j, from := range l.Sources {
			s := source{Variable: from.Name, File: from.File, Line: from.Line, Column: from.Column}
			if path, err := tree.ParsePath(from.Key); err == nil && from.Key != "" {
				s.Path, s.Variable = path.Values(), ""
			}
			listed[i].Sources[j] = s
		}
	}
	return listed
}

// bareScript prints the exact text, except to a screen, which a stranger's link must not drive.
func (t *terminal) bareScript(lines []api.ScriptLine) {
	for _, line := range lines {
		if t.isScreen {
			line.Text = report.Printable(line.Text)
		}
		_, _ = t.WriteString(line.Text + "\n") // see Flush
	}
}

// blamedScript prints each line after its first source, and any others below that.
func (t *terminal) blamedScript(lines []api.ScriptLine) {
	label := func(source api.ScriptSource) string { return report.Where(source.File, source.Line, source.Variable) }
	width := 0
	for _, line := range lines {
		for _, source := range line.Telling() {
			width = max(width, utf8.RuneCountInString(label(source)))
		}
	}
	row := func(label, text string) { t.line(t.quiet.Wrap(fmt.Sprintf("%-*s |", width, label)), " ", text) }
	for _, line := range lines {
		sources := line.Telling()
		if len(sources) == 0 {
			row("", report.Printable(line.Text))
			continue
		}
		row(label(sources[0]), report.Printable(line.Text))
		for _, source := range sources[1:] {
			row(label(source), t.quiet.Wrap("  ↳ and "+report.Printable(source.Name)))
		}
	}
}
