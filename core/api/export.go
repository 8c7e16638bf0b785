package api

// The formats that every dialect has.
const (
	// FormatYAML is the effective config, with its sources in a header comment.
	FormatYAML = "yaml"
	// FormatAnnotated is the same with a `# file:line` comment on each value.
	FormatAnnotated = "annotated"
	FormatJSON      = "json"
	// FormatCSV is the blame table.
	FormatCSV = "csv"
	// FormatMarkdown is a report for a ticket, with secrets masked.
	FormatMarkdown = "markdown"
	// FormatStack is the saved stack, with the text of its templates.
	FormatStack = "stack"
)

// Format is one way to write a result.
type Format struct {
	Name  string `json:"name"`
	Title string `json:"title"`
}

// Formats lists the formats that every dialect has, in the order of a menu.
var Formats = []Format{
	{FormatYAML, "Effective config (YAML)"},
	{FormatAnnotated, "YAML with blame comments"},
	{FormatJSON, "JSON"},
	{FormatCSV, "Blame as CSV"},
	{FormatMarkdown, "Blame as Markdown"},
	{FormatStack, "Saved stack"},
}

// ExportQuery asks for a file. All but FormatStack fail while a layer does not parse.
type ExportQuery struct {
	Format string `json:"format"`
	// KeepSecrets turns off the masking in Markdown.
	KeepSecrets bool `json:"keepSecrets,omitempty"`
}

// Export is a file to download.
type Export struct {
	Name string `json:"name"`
	MIME string `json:"mime"`
	Text string `json:"text"`
}

// ShareQuery asks for a link to the stack.
type ShareQuery struct {
	// Base is the page's address without a fragment.
	Base        string `json:"base"`
	Key         string `json:"key,omitempty"`
	Tab         string `json:"tab,omitempty"`
	KeepSecrets bool   `json:"keepSecrets,omitempty"`
}

// Share is a stack in the forms that leave the page. Add "&embed" to URL for an iframe.
type Share struct {
	URL string `json:"url"`
	// Files are the files whose text the link carries.
	Files  []string `json:"files"`
	Masked []Masked `json:"masked,omitempty"`
	// Markdown is a report with the files, the key's history, the problems and the link.
	Markdown string `json:"markdown"`
	// Command is the confblame line that gives the same result.
	Command string `json:"command"`
}

// Masked is a secret that was left out.
type Masked struct {
	File string `json:"file"`
	Line int    `json:"line"`
	// Key is the name that made it look secret.
	Key string `json:"key"`
}
