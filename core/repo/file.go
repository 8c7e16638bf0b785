// Package repo is a repository of several stacks: the file that names them, their
// problems taken together, and the review of a change to them.
package repo

import (
	"cmp"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/shape"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
)

// File is what api.StacksFile says. Its paths start at its own folder.
type File struct {
	// Site is where links lead, if it says so.
	Site   string
	Stacks []Named
}

// Named is one stack of the file, without the text of any source.
type Named struct {
	Name string
	// Stack is nil if its entry has a mistake.
	Stack *stack.Stack
}

// Find returns the stack of a name, or nil.
func (f *File) Find(name string) *Named {
	if i := slices.IndexFunc(f.Stacks, func(named Named) bool { return named.Name == name }); i >= 0 {
		return &f.Stacks[i]
	}
	return nil
}

// Names lists the stacks in the file's order.
func (f *File) Names() []string {
	names := make([]string, len(f.Stacks))
	for i, named := range f.Stacks {
		names[i] = named.Name
	}
	return names
}

// Reader holds what it takes to judge the file.
type Reader struct {
	Dialects  []*dialect.Dialect
	Templates []api.Template
	// Files, if set, is where each source has to exist.
	Files stack.FS
	// Conflict says why the parts of a stack do not fit together.
	Conflict func(*stack.Stack) error
	// Guess, if set, names the dialect of a stack that has none.
	Guess func(*stack.Stack) string
}

// Read returns the stacks that a parsed file names, and its mistakes. root is nil if the file is empty.
func (r Reader) Read(file *tree.File, root *tree.Node) (*File, []check.Problem) {
	keys := r.stackKeys()
	entry := shape.Mapping(shape.OnLoad)
	for _, key := range keys {
		entry.Add(shape.Entry(key.name, key.shape, ""))
	}
	c := &shape.Checker{Tool: &shape.Tool{Syntax: syntax, Rules: merge.Plain, Advise: adviseOnFlags}}
	c.Check(root, shape.Mapping(shape.OnLoad,
		shape.Entry("site", shape.OfKind(tree.String).With(isAddress), ""),
		shape.Entry(stacksKey, shape.Mapping(shape.OnLoad, shape.Entry("<name>", entry, "")), "")))
	if root.Get(stacksKey).Entries() == nil && c.Problems == nil {
		c.Problems = append(c.Problems, check.Problem{
			Severity: check.Error, Code: check.BadStack, File: file, Title: "The file names no stack",
			Detail: "Give each one a name under `stacks`, as in `alpha: {config: [base.yaml, alpha.yaml]}`.",
		})
	}

	f := &File{}
	if site := root.Get("site"); site.Is(tree.String) && isWebAddress(site.Text) {
		f.Site = site.Text
	}
	for _, n := range root.Get(stacksKey).Entries() {
		named := Named{Name: n.Key}
		if !slices.ContainsFunc(c.Problems, func(p check.Problem) bool { return StackOf(p) == n.Key }) {
			named.Stack = r.build(c, n, keys)
		}
		f.Stacks = append(f.Stacks, named)
	}
	for i := range c.Problems {
		c.Problems[i].Refused = true // so that nobody is told to allow the key
	}
	return f, c.Problems
}

const stacksKey = "stacks"

// StackOf names the stack in whose entry a problem of the file lies, or is "".
func StackOf(p check.Problem) string {
	if len(p.Path) < 2 || p.Path[0].Key != stacksKey {
		return ""
	}
	return p.Path[1].Key
}

var syntax = func() *yaml.Syntax {
	ours := *yaml.Core
	ours.Tool = "confblame"
	return &ours
}()

func (r Reader) build(c *shape.Checker, n *tree.Node, keys []key) *stack.Stack {
	s, before := &stack.Stack{}, len(c.Problems)
	for _, entry := range n.Children {
		i := slices.IndexFunc(keys, func(k key) bool { return k.name == entry.Key })
		if i < 0 {
			continue // the checks pass over a tagged mapping
		}
		for _, value := range valuesOf(entry) {
			keys[i].apply(s, value)
		}
	}
	refuse := func(at *tree.Node, title, detail string) { c.Report(shape.OnLoad, at, check.BadStack, title, detail) }
	if s.Sources == nil && s.Dialect == "" {
		refuse(n, check.AsCode(n.Key)+" has no sources", "Name its files, lowest first, as in `config: [base.yaml, site.yaml]`.")
	} else if err := r.Conflict(s); err != nil {
		refuse(n, "The keys of "+check.AsCode(n.Key)+" do not fit together", "As flags: "+err.Error()+".")
	}
	name := s.Dialect
	if name == "" && s.ToolVersion != "" && r.Guess != nil {
		name = r.Guess(s)
	}
	for _, d := range r.Dialects {
		// A guess without versions may come from a file that does not parse, which the stack's own problems tell.
		if d.Name != name || s.Dialect == "" && len(d.Versions) == 0 {
			continue
		}
		s.ToolVersion = cmp.Or(s.ToolVersion, stack.Newest)
		if _, err := d.For(s); err != nil {
			refuse(cmp.Or(n.Get("tool-version"), n), "There are no rules for the version "+check.AsCode(s.ToolVersion), "The reason: "+err.Error()+".")
		}
	}
	if len(c.Problems) > before {
		return nil
	}
	return s
}

func isWebAddress(text string) bool {
	address, err := url.Parse(text)
	return err == nil && (address.Scheme == "https" || address.Scheme == "http") && address.Host != ""
}

func isAddress(c *shape.Checker, n *tree.Node) {
	if !isWebAddress(n.Text) {
		c.Report(shape.OnLoad, n, check.BadValue, "`site` must be a whole address", "Write one such as `https://docs.example/confblame/`.").OnValue = true
	}
}

// adviseOnFlags tells why the flags that act are no keys: anyone who can propose a change can edit this file.
func adviseOnFlags(p *check.Problem, _ *shape.Shape) {
	if slices.Contains([]string{"here", "fix", "output", "strict", "format", "json"}, p.Node.Key) {
		p.Code, p.Title = check.UnknownKey, check.AsCode(p.Node.Key)+" is only for the command line"
		p.Detail, p.Suggestion, p.Fixes = "The file says what each stack is made of, and never what a command does.", "", nil
	}
}

// exists returns the rule that a source of a kind is there.
func (r Reader) exists(kind api.SourceKind) shape.Rule {
	return func(c *shape.Checker, n *tree.Node) {
		name := textOf(n)
		if kind.Labelled {
			_, name, _ = strings.Cut(name, "=")
		}
		_, isTemplate := dialect.FindTemplate(r.Templates, name)
		// A tool may take several paths with commas between them; it then reports those that are missing.
		if r.Files == nil || name == "" || isTemplate && kind.Name == stack.Config || strings.Contains(name, ",") || stack.Exists(r.Files, name) {
			return
		}
		p := c.Report(shape.OnLoad, n, check.MissingSource, check.AsCode(name)+" does not exist", "Paths start at the folder of "+api.StacksFile+".")
		p.OnValue = true
		var names []string
		siblings, _ := r.Files.List(path.Dir(name)) // without the folder, there is nothing to suggest
		for _, sibling := range siblings {
			names = append(names, dialect.Join(path.Dir(name), sibling.Name))
		}
		for _, template := range r.Templates {
			names = append(names, template.Name)
		}
		p.Suggestion = check.Likely(name, names)
	}
}
