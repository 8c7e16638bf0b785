// Package when evaluates the usual forms of an include's condition. Spack runs it as Python; nothing is run here.
package when

import (
	"regexp"
	"slices"
	"strings"
)

// Outcome is what a condition comes to. At most one field is set, and none means false.
type Outcome struct {
	True bool
	// Needs is a fact about the host that was not given.
	Needs string
	// Raises names the unset variable that `env[…]` fails on.
	Raises string
	// Unsupported says that the form is not one of those known.
	Unsupported bool
}

// hostFacts are the names in a condition that stand for strings. `arch` is a spec, which no string equals.
var hostFacts = []string{"platform", "os", "target", "hostname", "arch_str"}

// value is a string, None or a boolean, unless its Outcome says why it is unknown. True is its truth.
type value struct {
	Outcome
	kind, text string
}

func (v value) isKnown() bool { return v.Needs == "" && v.Raises == "" && !v.Unsupported }

func textOf(text string) value { return value{Outcome{True: text != ""}, "str", text} }
func truth(is bool) value      { return value{Outcome: Outcome{True: is}, kind: "bool"} }

var unsupported = value{Outcome: Outcome{Unsupported: true}}

// maxTokens bounds the depth of the parser's recursion.
const maxTokens = 500

type parser struct {
	tokens []string
	lookup func(name string) (string, bool)
	failed bool
}

// Evaluate works a condition out. lookup gives both host facts and environment variables; one that it lacks is unset.
func Evaluate(condition string, lookup func(name string) (string, bool)) Outcome {
	p := parser{tokens: split(condition), lookup: lookup}
	if len(p.tokens) > maxTokens {
		return unsupported.Outcome
	}
	if v := p.or(); !p.failed && len(p.tokens) == 0 {
		return v.Outcome
	}
	return unsupported.Outcome
}

