package stack

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
)

// document is a stack as it is stored. Only a link has Masked.
type document struct {
	Stack
	Masked []string `json:"masked,omitempty"`
}

// Marshal returns the stack as JSON: indented for a saved file, else compact.
func (s *Stack) Marshal(indent bool) []byte { return document{Stack: *s}.marshal(indent) }

func (whole document) marshal(indent bool) []byte {
	if whole.Sources == nil {
		whole.Sources = []Source{}
	}
	if whole.Files == nil {
		whole.Files = map[string]*string{}
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if indent {
		encoder.SetIndent("", "  ")
	}
	_ = encoder.Encode(whole) // strings, booleans and a buffer cannot fail
	return out.Bytes()
}

// ErrNotStack is what Parse returns for a text that is something other than a saved stack.
var ErrNotStack = errors.New(`not a saved stack, which is a JSON object with "dialect" and "sources"`)

// Parse reads a saved stack.
func Parse(text string) (*Stack, error) {
	stored, err := parse(text)
	if err != nil {
		return nil, err
	}
	return &stored.Stack, nil
}

func parse(text string) (*document, error) {
	if len(text) > MaxStackBytes {
		return nil, fmt.Errorf("the stack is larger than the limit of %d MiB", MaxStackBytes>>20)
	}
	var s document
	if err := json.Unmarshal([]byte(text), &s); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrNotStack, err)
	}
	if s.Dialect == "" || s.Sources == nil {
		return nil, ErrNotStack
	}
	for _, source := range s.Sources {
		if source.Kind == "" {
			return nil, ErrNotStack
		}
	}
	return &s, nil
}
