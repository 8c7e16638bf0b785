package check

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

	"github.com/confblame/confblame/core/edit"
	"github.com/confblame/confblame/core/parse"
	"github.com/confblame/confblame/core/tree"
)

// problems turns the library's tree of errors, which comes in no fixed order, into a sorted list.
func (s *JSONSchema) problems(root *tree.Node, violation *jsonschema.ValidationError) []Problem {
	var problems []Problem
	for _, cause := range (causeFinder{}).rootCauses(violation) {
		problems = append(problems, s.describe(root, cause)...)
	}
	order := func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.File.Name, b.File.Name), a.At.Compare(b.At), cmp.Compare(a.Title, b.Title), cmp.Compare(a.Detail, b.Detail))
	}
	slices.SortFunc(problems, order)
	return slices.CompactFunc(problems, func(a, b Problem) bool { return order(a, b) == 0 })
}

func (s *JSONSchema) describe(root *tree.Node, e *jsonschema.ValidationError) []Problem {
	path := tree.Keys(e.InstanceLocation...)
	n := cmp.Or(root.Find(path), root)
	switch k := e.ErrorKind.(type) {
	case *kind.AdditionalProperties:
		return s.unknownKeys(n, path, k.Properties, e.SchemaURL)
	case *kind.FalseSchema:
		if last := len(path) - 1; last >= 0 && root.Find(path[:last]).Is(tree.Map) {
			return s.unknownKeys(root.Find(path[:last]), path[:last], []string{n.Key}, strings.TrimSuffix(e.SchemaURL, "/unevaluatedProperties"))
		}
	case *kind.PropertyNames:
		// The library reuses this error's path for later values, so only its length is sure.
		named := n.Get(k.Property)
		if named == nil {
			named = entryNamed(root, len(path), k.Property)
		}
		if named != nil {
			return []Problem{At(named, Error, Schema, "`"+k.Property+"` is not an allowed name", "The schema restricts the keys here under `propertyNames`.")}
		}
	case *kind.Required:
		problem := s.start(n, e, Schema, nameOf(n, path)+" lacks "+codeList(k.Missing, "and"), "The schema requires it, and no layer sets it.")
		problem.OnValue, problem.Label = false, "lacks "+k.Missing[0]
		return []Problem{problem}
	case *kind.Type:
		return []Problem{s.wrongType(n, nameOf(n, path), e, k.Want)}
	case *kind.Enum:
		return []Problem{s.notAChoice(n, nameOf(n, path), e, k.Want)}
	case *kind.Const:
		return []Problem{s.notAChoice(n, nameOf(n, path), e, []any{k.Want})}
	}
	title, detail := breach(e.ErrorKind)
	return []Problem{s.start(n, e, Schema, nameOf(n, path)+" "+title, s.withNames(detail))}
}

// entryNamed returns the first entry with a key in the mappings at a depth.
func entryNamed(n *tree.Node, depth int, key string) *tree.Node {
	if depth == 0 {
		return n.Get(key)
	}
	for _, child := range n.Children {
		if found := entryNamed(child, depth-1, key); found != nil {
			return found
		}
	}
	return nil
}

