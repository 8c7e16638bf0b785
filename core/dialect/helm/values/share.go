package values

import (
	"strings"

	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
)

// Cut returns each `key=value` of a setting. One that Helm refuses stays whole, as its comma may be part of a password.
func Cut(source stack.Source) (parts []string) {
	if source.Kind == SetFile {
		return nil
	}
	for p := (parser{kind: source.Kind, rest: source.Value}); p.rest != ""; {
		text := p.rest
		path, err := p.path()
		if err == nil {
			_, err = p.value()
		}
		part, hasComma := text[:len(text)-len(p.rest)], false
		if p.rest != "" {
			part, hasComma = strings.CutSuffix(part, ",")
		}
		if err != nil || path == nil || p.rest != "" && !hasComma {
			return []string{source.Value}
		}
		parts = append(parts, part)
	}
	return parts
}

// RenameFiles returns a setting with the paths of a SetFile changed. One that Helm refuses stays as it is from the fault on.
func RenameFiles(source stack.Source, change func(string) string) string {
	var renamed strings.Builder
	p := parser{kind: source.Kind, rest: source.Value}
	for p.kind == SetFile && p.rest != "" {
		text := p.rest
		if path, _ := p.path(); path == nil {
			return renamed.String() + text
		}
		renamed.WriteString(text[:len(text)-len(p.rest)])
		text = p.rest
		value, err := p.value()
		if err != nil {
			return renamed.String() + text
		}
		written := text[:len(text)-len(p.rest)]
		for n := range value.All() {
			if changed := change(n.Text); n.Text != "" && changed != n.Text {
				n.Text, written = changed, ""
			}
		}
		if written == "" && text != "" {
			if written = asSetFile(value); p.rest != "" {
				written += ","
			}
		}
		renamed.WriteString(written)
	}
	return renamed.String() + p.rest
}

func asSetFile(value *tree.Node) string {
	if value.Kind != tree.List {
		return EscapeValue(value.Text)
	}
	var items []string
	for _, item := range value.Children {
		items = append(items, strings.ReplaceAll(EscapeValue(item.Text), "}", `\}`))
	}
	return "{" + strings.Join(items, ",") + "}"
}

// EscapeValue writes a text so that a setting takes all of it for one value.
var EscapeValue = strings.NewReplacer(`\`, `\\`, ",", `\,`, "{", `\{`).Replace
