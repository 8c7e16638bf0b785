package redact

import (
	"path"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/yaml/scan"
)

var (
	// pairKeys hold the name, and valueKeys the value, in a pair such as `{name: API_TOKEN, value: x}`.
	pairKeys  = setOf("name key Name Key ParameterKey var variable option parameter property")
	valueKeys = setOf("v value Value ParameterValue val values content default")
	// sampleKeywords hold the values in a schema that are as good as settings, and textKeywords all others that are no rule.
	sampleKeywords = setOf("default const examples")
	textKeywords   = setOf("enum description title $comment")
)

// document is a YAML text with what each entry's place says of its value.
type document struct {
	*finder
	*scan.Outline
	places []place
}

type place struct {
	// name is the entry's key. An item has that of its list, and the value of a pair has the pair's.
	name string
	// keyword is the entry's own key, or its list's.
	keyword string
	// among is the key of a collection of secrets that the entry stands in.
	among string
	// anchor is the alias that leads to the entry or to the nearest one around it.
	anchor string
}

func (f *finder) inYAML() {
	d := document{finder: f, Outline: scan.NewOutline(f.Text.Text)}
	f.passages, f.definitions = make([]*passage, 0, len(d.Tokens)), make([]finding, 0, len(d.Entries))
	d.findPlaces()
	// arguments holds the items of each list, and programs the `command` of each mapping.
	arguments, programs := map[int][]span{}, map[int][]span{}
	var lists []int
	for i, token := range d.Tokens {
		entry := d.EntryAt(i)
		at := d.placeOf(entry)
		switch {
		case token.Kind == scan.Alias:
			d.inAlias(d.Source(i), at)
		case token.Kind == scan.Tag && d.isSecretPlace(entry) && d.Entries[entry].Last == i && isDistinctive(d.Source(i)[1:]):
			d.secret(d.passage(d.Source(i)[1:], token.Start+1).whole(), at.name) // a password that starts with `!`
		case token.Kind == scan.Tag && d.Source(i) == "!Ref" && d.isSecretPlace(entry):
			d.referred = append(d.referred, d.Unquoted(d.Entries[entry].Last))
		case !token.Kind.IsScalar():
		// In broken text, what spans lines most likely follows a quote or bracket that was left open.
		case f.faultLine > 0 && (token.Kind.IsQuoted() || token.InFlow) && strings.ContainsAny(d.Source(i), "\r\n"):
		case entry != scan.None && d.Key(entry) == i:
			key := d.scalar(i)
			key.rigid = true
			d.inAddresses(key)
			if at.among != "" && lastWord(d.placeOf(d.Entries[entry].Parent).keyword) == "tokens" && isDistinctive(key.String()) {
				d.secret(key, at.among) // a table from tokens to users
			} else if len(key.String()) >= shortestRandom && isDistinctive(key.String()) {
				d.inForms(key, "")
			}
		default:
			value := d.scalar(i)
			d.inScalar(value, at)
			if entry == scan.None || f.Kind == Schema {
				continue
			}
			if list := d.Entries[entry].Parent; d.Key(entry) == scan.None {
				if arguments[list] = append(arguments[list], value); len(arguments[list]) == 1 {
					lists = append(lists, list)
				}
				entry = list
			}
			if at.keyword == "command" && entry != scan.None {
				programs[d.Entries[entry].Parent] = append(programs[d.Entries[entry].Parent], value)
			}
		}
	}
	for _, list := range lists {
		words := arguments[list]
		if list != scan.None && d.KeyText(list) == "args" {
			words = slices.Concat(programs[d.Entries[list].Parent], words)
			delete(programs, d.Entries[list].Parent)
		}
		if len(words) > 1 {
			f.inCommand(words, func() bool { return true })
		}
	}
	d.inComments()
}

func (d *document) placeOf(entry int) place {
	if entry != scan.None {
		return d.places[entry]
	}
	// A file that is named after a section holds it even without the heading.
	if stem := strings.TrimSuffix(path.Base(d.Name), path.Ext(d.Name)); d.isSection(stem) {
		return place{among: stem}
	}
	return place{}
}

// findPairs returns the name in each mapping that is a pair, and the mappings that are a Kubernetes Secret.
func (d *document) findPairs() (names map[int]string, manifests map[int]bool) {
	names, manifests = map[int]string{}, map[int]bool{}
	hasValue := map[int]bool{}
	for i, entry := range d.Entries {
		if valueKeys[d.KeyText(i)] {
			hasValue[entry.Parent] = true
		}
	}
	for i, entry := range d.Entries {
		switch key, value := d.KeyText(i), d.Unquoted(entry.Last); {
		case entry.Last != entry.Indicator+1, valueKeys[key]:
		case key == "kind" && value == "Secret":
			manifests[entry.Parent] = true
		case !hasValue[entry.Parent] || strengthOf(names[entry.Parent]) > harmless:
		case pairKeys[key] || isName(value) && strengthOf(key) == harmless && strengthOf(value) > harmless:
			names[entry.Parent] = value
		}
	}
	return names, manifests
}

