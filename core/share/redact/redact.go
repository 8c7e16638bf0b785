// Package redact masks what looks like a secret in texts that are about to be shared.
//
// It works in two steps. Finders mark spans by their name, their place or their form.
// Then each distinct secret is replaced by its own placeholder wherever it stands, so
// equal values stay equal and different ones different. Lines keep their numbers.
package redact

import (
	"strconv"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/lazy"
	"github.com/confblame/confblame/core/parallel"
	"github.com/confblame/confblame/core/yaml"
)

// Mark starts every placeholder. With its number, it is a plain word in YAML, a URL or a shell line.
const Mark = "REDACTED"

var placeholder = lazy.Pattern(Mark + `(?:_(\d{1,9}))?`)

// Kind says how a text is read.
type Kind int

const (
	// Lines is text of no known structure, such as a script or the output of env.
	Lines Kind = iota
	// YAML includes JSON, and need not parse.
	YAML
	// Schema is a JSON Schema, whose names describe secrets and hold none.
	Schema
	// Setting is one `key:key:value` or `name=value`.
	Setting
)

// Text is one text to mask.
type Text struct {
	Name, Text string
	Kind       Kind
	// Parses saves a parse where the caller knows that the YAML is sound.
	Parses bool
	// NamesKeys keeps a value that only equals a secret which is an ordinary word, as a key is kept.
	NamesKeys bool
	// PairName is what PairName returns for the key of a Setting.
	PairName string
}

// Options are what a dialect and the user add to the rules.
type Options struct {
	// Syntax tells sound YAML from broken.
	Syntax *yaml.Syntax
	// Sections are the keys below which every value is a secret.
	Sections []string
	// Homes are the folders whose last part, a user's name, is masked wherever the whole path stands.
	Homes []string
	// KeepSecrets, Choices and PieceBytes are KeepSecrets, Choices and TextBytes of an api.ShareQuery.
	KeepSecrets bool
	PieceBytes  int
	Choices     map[string]bool
}

// Masked is a Text as it may leave.
type Masked struct {
	Text    string
	Secrets []api.Masked
	Pieces  []api.Piece
}

// Table holds the secrets of texts that were masked together.
type Table struct {
	options Options
	secrets index
	// placeholders are numbered in the order in which the secrets appear, and so say nothing of them.
	placeholders map[string]string
	lastNumber   int
	masked       []Masked
	// written counts the bytes of the masked texts.
	written int
	// words are those of the masked texts, once Censor has asked.
	words map[string]bool
}

// Mask masks texts that belong together, and returns them in their order.
func Mask(texts []Text, options Options) ([]Masked, *Table) {
	t := &Table{options: options, placeholders: map[string]string{}}
	finders := make([]*finder, len(texts))
	for i, text := range texts {
		finders[i] = &finder{Text: text, options: options}
		// A text that was masked before keeps its numbers.
		for _, match := range placeholder().FindAllStringSubmatch(text.Text, -1) {
			number, _ := strconv.Atoi(match[1])
			t.lastNumber = max(t.lastNumber, number)
		}
	}
	inParallel(finders, (*finder).search)
	followReferences(finders)
	t.secrets = indexSecrets(finders, options)
	if len(t.secrets.reasons) > 0 {
		inParallel(finders, func(f *finder) { f.findAgain(t.secrets) })
	}
	for _, f := range finders {
		t.masked = append(t.masked, t.write(f))
	}
	return t.masked, t
}

func inParallel(finders []*finder, do func(*finder)) {
	parallel.Each(len(finders), func(i int) { do(finders[i]) })
}

func (t *Table) hides(value string) bool {
	if chosen, isChosen := t.options.Choices[value]; isChosen {
		return chosen
	}
	return !t.options.KeepSecrets
}

func (t *Table) placeholderOf(value string) string {
	if t.placeholders[value] == "" {
		t.lastNumber++
		t.placeholders[value] = Mark + "_" + strconv.Itoa(t.lastNumber)
	}
	return t.placeholders[value]
}
