package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"iter"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/cmd/confblame/call"
	"github.com/confblame/confblame/core/report"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/view/diff"
)

func changesAsJSON(changes []diff.Change) any {
	type side struct {
		Value  json.RawMessage `json:"value"`
		File   string          `json:"file"`
		Line   int32           `json:"line"`
		Column int32           `json:"column"`
	}
	type change struct {
		Group  string `json:"group"`
		Path   []any  `json:"path"`
		Old    *side  `json:"old,omitempty"`
		New    *side  `json:"new,omitempty"`
		Winner *side  `json:"winner,omitempty"`
		Reason string `json:"reason,omitempty"`
	}
	sideOf := func(n *tree.Node) *side {
		if n == nil {
			return nil
		}
		return &side{report.AppendJSON(nil, n), n.File.Name, n.Blamed().Line, n.Blamed().Column}
	}
	listed := make([]change, len(changes))
	for i, c := range changes {
		listed[i] = change{c.Group, c.Path.Values(), sideOf(c.Old), sideOf(c.New), sideOf(c.Winner), c.Reason}
	}
	return listed
}

func linesAsJSON(lines []api.ScriptLine) any {
	type source struct {
		Path     []any  `json:"path,omitempty"`
		Variable string `json:"variable,omitempty"`
		File     string `json:"file"`
		Line     int    `json:"line"`
		Column   int    `json:"column"`
	}
	type line struct {
		Text    string   `json:"text"`
		Sources []source `json:"sources"`
	}
	listed := make([]line, len(lines))
	for i, l := range lines {
		listed[i] = line{l.Text, make([]source, len(l.Sources))}
		for j, from := range l.Sources {
			s := source{Variable: from.Name, File: from.File, Line: from.Line, Column: from.Column}
			if path, err := tree.ParsePath(from.Key); err == nil && from.Key != "" {
				s.Path, s.Variable = path.Values(), ""
			}
			listed[i].Sources[j] = s
		}
	}
	return listed
}

// printWithItems prints an object that ends in the field `items`, if there are any. It holds only one of them at a time.
func printWithItems(w io.Writer, items iter.Seq[api.Definition], object any) error {
	var text bytes.Buffer
	encoder := call.JSONEncoder(&text)
	// printOpen leaves off the ending, so that more can follow.
	printOpen := func(value any, before, ending string) error {
		text.WriteString(before)
		err := encoder.Encode(value)
		if err == nil {
			_, err = w.Write(bytes.TrimSuffix(text.Bytes(), []byte(ending)))
		}
		text.Reset()
		return err
	}
	before, end := ",\n  \"items\": [\n    ", "\n}\n"
	err := printOpen(object, "", end)
	encoder.SetIndent("    ", "  ")
	for item := range items {
		if err = cmp.Or(err, printOpen(item, before, "\n")); err != nil {
			return err
		}
		before, end = ",\n    ", "\n  ]\n}\n"
	}
	_, last := io.WriteString(w, end)
	return cmp.Or(err, last)
}
