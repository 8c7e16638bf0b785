package python

import (
	"errors"
	"math"
	"strconv"
	"strings"
)

// Float reads what Python's float() reads.
func Float(text string) (float64, bool) {
	text = strings.TrimSpace(text)
	number, err := strconv.ParseFloat(text, 64)
	return number, (err == nil || errors.Is(err, strconv.ErrRange)) && !strings.ContainsAny(text, "xX")
}

// IsFinite reports whether float() reads a text as a finite number.
func IsFinite(text string) bool {
	number, ok := Float(text)
	return ok && !math.IsInf(number, 0) && !math.IsNaN(number)
}

// IsNameByte reports whether a byte can stand in a name.
func IsNameByte(c byte) bool {
	return '0' <= c && c <= '9' || c == '_' || 'a' <= c|0x20 && c|0x20 <= 'z'
}

// NameLength measures the letters, digits and underscores that text starts with.
func NameLength(text string) int {
	end := 0
	for end < len(text) && IsNameByte(text[end]) {
		end++
	}
	return end
}

// LineLength measures the first line of text, without its line end.
func LineLength(text string) int {
	if end := strings.IndexAny(text, "\r\n"); end >= 0 {
		return end
	}
	return len(text)
}
