// Package schema checks a merged tree against JSON Schemas, and reports each violation at the line that causes it.
package schema

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/lazy/library"
	"github.com/confblame/confblame/core/shape"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
)

// Set is some compiled schemas of draft 4, 6, 7, 2019-09 or 2020-12, which may
// refer to each other. It is not safe for concurrent use.
type Set struct {
	files []*schemaFile
	// roots are the schemas that apply to the top level.
	roots []*jsonschema.Schema
	*evaluator
	// last is the tree of the last check.
	last instance
	// properties holds the keys of the rules under which a key was unknown, by address.
	properties map[string]*shape.Shape
	// choices holds the values of the rules that a value was not among, by address.
	choices map[string]*choices
}

// The limits on all schemas together. The library's time to compile grows with the square of each number.
const (
	MaxSubschemas = 12_000
	// MaxResources counts each `$id`, and each `$ref` target that stands under no keyword for named schemas.
	MaxResources = 500
)

// Compile returns the schemas in some documents, and what is wrong with them.
// One that another refers to is only a part of that one. Nothing else is ever read.
func Compile(docs ...*yaml.Document) (*Set, []check.Problem) { return compile(patternCompiler(), docs) }

// CompileForGo is Compile for a tool that takes only the patterns which Go's regexp does.
func CompileForGo(doc *yaml.Document) (*Set, []check.Problem) {
	return compile(nil, []*yaml.Document{doc})
}

func compile(patterns jsonschema.RegexpEngine, docs []*yaml.Document) (*Set, []check.Problem) {
	files, problems := linkSchemas(docs)
	s := &Set{files: files, evaluator: newEvaluator(), properties: map[string]*shape.Shape{}, choices: map[string]*choices{}}
	if len(files) == 0 {
		return s, nil
	}
	library.StartJSONSchema()
	compiler := jsonschema.NewCompiler()
	// The default loader reads files; this one knows no scheme at all.
	compiler.UseLoader(jsonschema.SchemeURLLoader{})
	compiler.UseRegexpEngine(patterns)
	s.addStandIns(compiler)

	subschemas, resources := 0, 0
	for _, file := range files {
		subschemas, resources = subschemas+file.subschemas, resources+len(file.inner)+len(file.strays)
		if subschemas > MaxSubschemas || resources > MaxResources {
			return s, []check.Problem{{Severity: check.Error, Code: check.Limit, File: file.File, Refused: true, Title: "The schema is too large",
				Detail: fmt.Sprintf("The limit is %d,000 subschemas in all schema files together, and %d that have an `$id` or that a `$ref` finds outside `$defs`.",
					MaxSubschemas/1000, MaxResources)}}
		}
		_ = compiler.AddResource(file.address, file.value) // each address is valid and new
	}
	for _, file := range outermost(files) {
		if root, err := compiler.Compile(file.address); err != nil {
			problems = append(problems, s.compileProblems(file, err)...)
		} else {
			s.roots = append(s.roots, root)
		}
	}
	for _, root := range s.roots {
		s.prepare(root)
	}
	return s, problems
}

// Check reports each violation at the line that supplies the value. What the
// top level lacks is reported in the schema's own file. A tagged value fits any rule.
func (s *Set) Check(merged *tree.Node) []check.Problem {
	if len(s.roots) == 0 {
		return nil
	}
	var problems []check.Problem
	s.last = s.last.update(merged)
	s.nextCheck()
	for _, root := range s.roots {
		var violation *jsonschema.ValidationError
		if err := s.validate(root, s.last.value); errors.As(err, &violation) {
			problems = append(problems, s.problems(merged, violation)...)
		} else if err != nil {
			problems = append(problems, check.Problem{Severity: check.Error, Code: check.Limit, File: s.fileAt(root.Location).File, Refused: true,
				Title: "The schema takes too long to check", Detail: "The check was stopped: " + err.Error() + "."})
		}
	}
	return problems
}

func (s *Set) compileProblems(file *schemaFile, err error) []check.Problem {
	var invalid *jsonschema.SchemaValidationError
	var violation *jsonschema.ValidationError
	if errors.As(err, &invalid) && errors.As(invalid.Err, &violation) {
		problems := s.problems(s.source(invalid.URL), violation)
		for i := range problems {
			problems[i].Code, problems[i].Refused = check.Schema, true
			problems[i].Title = "The schema is not valid: " + problems[i].Title
			problems[i].Detail = strings.Replace(problems[i].Detail, "The schema", "JSON Schema", 1)
		}
		return problems
	}
	problem := check.Problem{Severity: check.Error, Code: check.Schema, File: file.File, Refused: true, Title: "The schema is not valid",
		Detail: "The reason: " + s.withNames(err.Error()) + "."}
	for _, f := range s.files {
		for _, reference := range f.references {
			if _, fragment, _ := strings.Cut(reference.Text, "#"); problem.Node == nil && strings.Contains(err.Error(), "#"+fragment+`"`) {
				problem.File, problem.At, problem.Path, problem.Node, problem.OnValue = f.File, reference.At, reference.WrittenPath(), reference, true
			}
		}
	}
	return []check.Problem{problem}
}

// withNames puts the files' names in place of their addresses in a message of the library's.
func (s *Set) withNames(message string) string {
	for _, file := range s.files {
		message = strings.ReplaceAll(message, file.address, file.File.Name)
	}
	return message
}

// fileAt returns the file that an address points into. For a draft's own schema it is the first.
func (s *Set) fileAt(address string) *schemaFile {
	address, _, _ = strings.Cut(address, "#")
	return s.files[max(slices.IndexFunc(s.files, func(f *schemaFile) bool { return f.address == address }), 0)]
}

// source returns the part of a schema's document at an address, or else its root.
func (s *Set) source(address string) *tree.Node {
	root := s.fileAt(address).Root
	_, pointer, _ := strings.Cut(address, "#")
	pointer, _ = url.PathUnescape(pointer)
	n := root
	for _, step := range strings.Split(pointer, "/")[1:] {
		n = n.Child(tree.Step{Key: strings.NewReplacer("~1", "/", "~0", "~").Replace(step)})
	}
	return cmp.Or(n, root)
}
