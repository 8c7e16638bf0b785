package spack

import (
	"iter"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/lazy"
	"github.com/confblame/confblame/core/tree"
)

// specPart matches one constraint of a spec. It is no check of Spack's syntax: it only tells what a spec speaks of.
var specPart = lazy.Pattern(`[%^]+\s*(?:\[[^\]]*\]\s*)?[\w.,=-]*|@\s*[^\s+~%^]*|[+~-]+\s*[\w.-]+|[\w.-]+:?==?(?:"[^"]*"|'[^']*'|[^\s@]*)|[\w.-]+`)

// constraint is one part of a spec. Its topic is a variant's name, `@`, `%`, or a package's name after `^`.
type constraint struct{ text, topic string }

func (c constraint) isVariant() bool { return !strings.ContainsAny(c.topic[:1], "@%^") }

// compilerFlags are the only names that a spec may set more than once.
var compilerFlags = []string{"cflags", "cxxflags", "fflags", "cppflags", "ldflags", "ldlibs"}

// constraintsOf returns those on a spec's own package. A dependency with all that follows it counts as one.
func constraintsOf(spec string) []constraint {
	var found []constraint
	inDependency := false
	for _, at := range specPart().FindAllStringIndex(spec, -1) {
		text := spec[at[0]:at[1]]
		name, _, isPair := strings.Cut(text, "=")
		switch {
		case text[0] == '%':
			found, inDependency = append(found, constraint{text, "%"}), true
		case text[0] == '^':
			found, inDependency = append(found, constraint{text, text}), true
		case inDependency && text[0] == '@':
			found[len(found)-1].text += text
		case inDependency:
		case text[0] == '@':
			found = append(found, constraint{text, "@"})
		case isPair || strings.ContainsAny(text[:1], "+~-"):
			if name = strings.Trim(name, "+~-: \t\n"); name != "" {
				found = append(found, constraint{text, name})
			}
		default: // of several providers or packages, only one is meant
			found = append(found, constraint{text, "^"})
		}
	}
	return found
}

// rulesIn returns the items of a list, or a lone string as one.
func rulesIn(n *tree.Node) []*tree.Node {
	if n.Is(tree.String) {
		return []*tree.Node{n}
	}
	return n.Items()
}

// rule is one item of `require` or the like: a spec, or a mapping that holds specs.
type rule struct {
	*tree.Node
	constraints []constraint
}

func parseRules(n *tree.Node) []rule {
	var rules []rule
	for _, item := range rulesIn(n) {
		constraints := constraintsOf(textOf(item))
		for _, spec := range slices.Concat(rulesIn(item.Get("spec")), rulesIn(item.Get("one_of")), rulesIn(item.Get("any_of"))) {
			constraints = append(constraints, constraintsOf(textOf(spec))...)
		}
		rules = append(rules, rule{item, constraints})
	}
	return rules
}

// loss has the texts of a rule's constraints that no longer apply.
type loss struct {
	rule  rule
	texts []string
}

// lostFrom yields what lower asks for and higher is silent on. To ask for another value of the same thing is a choice, not a loss.
func lostFrom(lower []rule, higher *tree.Node) iter.Seq[loss] {
	// Conflicts add up, so there only the same constraint makes up for one.
	subject := func(c constraint) string {
		if higher.Key == "conflict" {
			return c.text
		}
		return c.topic
	}
	return func(yield func(loss) bool) {
		spoken := map[string]bool{}
		for _, rule := range parseRules(higher) {
			for _, c := range rule.constraints {
				spoken[subject(c)] = true
			}
		}
		for _, rule := range lower {
			// Of alternatives, one is enough.
			if rule.Get("spec") == nil && rule.Is(tree.Map) && slices.ContainsFunc(rule.constraints, func(c constraint) bool { return spoken[subject(c)] }) {
				continue
			}
			var texts []string
			for _, c := range rule.constraints {
				if !spoken[subject(c)] {
					texts, spoken[subject(c)] = append(texts, c.text), true
				}
			}
			if texts != nil && !yield(loss{rule, texts}) {
				return
			}
		}
	}
}

// hasExactVersion mirrors parse_with_version_concrete, to which `@1.2` is exact, but no range or list.
func hasExactVersion(spec string) bool {
	return slices.ContainsFunc(constraintsOf(spec), func(c constraint) bool {
		low, high, isRange := strings.Cut(strings.TrimLeft(c.text, "@ "), ":")
		return c.topic == "@" && low != "" && !strings.Contains(c.text, ",") && (!isRange || low == high)
	})
}
