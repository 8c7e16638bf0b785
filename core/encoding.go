package core

import "github.com/confblame/confblame/core/check"

// encodingProblems reports the files that are read here, but whose encoding stops the tool.
func (r *Result) encodingProblems() (problems []check.Problem) {
	syntax := r.Dialect.Syntax
	for _, layer := range r.Layers {
		if syntax.RefusesUTF16 && layer.Loaded != nil && layer.IsYAML() && layer.Path != "" && r.Stack.IsUTF16(layer.Path) {
			problems = append(problems, check.Problem{
				Severity: check.Error, Code: check.Encoding, File: layer.File, Refused: true, Title: "The file is saved as UTF-16",
				Detail: syntax.Tool + " cannot decode it, and stops. The result shows what it will read once the file is saved as UTF-8.",
				Fixes:  func() []check.Fix { return []check.Fix{{Title: "Save as UTF-8", Safe: true, AsUTF8: true}} },
			})
		}
	}
	return problems
}
