package core

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/guess"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/templates"
)

// claim is a part of a stack that only some dialects have.
type claim struct {
	// owners are the names of those dialects.
	owners []string
	// what is the flag or the template, as the CLI names it.
	what string
	// binding says that no other dialect can use it.
	binding bool
}

func (c claim) String() string {
	return c.what + " belongs to the " + check.Series(c.owners, "or") + " dialect"
}

// claims lists them, the most telling first.
func claims(s *stack.Stack, files stack.FS) []claim {
	var found []claim
	add := func(what string, binding bool, owns func(*dialect.Dialect) bool) {
		c := claim{what: what, binding: binding}
		for _, d := range Dialects {
			if owns(d) {
				c.owners = append(c.owners, d.Name)
			}
		}
		if c.owners != nil {
			found = append(found, c)
		}
	}
	for _, source := range s.Sources {
		if !Dialects[0].Takes(source.Kind) {
			add("--"+source.Kind, true, func(d *dialect.Dialect) bool { return d.Takes(source.Kind) })
		} else if template, named := dialect.FindTemplate(templates.All(), source.Value); named && source.Kind == stack.Config && !stack.Exists(files, source.Value) {
			add("the template "+template.Name, false, func(d *dialect.Dialect) bool { return d.Name == template.Dialect })
		}
	}
	for _, option := range slices.Sorted(maps.Keys(s.Options)) {
		add("--"+option, true, func(d *dialect.Dialect) bool { return d.HasOption(option) })
	}
	if s.Defaults != nil {
		flag := "--no-defaults"
		if *s.Defaults {
			flag = "--defaults"
		}
		add(flag, false, func(d *dialect.Dialect) bool { return d.Defaults != "" && d.DefaultsOn != *s.Defaults })
	}
	return found
}

// claimants returns the dialects that have every part that is claimed. If a claim
// leaves none, it returns those that the claims before it left, with an error.
func claimants(found []claim) (names []string, err error) {
	if len(found) == 0 {
		return nil, nil
	}
	narrowest := found[0]
	for _, c := range found[1:] {
		both := slices.DeleteFunc(slices.Clone(c.owners), func(name string) bool { return !slices.Contains(narrowest.owners, name) })
		if len(both) == 0 {
			return narrowest.owners, fmt.Errorf("%s, but %s to %s", narrowest, c.what, check.Series(c.owners, "or"))
		}
		if len(both) < len(narrowest.owners) {
			narrowest = claim{owners: both, what: c.what}
		}
	}
	return narrowest.owners, nil
}

// Conflict returns an error if the stack names no known dialect or has parts of
// two. The engine makes the best of such a stack; a command line is better refused.
func Conflict(s *stack.Stack, files stack.FS) error {
	named, found := dialectNamed(s.Dialect), claims(s, files)
	switch {
	case s.Dialect == "":
		_, err := claimants(found)
		return err
	case named == nil:
		return fmt.Errorf("there is no dialect %q; use one of %s", s.Dialect, strings.Join(DialectNames(), ", "))
	case named.Defaults == "" && s.Defaults != nil && *s.Defaults:
		return fmt.Errorf("the %s dialect has no defaults", named.Name)
	}
	for _, c := range found {
		if c.binding && !slices.Contains(c.owners, named.Name) {
			return fmt.Errorf("%s, not to %s", c, named.Name)
		}
	}
	return nil
}

// choose returns the rules for a stack, in the version that it asks for, and what is wrong with its request.
// It also says whether the first dialect is used only because the guess is unsure.
func (e *Engine) choose(s *stack.Stack, files stack.FS) (d *dialect.Dialect, problems []check.Problem, unsure bool) {
	refuse := func(title, detail string) {
		problems = append(problems, check.Problem{Severity: check.Error, Code: check.BadStack, Title: title, Detail: detail})
	}
	for _, source := range s.Sources {
		if firstDialect(func(d *dialect.Dialect) bool { return d.Takes(source.Kind) }) == nil {
			refuse("There is no kind of source `"+source.Kind+"`", "A kind is the name of a flag, such as `config`.")
		}
	}
	if s.Dialect != "" && dialectNamed(s.Dialect) == nil {
		refuse("There is no dialect `"+s.Dialect+"`", "Use one of "+strings.Join(DialectNames(), ", ")+".")
	}
	d, likely := e.toolOf(s, files)
	if likely != nil {
		problems = append(problems, likely.Warning(d))
	}
	d, err := d.For(s)
	if err != nil {
		refuse("There are no rules for the version `"+s.ToolVersion+"`", "The reason: "+err.Error()+".")
	}
	return d, problems, likely != nil
}

