package redact

import (
	"slices"
	"strings"

	"github.com/confblame/confblame/core/yaml/scan"
)

// inSetting masks all that follows a secret's key, since a colon in the secret would split it.
func (f *finder) inSetting() {
	kind := scan.Plain
	if strings.Contains(f.Text.Text, `"`) {
		kind = scan.DoubleQuoted
	}
	whole := decoded(f.Text.Text, 0, kind, false).whole()
	whole.assigns, f.passages = true, []*passage{whole.passage}
	parts := whole.split(":=")
	if len(parts) < 2 {
		f.inText(whole)
		return
	}
	// The value starts after an `=`, or at the third part at the earliest.
	value := min(2, len(parts)-1)
	if whole.text[parts[0].end] == '=' {
		value = 1
	}
	if f.isSection(parts[0].String()) {
		// A variable's name, in capitals, is the last key.
		variable := slices.IndexFunc(parts[:len(parts)-1], func(part span) bool { return part.String() == strings.ToUpper(part.String()) })
		if variable < 0 {
			variable = len(parts) - 2
		}
		f.secret(whole.from(parts[variable+1].start).unquoted(), parts[0].String())
		return
	}
	f.inText(whole.from(parts[value].start))
	for i, key := range parts[:len(parts)-1] {
		if !isName(key.String()) {
			break
		}
		if i == len(parts)-2 || isSecretNoun(key.String()) {
			f.named(key.String(), whole.from(parts[i+1].start).trim(" ").unquoted())
		}
	}
}
