package redact

import (
	"path"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/parse"
	"github.com/confblame/confblame/core/scan"
	"github.com/confblame/confblame/core/tree"
)

// licenses is the section in which every value is a secret.
const licenses = "licenses"

// isLicenses also takes the spellings that Ramble refuses: a file is often shared because it is wrong.
func isLicenses(key string) bool {
	key = strings.TrimSuffix(key, ":")
	return strings.EqualFold(key, licenses) || strings.EqualFold(key, "licences")
}

// YAML masks the secrets in a YAML or JSON file, and lists them. Text that parses
// still does; text that does not is also searched line by line.
func YAML(name, text string) (string, []api.Masked) {
	_, err := parse.Parse(&tree.File{Text: text}, parse.Core)
	return ParsedYAML(name, text, err == nil)
}

// ParsedYAML is YAML for a caller that knows already whether the text parses.
func ParsedYAML(name, text string, parses bool) (string, []api.Masked) {
	d := document{Outline: scan.NewOutline(text)}
	d.findSecretEntries(isLicenses(strings.TrimSuffix(path.Base(name), path.Ext(name))))
	var found []secret
	for i, token := range d.Tokens {
		// In broken text, what spans lines most likely follows a quote or bracket that was left open.
		if token.Kind.IsScalar() && (parses || !token.Kind.IsQuoted() && !token.InFlow || !strings.ContainsAny(d.Source(i), "\r\n")) {
			found = append(found, d.inScalar(i)...)
		}
	}
	found = append(found, d.inComments()...)
	if !parses {
		found = append(found, inLines(text)...)
	}
	return mask(name, text, found)
}

type document struct {
	*scan.Outline
	// reasons holds, for each entry whose value is secret, the key that makes it so.
	reasons []string
}

// findSecretEntries fills in reasons. A file that is named after the licenses holds them even without the heading.
func (d *document) findSecretEntries(allLicenses bool) {
	d.reasons = make([]string, len(d.Entries))
	names := map[int]string{}
	for i, entry := range d.Entries {
		switch key := d.KeyText(i); {
		case allLicenses || isLicenses(key):
			d.reasons[i] = licenses
		case LooksSecret(key):
			d.reasons[i] = strings.TrimSuffix(key, ":")
		case key == "name" && LooksSecret(d.Unquoted(entry.Last)):
			names[entry.Parent] = d.Unquoted(entry.Last)
		case d.Key(i) == scan.None && i > 0 && d.Entries[i-1].Parent == entry.Parent:
			// In a list of arguments, the item after `--token`.
			if option := d.Unquoted(d.Entries[i-1].Last); isSecretOption(option) {
				d.reasons[i] = option
			}
		}
	}
	// The value of a pair such as `{name: API_TOKEN, value: x}`.
	for i, entry := range d.Entries {
		if name := names[entry.Parent]; name != "" && d.KeyText(i) == "value" {
			d.reasons[i] = name
		}
	}
	d.inherit(0, len(d.Tokens))
	d.followAliases()
}

// inherit hands reasons down, from an entry on, to the entries that start up to a token.
func (d *document) inherit(from, lastToken int) {
	for i := from; i < len(d.Entries) && d.Entries[i].First <= lastToken; i++ {
		parent := d.Entries[i].Parent
		if parent == scan.None || d.reasons[parent] == "" {
			continue
		}
		if reason := d.reasons[parent]; reason == licenses || d.reasons[i] == "" && !isHarmless(d.KeyText(i)) {
			d.reasons[i] = reason
		}
	}
}

// followAliases makes an anchor's value secret where an alias to it is. It goes
// backwards, as the anchor's value can hold aliases to earlier ones.
func (d *document) followAliases() {
	anchors, targets := map[string]int{}, map[int]int{}
	for i, token := range d.Tokens {
		switch name := d.Source(i)[1:]; token.Kind {
		case scan.Anchor:
			anchors[name] = d.EntryAt(i)
		case scan.Alias:
			if entry, defined := anchors[name]; defined && entry != scan.None {
				targets[i] = entry
			}
		}
	}
	for i := len(d.Tokens) - 1; i >= 0 && len(targets) > 0; i-- {
		if target, isAlias := targets[i]; isAlias && d.reasons[target] == "" {
			if d.reasons[target] = d.reasonAt(i); d.reasons[target] != "" {
				d.inherit(target+1, d.Entries[target].Last)
			}
		}
	}
}

func (d *document) reasonAt(token int) string {
	if entry := d.EntryAt(token); entry != scan.None && d.Key(entry) != token {
		return d.reasons[entry]
	}
	return ""
}

func (d *document) inScalar(i int) []secret {
	token := d.Tokens[i]
	start, end := token.Start, token.End
	var found []secret
	switch {
	case token.Kind == scan.Block:
		start = min(scan.NextLine(d.Text, start), end)
		found = shifted(inLine(d.Text[token.Start:scan.LineEnd(d.Text, token.Start)]), token.Start)
	case token.Kind.IsQuoted() && !token.Unclosed:
		start, end = start+1, end-1
	}
	content, reason := d.Text[start:end], d.reasonAt(i)
	if reason == "" && strings.Contains(content, privateKey) {
		reason = "private key"
	}
	if reason == "" {
		return append(found, shifted(inLines(content), start)...)
	}
	if token.Kind != scan.Block {
		return appendSecret(found, d.Text, secret{start, end, reason})
	}
	for at := start; at < end; at = scan.NextLine(d.Text, at) {
		found = appendSecret(found, d.Text, secret{at + scan.Indentation(d.Text[at:]), scan.LineEnd(d.Text, at), reason})
	}
	return found
}

// inComments also finds the commented-out values of a secret entry that is in effect.
func (d *document) inComments() []secret {
	var found []secret
	var commented section
	for _, comment := range d.Comments {
		line := d.Text[comment.Start:comment.End]
		before := d.TokenAt(comment.Start)
		indent := int(comment.Column) + max(scan.Indentation(strings.TrimLeft(line, "#"))-1, 0)
		inComment := commented.inLine(line, int(comment.Column))
		if before != scan.None && d.Tokens[before].End <= comment.LineStart() {
			entry := d.EntryAt(before)
			for entry != scan.None && d.Column(entry) >= indent {
				entry = d.Entries[entry].Parent
			}
			if entry != scan.None && d.reasons[entry] != "" {
				inComment = append(inComment, valueOfLine(line, d.reasons[entry], false)...)
			}
		}
		found = append(found, shifted(inComment, comment.Start)...)
	}
	return found
}
