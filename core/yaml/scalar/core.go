// Package scalar says what a scalar without quotes means to each loader, and so when a string needs quotes.
package scalar

import (
	"errors"
	"math/big"
	"strconv"
	"strings"

	"github.com/confblame/confblame/core/tree"
)

const (
	octalDigits   = "01234567"
	decimalDigits = "0123456789"
	hexDigits     = "0123456789abcdefABCDEF"
)

// Resolver gives the kind and canonical text of a plain scalar, or says why the tool refuses it.
type Resolver func(plain string) (tree.Kind, string, error)

// Core is the tag resolution of YAML 1.2's core schema.
func Core(plain string) (tree.Kind, string, error) {
	if !startsNumber(plain) {
		return word(plain, false)
	}
	sign, body := cutSign(plain)
	switch {
	case only(body, decimalDigits):
		return integer(sign, body, 10)
	case strings.HasPrefix(plain, "0o") && only(plain[2:], octalDigits):
		return integer("", plain[2:], 8)
	case strings.HasPrefix(plain, "0x") && only(plain[2:], hexDigits):
		return integer("", plain[2:], 16)
	}
	whole, rest := cutRun(body, decimalDigits)
	fraction := ""
	if strings.HasPrefix(rest, ".") {
		fraction, rest = cutRun(rest[1:], decimalDigits)
	}
	if len(whole)+len(fraction) > 0 && (rest == "" || isExponent(rest, false)) {
		return float(plain)
	}
	return word(plain, false)
}

func startsNumber(plain string) bool {
	return plain != "" && (plain[0]-'0' <= 9 || plain[0] == '-' || plain[0] == '+' || plain[0] == '.')
}

// word resolves a scalar that has no digits of a number in it.
func word(plain string, yesNo bool) (tree.Kind, string, error) {
	switch plain {
	case "", "~", "null", "Null", "NULL":
		return tree.Null, "null", nil
	case ".inf", ".Inf", ".INF", "+.inf", "+.Inf", "+.INF":
		return tree.Float, ".inf", nil
	case "-.inf", "-.Inf", "-.INF":
		return tree.Float, "-.inf", nil
	case ".nan", ".NaN", ".NAN":
		return tree.Float, ".nan", nil
	}
	if text := Boolean(plain, yesNo); text != "" {
		return tree.Bool, text, nil
	}
	return tree.String, plain, nil
}

// Boolean returns "true", "false", or "" for any other word.
func Boolean(plain string, yesNo bool) string {
	switch plain {
	case "true", "True", "TRUE":
		return "true"
	case "false", "False", "FALSE":
		return "false"
	case "yes", "Yes", "YES", "on", "On", "ON":
		if yesNo {
			return "true"
		}
	case "no", "No", "NO", "off", "Off", "OFF":
		if yesNo {
			return "false"
		}
	}
	return ""
}

func cutSign(text string) (sign, rest string) {
	if text != "" && (text[0] == '-' || text[0] == '+') {
		return text[:1], text[1:]
	}
	return "", text
}

// cutRun splits a text after its leading bytes of a set.
func cutRun(text, set string) (run, rest string) {
	end := 0
	for end < len(text) && strings.IndexByte(set, text[end]) >= 0 {
		end++
	}
	return text[:end], text[end:]
}

// only reports whether a text is one or more bytes of a set.
func only(text, set string) bool {
	run, rest := cutRun(text, set)
	return run != "" && rest == ""
}

func isExponent(text string, needsSign bool) bool {
	if text == "" || text[0] != 'e' && text[0] != 'E' {
		return false
	}
	sign, digits := cutSign(text[1:])
	return only(digits, decimalDigits) && (sign != "" || !needsSign)
}

// maxDigits is Python's limit on an integer's digits. It also bounds the time to change base.
const maxDigits = 4300

var (
	errNoDigits      = errors.New("a number without digits")
	errTooManyDigits = errors.New("a number of more than 4300 digits")
)

func integer(sign, digits string, base int) (tree.Kind, string, error) {
	switch digits = strings.ReplaceAll(digits, "_", ""); {
	case digits == "":
		return 0, "", errNoDigits
	case len(digits) > maxDigits:
		return 0, "", errTooManyDigits
	case base != 10:
		number, _ := new(big.Int).SetString(digits, base) // the callers have checked the digits
		digits = number.String()
	}
	if digits = strings.TrimLeft(digits, "0"); digits == "" {
		return tree.Int, "0", nil
	}
	if sign == "-" {
		return tree.Int, sign + digits, nil
	}
	return tree.Int, digits, nil
}

func float(text string) (tree.Kind, string, error) {
	// A number out of range comes back as the right infinity.
	number, err := strconv.ParseFloat(strings.ReplaceAll(text, "_", ""), 64)
	if errors.Is(err, strconv.ErrSyntax) {
		return 0, "", errNoDigits
	}
	return tree.Float, tree.FormatFloat(number), nil
}
