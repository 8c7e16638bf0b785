package stack

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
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
	if indent {
		return encode(whole, "  ")
	}
	compact, _ := whole.MarshalJSON() // It never fails, and an encoder would only check its text again.
	return compact
}

func encode(value any, indent string) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	_ = encoder.Encode(value) // strings, booleans and a buffer cannot fail
	return out.Bytes()
}

// fields is a Stack without its methods, and so without its Options in JSON.
type fields Stack

// MarshalJSON writes the options after the other fields, in the same object.
func (s Stack) MarshalJSON() ([]byte, error) {
	object := encode(fields(s), "")
	if len(s.Options) == 0 {
		return object, nil
	}
	open := bytes.TrimSuffix(object, []byte("}\n"))
	return append(append(open, ','), encode(s.Options, "")[1:]...), nil
}

// UnmarshalJSON takes each field that a Stack lacks for an option, if it is true or a text.
func (s *Stack) UnmarshalJSON(data []byte) error {
	var others map[string]optionValue
	if err := cmp.Or(json.Unmarshal(data, (*fields)(s)), json.Unmarshal(data, &others)); err != nil {
		return err
	}
	for field := range reflect.TypeFor[Stack]().Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		delete(others, name)
	}
	for name, other := range others {
		if other.value != nil {
			s.SetOption(name, other.value)
		}
	}
	return nil
}

// optionValue skips whatever no option can hold, so the files are not decoded twice.
type optionValue struct{ value any }

func (v *optionValue) UnmarshalJSON(data []byte) error {
	if data[0] != '"' && string(data) != "true" {
		return nil
	}
	return json.Unmarshal(data, &v.value)
}

// ErrNotStack is what Parse returns for a text that is something other than a saved stack.
var ErrNotStack = errors.New(`not a saved stack, which is a JSON object with "dialect" and "sources"`)

// Parse reads a saved stack, or one that a command printed.
func Parse(text string) (*Stack, error) {
	if len(text) > MaxStackBytes {
		return nil, fmt.Errorf("the stack is larger than the limit of %d MiB", MaxStackBytes>>20)
	}
	if IsPrinted(text) {
		return parsePrinted(text)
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