// toolOf returns the dialect that the stack names, else the one that its parts belong to, else
// the one that its files surely look like. Failing that it returns the first, with any unsure guess.
func (e *Engine) toolOf(s *stack.Stack, files stack.FS) (d *dialect.Dialect, likely *guess.Match) {
	named := dialectNamed(s.Dialect)
	if named != nil && (!s.Unsure || named != Dialects[0]) {
		return named, nil
	}
	if names, _ := claimants(claims(s, files)); named == nil && names != nil {
		return e.likeliest(names, s, files), nil
	}
	switch g := e.guess(e.plan(Dialects[0], s, files).Layers); {
	case g.Dialect == nil:
		return Dialects[0], nil
	case g.Sure && named == nil:
		return g.Dialect, nil
	default:
		return Dialects[0], &g
	}
}

// IsGuessed reports whether the files' content chose the dialect, since no name, flag or template did.
func (r *Result) IsGuessed() bool {
	names, _ := claimants(claims(r.Stack, r.files))
	return r.Stack.Dialect == "" && len(names) != 1
}

// likeliest lets the files decide between dialects that share the stack's flags.
// Each finds the files in its own way. The first is taken if it is sure of its files, or if no other knows them.
// Where it finds no key at all, a slight likeness to another is enough, and so is a setting that only another can take.
func (e *Engine) likeliest(names []string, s *stack.Stack, files stack.FS) *dialect.Dialect {
	if len(names) == 1 {
		return dialectNamed(names[0])
	}
	fallback, findsNothing := dialectNamed(names[0]), false
	for i, name := range names {
		d := dialectNamed(name)
		evidence := e.evidence(e.plan(d, s, files).Layers)
		if g := guess.Rank(Dialects, evidence); g.Dialect == d && (g.Sure || i > 0) {
			return d
		}
		if total := guess.Total(evidence, slices.Index(Dialects, d)); i == 0 {
			findsNothing = total == guess.Evidence{}
		} else if findsNothing && total.Margin() > 0 || settingsSuit(fallback, s) < dialect.Neutral && settingsSuit(d, s) > dialect.Neutral {
			fallback, findsNothing = d, false
		}
	}
	return fallback
}

// settingsSuit returns how a dialect finds the least familiar of the top-level keys that the settings name.
func settingsSuit(d *dialect.Dialect, s *stack.Stack) dialect.Likeness {
	least := dialect.Known
	for _, source := range s.Sources {
		if !source.IsSetting() || source.Off {
			continue
		}
		likeness := dialect.Neutral
		if d.KeyOf != nil && d.Recognize != nil {
			if path := d.KeyOf(source.Value); path != nil {
				likeness = d.Recognize(dialect.Clue{Path: []string{path[0].Key}})
			}
		}
		least = min(least, likeness)
	}
	return least
}

// looksLike names a dialect that fits the content better than the one in use.
func (e *Engine) looksLike(r *Result) string {
	g, isFirst := e.guess(r.Layers), r.Dialect == Dialects[0]
	if found := claims(r.Stack, r.files); !g.Sure && isFirst && len(found) > 0 && found[0].binding {
		return found[0].owners[0]
	}
	if g.Dialect == nil || g.Dialect.Name == r.Dialect.Name || !g.Sure && !isFirst {
		return ""
	}
	return g.Dialect.Name
}

func (e *Engine) guess(layers []dialect.Layer) guess.Match {
	return guess.Rank(Dialects, e.evidence(layers))
}

func (e *Engine) evidence(layers []dialect.Layer) [][]guess.Evidence {
	return evidenceOf(e.weighable(layers))
}

// weighable returns the entries of the users' YAML layers.
func (e *Engine) weighable(layers []dialect.Layer) (entries []*entry) {
	for _, layer := range layers {
		if layer.IsYAML() && (layer.Origin == api.FromFile || layer.Origin == api.FromTemplate) {
			entries = append(entries, e.cache.entry(layer, 0))
		}
	}
	return entries
}

// evidenceOf weighs each text once. It touches nothing that loading or checking the entries does.
func evidenceOf(entries []*entry) (files [][]guess.Evidence) {
	for _, entry := range entries {
		if entry.evidence == nil {
			entry.evidence = guess.Weigh(Dialects, entry.file)
		}
		files = append(files, entry.evidence)
	}
	return files
}
