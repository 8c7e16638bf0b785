package schema

import (
	"cmp"
	"encoding/json"
	"maps"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/shape"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
	"github.com/confblame/confblame/core/yaml/edit"
)

// problems turns the library's tree of errors, which comes in no fixed order, into a sorted list.
func (s *Set) problems(root *tree.Node, violation *jsonschema.ValidationError) []check.Problem {
	var problems []check.Problem
	for _, cause := range (causeFinder{}).rootCauses(violation) {
		problems = append(problems, s.describe(root, cause)...)
	}
	order := func(a, b check.Problem) int {
		return cmp.Or(cmp.Compare(a.File.Name, b.File.Name), a.At.Compare(b.At), cmp.Compare(a.Title, b.Title), cmp.Compare(a.Detail, b.Detail))
	}
	slices.SortFunc(problems, order)
	return slices.CompactFunc(problems, func(a, b check.Problem) bool { return order(a, b) == 0 })
}

func (s *Set) describe(root *tree.Node, e *jsonschema.ValidationError) []check.Problem {
	path := tree.Keys(e.InstanceLocation...)
	n := cmp.Or(root.Find(path), root)
	switch k := e.ErrorKind.(type) {
	case *kind.AdditionalProperties:
		return s.unknownKeys(n, k.Properties, e.SchemaURL)
	case *kind.FalseSchema:
		if last := len(path) - 1; last >= 0 && root.Find(path[:last]).Is(tree.Map) {
			return s.unknownKeys(root.Find(path[:last]), []string{n.Key}, strings.TrimSuffix(e.SchemaURL, "/unevaluatedProperties"))
		}
	case *kind.PropertyNames:
		// The library reuses this error's path for later values, so only its length is sure.
		named := n.Get(k.Property)
		if named == nil {
			named = entryNamed(root, len(path), k.Property)
		}
		if named != nil {
			return []check.Problem{check.At(named, check.Error, check.Schema, "`"+k.Property+"` is not an allowed name", "The schema restricts the keys here under `propertyNames`.")}
		}
	case *kind.Required:
		problem := s.start(n, e, check.Schema, nameOf(n, path)+" lacks "+check.CodeSeries(k.Missing, "and"), "The schema requires it, and no layer sets it.")
		problem.OnValue, problem.Label = false, "lacks "+k.Missing[0]
		return []check.Problem{problem}
	case *kind.Type:
		return []check.Problem{s.wrongType(n, nameOf(n, path), e, k.Want)}
	case *kind.Enum:
		if len(k.Want) > 0 {
			return []check.Problem{s.notAChoice(n, nameOf(n, path), e, k.Want)}
		}
	case *kind.Const:
		return []check.Problem{s.notAChoice(n, nameOf(n, path), e, []any{k.Want})}
	}
	title, detail := breach(e.ErrorKind)
	return []check.Problem{s.start(n, e, check.Schema, nameOf(n, path)+" "+title, s.withNames(detail))}
}

// entryNamed returns the first entry with a key in the mappings at a depth.
func entryNamed(root *tree.Node, depth int, key string) (found *tree.Node) {
	tree.Walk(root, func(path tree.Path, n *tree.Node) bool {
		if found == nil && len(path) == depth {
			found = n.Get(key)
		}
		return found == nil && len(path) < depth
	})
	return found
}

// start places a problem at a value, or at the rule if the value is the merged root.
func (s *Set) start(n *tree.Node, e *jsonschema.ValidationError, code *check.Code, title, detail string) check.Problem {
	if n.File == nil {
		rule := s.source(e.SchemaURL)
		rule = cmp.Or(rule.Find(tree.Keys(e.ErrorKind.KeywordPath()...)), rule)
		return check.Problem{Severity: check.Error, Code: code, Title: title, Detail: detail, File: rule.File, At: rule.At}
	}
	problem := check.At(n, check.Error, code, title, detail)
	problem.OnValue = n.IsLeaf()
	return problem
}

func nameOf(n *tree.Node, path tree.Path) string {
	switch {
	case len(path) == 0:
		return "The top level"
	case n.Key == "" && len(path) > 1:
		return "An item of `" + path[len(path)-2].Key + "`"
	}
	return "`" + n.Key + "`"
}

