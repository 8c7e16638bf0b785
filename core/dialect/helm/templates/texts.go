package templates

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/lazy"
)

// MayRead reports whether a text may read values once it is given to `tpl`.
func MayRead(text string) bool { return strings.Contains(text, "{{") }

// offer notes a text that `tpl` may be given. The file is nil for a value or a string.
func (w *walker) offer(text string, file *File) {
	if !MayRead(text) || w.offered[text] {
		return
	}
	if file == nil {
		file = &File{Text: text}
	}
	w.offered[text], w.texts = true, append(w.texts, file)
}

// runTexts walks each text in each context of `tpl`, which may bring more of both.
func (w *walker) runTexts() {
	var walks []func(value)
	w.inTexts = true
	for texts, contexts := 0, 0; len(w.contexts) > 0 && (texts < len(w.texts) || contexts < len(w.contexts)) && w.spend(len(w.texts)); {
		texts, contexts = len(w.texts), len(w.contexts)
		for _, text := range w.texts[len(walks):] {
			walks = append(walks, w.walkOf(text))
		}
		for _, walk := range walks {
			walk(w.contexts)
		}
	}
}

// readsOfText walks one of the values.
func (w *walker) readsOfText(text string, contexts value) marks {
	w.contexts = contexts
	w.offer(text, nil)
	w.runTexts()
	for _, context := range w.contexts {
		if !slices.Contains(contexts, context) { // the other texts were not walked in it
			w.use(value{context}, whole)
		}
	}
	return w.marks
}

// walkOf parses a text once, for any number of contexts.
func (w *walker) walkOf(text *File) func(dot value) {
	if strings.Contains(text.Text, ".Files") && strings.Contains(text.Text, "tpl") {
		// Only the files that a template asks for are loaded, so nothing is known of the one that this text runs.
		return func(dot value) { w.use(dot, whole) }
	}
	file := text
	if text.Name == "" {
		file = nil
	}
	top, defines, ok := parseText(text.Text, file)
	if !ok {
		// Most such texts are meant for another program, but one may be a piece of a template.
		chains := mentions(text.Text)
		return func(dot value) {
			for _, chain := range chains {
				w.use(w.fields(dot, strings.FieldsFunc(chain, func(r rune) bool { return r == '.' })), whole)
			}
		}
	}
	return func(dot value) {
		// Most texts that print a piece of an action do so for another program, but a second `tpl` may run it.
		if w.run(top, dot) != nil && strings.Contains(text.Text, ".Values") {
			w.use(dot, whole)
		}
		for _, name := range slices.Sorted(maps.Keys(defines)) {
			w.run(defines[name], dot)
		}
	}
}

var (
	fieldChain = lazy.Pattern(`(?:[\s({|$]|\$\w+)((?:\.\w+)+%?)`)
	passesDot  = lazy.Pattern(`\b(?:include|template|tpl)\s.*\s[.$](?:[\s)}]|$)`)
)

// mentions lists the chains such as `.a.b` in the actions of a text that does not parse. A lone `.` is the whole context.
func mentions(text string) (chains []string) {
	for span := range actions(text) {
		action := text[span.start:span.end]
		if passesDot().MatchString(action) {
			chains = append(chains, ".")
		}
		for _, match := range fieldChain().FindAllStringSubmatch(action, -1) {
			chain := match[1]
			if last := strings.LastIndex(chain, "."); last > 0 && (strings.HasSuffix(chain, "%") || strings.HasSuffix(action, chain)) {
				chain = chain[:last] // the name may go on
			}
			chains = append(chains, chain)
		}
	}
	slices.Sort(chains)
	return slices.Compact(chains)
}

// span is a stretch of a text, in bytes.
type span struct{ start, end int }

// actions yields each `{{ … }}` of a text. One that is not closed runs to the end.
func actions(text string) iter.Seq[span] {
	return func(yield func(span) bool) {
		for at := 0; ; {
			open := strings.Index(text[at:], "{{")
			if open < 0 {
				return
			}
			start := at + open
			if at = endOfAction(text, start+len("{{")); !yield(span{start, at}) {
				return
			}
		}
	}
}

func endOfAction(text string, at int) int {
	var closer string // what ends the string or comment at hand
	for ; at < len(text); at++ {
		switch c := text[at]; {
		case closer == "" && strings.HasPrefix(text[at:], "}}"):
			return at + len("}}")
		case closer == "" && strings.HasPrefix(text[at:], "/*"):
			closer, at = "*/", at+1
		case closer == "":
			if c == '"' || c == '`' || c == '\'' {
				closer = text[at : at+1]
			}
		case c == '\\' && (closer == `"` || closer == "'"):
			at++
		case strings.HasPrefix(text[at:], closer):
			closer = ""
		}
	}
	return len(text)
}

var asksForFiles = lazy.Pattern(`^(?:\.\w+\s+\(?(?:printf?\s+)?"([^"*?\[{%\\]*))?`)

// FilesAsked returns how the paths start that a template may take from `.Files`. An empty start is any path.
func FilesAsked(text string) (starts []string) {
	for _, after := range strings.Split(text, ".Files")[1:] {
		starts = append(starts, asksForFiles().FindStringSubmatch(after)[1])
	}
	return starts
}
