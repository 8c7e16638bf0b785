package check

// The codes that more than one dialect reports.
var (
	MissingSource = &Code{"missing-source", "A file, folder or template that the stack names cannot be read."}
	BadStack      = &Code{"bad-stack", "The stack names a dialect, a kind of source or an option that does not exist or does not fit."}
	UnsureDialect = &Code{"unsure-dialect", "No dialect is named, and the keys suggest one without proving it. The files are read as plain YAML."}
	Limit         = &Code{"limit", "The input is past one of the stated limits."}
	Encoding      = &Code{"encoding", "The file is binary, or in an encoding that the tool cannot read."}
	Syntax        = &Code{"syntax", "The tool's YAML loader refuses the file."}
	NotMapping    = &Code{"not-a-mapping", "The top level of a file is a list or a scalar."}
	DuplicateKey  = &Code{"duplicate-key", "A key stands twice in one mapping, and only one of the two counts."}
	UnknownKey    = &Code{"unknown-key", "The tool, the reference or the schema does not know the key."}
	UnreadKey     = &Code{"unread-key", "The tool accepts the key, but no default or schema has it and no template reads it."}
	MisplacedKey  = &Code{"misplaced-key", "A known key stands under the wrong parent."}
	DottedKey     = &Code{"dotted-key", "A dotted key in a file is one literal key; it does not nest."}
	RenamedKey    = &Code{"renamed-key", "The key has a newer name."}
	RemovedKey    = &Code{"removed-key", "Only an older version of the tool read the key."}
	WrongType     = &Code{"wrong-type", "The value has a type that the tool cannot use there."}
	BadValue      = &Code{"bad-value", "The value is outside the range or the choices that the tool takes."}
	ReadAs        = &Code{"read-as", "The loader reads the value as something other than it looks."}
	Unexpanded    = &Code{"unexpanded-variable", "The value holds `$VAR` or `~` where nothing expands it."}
	SharedAlias   = &Code{"shared-alias", "The tool changes one use of an anchor, and with it the others, so its result may differ from the one shown."}
	SkippedFile   = &Code{"skipped-file", "The tool never reads a file that looks like config, or one of its documents."}
	BackupWins    = &Code{"backup-wins", "A file that looks like a backup is read, and overrides another file of its folder."}
	Schema        = &Code{"schema", "The merged result breaks the JSON Schema, or the schema is not valid."}
)

// Codes lists the shared codes, in the order of the manual.
var Codes = []*Code{
	MissingSource, BadStack, UnsureDialect, Limit, Encoding, Syntax, NotMapping, DuplicateKey,
	UnknownKey, UnreadKey, MisplacedKey, DottedKey, RenamedKey, RemovedKey,
	WrongType, BadValue, ReadAs, Unexpanded, SharedAlias, SkippedFile, BackupWins, Schema,
}

// IsUnknown reports whether the code says that nothing reads a key where it stands.
func (c *Code) IsUnknown() bool {
	return c == UnknownKey || c == UnreadKey || c == MisplacedKey || c == DottedKey || c == RemovedKey
}
