package stack

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
)

// Marshal returns the stack as JSON: indented for a saved file, else compact.
func (s *Stack) Marshal(indent bool) []byte {
	whole := *s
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
	if len(text) > MaxStackBytes {
		return nil, fmt.Errorf("the stack is larger than the limit of %d MiB", MaxStackBytes>>20)
	}
	var s Stack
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
