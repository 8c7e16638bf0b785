package api

// SetQuery asks for the smallest edit after which a key has a value.
type SetQuery struct {
	Key string `json:"key"`
	// Value is what the user typed. It is text unless it plainly is a number, a boolean, null or a collection in brackets.
	Value string `json:"value"`
	// Layer names the file to edit. Empty is the winning file, else the highest that can be written.
	Layer string `json:"layer,omitempty"`
}
