package values

import (
	"encoding/base64"
	"math"
	"strings"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/lazy"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
	"github.com/confblame/confblame/core/yaml/edit"
)

// Loader is how one release of Helm reads a values file.
type Loader struct {
	Syntax *yaml.Syntax
	// FirstDocumentOnly says that it ignores all others. Otherwise it cuts the file at each `---` by itself.
	FirstDocumentOnly bool
}

// uncuttable finds the lines at which Helm 4 fails to cut a file into documents.
var uncuttable = lazy.Pattern(`(?m)^(?:---[ \t]*[^\s#]|%YAML |%TAG )`)

var marker = lazy.Pattern(`(?m)^---`)

// Load reads one document of a file.
func (l Loader) Load(file *tree.File) *dialect.Loaded {
	start, end := file.Extent()
	if start > 0 && (l.FirstDocumentOnly || !marker().MatchString(file.Text[start:end])) {
		detail := "Helm 4 starts a document only at `---`, and reads nothing after a `...`."
		if l.FirstDocumentOnly {
			detail = "Helm 3 reads only the first document of a file. Helm 4 merges them all."
		}
		return &dialect.Loaded{Problems: []check.Problem{{
			Severity: check.Warning, Code: check.SkippedFile, File: file, At: file.Pos(start), Label: "never read",
			Title: "This document is never read", Detail: detail,
		}}}
	}
	if text := file.Text[start:end]; !l.FirstDocumentOnly && (strings.Contains(text, "---") || strings.Contains(text, "%")) {
		if at := uncuttable().FindStringIndex(text); at != nil {
			return &dialect.Loaded{Problems: []check.Problem{{
				Severity: check.Error, Code: check.Syntax, File: file, At: file.Pos(start + at[0]), Refused: true,
				Title:  "Helm cannot split the file at this line",
				Detail: "Helm 4 takes no `%` directive, and nothing but a comment after `---`. Remove the directive, or start the text on the next line.",
			}}}
		}
	}
	loaded := dialect.LoadYAML(l.Syntax)(file)
	for n := range loaded.Root.All() {
		if !throughJSON(n) {
			problem := check.At(n, check.Error, check.Syntax, "`"+n.Raw+"` needs quotes", "Helm refuses the file: it turns values into JSON, which has no such number.")
			problem.Refused, problem.OnValue = true, true
			problem.Offer("Quote the value", false, func() []edit.Edit { return edit.Quote(n) })
			return &dialect.Loaded{Problems: []check.Problem{problem}}
		}
	}
	return loaded
}

// throughJSON gives a node that was just parsed the value that it has in JSON, and reports whether it has one.
func throughJSON(n *tree.Node) bool {
	switch n.Kind {
	case tree.Binary:
		data, _ := base64.StdEncoding.DecodeString(n.Text) // the loader has checked it
		n.Kind, n.Text = tree.String, string([]rune(string(data)))
	case tree.Float:
		number, _ := n.Number()
		if math.IsInf(number, 0) || math.IsNaN(number) {
			return false
		}
		n.Kind, n.Text = float64Text(number)
	default:
	}
	return true
}
