package expand

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/confblame/confblame/core/tree"
)

// Ramble tries every expanded text as a Python expression. This file decides
// the two common outcomes, arithmetic and text that stays, and no others.

// evaluated is the outcome for one text. It has a number if the text is arithmetic.
type evaluated struct {
	Result
	number *number
}

// number is a Python int or float. Larger ones than MaxExact are left undecided.
type number struct {
	value   float64
	isFloat bool
}

// MaxExact is the largest number that is sure to be computed as Python does.
const MaxExact = 1e15

func (g Grammar) evaluate(text string) evaluated {
	result := evaluate(text)
	if g.KeepsSpelling && text != "" && IsDigits(text[:1]) && strings.Trim(text, "0123456789_.") == "" {
		result.Result = Result{text, true}
	}
	return result
}

func evaluate(text string) evaluated {
	if text == "None" || text == "True" || text == "False" {
		return evaluated{Result: Result{text, true}}
	}
	tokens, outcome := tokenize(text)
	if outcome == readToEnd {
		p := arithmetic{tokens: tokens}
		if n := p.sum(); !p.failed && len(p.tokens) == 0 {
			text = strconv.FormatInt(int64(n.value), 10)
			if n.isFloat {
				text = tree.FormatFloat(n.value)
			}
			return evaluated{Result{text, !strings.Contains(text, "e")}, &n}
		}
	}
	if outcome == notPython || outcome == readToEnd && stays(text, tokens) {
		return evaluated{Result: Result{text, true}}
	}
	return evaluated{}
}

type outcome uint8

const (
	readToEnd outcome = iota
	// notPython is a certain syntax error, which leaves the text as it is.
	notPython
	unsure
)

func isOperand(token string) bool { return wordLength(token) > 0 }

func tokenize(text string) ([]string, outcome) {
	var tokens []string
	if text == "" || text[0] == '/' || text[0] == '%' {
		return nil, notPython
	}
	for text = strings.TrimRight(text, " "); text != ""; {
		size := 1
		switch c := text[0]; {
		case c == ' ' && tokens != nil:
			text = text[1:]
			continue
		case c == '$', c == '?', c == '`', c == '\\' && !strings.HasPrefix(text, "\\\n"),
			c == '=' && !strings.HasPrefix(text, "==") && !slices.Contains(tokens, "("):
			return nil, notPython
		case isOperand(text):
			if size = wordLength(text); IsDigits(text[:1]) && strings.HasPrefix(text[size:], ".") {
				size += 1 + wordLength(text[size+1:])
			}
			if isKeyword(text[:size]) || strings.IndexAny(text[size:], `'"`) == 0 {
				return nil, unsure
			}
			if len(tokens) > 0 && isOperand(tokens[len(tokens)-1]) || IsDigits(text[:1]) && !couldBeNumber(text[:size]) {
				return nil, notPython
			}
		case strings.HasPrefix(text, "**"), strings.HasPrefix(text, "//"):
			size = 2
		case !strings.Contains("+-*/%(),.:@", text[:1]):
			return nil, unsure
		}
		tokens, text = append(tokens, text[:size]), text[size:]
	}
	return tokens, readToEnd
}

// couldBeNumber is false for a word that starts with a digit and is no literal of Python's, such as `4nodes`.
func couldBeNumber(word string) bool {
	word = strings.ToLower(word)
	return strings.Trim(word, "0123456789_.ej") == "" || len(word) > 1 && word[0] == '0' && strings.Contains("xob", word[1:2])
}

// isKeyword reports whether a word can join operands, or is one that is no string. Python also reads `1or` as two words.
func isKeyword(word string) bool {
	word = strings.TrimLeft(word, "0123456789.")
	return slices.Contains([]string{"and", "or", "not", "in", "is", "if", "else", "for", "lambda", "await", "yield", "async", "True", "False", "None"}, word)
}

// stays reports whether Ramble leaves a text alone: it takes a name for a string, and has no operator for strings.
func stays(text string, tokens []string) bool {
	hasName := slices.ContainsFunc(tokens, IsIdentifier)
	if slices.Contains(tokens, "(") || strings.HasSuffix(text, " ") || strings.Contains(text, ". ") || strings.Contains(text, " .") {
		return false
	}
	// A colon, or a second point as in a version, is no arithmetic either.
	return hasName || slices.Contains(tokens, ":") || strings.Count(text, ".") > 1 && strings.Trim(text, "0123456789.") == "" && IsDigits(text[:1])
}

