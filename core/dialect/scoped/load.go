package scoped

import (
	"slices"
	"strings"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/shape"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
)

// Formats holds the ways in which the tool reads a layer.
type Formats struct {
	// Section is `<section>.yaml` in a scope's folder; shipped is the same for our own texts.
	Section, shipped  *dialect.Format
	Included, Project *dialect.Format
	// Loose is a file given as a config source: any sections, or a project file.
	Loose    *dialect.Format
	settings *dialect.Format
}

func (t *Tool) newFormats() Formats {
	return Formats{
		Section:  &dialect.Format{Language: "yaml", Load: t.loadSectionFile, Check: t.checkSectionFile},
		shipped:  &dialect.Format{Language: "yaml", Load: t.loadSections},
		Included: &dialect.Format{Language: "yaml", Load: t.loadSections, Check: t.checkIncluded},
		Project:  &dialect.Format{Language: "yaml", Load: t.loadProjectFile, Check: t.checkProjectFile},
		Loose:    &dialect.Format{Language: "yaml", Load: t.loadLoose, Check: t.checkLoose},
		settings: &dialect.Format{Language: "settings", Load: t.loadSettings, Check: t.checkSettings},
	}
}

// load parses a file, and takes as its root the mapping that sections picks out of it.
func (t *Tool) load(f *tree.File, sections func(*shape.Checker, *yaml.Document) *tree.Node) *dialect.Loaded {
	doc, problems := check.Parse(f, t.Syntax)
	if doc == nil {
		return &dialect.Loaded{Problems: problems}
	}
	c := t.NewChecker()
	c.Problems = problems
	root := sections(c, doc)
	if root != nil {
		root = t.Sections.Update(c, root).Clone()
		if root.Flags &^= sharesObjects; strings.Contains(f.Text, "*") && aliasesCollection(root) {
			root.Flags |= sharesObjects
		}
	}
	return &dialect.Loaded{Document: doc, Root: root, Problems: t.Project.UnwrapPaths(c.Problems)}
}

// keeping returns the entries of a mapping, which may be nil, that pass the test.
func keeping(f *tree.File, n *tree.Node, keep func(key string) bool) *tree.Node {
	if !n.Is(tree.Map) {
		return &tree.Node{Kind: tree.Map, File: f}
	}
	return n.WithChildren(slices.DeleteFunc(slices.Clone(n.Children), func(entry *tree.Node) bool { return !keep(entry.Key) }))
}

func (t *Tool) isConfig(key string) bool {
	return key != IncludeKey && !slices.Contains(t.Sections.NotConfig, key)
}

func (t *Tool) topLevel(_ *shape.Checker, doc *yaml.Document) *tree.Node {
	return keeping(doc.File, doc.Root, t.isConfig)
}

func (t *Tool) loadSections(f *tree.File) *dialect.Loaded { return t.load(f, t.topLevel) }

func (t *Tool) loadSectionFile(f *tree.File) *dialect.Loaded {
	loaded := t.load(f, func(_ *shape.Checker, doc *yaml.Document) *tree.Node {
		return keeping(f, doc.Root, func(key string) bool { return key == t.SectionOfFile(f.Name) && t.isConfig(key) })
	})
	// The tool skips a section file whose content Python takes as false, such as `[]`.
	if loaded.Document == nil && loaded.Problems[0].Code == check.NotMapping {
		if doc, _ := yaml.Parse(f, t.Syntax); IsFalsy(doc.Root) {
			doc.Root = nil
			return &dialect.Loaded{Document: doc, Root: keeping(f, nil, nil)}
		}
	}
	return loaded
}

func (t *Tool) loadProjectFile(f *tree.File) *dialect.Loaded { return t.load(f, t.projectSectionsOf) }

func (t *Tool) projectSectionsOf(c *shape.Checker, doc *yaml.Document) *tree.Node {
	wrapper := t.Project.wrapperOf(doc)
	switch {
	case wrapper == nil:
		t.missingWrapper(c, doc)
	case !wrapper.Is(tree.Map):
		c.WrongType(wrapper, t.Shapes().Project)
	case wrapper.Key == t.Project.UncheckedKey:
		return keeping(doc.File, wrapper, t.IsSection)
	default:
		return keeping(doc.File, wrapper, t.isConfig)
	}
	return nil
}

func (t *Tool) missingWrapper(c *shape.Checker, doc *yaml.Document) {
	title, detail := "The file has no "+check.AsCode(t.Project.Key)+" key", "Every section of the "+t.Project.Noun+" file must stand under "+check.AsCode(t.Project.Key+":")+"."
	if doc.Root == nil || doc.Root.IsLeaf() {
		c.Report(shape.OnLoad, &tree.Node{File: doc.File}, MissingKey, title, detail).Node = nil
		return
	}
	first := doc.Root.Children[0]
	problem := c.Report(shape.OnLoad, first, MissingKey, title, detail)
	if nearest, sure := check.Nearest(first.Key, []string{t.Project.Key}); nearest != "" {
		problem.OfferRename(t.Project.Key, sure)
	} else if t.IsSection(first.Key) || first.Key == IncludeKey {
		problem.OfferMove("Move under "+check.AsCode(t.Project.Key), tree.Keys(t.Project.Key, first.Key), true)
		problem.Suggestion = t.Project.Key
	} else if t.Shapes().Project.Fit(first) > 0 {
		problem.OfferRename(t.Project.Key, false)
	}
}

func (t *Tool) loadLoose(f *tree.File) *dialect.Loaded {
	return t.load(f, func(c *shape.Checker, doc *yaml.Document) *tree.Node {
		if t.Project.isFile(doc) {
			return t.projectSectionsOf(c, doc)
		}
		return t.topLevel(c, doc)
	})
}
