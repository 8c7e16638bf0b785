package redact

import (
	"slices"
	"strings"

	"github.com/confblame/confblame/core/lazy"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
)

// finding is a span to mask.
type finding struct {
	span
	// reason is the name that gave it away, or a word for its form.
	reason string
	// unsure marks what merely stands near a secret. An ordinary word of that kind is masked only here.
	unsure bool
}

// finder collects what one text shows.
type finder struct {
	Text
	options Options
	sites   []site
	found   []finding
	// faultLine is where YAML stops parsing, or 0.
	faultLine int
	// definitions are the values that a secret could refer to, each with its name as the reason.
	// They are collected only if defines is set.
	definitions []finding
	defines     bool
	// referred are the names that secrets do refer to.
	referred []string
	// braced are the secrets of the form `{name}`, which only a definition shows to be references.
	braced []finding
	// typed are the scalars whose tag no placeholder would fit.
	typed []typedScalar
}

func (f *finder) search() {
	f.sites, f.found, f.referred, f.braced, f.typed = nil, nil, nil, nil, nil
	switch f.Kind {
	case Setting:
		f.inSetting()
		return
	case YAML, Schema:
		if !f.Parses && !f.defines {
			f.faultLine = faultLine(f.Text.Text, f.options.Syntax)
		}
		if f.inYAML(); f.faultLine == 0 {
			return
		}
	case Lines:
	}
	f.sites = nil
	f.inText(f.open(site{to: int32(len(f.Text.Text)), assigns: true}))
}

// open lists a site and reads it.
func (f *finder) open(s site) span {
	f.sites = append(f.sites, s)
	return s.read(f.Text.Text)
}

func faultLine(text string, syntax *yaml.Syntax) int {
	file := &tree.File{Text: text}
	documents := yaml.Split(file)
	if documents == nil {
		documents = []*tree.File{file}
	}
	for _, document := range documents {
		if _, fault := yaml.Parse(document, syntax); fault != nil {
			return max(int(fault.At.Line), 1)
		}
	}
	return 0
}

// reference matches `$NAME`, `${name}`, `{name}`, `{{ name | filter }}`, `%(name)s` and `$(NAME)`, and `$(cat file)`, which names nothing.
var reference = lazy.Pattern(`\$([A-Z_][A-Z0-9_]*)\b|\$?\{\{[\s-]*([\w.]+)[^{}"'\d]*\}\}|\$?\{([A-Za-z_][\w.]*)\}|%\((\w+)\)s|\$\((\w+)\)|\$\((?:cat |<)[^)]*\)?`)

// looseReference matches `$name` and `${name:-x}`. These may be or hold a secret themselves, so they are masked too.
var looseReference = lazy.Pattern(`^\$([a-z]\w*)$|\$\{(\w+):?[-=?]`)

// add marks a span, unless it gives nothing away.
func (f *finder) add(s span, reason string, unsure bool) {
	s = s.trim(" \t\r\n")
	text := s.String()
	if isBlank(text) {
		return
	}
	for _, names := range slices.Concat(reference().FindAllStringSubmatch(text, -1), looseReference().FindAllStringSubmatch(text, -1)) {
		if name := strings.Join(names[1:], ""); !unsure {
			f.referred = append(f.referred, name[strings.LastIndexByte(name, '.')+1:])
		}
	}
	rest := placeholder().ReplaceAllString(reference().ReplaceAllString(text, ""), "")
	if rest == text && !unsure || strings.ContainsFunc(rest, isAlphanumeric) {
		f.found = append(f.found, finding{s, reason, unsure})
	} else if !unsure && rest != text && text[0] == '{' && isName(text[1:len(text)-1]) && !leadsToSecret(text) {
		f.braced = append(f.braced, finding{s, reason, true})
	}
}

func (f *finder) secret(s span, reason string)  { f.add(s, reason, false) }
func (f *finder) suspect(s span, reason string) { f.add(s, reason, true) }

// named marks a value if its name says so, and remembers it in case a secret refers to it.
func (f *finder) named(name string, value span) {
	if holdsSecret(name, value.String()) {
		f.secret(value, name)
	}
	f.define(name, value)
}

func (f *finder) define(name string, value span) {
	if f.defines {
		f.definitions = append(f.definitions, finding{span: value, reason: name})
	}
}

// followReferences marks the values that secrets refer to, in any of the texts, and those that they refer to in turn.
func followReferences(finders []*finder) {
	if !slices.ContainsFunc(finders, func(f *finder) bool { return f.referred != nil }) {
		return
	}
	inParallel(finders, func(f *finder) {
		f.defines = true
		f.search()
	})
	var names []string
	for _, f := range finders {
		names, f.referred = append(names, f.referred...), nil
	}
	type definition struct {
		*finder
		value span
	}
	byName := map[string][]definition{}
	for _, f := range finders {
		for _, d := range f.definitions {
			byName[d.reason] = append(byName[d.reason], definition{f, d.span})
		}
	}
	for _, f := range finders {
		for _, b := range f.braced {
			if name := b.trim("{}").String(); byName[name[strings.LastIndexByte(name, '.')+1:]] == nil {
				f.found = append(f.found, b)
			}
		}
	}
	for i := 0; i < len(names); i++ {
		for _, d := range byName[names[i]] {
			if d.value.rigid { // an alias
				names = append(names, d.value.text)
			} else if value := d.value.String(); !isPath(value) && !isQuantity(value) {
				d.secret(d.value, names[i])
				names, d.referred = append(names, d.referred...), nil
			}
		}
		delete(byName, names[i])
	}
}