// start places a problem at a value, or at the rule if the value is the merged root.
func (s *JSONSchema) start(n *tree.Node, e *jsonschema.ValidationError, code *Code, title, detail string) Problem {
	if n.File == nil {
		rule := s.source(e.SchemaURL)
		rule = cmp.Or(rule.Find(tree.Keys(e.ErrorKind.KeywordPath()...)), rule)
		return Problem{Severity: Error, Code: code, Title: title, Detail: detail, File: rule.File, At: rule.At}
	}
	problem := At(n, Error, code, title, detail)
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

// propertiesAt returns the keys that the rule at an address lists.
func (s *JSONSchema) propertiesAt(address string) nameIndex {
	names, known := s.properties[address]
	if rule := s.rules[address]; !known && rule != nil {
		names = indexNames(slices.Sorted(maps.Keys(rule.Properties)))
		s.properties[address] = names
	}
	return names
}

func (s *JSONSchema) unknownKeys(parent *tree.Node, path tree.Path, keys []string, address string) []Problem {
	known := s.propertiesAt(address)
	problems := make([]Problem, len(keys))
	for i, key := range keys {
		n := parent.Get(key)
		problem := At(n, Error, UnknownKey, "Unknown key `"+key+"`", "The schema allows no such key here.")
		problem.Label = "unknown key"
		nearest, sure := known.nearest(key)
		if nearest == key {
			nearest = "" // listed only to be forbidden
		}
		if nearest != "" {
			problem.Suggestion, problem.Meant = nearest, path.With(tree.Step{Key: nearest})
			problem.Detail += " Did you mean `" + nearest + "`?"
		}
		problem.Fixes = func() []Fix {
			remove := Fix{Title: "Remove it", Edits: edit.Remove(n)}
			if nearest == "" {
				return Offer(remove)
			}
			return Offer(Fix{Title: "Rename to `" + nearest + "`", Safe: sure, Edits: edit.Rename(n, nearest)}, remove)
		}
		problems[i] = problem
	}
	return problems
}

func (s *JSONSchema) wrongType(n *tree.Node, name string, e *jsonschema.ValidationError, want []string) Problem {
	var wanted []string
	for _, name := range want {
		if name = withArticle(strings.NewReplacer("object", "mapping", "array", "list").Replace(name)); !slices.Contains(wanted, name) {
			wanted = append(wanted, name)
		}
	}
	problem := s.start(n, e, WrongType, name+" is "+withArticle(n.Kind.String()), "The schema asks for "+spokenList(wanted, "or")+".")
	problem.Label = "wrong type"
	switch bare, _, _ := parse.Core.Resolve(n.Text); {
	case !n.IsScalar() || n.Kind == tree.Null:
	case n.Kind != tree.String && slices.Contains(want, "string"):
		problem.Fixes = func() []Fix { return Offer(Fix{Title: "Quote the value", Edits: edit.Quote(n)}) }
	case n.Kind == tree.String && n.Has(tree.Quoted) && n.Text != "" &&
		(slices.Contains(want, bare.String()) || (bare == tree.Int || bare == tree.Float) && slices.Contains(want, "number")):
		problem.Suggestion = n.Text
		problem.Fixes = func() []Fix { return Offer(Fix{Title: "Remove the quotes", Edits: edit.SetValue(n, n.Text)}) }
	}
	return problem
}

func withArticle(noun string) string {
	switch noun {
	case "null", "binary":
		return noun
	case "integer":
		return "an " + noun
	}
	return "a " + noun
}

func (s *JSONSchema) notAChoice(n *tree.Node, name string, e *jsonschema.ValidationError, choices []any) Problem {
	var spelt, words []string
	for _, choice := range choices {
		text, isWord := choice.(string)
		if isWord {
			words = append(words, text)
		}
		if bare, _, _ := parse.Core.Resolve(text); !isWord || bare != tree.String {
			encoded, _ := json.Marshal(choice) // it came from jsonValue
			text = string(encoded)
		}
		spelt = append(spelt, text)
	}
	problem := s.start(n, e, BadValue, name+" has a value that is not allowed", "The schema allows only "+codeList(spelt, "or")+".")
	problem.Label = "not allowed"
	if nearest, _ := Nearest(n.Text, words); nearest != "" && n.IsScalar() {
		problem.Suggestion = nearest
		problem.Fixes = func() []Fix {
			return Offer(Fix{Title: "Change to `" + nearest + "`", Edits: edit.SetValue(n, parse.Core.Write(&tree.Node{Text: nearest, Flags: tree.Quoted}))})
		}
	}
	return problem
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
			return "has a pattern that cannot be used", "Patterns are read as in ECMAScript: " + k.Err.Error() + "."
		}
		return "has the wrong format", "The schema asks for the format `" + k.Want + "`."
	case *kind.AnyOf:
		return "fits none of its alternatives", "The schema lists the forms that it can take under `anyOf`."
	case *kind.OneOf:
		if k.Subschemas != nil {
			return "fits more than one alternative", "The schema asks for exactly one of the forms under `oneOf`."
		}
		return "fits none of its alternatives", "The schema lists the forms that it can take under `oneOf`."
	case *kind.Not, *kind.FalseSchema:
		return "is not allowed", "The schema rules this value out."
	}
	return "breaks the schema", "The rule: " + broken.LocalizedString(message.NewPrinter(language.English)) + "."
}

// codeList names the first few of some texts, each as code.
func codeList(texts []string, conjunction string) string {
	const most = 12
	var shown []string
	for _, text := range texts[:min(len(texts), most)] {
		shown = append(shown, "`"+text+"`")
	}
	if len(texts) > most {
		shown = append(shown, strconv.Itoa(len(texts)-most)+" more")
	}
	return spokenList(shown, conjunction)
}

func spokenList(texts []string, conjunction string) string {
	if last := len(texts) - 1; last > 0 {
		return strings.Join(texts[:last], ", ") + " " + conjunction + " " + texts[last]
	}
	return cmp.Or(strings.Join(texts, ""), "nothing")
}
