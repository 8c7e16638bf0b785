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
	// FormatStack is the saved stack, with the text of its templates and only what the answer uses.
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
	// Mask masks the secrets in a saved stack, as in a link. Markdown is masked unasked.
	Mask bool `json:"mask,omitempty"`
	// KeepSecrets and Choices are those of a ShareQuery, for whatever is masked.
	KeepSecrets bool            `json:"keepSecrets,omitempty"`
	Choices     map[string]bool `json:"choices,omitempty"`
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
	Base string `json:"base"`
	Key  string `json:"key,omitempty"`
	Tab  string `json:"tab,omitempty"`
	// Diff puts that query's baseline into the link.
	Diff *DiffQuery `json:"diff,omitempty"`
	// KeepSecrets masks nothing but what Choices asks for.
	KeepSecrets bool `json:"keepSecrets,omitempty"`
	// Choices overrules the engine: for a Piece's Value, whether it is masked. It holds wherever the value stands.
	Choices map[string]bool `json:"choices,omitempty"`
	// LinkOnly leaves out Share.Markdown and Share.Command, which on a large stack take longer than the link.
	LinkOnly bool `json:"linkOnly,omitempty"`
	// TextBytes asks for Share.Texts, up to at least this many bytes. Past them only the secrets are listed.
	TextBytes int `json:"textBytes,omitempty"`
}

// Share is a stack in the forms that leave the page. Add "&embed" to URL for an iframe.
type Share struct {
	URL string `json:"url"`
	// Files are the files whose text the link carries.
	Files  []string `json:"files"`
	Masked []Masked `json:"masked,omitempty"`
	// Markdown is a report with the files, the key's history, the problems and the link.
	Markdown string `json:"markdown"`
	// Command is the confblame line that gives the same result anywhere: it carries the stack.
	Command string `json:"command"`
	// Texts is all that the link carries of the user's own, if it was asked for.
	Texts []SharedText `json:"texts,omitempty"`
}

// SharedText is a file, the settings or the variables, exactly as they leave.
type SharedText struct {
	Name string `json:"name"`
	// Pieces, joined, are the text. Any of them may hold line ends.
	Pieces []Piece `json:"pieces"`
}

// Piece is a stretch of a SharedText.
type Piece struct {
	// Text is what leaves: a placeholder if Masked.
	Text string `json:"text"`
	// Value is the key in Choices that masks or unmasks the piece. It is empty for keys and punctuation.
	Value  string `json:"value,omitempty"`
	Masked bool   `json:"masked,omitempty"`
	// Reason is the name that makes the value look secret, even if it was unmasked.
	Reason string `json:"reason,omitempty"`
}

// Masked is a secret that was left out.
type Masked struct {
	File string `json:"file"`
	Line int    `json:"line"`
	// Key is the name that made it look secret.
	Key string `json:"key"`
}