// split returns the names, strings and operators. Anything else is a token of one byte that no rule takes.
func split(text string) (tokens []string) {
	for text = strings.TrimSpace(text); text != "" && len(tokens) <= maxTokens; text = strings.TrimLeft(text, " \t") {
		size := len(text) - len(strings.TrimLeft(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_."))
		switch isBare := size == 0 || text[:size] == "r"; {
		case isBare && size < len(text) && (text[size] == '"' || text[size] == '\''):
			if end := strings.IndexByte(text[size+1:], text[size]); end >= 0 {
				size += end + 2
			}
		case strings.HasPrefix(text, "=="), strings.HasPrefix(text, "!="):
			size = 2
		}
		size = max(size, 1)
		tokens, text = append(tokens, text[:size]), text[size:]
	}
	return tokens
}

func (p *parser) takes(tokens ...string) bool {
	found := len(p.tokens) >= len(tokens) && slices.Equal(p.tokens[:len(tokens)], tokens)
	if found {
		p.tokens = p.tokens[len(tokens):]
	}
	return found
}

func (p *parser) expect(token string) { p.failed = !p.takes(token) || p.failed }

func (p *parser) or() value  { return p.chain("or", true, p.and) }
func (p *parser) and() value { return p.chain("and", false, p.not) }

// chain is Python's `or` and `and`, which stop at the first operand whose truth is decisive.
func (p *parser) chain(operator string, decisive bool, operand func() value) value {
	left := operand()
	for p.takes(operator) {
		switch right := operand(); {
		case left.isKnown() && left.True != decisive:
			left = right
		case left.Needs != "" && right.kind == "bool" && right.True == decisive:
			left = right // whatever the fact is
		}
	}
	return left
}

func (p *parser) not() value {
	if p.takes("not") {
		return combine(p.not(), truth(true), func(v, _ value) value { return truth(!v.True) })
	}
	left := p.operand()
	switch {
	case p.takes("=="):
		return combine(left, p.operand(), func(a, b value) value { return truth(a == b) })
	case p.takes("!="):
		return combine(left, p.operand(), func(a, b value) value { return truth(a != b) })
	case p.takes("in"):
		return p.in(left, true)
	case p.takes("not", "in"):
		return p.in(left, false)
	}
	return left
}

// combine applies an operator, or passes on the first reason why it cannot.
func combine(a, b value, operator func(a, b value) value) value {
	switch {
	case !a.isKnown():
		return a
	case !b.isKnown():
		return b
	}
	return operator(a, b)
}

// ofTexts is combine for an operator that takes only strings.
func ofTexts(a, b value, operator func(a, b string) value) value {
	return combine(a, b, func(a, b value) value {
		if a.kind != "str" || b.kind != "str" {
			return unsupported
		}
		return operator(a.text, b.text)
	})
}

func (p *parser) in(part value, wanted bool) value {
	if p.takes("env") {
		return combine(p.variable(part, value{}), part, func(v, _ value) value { return truth((v.kind == "str") == wanted) })
	}
	if items, isList := p.list(); isList {
		found := truth(!wanted)
		for _, item := range items {
			found = combine(found, item, func(sofar, item value) value {
				if item == part {
					return truth(wanted)
				}
				return sofar
			})
		}
		return combine(part, found, func(_, found value) value { return found })
	}
	return ofTexts(part, p.operand(), func(part, whole string) value { return truth(strings.Contains(whole, part) == wanted) })
}

// list reads a list or a tuple of words, if one comes next. Without a comma, parentheses make no tuple.
func (p *parser) list() (items []value, isList bool) {
	end := "]"
	if len(p.tokens) > 2 && p.tokens[2] == "," && p.takes("(") {
		end = ")"
	} else if !p.takes("[") {
		return nil, false
	}
	for !p.failed && !p.takes(end) {
		if items = append(items, p.operand()); !p.takes(",") {
			p.expect(end)
			break
		}
	}
	return items, true
}

func (p *parser) variable(name, fallback value) value {
	return ofTexts(name, name, func(name, _ string) value {
		if text, isSet := p.lookup(name); isSet && !slices.Contains(hostFacts, name) {
			return textOf(text)
		}
		return fallback
	})
}

func (p *parser) operand() (v value) {
	switch {
	case p.takes("("):
		v = p.or()
		p.expect(")")
	case p.takes("env.get", "("):
		name := p.or()
		if p.takes(",") {
			v = p.or()
		}
		v = p.variable(name, v)
		p.expect(")")
	case p.takes("env", "["):
		name := p.or()
		v = p.variable(name, value{Outcome: Outcome{Raises: name.text, Unsupported: name.text == ""}})
		p.expect("]")
	case p.takes("re.match", "("):
		v = p.match("^")
	case p.takes("re.search", "("):
		v = p.match("")
	case p.takes("True"):
		v = truth(true)
	case p.takes("False"):
		v = truth(false)
	case p.takes("None"):
	case len(p.tokens) == 0:
		p.failed = true
	default:
		v, p.tokens = p.word(p.tokens[0]), p.tokens[1:]
	}
	return v
}

func (p *parser) match(anchor string) value {
	pattern := p.or()
	p.expect(",")
	defer p.expect(")")
	return ofTexts(pattern, p.or(), func(pattern, text string) value {
		compiled, err := regexp.Compile(anchor + "(?:" + pattern + ")")
		switch {
		case err != nil:
			return unsupported
		case compiled.MatchString(text):
			return value{Outcome: Outcome{True: true}, kind: "match"}
		}
		return value{}
	})
}

// word reads a host fact or a string.
func (p *parser) word(token string) value {
	if slices.Contains(hostFacts, token) {
		if text, isGiven := p.lookup(token); isGiven {
			return textOf(text)
		}
		return value{Outcome: Outcome{Needs: token}}
	}
	quoted, isRaw := strings.CutPrefix(token, "r")
	if len(quoted) < 2 || quoted[0] != '"' && quoted[0] != '\'' {
		p.failed = true
		return unsupported
	}
	// Python leaves the backslash of the escapes that patterns mostly use.
	if plain := strings.NewReplacer(`\d`, "", `\w`, "", `\s`, "", `\.`, "").Replace(quoted); !isRaw && strings.Contains(plain, `\`) {
		return unsupported
	}
	return textOf(quoted[1 : len(quoted)-1])
}
