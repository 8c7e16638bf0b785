package expand

import (
	"cmp"
	"slices"
	"strings"
)

// Range is Python's range.
type Range struct{ First, Step, Length int }

// ParseRange reads a `range(…)` of whole numbers, which Ramble takes for a list. It expands no reference there.
func ParseRange(text string) (Range, bool) {
	inner, isCall := strings.CutPrefix(text, "range(")
	inner, isClosed := strings.CutSuffix(inner, ")")
	if !isCall || !isClosed || strings.Count(inner, ",") > 2 {
		return Range{}, false
	}
	var bounds []int
	for argument := range strings.SplitSeq(inner, ",") {
		n := evaluate(strings.TrimSpace(argument)).number
		if n == nil || n.isFloat {
			return Range{}, false
		}
		bounds = append(bounds, int(n.value))
	}
	if len(bounds) == 1 {
		bounds = []int{0, bounds[0]}
	}
	bounds = append(bounds, 1)
	first, end, step := bounds[0], bounds[1], bounds[2]
	if step == 0 {
		return Range{}, false
	}
	return Range{first, step, max((end-first+step-cmp.Compare(step, 0))/step, 0)}, true
}

// Holds reports whether Ramble is sure to find a condition true. It knows comparisons
// of numbers and strings, `in` with a list, `and`, `or` and parentheses.
func (x *Expander) Holds(condition string) bool {
	text := x.substitute(condition)
	holds, decided := truth(text.Text, 0)
	return holds && decided
}

// splitOutside splits a text at a separator that stands outside quotes and brackets.
func splitOutside(text, separator string) []string {
	var parts []string
	depth, start, quote := 0, 0, byte(0)
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '\'' || c == '"':
			quote = c
		case c == '(' || c == '[':
			depth++
		case c == ')' || c == ']':
			depth--
		case depth == 0 && i >= start && strings.HasPrefix(text[i:], separator):
			parts, start = append(parts, strings.TrimSpace(text[start:i])), i+len(separator)
		}
	}
	return append(parts, strings.TrimSpace(text[start:]))
}

// comparisons has, for each operator, the results of cmp.Compare under which it holds. Longer ones come first.
var comparisons = []struct {
	operator string
	orders   []int
}{{"==", []int{0}}, {"!=", []int{-1, 1}}, {"<=", []int{-1, 0}}, {">=", []int{0, 1}}, {"<", []int{-1}}, {">", []int{1}}}

func truth(text string, depth int) (holds, decided bool) {
	if depth > maxExpandDepth {
		return false, false
	}
	for _, operator := range []string{" or ", " and "} {
		if parts := splitOutside(text, operator); len(parts) > 1 {
			count := 0
			for _, part := range parts {
				if holds, decided = truth(part, depth+1); !decided {
					return false, false
				} else if holds {
					count++
				}
			}
			return count == len(parts) || count > 0 && operator == " or ", true
		}
	}
	if sides := splitOutside(text, " in "); len(sides) == 2 && isEnclosed(sides[1], '[', ']') {
		for _, item := range splitOutside(sides[1][1:len(sides[1])-1], ",") {
			order, known := compare(sides[0], item)
			if holds = holds || order == 0; !known {
				return false, false
			}
		}
		return holds, true
	}
	for _, comparison := range comparisons {
		if sides := splitOutside(text, comparison.operator); len(sides) == 2 {
			order, known := compare(sides[0], sides[1])
			return slices.Contains(comparison.orders, order), known
		}
	}
	if isEnclosed(text, '(', ')') {
		return truth(text[1:len(text)-1], depth+1)
	}
	return text == "True", text == "True" || text == "False"
}

func isEnclosed(text string, first, last byte) bool {
	return len(text) > 1 && text[0] == first && text[len(text)-1] == last
}

// compare orders two numbers or two strings.
func compare(left, right string) (order int, decided bool) {
	if a, b := evaluate(left).number, evaluate(right).number; a != nil && b != nil {
		return cmp.Compare(a.value, b.value), true
	}
	a, isString := stringOf(left)
	b, isAlsoString := stringOf(right)
	return strings.Compare(a, b), isString && isAlsoString
}

// stringOf reads a quoted string, or a bare name, which Ramble takes for one.
func stringOf(text string) (string, bool) {
	if isEnclosed(text, '\'', '\'') || isEnclosed(text, '"', '"') {
		inner := text[1 : len(text)-1]
		return inner, !strings.ContainsAny(inner, `'"\`)
	}
	return text, IsIdentifier(text) && !isKeyword(text)
}