// arithmetic parses and computes with Python's operators and precedence.
type arithmetic struct {
	tokens []string
	depth  int
	failed bool
}

func (p *arithmetic) take(options ...string) string {
	if p.failed || len(p.tokens) == 0 || !slices.Contains(options, p.tokens[0]) {
		return ""
	}
	token := p.tokens[0]
	p.tokens = p.tokens[1:]
	return token
}

func (p *arithmetic) chain(operand func() number, operators ...string) number {
	left := operand()
	for operator := p.take(operators...); operator != ""; operator = p.take(operators...) {
		left = p.apply(operator, left, operand())
	}
	return left
}

func (p *arithmetic) sum() number {
	return p.chain(func() number { return p.chain(p.factor, "*", "/", "//", "%") }, "+", "-")
}

func (p *arithmetic) factor() number {
	p.depth++
	defer func() { p.depth-- }()
	if p.failed = p.failed || p.depth > maxExpandDepth; p.take("-") != "" {
		n := p.factor()
		return number{-n.value, n.isFloat}.normal()
	}
	base := p.atom()
	if p.take("**") != "" {
		return p.apply("**", base, p.factor())
	}
	return base
}

func (p *arithmetic) atom() number {
	function := p.take("int", "float", "ceil", "floor", "min", "max")
	if p.take("(") != "" {
		n := p.sum()
		arguments := 1
		for ; (function == "min" || function == "max") && p.take(",") != ""; arguments++ {
			if other := p.sum(); other.value != n.value && (other.value < n.value) == (function == "min") {
				n = other
			}
		}
		p.failed = p.take(")") == "" || arguments == 1 && (function == "min" || function == "max")
		return n.converted(function)
	}
	if p.failed = p.failed || function != "" || len(p.tokens) == 0; p.failed {
		return number{}
	}
	literal := p.tokens[0]
	p.tokens = p.tokens[1:]
	if !slices.ContainsFunc(strings.Split(literal, "_"), func(group string) bool { return !IsDigits(group) }) {
		literal = strings.ReplaceAll(literal, "_", "")
	}
	value, err := strconv.ParseFloat(literal, 64)
	isFloat := strings.Contains(literal, ".")
	p.failed = err != nil || value > MaxExact || strings.Trim(literal, "0123456789.") != "" || !isFloat && literal[0] == '0' && literal != "0"
	return number{value, isFloat}
}

func (n number) converted(function string) number {
	switch function {
	case "int":
		return number{value: math.Trunc(n.value)}.normal()
	case "ceil":
		return number{value: math.Ceil(n.value)}.normal()
	case "floor":
		return number{value: math.Floor(n.value)}.normal()
	case "float":
		n.isFloat = true
	}
	return n
}

// normal gives an integer zero no sign.
func (n number) normal() number {
	if n.value == 0 && !n.isFloat {
		return number{}
	}
	return n
}

func (p *arithmetic) apply(operator string, a, b number) number {
	n := number{isFloat: a.isFloat || b.isFloat}
	switch operator {
	case "+":
		n.value = a.value + b.value
	case "-":
		n.value = a.value - b.value
	case "*":
		n.value = a.value * b.value
	case "/":
		n = number{a.value / b.value, true}
	case "//":
		n.value = math.Floor(a.value / b.value)
	case "%":
		n.value = a.value - b.value*math.Floor(a.value/b.value)
	case "**":
		n.value = math.Pow(a.value, b.value)
	}
	// On floats, these three round in Python's own way.
	inexact := (operator == "//" || operator == "%" || operator == "**") && (n.isFloat || operator == "**" && b.value < 0)
	p.failed = p.failed || inexact || math.IsNaN(n.value) || math.Abs(n.value) > MaxExact
	return n.normal()
}

// formatted applies the two usual kinds of format, as in `03d` and `.2f`.
func formatted(n *number, format string) Result {
	if n == nil || n.value < 0 || len(format) > len("000d") {
		return Result{}
	}
	if digits, found := strings.CutSuffix(format, "f"); found && strings.HasPrefix(digits, ".") && IsDigits(digits[1:]) {
		precision, _ := strconv.Atoi(digits[1:])
		return Result{strconv.FormatFloat(n.value, 'f', precision, 64), true}
	}
	if digits := strings.TrimSuffix(format, "d"); !n.isFloat && IsDigits(digits) && digits[0] == '0' {
		width, _ := strconv.Atoi(digits)
		text := strconv.FormatInt(int64(n.value), 10)
		return Result{strings.Repeat("0", max(width-len(text), 0)) + text, true}
	}
	return Result{}
}
