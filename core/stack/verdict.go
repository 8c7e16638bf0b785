package stack

// Verdict corrects the problems of one kind at one key, where a check would judge
// a placeholder otherwise than the secret that the sender had there.
type Verdict struct {
	Code string `json:"code"`
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
	Key  string `json:"key,omitempty"`
	// Checksum is the CRC-32 of the masked line. The verdict follows that line, and ends when it is edited.
	Checksum uint32 `json:"checksum,omitempty"`

	// The rest is the sender's problem. Without a Severity, the sender had none.
	Severity string `json:"severity,omitempty"`
	Column   int    `json:"column,omitempty"`
	Title    string `json:"title,omitempty"`
	Detail   string `json:"detail,omitempty"`
}
