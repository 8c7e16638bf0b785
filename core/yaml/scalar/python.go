package scalar

import (
	"errors"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/confblame/confblame/core/tree"
)

// Python is the scalar rules of PyYAML and its descendants. The zero value is
// PyYAML 6's resolver.py and SafeConstructor; the fields are the departures from it.
type Python struct {
	// Version12 leaves `yes`, `no`, `on`, `off` and `4:00:00` as strings, and reads `010` as 10.
	Version12 bool
	// StrictVersion12 completes Version12: `1:30.5` is a string too, and `08` and `-.5` are numbers.
	StrictVersion12 bool
	// LooseNumbers also reads `0o17`, `1e3` and `1.5e3` as numbers.
	LooseNumbers bool
	// TimesInUTC converts a time with a zone to UTC, and drops the zone.
	TimesInUTC bool
}

const groupedDigits = decimalDigits + "_"

var errReserved = errors.New("a special symbol of YAML 1.1")

// Resolve is a Resolver.
func (p Python) Resolve(plain string) (tree.Kind, string, error) {
	if plain == "=" || plain == "<<" {
		return 0, "", errReserved
	}
	if !startsNumber(plain) {
		return word(plain, !p.Version12)
	}
	sign, body := cutSign(plain)
	whole, rest := cutRun(body, groupedDigits)
	switch {
	case whole == "":
		if (sign == "" || p.StrictVersion12) && p.isFraction(body) {
			return float(plain)
		}
	case whole[0] == '_':
	case rest == "":
		return p.wholeNumber(sign, whole)
	case rest[0] == '.':
		if _, exponent := cutRun(rest[1:], groupedDigits); exponent == "" || isExponent(exponent, !p.LooseNumbers) {
			return float(plain)
		}
	case rest[0] == ':' && !p.StrictVersion12:
		return p.base60(sign, body)
	case rest[0] == '-':
		return p.timestamp(plain)
	case p.LooseNumbers && isExponent(rest, false):
		return float(plain)
	case whole != "0":
	case rest[0] == 'b' && only(rest[1:], "01_"):
		return integer(sign, rest[1:], 2)
	case rest[0] == 'o' && p.LooseNumbers && only(rest[1:], octalDigits+"_"):
		return integer(sign, rest[1:], 8)
	case rest[0] == 'x' && only(rest[1:], hexDigits+"_"):
		return integer(sign, rest[1:], 16)
	}
	return word(plain, false)
}

// isFraction reports whether the text is a float that starts with its dot.
func (p Python) isFraction(text string) bool {
	if !strings.HasPrefix(text, ".") {
		return false
	}
	digits, exponent := cutRun(text[1:], groupedDigits)
	return digits != "" && (digits[0] != '_' || p.LooseNumbers) && (exponent == "" || isExponent(exponent, true))
}

func (p Python) wholeNumber(sign, digits string) (tree.Kind, string, error) {
	switch {
	case digits[0] != '0' || digits == "0" || p.StrictVersion12:
	case !only(digits, octalDigits+"_"):
		return tree.String, sign + digits, nil
	case !p.Version12:
		return integer(sign, digits, 8)
	}
	return integer(sign, digits, 10)
}

func (p Python) base60(sign, body string) (tree.Kind, string, error) {
	whole, fraction, isFloat := strings.Cut(body, ".")
	groups := strings.Split(strings.Replace(whole, "_", "", strings.Count(whole[:strings.IndexByte(whole, ':')], "_")), ":")
	notBelow60 := func(group string) bool {
		return !only(group, decimalDigits) || len(group) > 2 || len(group) == 2 && group[0] > '5'
	}
	switch {
	case slices.ContainsFunc(groups[1:], notBelow60), fraction != "" && !only(fraction, groupedDigits),
		!isFloat && (p.Version12 || body[0] == '0'):
		return tree.String, sign + body, nil
	case len(whole) > maxDigits:
		return 0, "", errTooManyDigits
	case isFloat:
		groups[len(groups)-1] += "." + strings.ReplaceAll(fraction, "_", "")
		return tree.Float, tree.FormatFloat(base60Float(sign, groups)), nil
	}
	total, _ := new(big.Int).SetString(groups[0], 10)
	for _, group := range groups[1:] {
		total.Add(total.Mul(total, big.NewInt(60)), big.NewInt(int64(number(group))))
	}
	return integer(sign, total.String(), 10)
}

// base60Float adds in the loader's order, so that it rounds alike.
func base60Float(sign string, groups []string) float64 {
	total, weight := 0.0, 1.0
	for _, group := range slices.Backward(groups) {
		digit, _ := strconv.ParseFloat(group, 64)
		total += float64(digit * weight)
		weight *= 60
	}
	if sign == "-" {
		return -total
	}
	return total
}
