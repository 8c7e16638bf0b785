package redact

import (
	"slices"
	"strings"

	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml/scan"
)

// inSetting masks all that follows a secret's key, since a colon in the secret would split it.
func (f *finder) inSetting() {
	all := site{to: int32(len(f.Text.Text)), assigns: true}
	if strings.Contains(f.Text.Text, `"`) {
		all.kind = scan.DoubleQuoted
	}
	whole := f.open(all)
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
	if f.PairName != "" {
		f.named(f.PairName, whole.from(parts[value].start).unquoted())
	}
	for i, key := range parts[:len(parts)-1] {
		if !isName(key.String()) {
			break
		}
		if i == len(parts)-2 || isSecretNoun(key.String()) {
			f.named(key.String(), whole.from(parts[i+1].start).trim(" ").unquoted())
		}
	}
}

// PairName returns the name of the pair whose value is at a path, as in `{name: API_TOKEN, value: x}`, or "".
// A setting has only the value, so the name comes from the merged tree.
func PairName(root *tree.Node, path tree.Path) string {
	if len(path) == 0 || !valueKeys.has(path[len(path)-1].Key) {
		return ""
	}
	for _, entry := range root.Find(path[:len(path)-1]).Entries() {
		if pairKeys.has(entry.Key) {
			return entry.Text
		}
	}
	return ""
}
