// Package values reads what Helm takes values from: YAML files, and the five kinds of `--set`.
package values

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/confblame/confblame/core/lazy"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
	"github.com/confblame/confblame/core/yaml/scalar"
)

// NewSyntax returns Helm's loader: go-yaml v2, whose result passes through JSON.
// byLines says that Helm first reads the file line by line, to cut it into documents.
func NewSyntax(byLines bool) *yaml.Syntax {
	return &yaml.Syntax{
		Tool: "Helm", Resolve: resolve, KeyText: keyText, ScansLikeGo: true, IgnoresTags: true, MergesOverwrite: true,
		RefusesUTF16: byLines, EndsLastLine: byLines,
	}
}

var decimal = lazy.Pattern(`^[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?$`)

func resolve(plain string) (tree.Kind, string, error) {
	switch plain {
	case "y", "Y":
		return tree.Bool, "true", nil
	case "n", "N":
		return tree.Bool, "false", nil
	}
	if text := scalar.Boolean(plain, true); text != "" {
		return tree.Bool, text, nil
	}
	if number, isNumber := numberOf(plain); isNumber {
		kind, text := float64Text(number)
		return kind, text, nil
	}
	// What is left of the core schema's numbers is out of range, and so text.
	if kind, text, _ := scalar.Core(plain); kind == tree.Null || kind == tree.Float && !strings.ContainsAny(plain, "0123456789") {
		return kind, text, nil
	}
	return tree.String, plain, nil
}

// numberOf mirrors resolve of go-yaml 2.4, which takes Go's own integer literals.
func numberOf(plain string) (float64, bool) {
	if plain == "" || !strings.Contains("0123456789+-.", plain[:1]) {
		return 0, false
	}
	digits := strings.ReplaceAll(plain, "_", "")
	if plain[0] == '.' {
		number, err := strconv.ParseFloat(plain, 64)
		return number, err == nil
	}
	if number, err := strconv.ParseInt(digits, 0, 64); err == nil {
		return float64(number), true
	}
	if number, err := strconv.ParseUint(digits, 0, 64); err == nil {
		return float64(number), true
	}
	number, err := strconv.ParseFloat(digits, 64)
	return number, err == nil && decimal().MatchString(digits)
}

// float64Text gives a number as JSON has it. Helm holds each as a float64, so `1.0` and `1` are one value.
func float64Text(number float64) (tree.Kind, string) {
	if number == math.Trunc(number) && math.Abs(number) < 1e21 {
		return tree.Int, strconv.FormatFloat(number+0, 'f', -1, 64)
	}
	return tree.Float, tree.FormatFloat(number)
}

// keyText mirrors convertToJSONableObject of sigs.k8s.io/yaml, which prints a float key with 32 bits.
func keyText(plain string) (string, error) {
	kind, text, _ := resolve(plain)
	number, isNumber := numberOf(plain)
	switch {
	case kind == tree.Null:
		return "", errors.New("null, which cannot be a key")
	case !isNumber:
		return text, nil
	}
	if whole, err := strconv.ParseInt(strings.ReplaceAll(plain, "_", ""), 0, 64); err == nil {
		return strconv.FormatInt(whole, 10), nil
	}
	return strconv.FormatFloat(number, 'g', -1, 32), nil
}
