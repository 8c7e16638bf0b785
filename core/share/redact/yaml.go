package redact

import (
	"slices"
	"strings"

	"github.com/confblame/confblame/core/yaml/scan"
)

// document is a YAML text that is being searched. Most of its scalars are never read, since their place and source rule out a secret.
type document struct {
	*finder
	*scan.Outline
	// siblings are by the entry that holds the mapping.
	siblings     map[int]siblings
	secretPlaces map[int]place
	// around has the whole text, and then the entries that hold the current token.
	around []level
	// items are the scalar items of the lists in around.
	items []site
	// programs has the `command` of each mapping, and commands the lists that may be arguments.
	programs map[int][]span
	commands []command
}

type level struct {
	place
	entry int
	// firstItem is where its own start among the document's items, and tells says that one of them is no plain talk.
	firstItem int
	tells     bool
}

type command struct {
	list  int
	words []span
}

func (f *finder) inYAML() {
	d := document{finder: f, Outline: scan.NewOutline(f.Text.Text), secretPlaces: map[int]place{}, programs: map[int][]span{}}
	f.sites, d.around = make([]site, 0, 2*len(d.Entries)+len(d.Comments)), []level{{place: d.topPlace(), entry: scan.None}}
	d.findSiblings()
	next := 0
	for i := range d.Tokens {
		for ; next < len(d.Entries) && d.Entries[next].First <= i; next++ {
			for d.innermost().entry > d.Entries[next].Parent {
				d.leave()
			}
			d.around = append(d.around, level{place: d.placeOf(next, &d.innermost().place), entry: next, firstItem: len(d.items)})
		}
		for len(d.around) > 1 && d.Entries[d.innermost().entry].Last < i {
			d.leave()
		}
		d.inToken(i, d.innermost())
	}
	for len(d.around) > 0 {
		d.leave()
	}
	d.inCommands()
	d.inComments()
}

func (d *document) innermost() *level { return &d.around[len(d.around)-1] }

// leave ends the innermost entry, and keeps its items if they may be arguments.
func (d *document) leave() {
	l := d.innermost()
	if items := d.items[l.firstItem:]; len(items) > 0 && (l.tells || l.keyword == "args") {
		c := command{list: l.entry}
		for _, item := range items {
			c.words = append(c.words, d.content(item))
		}
		d.commands = append(d.commands, c)
	}
	d.around, d.items = d.around[:len(d.around)-1], d.items[:l.firstItem]
}

func (d *document) inCommands() {
	for _, c := range d.commands {
		if c.list != scan.None && d.KeyText(c.list) == "args" {
			c.words = slices.Concat(d.programs[d.Entries[c.list].Parent], c.words)
			delete(d.programs, d.Entries[c.list].Parent)
		}
		if len(c.words) > 1 {
			d.inCommand(c.words, func() bool { return true })
		}
	}
}

func (d *document) inToken(i int, at *level) {
	switch token := d.Tokens[i]; {
	case token.Kind == scan.Tag && typeTags.has(d.Source(i)):
		d.noteTyped(i)
	case token.Kind == scan.Alias:
		d.inAlias(d.Source(i), &at.place)
	case token.Kind == scan.Tag && d.isSecretPlace(at.entry):
		if last := d.Entries[at.entry].Last; last == i && isDistinctive(d.Source(i)[1:]) {
			d.secret(d.open(siteAt(token.Start+1, token.End)), at.name) // a password that starts with `!`
		} else if d.Source(i) == "!Ref" {
			d.referred = append(d.referred, d.Unquoted(last))
		}
	case !token.Kind.IsScalar():
	// In broken text, what spans lines most likely follows a quote or bracket that was left open.
	case d.faultLine > 0 && (token.Kind.IsQuoted() || token.InFlow) && strings.ContainsAny(d.Source(i), "\r\n"):
	case at.entry != scan.None && d.Key(at.entry) == i:
		d.inKey(d.scalar(i, at.entry, true), at)
	case d.Kind == Schema && !sampleKeywords.has(at.keyword):
		if s := d.scalar(i, at.entry, !textKeywords.has(at.keyword)); !s.rigid {
			value := d.content(s)
			if d.inValue(value, at.name); at.strength > doubtful {
				d.inDistinctiveWords(value, at.name)
			}
		}
	default:
		s := d.scalar(i, at.entry, false)
		source := d.Outline.Text[s.at:s.to]
		isItem := at.entry != scan.None && d.Kind != Schema && d.Key(at.entry) == scan.None
		tells := (isItem || !isShortWord(source)) && !d.isPlainTalk(source)
		if tells || d.defines || at.among != "" || at.strength > harmless || strings.Contains(source, encodedKeyStart) {
			d.inScalar(d.content(s), at)
		}
		if at.entry == scan.None || d.Kind == Schema {
			return
		}
		owner := at
		if isItem {
			owner = &d.around[len(d.around)-2]
			d.items, owner.tells = append(d.items, s), owner.tells || tells
			at.firstItem = len(d.items)
		}
		if at.keyword == "command" && owner.entry != scan.None {
			mapping := d.Entries[owner.entry].Parent
			d.programs[mapping] = append(d.programs[mapping], d.content(s))
		}
	}
}

