package helm

import (
	"strings"

	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/helm/templates"
	"github.com/confblame/confblame/core/dialect/helm/values"
	"github.com/confblame/confblame/core/lazy"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/yaml/scan"
)

var schemaProse = lazy.Pattern(`("(?:description|title|\$comment)" ?: ?)"(?:[^"\\]|\\.)*"`)

// reduce leaves out the prose of a chart's file, which is most of its size. Every line keeps its number.
func reduce(layer dialect.Layer, _ *dialect.Result) string {
	switch {
	case !layer.ReadOnly:
	case layer.Format.Language == dialect.TemplateLanguage:
		return templates.Reduce(layer.Text)
	case layer.Format.Language == dialect.SchemaLanguage:
		return schemaProse().ReplaceAllString(layer.Text, `$1""`)
	case layer.IsYAML():
		return withoutComments(layer.Text)
	}
	return layer.Text
}

// renamePaths also reaches the files of a `--set-file`, and both of `-f a,b`.
func renamePaths(source stack.Source, change func(string) string) string {
	switch {
	case source.IsSetting():
		return values.RenameFiles(source, change)
	case isValues(source):
		names := strings.Split(source.Value, ",")
		for i, name := range names {
			names[i] = change(name)
		}
		return strings.Join(names, ",")
	}
	return change(source.Value)
}

func withoutComments(text string) string {
	var kept strings.Builder
	at, afterBlock := 0, false
	var token scan.Token
	for scanner := scan.New(text); scanner.Next(&token); afterBlock = token.Kind == scan.Block {
		if token.Kind != scan.Comment {
			continue
		}
		if afterBlock { // an empty line would be a part of a `|+` text
			kept.WriteString(text[at:token.Start] + "#")
		} else {
			kept.WriteString(strings.TrimRight(text[at:token.Start], " \t"))
		}
		at = token.End
	}
	return kept.String() + text[at:]
}
