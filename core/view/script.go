package view

import (
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/dialect"
)

// DerivedScript returns what the dialect makes of the result, or nil if it has no scripts.
func (v *View) DerivedScript() *dialect.Script {
	if v.Dialect.Script == nil {
		return nil
	}
	return v.Dialect.Script(&v.Result)
}

// Script returns the job script with the places behind each line, or nil if the dialect has no scripts.
func (v *View) Script() *api.Script {
	derived := v.DerivedScript()
	if derived == nil {
		return nil
	}
	script := &api.Script{Lines: make([]api.ScriptLine, len(derived.Lines)), Choices: derived.Choices, Question: derived.Question}
	var text strings.Builder
	for i, line := range derived.Lines {
		text.WriteString(line.Text + "\n")
		script.Lines[i] = api.ScriptLine{Text: line.Text, Sources: make([]api.ScriptSource, len(line.From))}
		for j, from := range line.From {
			script.Lines[i].Sources[j] = v.scriptSource(from)
		}
	}
	script.Text = text.String()
	for _, fault := range derived.Faults {
		script.Faults = append(script.Faults, api.ScriptFault{Place: v.placeAt(fault.File, fault.At), Title: fault.Title, Detail: fault.Detail})
	}
	return script
}

func (v *View) scriptSource(from dialect.Reference) api.ScriptSource {
	source := api.ScriptSource{Place: *v.Place(from.Node), Name: from.Name, Key: from.Path.String()}
	// The tool's own values count even where the stack does not show them.
	source.Default = source.Layer == api.NoLayer || v.isDefault(from.Node)
	if problem := v.problemOf(from.Node, false); problem != nil {
		source.Problem, source.Severity = problem.Title, string(problem.Severity)
	}
	return source
}
