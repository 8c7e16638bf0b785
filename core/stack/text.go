package stack

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The limits on a stack. They are far above what users bring.
const (
	MaxFileBytes  = 16 << 20
	MaxStackBytes = 64 << 20
	MaxFiles      = 1000
)

// Decode turns a file's bytes into text: UTF-8, or UTF-16 with a byte order mark.
// Bytes that are neither stay as they are, for CheckText to name.
func Decode[Bytes []byte | string](data Bytes) string {
	// The transformers replace what they cannot decode; they do not fail.
	text, _, _ := transform.String(unicode.BOMOverride(transform.Nop), string(data))
	return text
}

// IsUTF16 reports whether Decode takes bytes that start like this for UTF-16.
func IsUTF16(data []byte) bool {
	return bytes.HasPrefix(data, []byte{0xFF, 0xFE}) || bytes.HasPrefix(data, []byte{0xFE, 0xFF})
}

// TextError says why a file cannot be a layer.
type TextError struct {
	// TooLarge tells a file past MaxFileBytes from one that is not text.
	TooLarge bool
	// Offset is the first byte at fault.
	Offset int
	// Reason completes a sentence that starts with the file's name.
	Reason string
}

func (e *TextError) Error() string { return e.Reason }

// CheckText returns nil for decoded text that can be a layer.
func CheckText(text string) *TextError {
	if len(text) > MaxFileBytes {
		return &TextError{TooLarge: true, Reason: fmt.Sprintf("is larger than the limit of %d MiB a file", MaxFileBytes>>20)}
	}
	if offset := strings.IndexByte(text, 0); offset >= 0 {
		return &TextError{Offset: offset, Reason: "holds a NUL byte: it is binary, or UTF-16 without a byte order mark; save it as UTF-8"}
	}
	if utf8.ValidString(text) {
		return nil
	}
	offset := 0
	for {
		r, size := utf8.DecodeRuneInString(text[offset:])
		if r == utf8.RuneError && size == 1 {
			reason := fmt.Sprintf("holds the byte 0x%02X: it is binary, or in an encoding such as Latin-1; save it as UTF-8", text[offset])
			return &TextError{Offset: offset, Reason: reason}
		}
		offset += size
	}
}
