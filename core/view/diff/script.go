package diff

import (
	"slices"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/view"
)

// Script returns the lines in which v's job script differs from the one that the baseline gives
// for the same choices, with a few around them. It is nil unless both have a script, and they differ.
func Script(baseline, v *view.View) []api.DiffLine {
	now := v.DerivedScript()
	if now == nil || now.Lines == nil || baseline.Dialect.Script == nil {
		return nil
	}
	earlier := baseline.Result
	earlier.Stack = earlier.Stack.Clone()
	for _, choice := range now.Choices {
		earlier.Stack.SetOption(choice.Option, choice.Chosen)
	}
	before, after := textsOf(baseline.Dialect.Script(&earlier)), textsOf(now)
	if before == nil || slices.Equal(before, after) {
		return nil
	}
	return nearChanges(align(before, after))
}

func textsOf(script *dialect.Script) (texts []string) {
	for _, line := range script.Lines {
		texts = append(texts, line.Text)
	}
	return texts
}
