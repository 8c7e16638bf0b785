package chart

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/schema"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
	"github.com/confblame/confblame/core/yaml/scalar"
)

// Schema is a values.schema.json. It is read when it is first needed, since Helm reads only those of enabled charts.
type Schema struct {
	// Document returns nil, and the reason, if the text is not JSON.
	Document func() (*yaml.Document, []check.Problem)

	compiled sync.Once
	set      *schema.Set
	faults   []check.Problem
}

var schemaFormat = &dialect.Format{Language: dialect.SchemaLanguage, Load: func(file *tree.File) *dialect.Loaded {
	return &dialect.Loaded{Own: &Schema{Document: sync.OnceValues(func() (*yaml.Document, []check.Problem) { return parseJSON(file) })}}
}}

var jsonSyntax = &yaml.Syntax{Tool: "Helm", Resolve: scalar.Core, Version12: true}

func parseJSON(file *tree.File) (*yaml.Document, []check.Problem) {
	var fault *json.SyntaxError
	text := strings.TrimPrefix(file.Text, "\uFEFF")
	if err := json.Unmarshal([]byte(text), new(json.RawMessage)); errors.As(err, &fault) {
		return nil, []check.Problem{{Severity: check.Error, Code: check.Schema, File: file, At: file.Pos(int(fault.Offset) - 1), Refused: true,
			Title: "The schema is not JSON", Detail: "Helm refuses the chart: " + fault.Error() + "."}}
	}
	if strings.TrimSpace(text) == "true" {
		return &yaml.Document{File: file, Syntax: jsonSyntax}, nil
	}
	return check.Parse(file, jsonSyntax)
}

// Compile does the slow part of the first Check. Unlike that, it is safe for concurrent use.
func (s *Schema) Compile() {
	s.compiled.Do(func() {
		if document, _ := s.Document(); document != nil {
			s.set, s.faults = schema.CompileForGo(document)
		}
	})
}

// Check judges a chart's part of the final values. takesURNs says that a `$ref` to a `urn:` accepts anything.
func (s *Schema) Check(part *tree.Node, takesURNs bool) []check.Problem {
	document, faults := s.Document()
	if document == nil {
		return slices.Clone(faults)
	}
	s.Compile()
	var problems []check.Problem
	isTold := false
	for _, fault := range s.faults {
		if fault.Severity == check.Error {
			problems = append(problems, fault)
		} else if !takesURNs || !strings.HasPrefix(fault.Node.Text, "urn:") {
			// A schema may refer to the web in dozens of places, and the user can change none of them.
			if problem := foreignReference(fault, document.Root); problem.Refused || !isTold {
				problems, isTold = append(problems, problem), isTold || !problem.Refused
			}
		}
	}
	return append(problems, s.set.Check(part)...)
}

// foreignReference rewords the warning of a `$ref` or `$schema` that leads out of the file.
func foreignReference(p check.Problem, root *tree.Node) check.Problem {
	name, _, _ := strings.Cut(p.Node.Text, "#")
	if strings.HasPrefix(name, "http") || !strings.Contains(name, ":") && strings.HasPrefix(textOf(root.Get("$id")), "http") {
		p.Title, p.Label = "`"+name+"` is not checked", "not fetched"
		p.Detail = "Helm fetches it and confblame does not, so here any value passes wherever the schema refers to an `http` address."
		return p
	}
	p.Severity, p.Refused, p.Label = check.Error, true, "cannot be loaded"
	p.Title, p.Detail = "Helm cannot load `"+name+"`", "It refuses the chart, as a schema cannot refer to another of the chart's files."
	return p
}
