package check

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
	"github.com/confblame/confblame/core/yaml/diagnose"
	"github.com/confblame/confblame/core/yaml/edit"
)

// Parse reads a layer. If the loader refuses it, or its top level is no mapping,
// it returns no document and the reasons.
func Parse(f *tree.File, s *yaml.Syntax) (*yaml.Document, []Problem) {
	doc, err := yaml.Parse(f, s)
	switch {
	case err != nil:
		return nil, []Problem{syntaxProblem(f, err)}
	case doc.Root != nil && doc.Root.Kind != tree.Map:
		return nil, []Problem{notMapping(doc.Root)}
	case s.RefusesRepeatedKeys && len(doc.Repeats) > 0:
		return nil, Repeats(doc)
	}
	return doc, nil
}

func syntaxProblem(f *tree.File, err *diagnose.Error) Problem {
	problem := Problem{Severity: Error, Code: Syntax, Title: err.Title, Detail: err.Detail, File: f, At: err.At, Refused: true}
	if err.Limit {
		problem.Code = Limit
	}
	if repair := err.Repair; repair != nil {
		problem.Offer(repair.Title, repair.Safe, func() []edit.Edit { return repair.Edits })
	}
	return problem
}

func notMapping(root *tree.Node) Problem {
	found, advice := "a single value", "Write it as `key: value` lines."
	switch {
	case root.Kind == tree.List:
		found, advice = "a list", "Put the list under a key."
	case root.Has(tree.Quoted):
	case strings.Contains(root.Text, "="):
		advice = "Write `key: value`, not `key=value`."
	case strings.Contains(root.Text, ":"):
		advice = "A key's colon needs a space after it."
	}
	return Problem{Severity: Error, Code: NotMapping, File: root.File, At: root.At, Refused: true,
		Title: "The top level is " + found + ", not a mapping", Detail: "A config file is a mapping of keys to values. " + advice}
}

// Repeats reports each definition that a later one of the same mapping replaces.
// The problem stands at the later one.
func Repeats(doc *yaml.Document) []Problem {
	var problems []Problem
	later := map[*tree.Node]*tree.Node{}
	for _, repeat := range doc.Repeats {
		// Repeats of one key come last first.
		next := cmp.Or(later[repeat.Winner], repeat.Winner)
		later[repeat.Winner] = repeat.Loser
		problems = append(problems, repeated(doc.Syntax, repeat.Loser, next))
	}
	return problems
}

// ExtraMerges reports each `<<` after the first of its mapping.
func ExtraMerges(doc *yaml.Document) []Problem {
	var problems []Problem
	for _, merge := range doc.ExtraMerges {
		problem := At(merge, Warning, DuplicateKey, "`<<` stands twice in one mapping",
			"Here both count, and the later one wins. Other loaders, such as Docker Compose's, refuse the file. "+
				"Write one `<<: [*later, *earlier]`.")
		problem.Label = "second <<"
		problems = append(problems, problem)
	}
	return problems
}

func repeated(s *yaml.Syntax, earlier, later *tree.Node) Problem {
	line := earlier.At.Line
	problem := At(later, Warning, DuplicateKey, "`"+later.Key+"` is set twice",
		fmt.Sprintf("%s keeps only the later value, and drops the one on line %d whole.", s.Tool, line))
	problem.Label = fmt.Sprintf("replaces line %d", line)
	if s.RefusesRepeatedKeys {
		problem.Severity, problem.Refused, problem.Label = Error, true, fmt.Sprintf("also on line %d", line)
		problem.Detail = fmt.Sprintf("Line %d has the same key, and YAML allows a key only once in a mapping.", line)
	}
	safe := tree.Equal(earlier, later) && !earlier.Has(tree.Override) && !later.Has(tree.Override)
	problem.Offer(fmt.Sprintf("Remove the one on line %d", line), safe, func() []edit.Edit { return edit.Remove(earlier) })
	return problem
}
