package core

import (
	"cmp"
	"slices"
	"sync/atomic"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/guess"
	"github.com/confblame/confblame/core/parallel"
	"github.com/confblame/confblame/core/schema"
	"github.com/confblame/confblame/core/shape"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
)

// cache keeps what follows from one text alone. That is safe because trees never
// change, and a Format's functions depend only on the file's name and text.
type cache struct {
	// entries holds the latest few texts under each key, newest last. Texts are
	// compared and not hashed: an unchanged one is the same string, and so free.
	entries map[cacheKey][]*entry
	round   int
	// parsed holds, by name, the files that another release has parsed.
	parsed map[string]*yaml.Document
	// referenceFormats has one for each dialect in use.
	referenceFormats map[*dialect.Dialect]*dialect.Format
	// references are the entries from which keys was built.
	references []*entry
	keysTool   *shape.Tool
	keys       *shape.Shape
	// schemas are the entries from which schema was built.
	schemas      []*entry
	schema       *schema.Set
	schemaFaults []check.Problem
}

type cacheKey struct {
	format *dialect.Format
	name   string
	// repeat keeps apart two layers of one file, since a *tree.File identifies a layer.
	repeat int
}

const (
	// keptTexts covers the text being typed, the one before it, and the baseline of a diff.
	keptTexts = 3
	// keptRounds is how many resolves an unused entry outlives.
	keptRounds = 8
)

// entry is one text in one format.
type entry struct {
	file   *tree.File
	format *dialect.Format
	used   int
	// memo is tree.File.Memo, which each text of a layer hands to the next.
	memo *any
	// parts are the entries of its documents, once they are known.
	parts []*entry

	loaded *dialect.Loaded
	nodes  int
	// problems are the format's own findings, once checked is set.
	problems []check.Problem
	checked  bool
	// unknown are the findings of the reference keys.
	unknown []check.Problem
	keys    *shape.Shape
	// evidence is what its keys say for each dialect, once that is asked.
	evidence []guess.Evidence
	// reduced is the answer of isReduced, once that is asked.
	reduced *bool
}

func (c *cache) begin() {
	c.round++
	for key, texts := range c.entries {
		c.entries[key] = slices.DeleteFunc(texts, func(e *entry) bool { return e.used < c.round-keptRounds })
		if len(c.entries[key]) == 0 {
			delete(c.entries, key)
		}
	}
}

func (c *cache) entry(layer dialect.Layer, repeat int) *entry {
	key := cacheKey{layer.Format, layer.Name, repeat}
	texts := c.entries[key]
	found := &entry{file: &tree.File{Name: layer.Name, Text: layer.Text}, format: layer.Format}
	if len(texts) > 0 { // only a text that changes is worth a memo
		found.memo = cmp.Or(texts[len(texts)-1].memo, new(any))
		found.file.Memo = found.memo
	}
	if i := slices.IndexFunc(texts, func(e *entry) bool { return e.file.Text == layer.Text }); i >= 0 {
		found = texts[i]
		texts = slices.Delete(texts, i, i+1)
	} else if len(texts) == keptTexts {
		texts = slices.Delete(texts, 0, 1)
	} else if document := c.parsed[layer.Name]; repeat == 0 && canLoadFrom(layer, document) {
		found.file, found.loaded = document.File, layer.Format.LoadParsed(document)
	}
	found.used, c.entries[key] = c.round, append(texts, found)
	return found
}

// canLoadFrom reports whether a document, which may be nil, spares a layer its parse.
func canLoadFrom(layer dialect.Layer, document *yaml.Document) bool {
	return document != nil && layer.IsYAML() && layer.Format.LoadParsed != nil && document.File.Text == layer.Text
}

// isReduced reports whether a layer holds nothing that any result could do without. The
// page keeps its environments so, and then a key press elsewhere does not read them again.
func (e *entry) isReduced(d *dialect.Dialect, layer dialect.Layer) bool {
	if e.reduced == nil {
		e.reduced = new(d.Reduced(layer, nil) == layer.Text)
	}
	return *e.reduced
}

func (e *entry) load() *dialect.Loaded {
	if e.loaded != nil {
		return e.loaded
	}
	start, end := e.file.Extent()
	if err := stack.CheckText(e.file.Text[start:end]); err != nil {
		problem := check.Problem{
			Severity: check.Error, Code: check.Limit, Title: "The file is too large", Detail: "It " + err.Reason + ".",
			File: e.file, Refused: true,
		}
		if !err.TooLarge {
			problem.Code, problem.Title, problem.At = check.Encoding, "The file is not UTF-8 text", e.file.Pos(err.Offset)
		}
		e.loaded = &dialect.Loaded{Problems: []check.Problem{problem}}
		return e.loaded
	}
	e.loaded = e.format.Load(e.file)
	for range e.loaded.Root.All() {
		e.nodes++
	}
	return e.loaded
}

func (e *entry) check() []check.Problem {
	if !e.checked && e.loaded.Root != nil && e.format.Check != nil {
		e.problems, e.checked = e.format.Check(e.loaded), true
	}
	return e.problems
}

// loadAll gives each layer its File, and its tree if it takes part. It returns the
// entries by layer. Past a limit of the whole stack, no layer has a tree.
func (c *cache) loadAll(plan *dialect.Plan) (entries []*entry, withinLimits bool) {
	repeats := map[cacheKey]int{}
	for _, layer := range plan.Layers {
		key := cacheKey{format: layer.Format, name: layer.Name}
		entries = append(entries, c.entry(layer, repeats[key]))
		repeats[key]++
	}
	if entries = splitDocuments(plan, entries); plan.PastLimit() {
		return entries, false
	}
	var wanted []*entry
	for i := range plan.Layers {
		if plan.Layers[i].TakesPart() {
			wanted = append(wanted, entries[i])
		}
	}

	// Longest first, so that the short ones fill the time that it takes.
	slices.SortStableFunc(wanted, func(a, b *entry) int { return len(b.file.Text) - len(a.file.Text) })
	var nodes atomic.Int64
	parallel.Each(len(wanted), func(i int) {
		if e := wanted[i]; nodes.Load() <= yaml.MaxNodes {
			if e.load(); plan.Stack.Validates() {
				e.check()
			}
			nodes.Add(int64(e.nodes))
		}
	})
	if nodes.Load() > yaml.MaxNodes {
		return entries, false
	}
	for i := range plan.Layers {
		if plan.Layers[i].TakesPart() {
			plan.Layers[i].Loaded = entries[i].loaded
		}
	}
	return entries, true
}