// isShortWord reports whether nothing but its place can make a scalar a secret, as holds for most.
func isShortWord(source string) bool { return len(source) < shortestRandom && isName(source) }

// scalar lists the site of a token's content.
func (d *document) scalar(i, entry int, rigid bool) site {
	token, text := d.Tokens[i], d.Outline.Text
	// A file that is one scalar is most likely a script or a list of variables, whose lines count.
	start, end, folds := token.Start, token.End, entry != scan.None
	switch {
	case token.Kind == scan.Block:
		start, folds = min(scan.NextLine(text, start), end), text[start] == '>'
		if comment := strings.IndexByte(text[token.Start:start], '#'); comment >= 0 {
			d.inComment(siteAt(token.Start+comment, start), entry, true)
		}
	case token.Kind.IsQuoted() && !token.Unclosed:
		start, end = start+1, end-1
	}
	s := siteAt(start, end)
	s.kind, s.folds, s.rigid = token.Kind, folds, rigid
	d.sites = append(d.sites, s)
	return s
}

func (d *document) content(s site) span { return s.read(d.Outline.Text).trim(" \t\r\n") }

func (d *document) inKey(s site, at *level) {
	if at.among == "" && isShortWord(d.Outline.Text[s.at:s.to]) {
		return
	}
	key := d.content(s)
	d.inAddresses(key)
	if at.among != "" && lastWord(d.around[len(d.around)-2].keyword) == "tokens" && isDistinctive(key.String()) {
		d.secret(key, at.among) // a table from tokens to users
	} else if len(key.String()) >= shortestRandom && isDistinctive(key.String()) {
		d.inForms(key, "")
	}
}

func (d *document) inScalar(value span, at *level) {
	text := value.String()
	isLabel := labels.has(lastWord(at.name)) || pairKeys.has(at.name) && !isDistinctive(text)
	switch {
	case isKeyBlock(text):
		d.secret(value, "key block")
	case at.among != "" && !isQuantity(text) && strings.ContainsFunc(text, isAlphanumeric) && (d.isSection(at.among) || !isLabel && !isPath(text)):
		d.secret(value, at.among)
	case !pairKeys.has(at.name) || at.isAlone || strengthOf(text) == harmless:
		d.named(at.name, value)
	}
	// An item of an environment is one variable to its end, whatever a shell would make of it.
	if name, rest, found := strings.Cut(text, "="); found && at.keyword == "environment" && isName(name) && holdsSecret(name, rest) && !strings.Contains(rest, "\n") {
		d.secret(value.from(len(name)+1).unquoted(), name)
	}
	if at.anchor != "" && !isLabel {
		d.define(at.anchor, value)
	}
	if !isShortWord(text) {
		d.inValue(value, at.name)
	}
}

// inAlias makes an anchor's value secret wherever the alias would be.
func (d *document) inAlias(alias string, at *place) {
	if at.isSecret() {
		d.referred = append(d.referred, alias)
	}
	target := spanOf(alias)
	target.rigid = true
	d.define(at.name, target)
	d.define(at.anchor, target)
}

// inComments searches each block of comment lines as one text.
func (d *document) inComments() {
	before := scan.None
	for i := 0; i < len(d.Comments); {
		first := d.Comments[i]
		for before+1 < len(d.Tokens) && d.Tokens[before+1].Start <= first.Start {
			before++
		}
		isTrailing := before != scan.None && d.Tokens[before].End > first.LineStart()
		start, end := first.LineStart(), first.End
		for i++; !isTrailing && i < len(d.Comments) && (before+1 == len(d.Tokens) || d.Comments[i].Start < d.Tokens[before+1].Start); i++ {
			end = d.Comments[i].End
		}
		entry := d.EntryAt(before)
		if isTrailing {
			start = first.Start
		} else if !d.isSecretPlace(entry) {
			entry = d.EntryAt(before + 1)
		}
		d.inComment(siteAt(start, end), entry, isTrailing)
	}
}

// inComment also looks for the former value of a secret entry that the comment stands next to.
func (d *document) inComment(s site, entry int, isTrailing bool) {
	s.assigns = true
	comment := d.open(s)
	d.inText(comment)
	at, isSecret := d.secretPlaces[entry]
	if !isSecret {
		return
	}
	if words := comment.trim("# \t\r\n"); isTrailing && !isProse(words.String()) {
		d.inAside(words, at.name)
	} else {
		d.inDistinctiveWords(words, at.name)
	}
}
