package api

// Script is the job script that the tool writes from the config.
type Script struct {
	// Text is the whole script. It is empty if there is a Question or a fault.
	Text  string       `json:"text"`
	Lines []ScriptLine `json:"lines"`
	// Choices are the options that decide which script is meant. Question says why one must be made first.
	Choices  []Choice `json:"choices,omitempty"`
	Question string   `json:"question,omitempty"`
	// Faults are why the tool would write none.
	Faults []ScriptFault `json:"faults,omitempty"`
}

// ScriptLine is one line of a script, without its line end.
type ScriptLine struct {
	Text string `json:"text"`
	// Sources are the values that made it, in the order of their use.
	Sources []ScriptSource `json:"sources"`
}

// ScriptSource is a value that went into a line.
type ScriptSource struct {
	Place
	// Name is its dotted key, or the name of a variable, which has no Key.
	Name string `json:"name"`
	Key  string `json:"key,omitempty"`
	// Default says that no layer sets it.
	Default bool `json:"default,omitempty"`
	// Problem is the title of the worst problem of the value, and Severity that problem's.
	Problem  string `json:"problem,omitempty"`
	Severity string `json:"severity,omitempty"`
}

// ScriptFault is one reason why there is no script.
type ScriptFault struct {
	Place
	Title  string `json:"title"`
	Detail string `json:"detail"`
}

// Choice is a Text option that takes one of a few names.
type Choice struct {
	// Option is its name, and Noun what it chooses.
	Option string   `json:"option"`
	Noun   string   `json:"noun"`
	Names  []string `json:"names"`
	// Chosen is the name that applies, which may follow from the files. It is empty while the choice is open.
	Chosen string `json:"chosen,omitempty"`
}

// Telling returns the sources that a reader wants beside the line: the layers', or else one default.
func (l ScriptLine) Telling() []ScriptSource {
	var set []ScriptSource
	for _, source := range l.Sources {
		if !source.Default {
			set = append(set, source)
		}
	}
	if set == nil {
		return l.Sources[:min(len(l.Sources), 1)]
	}
	return set
}
