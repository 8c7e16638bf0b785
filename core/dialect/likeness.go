package dialect

// Clue is one key of a file whose dialect is not known yet.
type Clue struct {
	File string
	// Path holds the keys from the top of the file. The caller reuses it.
	Path []string
	// Scalar says that a value which is no mapping follows the key on its line.
	Scalar bool
	// DoubleColon says that the key is written `key::`.
	DoubleColon bool
}

// Likeness is what one key says for a dialect. Each value is a weight, for it or against it.
type Likeness int

const (
	// Contrary is a foreign key which shows that the tell-tale key above it is another tool's word.
	Contrary Likeness = iota - 2
	// Foreign is a key that the tool's users do not write there. The keys below it are not asked about.
	Foreign
	// Neutral says nothing, as with a name that is the user's to choose.
	Neutral
	// Known is a key of the tool's that others have too.
	Known
	// Suggestive is enough for a warning where nothing speaks against it.
	Suggestive
	// Telltale is a key that hardly any other tool has. No dialect is chosen without one.
	Telltale
	// Signature is a key that names the tool or one of its parts.
	Signature Likeness = 8
)