func (d *document) findPlaces() {
	pairNames, manifests := d.findPairs()
	d.places = make([]place, len(d.Entries))
	for i, entry := range d.Entries {
		outer := d.placeOf(entry.Parent)
		at, key := outer, strings.TrimSuffix(d.KeyText(i), ":")
		if d.Key(i) != scan.None && key != "<<" {
			at.name, at.keyword = key, key
		}
		switch {
		case d.Kind == Schema:
			if sampleKeywords[key] || textKeywords[key] {
				at.name = outer.name
			}
		case i > 0 && entry.Indicator == scan.None && d.Key(i-1) != scan.None && d.Entries[i-1].Parent == entry.Parent && d.isSecretPlace(i-1):
			at = d.places[i-1] // what a comma cut off, as in `{password: a,b}`
		case valueKeys[key] && pairNames[entry.Parent] != "":
			at.name = pairNames[entry.Parent]
		case d.isSection(key), namesSecrets(key), manifests[entry.Parent] && (key == "data" || key == "stringData"):
			at.among = key
		case outer.keyword != "" && isSecretNoun(outer.keyword) && strengthOf(key) == harmless && !descriptions[lastWord(key)] && !pairKeys[key]:
			at.name = outer.keyword // `password: {prod: x}`
		}
		if value := d.Value(i); value <= entry.Last && d.Is(value, scan.Anchor) {
			at.anchor = "*" + d.Source(value)[1:]
			d.inAlias(at.anchor, place{anchor: outer.anchor})
		}
		d.places[i] = at
	}
}

func (d *document) isSecretPlace(entry int) bool {
	return entry != scan.None && d.Kind != Schema && (d.places[entry].among != "" || strengthOf(d.places[entry].name) > doubtful)
}

func (d *document) passage(text string, at int) *passage {
	d.passages = append(d.passages, &passage{text: text, at: at})
	return d.passages[len(d.passages)-1]
}

// scalar returns a token's content.
func (d *document) scalar(i int) span {
	token, text := d.Tokens[i], d.Outline.Text
	// A file that is one scalar is most likely a script or a list of variables, whose lines count.
	start, end, folds := token.Start, token.End, d.EntryAt(i) != scan.None
	switch {
	case token.Kind == scan.Block:
		start, folds = min(scan.NextLine(text, start), end), text[start] == '>'
		if comment := strings.IndexByte(text[token.Start:start], '#'); comment >= 0 {
			d.inComment(d.passage(text[token.Start+comment:start], token.Start+comment), d.EntryAt(i), true)
		}
	case token.Kind.IsQuoted() && !token.Unclosed:
		start, end = start+1, end-1
	}
	p := decoded(text[start:end], start, token.Kind, folds)
	d.passages = append(d.passages, p)
	return p.whole().trim(" \t\r\n")
}

func (d *document) inScalar(value span, at place) {
	text := value.String()
	if d.Kind == Schema && !sampleKeywords[at.keyword] {
		if value.rigid = !textKeywords[at.keyword]; !value.rigid {
			d.inValue(value, at.name)
			if strengthOf(at.name) > doubtful {
				d.inDistinctiveWords(value, at.name)
			}
		}
		return
	}
	isLabel := labels[lastWord(at.name)] || pairKeys[at.name] && !isDistinctive(text)
	switch {
	case isKeyBlock(text):
		d.secret(value, "key block")
	case at.among != "" && !isQuantity(text) && strings.ContainsFunc(text, isAlphanumeric) && (d.isSection(at.among) || !isLabel && !isPath(text)):
		d.secret(value, at.among)
	case !pairKeys[at.name] || strengthOf(text) == harmless:
		d.named(at.name, value)
	}
	// An item of an environment is one variable to its end, whatever a shell would make of it.
	if name, rest, found := strings.Cut(text, "="); found && at.keyword == "environment" && isName(name) && holdsSecret(name, rest) && !strings.Contains(rest, "\n") {
		d.secret(value.from(len(name)+1).unquoted(), name)
	}
	if at.anchor != "" && !isLabel {
		d.definitions = append(d.definitions, finding{span: value, reason: at.anchor})
	}
	// Most values are one short word, in which no other finder can see anything.
	if len(text) >= shortestRandom || strings.ContainsAny(text, " \t\n:=") {
		d.inValue(value, at.name)
	}
}

// inAlias makes an anchor's value secret wherever the alias would be.
func (d *document) inAlias(alias string, at place) {
	if at.among != "" || strengthOf(at.name) > doubtful {
		d.referred = append(d.referred, alias)
	}
	target := (&passage{text: alias, rigid: true}).whole()
	d.definitions = append(d.definitions, finding{span: target, reason: at.name}, finding{span: target, reason: at.anchor})
}

// inComments searches each block of comment lines as one text.
func (d *document) inComments() {
	for i := 0; i < len(d.Comments); {
		first := d.Comments[i]
		before := d.TokenAt(first.Start)
		isTrailing := before != scan.None && d.Tokens[before].End > first.LineStart()
		end, start := first.End, first.LineStart()
		for i++; !isTrailing && i < len(d.Comments) && d.TokenAt(d.Comments[i].Start) == before; i++ {
			end = d.Comments[i].End
		}
		entry := d.EntryAt(before)
		if isTrailing {
			start = first.Start
		} else if next := d.EntryAt(before + 1); !d.isSecretPlace(entry) {
			entry = next
		}
		d.inComment(d.passage(d.Outline.Text[start:end], start), entry, isTrailing)
	}
}

// inComment also looks for the former value of a secret entry that the comment stands next to.
func (d *document) inComment(comment *passage, entry int, isTrailing bool) {
	comment.assigns = true
	d.inText(comment.whole())
	switch words := comment.whole().trim("# \t\r\n"); {
	case !d.isSecretPlace(entry):
	case isTrailing && !isProse(words.String()):
		d.inAside(words, d.places[entry].name)
	default:
		d.inDistinctiveWords(words, d.places[entry].name)
	}
}
