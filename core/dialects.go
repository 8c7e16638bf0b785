package core

import (
	"fmt"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/dask"
	"github.com/confblame/confblame/core/dialect/generic"
	"github.com/confblame/confblame/core/dialect/ramble"
	"github.com/confblame/confblame/core/guess"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/templates"
)

// Dialects lists the tools that the engine knows. The first is used where nothing suggests another.
var Dialects = []*dialect.Dialect{generic.Dialect, dask.Dialect, ramble.Dialect}

// DialectNames lists the values of Stack.Dialect.
func DialectNames() []string {
	var names []string
	for _, d := range Dialects {
		names = append(names, d.Name)
	}
	return names
}

func dialectNamed(name string) *dialect.Dialect {
	return firstDialect(func(d *dialect.Dialect) bool { return d.Name == name })
}

func firstDialect(is func(*dialect.Dialect) bool) *dialect.Dialect {
	if i := slices.IndexFunc(Dialects, is); i >= 0 {
		return Dialects[i]
	}
	return nil
}

// claim is a part of a stack that belongs to one dialect.
type claim struct {
	dialect *dialect.Dialect
	// what is the flag or the template, as the CLI names it.
	what string
	// binding says that no other dialect can use it.
	binding bool
}

// claims lists them, the most telling first.
func claims(s *stack.Stack, files stack.FS) []claim {
	var found []claim
	add := func(what string, binding bool, is func(*dialect.Dialect) bool) {
		if d := firstDialect(is); d != nil {
			found = append(found, claim{d, what, binding})
		}
	}
	for _, source := range s.Sources {
		if !Dialects[0].Takes(source.Kind) {
			add("--"+source.Kind, true, func(d *dialect.Dialect) bool { return d.Takes(source.Kind) })
		} else if template, named := dialect.FindTemplate(templates.All(), source.Value); named && source.Kind == stack.Config {
			if _, err := files.Stat(source.Value); err != nil {
				add("the template "+template.Name, false, func(d *dialect.Dialect) bool { return d.Name == template.Dialect })
			}
		}
	}
	addOption := func(option string, used bool) {
		add("--"+option, true, func(d *dialect.Dialect) bool { return used && slices.Contains(d.Options, option) })
	}
	addOption("experiment", s.Experiment != "")
	addOption("replace", s.Replace)
	if s.Defaults != nil {
		flag := "--no-defaults"
		if *s.Defaults {
			flag = "--defaults"
		}
		add(flag, false, func(d *dialect.Dialect) bool { return d.Defaults != "" && d.DefaultsOn != *s.Defaults })
	}
	return found
}

// Conflict returns an error if the stack names no known dialect or has parts of
// two. The engine makes the best of such a stack; a command line is better refused.
func Conflict(s *stack.Stack, files stack.FS) error {
	named := dialectNamed(s.Dialect)
	if named == nil && s.Dialect != "" {
		return fmt.Errorf("there is no dialect %q; use one of %s", s.Dialect, strings.Join(DialectNames(), ", "))
	}
	if named != nil && named.Defaults == "" && s.Defaults != nil && *s.Defaults {
		return fmt.Errorf("the %s dialect has no defaults", named.Name)
	}
	found := claims(s, files)
	for _, c := range found {
		if named != nil && c.binding && c.dialect != named {
			return fmt.Errorf("%s belongs to the %s dialect, not to %s", c.what, c.dialect.Name, named.Name)
		}
		if first := found[0]; named == nil && c.dialect != first.dialect {
			return fmt.Errorf("%s belongs to the %s dialect, but %s to %s", first.what, first.dialect.Name, c.what, c.dialect.Name)
		}
	}
	return nil
}

// choose returns the stack's dialect: the one that it names, else the one that its
// parts belong to, else the one that its files surely look like. It also says what no dialect
// takes, and whether the first dialect is used only because the guess is unsure.
func (e *Engine) choose(s *stack.Stack, files stack.FS) (d *dialect.Dialect, problems []check.Problem, unsure bool) {
	refuse := func(title, detail string) {
		problems = append(problems, check.Problem{Severity: check.Error, Code: check.BadStack, Title: title, Detail: detail})
	}
	for _, source := range s.Sources {
		if firstDialect(func(d *dialect.Dialect) bool { return d.Takes(source.Kind) }) == nil {
			refuse("There is no kind of source `"+source.Kind+"`", "A kind is the name of a flag, such as `config`.")
		}
	}
	named := dialectNamed(s.Dialect)
	if named != nil && (!s.Unsure || named != Dialects[0]) {
		return named, problems, false
	}
	if named == nil && s.Dialect != "" {
		refuse("There is no dialect `"+s.Dialect+"`", "Use one of "+strings.Join(DialectNames(), ", ")+".")
	}
	if found := claims(s, files); named == nil && len(found) > 0 {
		return found[0].dialect, problems, false
	}
	switch g := e.guess(e.plan(Dialects[0], s, files).Layers); {
	case g.Dialect == nil:
		return Dialects[0], problems, false
	case g.Sure && named == nil:
		return g.Dialect, problems, false
	default:
		return Dialects[0], append(problems, g.Warning(Dialects[0])), true
	}
}

// looksLike names a dialect that fits the content better than the one in use.
func (e *Engine) looksLike(r *Result) string {
	g := e.guess(r.Layers)
	if found := claims(r.Stack, r.files); !g.Sure && r.Dialect == Dialects[0] && len(found) > 0 && found[0].binding {
		return found[0].dialect.Name
	}
	if g.Dialect == nil || g.Dialect == r.Dialect || !g.Sure && r.Dialect != Dialects[0] {
		return ""
	}
	return g.Dialect.Name
}

// guess ranks the dialects by the users' YAML layers. A text is weighed once.
func (e *Engine) guess(layers []dialect.Layer) guess.Match {
	var files [][]guess.Evidence
	for _, layer := range layers {
		if layer.IsYAML() && (layer.Origin == api.FromFile || layer.Origin == api.FromTemplate) {
			entry := e.cache.entry(layer, 0)
			if entry.evidence == nil {
				entry.evidence = guess.Weigh(Dialects, entry.file)
			}
			files = append(files, entry.evidence)
		}
	}
	return guess.Rank(Dialects, files)
}
