package core

import (
	"strings"

	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/parse"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
)

// likenesses says how much a file looks like each dialect's.
func likenesses(name, text string) map[*dialect.Dialect]dialect.Likeness {
	found := map[*dialect.Dialect]dialect.Likeness{}
	if len(text) > stack.MaxFileBytes {
		return found
	}
	keys := topKeys(text)
	for _, d := range Dialects {
		if d.Recognize != nil && len(keys) > 0 {
			found[d] = d.Recognize(name, keys)
		}
	}
	return found
}

// topKeys guesses a file's top-level keys from its indentation. It does not parse,
// because the dialect, and so the loader, is not known yet, and because the guess
// must hold still while the file is being typed.
func topKeys(text string) []string {
	var keys []string
	indent := -1
	for line := range strings.Lines(strings.TrimPrefix(text, "\uFEFF")) {
		if indent >= 0 && len(line) > indent && line[indent] == ' ' {
			continue
		}
		content := strings.TrimLeft(strings.TrimPrefix(line, "---"), " \t\r\n")
		if content == "" || content[0] == '#' || content[0] == '%' {
			continue
		}
		if indent < 0 && content[0] == '{' {
			return flowKeys(text)
		}
		if indent < 0 {
			indent = len(line) - len(content)
		}
		if key, _, found := strings.Cut(content, ":"); found && content[0] != '-' && len(line)-len(content) == indent {
			keys = append(keys, strings.Trim(key, `"' `))
		}
	}
	return keys
}

// flowKeys reads the keys of a JSON-like file, whose lines say nothing.
func flowKeys(text string) []string {
	document, err := parse.Parse(&tree.File{Text: text}, parse.Core)
	if err != nil || document.Root == nil {
		return nil
	}
	var keys []string
	for _, child := range document.Root.Children {
		keys = append(keys, child.Key)
	}
	return keys
}
