package api

// Why is the whole history of one key.
type Why struct {
	Key    string `json:"key"`
	Dotted string `json:"dotted"`
	// Rule is a sentence or two on what decided the value.
	Rule string `json:"rule"`
	// About describes the key, where the dialect knows it.
	About string `json:"about,omitempty"`
	// Definitions come winner first. None is in effect if the key was dropped with its parent.
	Definitions []Definition `json:"definitions"`
	// Items are the items of a list that replaced or joined others, the dropped ones included.
	Items []Definition `json:"items,omitempty"`
	// Actions change how that list merges.
	Actions []Fix `json:"actions,omitempty"`

	// References are the variables that the value names, and Expanded is the value with
	// them filled in, where the files alone decide it.
	References []Reference `json:"references,omitempty"`
	Expanded   *string     `json:"expanded,omitempty"`
	// Readers are the lines of templates that name the key, or use a mapping around it whole.
	Readers []Reader `json:"readers,omitempty"`
	// Variations lists the contexts that see another value, while none is chosen.
	Variations []Definition `json:"elsewhere,omitempty"`
	// OtherVersions has a sentence for each span of releases in which the key fares otherwise, if the request asks.
	OtherVersions []string `json:"otherVersions,omitempty"`

	// Cut says that a very long value or list is not all there. Request.InFull asks for the rest.
	Cut bool `json:"cut,omitempty"`

	// Copies are the forms in which the key can be copied, each with its Title.
	Copies []Copy `json:"copies"`
	// Override is the text of a new layer that sets this key, with its parents.
	Override string `json:"override"`
}

// Definition is one place that gives a key a value.
type Definition struct {
	Place
	// Value is YAML on one line, shortened if long.
	Value string `json:"value"`
	// Text is the value as lines of YAML, where Value is long or has line ends.
	Text string `json:"text,omitempty"`
	Type string `json:"type"`
	// Fate is one of the Fate constants, and Label the same in words.
	Fate  string `json:"fate"`
	Label string `json:"label"`
	// Written is the path in its own file, where that differs from the key.
	Written string `json:"written,omitempty"`
	// Context names the context, in Why.Variations.
	Context string `json:"experiment,omitempty"`
}

// Reference is a `{name}` in a value. Key and Source are empty if no file defines it,
// and Value too unless the tool derives it.
type Reference struct {
	Name   string `json:"name"`
	Key    string `json:"key,omitempty"`
	Value  string `json:"value,omitempty"`
	Source *Place `json:"source,omitempty"`
}

// Reader is a line that reads a key.
type Reader struct {
	Place
	Text string `json:"text"`
}

// Copy is a key and its value in a form that some tool takes.
type Copy struct {
	Title string `json:"title"`
	Text  string `json:"text"`
}
