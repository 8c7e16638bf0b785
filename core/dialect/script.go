package dialect

import (
	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
)

// Script is a text that the tool writes from the merged config. api.Script describes the fields.
type Script struct {
	Lines    []ScriptLine
	Choices  []api.Choice
	Question string
	Faults   []check.Problem
}

// ScriptLine is one line, and the values that made it. A Reference to a variable has no Path.
type ScriptLine struct {
	Text string
	From []Reference
}