func (s *Set) wrongType(n *tree.Node, name string, e *jsonschema.ValidationError, want []string) check.Problem {
	var wanted []string
	for _, name := range want {
		if name = check.WithArticle(strings.NewReplacer("object", "mapping", "array", "list").Replace(name)); !slices.Contains(wanted, name) {
			wanted = append(wanted, name)
		}
	}
	problem := s.start(n, e, check.WrongType, name+" is "+check.WithArticle(n.Kind.String()), "The schema asks for "+check.Series(wanted, "or")+".")
	problem.Label = "wrong type"
	switch bare, _, _ := yaml.Core.Resolve(n.Text); {
	case !n.IsScalar() || n.Kind == tree.Null:
	case n.Kind != tree.String && slices.Contains(want, "string"):
		problem.Offer("Quote the value", false, func() []edit.Edit { return edit.Quote(n) })
	case n.Kind == tree.String && n.Has(tree.Quoted) && n.Text != "" &&
		(slices.Contains(want, bare.String()) || (bare == tree.Int || bare == tree.Float) && slices.Contains(want, "number")):
		problem.Suggestion = n.Text
		problem.Offer("Remove the quotes", false, func() []edit.Edit { return edit.SetValue(n, n.Text) })
	}
	return problem
}

func (s *Set) notAChoice(n *tree.Node, name string, e *jsonschema.ValidationError, values []any) check.Problem {
	address := e.SchemaURL + "/" + e.ErrorKind.KeywordPath()[0]
	if s.choices[address] == nil {
		s.choices[address] = spellChoices(values)
	}
	allowed := s.choices[address]
	problem := s.start(n, e, check.BadValue, name+" has a value that is not allowed", "The schema allows only "+allowed.series+".")
	problem.Label = "not allowed"
	if nearest, _ := allowed.words.Nearest(n.Text); nearest != "" && n.IsScalar() {
		problem.OfferValue(yaml.Core.Write(&tree.Node{Text: nearest}), false)
	}
	return problem
}

// choices are the values of an `enum` or a `const`, as a message lists them and as suggestions.
type choices struct {
	series string
	words  check.Names
}

func spellChoices(values []any) *choices {
	var spelt, words []string
	for _, choice := range values {
		text, isWord := choice.(string)
		if isWord {
			words = append(words, text)
		}
		if bare, _, _ := yaml.Core.Resolve(text); !isWord || bare != tree.String {
			encoded, _ := json.Marshal(choice) // it came from a tree
			text = string(encoded)
		}
		spelt = append(spelt, text)
	}
	return &choices{check.CodeSeries(spelt, "or"), check.IndexNames(words)}
}

// breach returns a title, to follow the value's name, and a detail.
func breach(broken jsonschema.ErrorKind) (title, detail string) {
	bound := func(relation string, limit *big.Rat) (string, string) {
		number, _ := limit.Float64()
		return "is out of range", "The schema asks for " + relation + " " + strconv.FormatFloat(number, 'f', -1, 64) + "."
	}
	switch k := broken.(type) {
	case *kind.Minimum:
		return bound("at least", k.Want)
	case *kind.Maximum:
		return bound("at most", k.Want)
	case *kind.ExclusiveMinimum:
		return bound("more than", k.Want)
	case *kind.ExclusiveMaximum:
		return bound("less than", k.Want)
	case *kind.Pattern:
		return "does not match its pattern", "The schema asks for text that matches `" + k.Want + "`."
	case *kind.Format:
		if k.Want == "regex" {
			return "has a pattern that cannot be used", "The reason: " + k.Err.Error() + "."
		}
		return "has the wrong format", "The schema asks for the format `" + k.Want + "`."
	case *kind.AnyOf:
		return "fits none of its alternatives", "The schema lists the forms that it can take under `anyOf`."
	case *kind.OneOf:
		if k.Subschemas != nil {
			return "fits more than one alternative", "The schema asks for exactly one of the forms under `oneOf`."
		}
		return "fits none of its alternatives", "The schema lists the forms that it can take under `oneOf`."
	case *kind.Not, *kind.FalseSchema, *kind.Enum:
		return "is not allowed", "The schema rules this value out."
	}
	return "breaks the schema", "The rule: " + broken.LocalizedString(message.NewPrinter(language.English)) + "."
}

// tool words the problem of a key that a schema does not allow.
var tool = &shape.Tool{Syntax: yaml.Core, Rules: merge.Plain, Unread: "The schema allows no such key here.", Strict: true}

// unknownKeys reports some keys of a mapping, against those that the rule at an address allows.
func (s *Set) unknownKeys(parent *tree.Node, keys []string, address string) []check.Problem {
	if s.properties[address] == nil {
		s.properties[address] = shape.Mapping(shape.Never)
		if rule := s.rules[address]; rule != nil {
			for _, name := range slices.Sorted(maps.Keys(rule.Properties)) {
				s.properties[address].Add(shape.Entry(name, shape.Anything, ""))
			}
		}
	}
	c := &shape.Checker{Tool: tool}
	for i, key := range keys {
		if c.Stray(parent.Get(key), s.properties[address]); c.Problems[i].Fixes == nil {
			c.Problems[i].OfferRemoval(false)
		}
	}
	return c.Problems
}
