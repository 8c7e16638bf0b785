package check

import (
	"encoding/json"
	"errors"
	"maps"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/confblame/confblame/core/parse"
	"github.com/confblame/confblame/core/tree"
)

// JSONSchema is a compiled schema of draft 4, 6, 7, 2019-09 or 2020-12.
type JSONSchema struct {
	doc      *parse.Document
	compiled *jsonschema.Schema

	// mu guards the compiler, which also finds a subschema by its address.
	mu       sync.Mutex
	compiler *jsonschema.Compiler
}

// schemaBase is the folder in which the library takes the schema to lie.
const (
	schemaBase    = "confblame:///"
	schemaAddress = schemaBase + "schema"
)

// CompileSchema returns the schema in a document, or nil and what is wrong with it.
// A `$ref` can only point into the document itself, or at a draft's own meta-schema.
func CompileSchema(doc *parse.Document) (*JSONSchema, []Problem) {
	s := &JSONSchema{doc: doc, compiler: jsonschema.NewCompiler()}
	// The default loader reads files; this one knows no scheme at all.
	s.compiler.UseLoader(jsonschema.SchemeURLLoader{})
	var source any = true
	if doc.Root != nil {
		source = jsonValue(doc.Root)
	}
	err := s.compiler.AddResource(schemaAddress, source)
	if err == nil {
		s.compiled, err = s.compiler.Compile(schemaAddress)
	}
	if err != nil {
		return nil, s.compileProblems(err)
	}
	return s, nil
}

// Check reports each violation at the line that supplies the value. What the
// top level lacks is reported in the schema's own file.
func (s *JSONSchema) Check(merged *tree.Node) []Problem {
	var violation *jsonschema.ValidationError
	if !errors.As(s.compiled.Validate(jsonValue(merged)), &violation) {
		return nil
	}
	return s.problems(merged, violation)
}

func (s *JSONSchema) compileProblems(err error) []Problem {
	var invalid *jsonschema.SchemaValidationError
	var violation *jsonschema.ValidationError
	if errors.As(err, &invalid) && errors.As(invalid.Err, &violation) {
		problems := s.problems(s.source(invalid.URL), violation)
		for i := range problems {
			problems[i].Code, problems[i].Refused = Schema, true
			problems[i].Title = "The schema is not valid: " + problems[i].Title
			problems[i].Detail = strings.Replace(problems[i].Detail, "The schema", "JSON Schema", 1)
		}
		return problems
	}
	problem := Problem{Severity: Error, Code: Schema, File: s.doc.File, Refused: true, Title: "The schema is not valid"}
	reason := strings.NewReplacer(schemaAddress, "", schemaBase, "").Replace(err.Error())
	problem.Detail = "The reason: " + reason + "."
	var outside *jsonschema.LoadURLError
	if errors.As(err, &outside) {
		problem.Title = "The schema refers to another document"
		problem.Detail = "A schema is never fetched from the network or the disk. Copy `" + strings.TrimPrefix(outside.URL, schemaBase) +
			"` into this file's `$defs`, and point the reference there."
	}
	if reference := findReference(s.doc.Root, reason); reference != nil {
		problem.At, problem.Path, problem.Node, problem.OnValue = reference.At, reference.WrittenPath(), reference, true
	}
	return []Problem{problem}
}

// findReference returns the first `$ref` or `$schema` that a message names.
func findReference(n *tree.Node, message string) *tree.Node {
	if n.Is(tree.String) && (n.Key == "$ref" || n.Key == "$schema") {
		target, fragment, _ := strings.Cut(strings.TrimLeft(n.Text, "./"), "#")
		if target == "" {
			target = "#" + fragment
		}
		if strings.Contains(message, target+`"`) {
			return n
		}
	}
	for _, child := range n.Children {
		if found := findReference(child, message); found != nil {
			return found
		}
	}
	return nil
}

// source returns the part of the schema's document at an address, or else its root.
func (s *JSONSchema) source(address string) *tree.Node {
	n := s.doc.Root
	_, pointer, _ := strings.Cut(address, "#")
	pointer, _ = url.PathUnescape(pointer)
	for _, step := range strings.Split(pointer, "/")[1:] {
		if n = n.Child(tree.Step{Key: strings.NewReplacer("~1", "/", "~0", "~").Replace(step)}); n == nil {
			return s.doc.Root
		}
	}
	return n
}

// properties returns the keys that the subschema at an address lists.
func (s *JSONSchema) properties(address string) []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	subschema, err := s.compiler.Compile(address)
	if err != nil {
		return nil
	}
	return slices.Sorted(maps.Keys(subschema.Properties))
}

// jsonValue converts a tree. Dates and NaN become strings, and an infinity a
// number beyond any float.
func jsonValue(n *tree.Node) any {
	switch n.Kind {
	case tree.Map:
		object := make(map[string]any, len(n.Children))
		for _, child := range n.Children {
			object[child.Key] = jsonValue(child)
		}
		return object
	case tree.List:
		array := make([]any, len(n.Children))
		for i, child := range n.Children {
			array[i] = jsonValue(child)
		}
		return array
	case tree.Null:
		return nil
	case tree.Bool:
		return n.Text == "true"
	case tree.Int, tree.Float:
		if sign, infinite := strings.CutSuffix(n.Text, ".inf"); infinite {
			return json.Number(sign + strings.Repeat("9", 400) + ".5")
		}
		if n.Text != ".nan" {
			return json.Number(n.Text)
		}
	}
	return n.Text
}
