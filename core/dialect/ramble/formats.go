package ramble

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/shape"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
)

const (
	sectionSuffix     = ".yaml"
	workspaceFileName = "ramble.yaml"
	configsFolder     = "configs"
	wrapperKey        = "ramble"
	// uncheckedWrapperKey serves where there is no wrapperKey.
	uncheckedWrapperKey = "workspace"
	includeKey          = "include"
)

func isWrapper(key string) bool { return key == wrapperKey || key == uncheckedWrapperKey }

// sectionOfFile returns the section that a scope's file of this name holds, or "".
func sectionOfFile(name string) string {
	if section, found := strings.CutSuffix(path.Base(name), sectionSuffix); found && isSection(section) {
		return section
	}
	return ""
}

// formatSet holds the ways in which Ramble reads a layer.
type formatSet struct {
	// section is `<section>.yaml` in a scope's folder; shipped is the same for our own texts.
	section, shipped    *dialect.Format
	included, workspace *dialect.Format
	// loose is a file given as a config source: any sections, or a workspace file.
	loose    *dialect.Format
	settings *dialect.Format
}

var formats = sync.OnceValue(func() *formatSet {
	return &formatSet{
		section:   &dialect.Format{Language: "yaml", Load: loadSectionFile, Check: checkSectionFile},
		shipped:   &dialect.Format{Language: "yaml", Load: loadSections},
		included:  &dialect.Format{Language: "yaml", Load: loadSections, Check: checkIncluded},
		workspace: &dialect.Format{Language: "yaml", Load: loadWorkspaceFile, Check: checkWorkspaceFile},
		loose:     &dialect.Format{Language: "yaml", Load: loadLoose, Check: checkLoose},
		settings:  &dialect.Format{Language: "settings", Load: loadSettings, Check: checkSettings},
	}
})

// load parses a file, and takes as its root the mapping that sections picks out of it.
func load(f *tree.File, sections func(*checker, *yaml.Document) *tree.Node) *dialect.Loaded {
	doc, problems := check.Parse(f, Syntax)
	if doc == nil {
		return &dialect.Loaded{Problems: problems}
	}
	c := newChecker()
	c.Problems = problems
	root := sections(c, doc)
	if root != nil {
		root = c.updated(root).Clone()
		if root.Flags &^= sharesObjects; strings.Contains(f.Text, "*") && aliasesCollection(root) {
			root.Flags |= sharesObjects
		}
	}
	return &dialect.Loaded{Document: doc, Root: root, Problems: unwrapPaths(c.Problems)}
}

// keeping returns the entries of a mapping, which may be nil, that pass the test.
func keeping(f *tree.File, n *tree.Node, keep func(key string) bool) *tree.Node {
	if !n.Is(tree.Map) {
		return &tree.Node{Kind: tree.Map, File: f}
	}
	return n.WithChildren(slices.DeleteFunc(slices.Clone(n.Children), func(entry *tree.Node) bool { return !keep(entry.Key) }))
}

func notInclude(key string) bool { return key != includeKey }

func topLevel(_ *checker, doc *yaml.Document) *tree.Node {
	return keeping(doc.File, doc.Root, notInclude)
}

func loadSections(f *tree.File) *dialect.Loaded { return load(f, topLevel) }

func loadSectionFile(f *tree.File) *dialect.Loaded {
	loaded := load(f, func(_ *checker, doc *yaml.Document) *tree.Node {
		return keeping(f, doc.Root, func(key string) bool { return key == sectionOfFile(f.Name) })
	})
	// Ramble skips a section file whose content Python takes as false, such as `[]`.
	if loaded.Document == nil && loaded.Problems[0].Code == check.NotMapping {
		if doc, _ := yaml.Parse(f, Syntax); isFalsy(doc.Root) {
			doc.Root = nil
			return &dialect.Loaded{Document: doc, Root: keeping(f, nil, nil)}
		}
	}
	return loaded
}

// wrapperOf returns the entry of a workspace file that holds its sections, or nil.
func wrapperOf(doc *yaml.Document) *tree.Node {
	if wrapper := doc.Root.Get(wrapperKey); wrapper != nil {
		return wrapper
	}
	return doc.Root.Get(uncheckedWrapperKey)
}

func loadWorkspaceFile(f *tree.File) *dialect.Loaded { return load(f, workspaceSectionsOf) }

func workspaceSectionsOf(c *checker, doc *yaml.Document) *tree.Node {
	wrapper := wrapperOf(doc)
	switch {
	case wrapper == nil:
		c.missingWrapper(doc)
	case !wrapper.Is(tree.Map):
		c.WrongType(wrapper, shapes().workspace)
	case wrapper.Key == uncheckedWrapperKey:
		return keeping(doc.File, wrapper, isSection)
	default:
		return keeping(doc.File, wrapper, notInclude)
	}
	return nil
}

func (c *checker) missingWrapper(doc *yaml.Document) {
	const title, detail = "The file has no `ramble` key", "Every section of a workspace file must stand under `ramble:`."
	if doc.Root == nil || doc.Root.IsLeaf() {
		c.Report(onLoad, &tree.Node{File: doc.File}, missingKey, title, detail).Node = nil
		return
	}
	first := doc.Root.Children[0]
	problem := c.Report(onLoad, first, missingKey, title, detail)
	if nearest, sure := check.Nearest(first.Key, []string{wrapperKey}); nearest != "" {
		problem.OfferRename(wrapperKey, sure)
	} else if isSection(first.Key) || first.Key == includeKey {
		problem.OfferMove("Move under `ramble`", tree.Keys(wrapperKey, first.Key), true)
		problem.Suggestion = wrapperKey
	}
}

func isWorkspaceFile(doc *yaml.Document) bool {
	return doc != nil && (doc.Root.Get(wrapperKey) != nil || path.Base(doc.File.Name) == workspaceFileName && wrapperOf(doc) != nil)
}

func loadLoose(f *tree.File) *dialect.Loaded {
	return load(f, func(c *checker, doc *yaml.Document) *tree.Node {
		if isWorkspaceFile(doc) {
			return workspaceSectionsOf(c, doc)
		}
		return topLevel(c, doc)
	})
}

func checkLoose(l *dialect.Loaded) []check.Problem {
	if isWorkspaceFile(l.Document) {
		return checkWorkspaceFile(l)
	}
	return checkTopLevel(l.Document, shapes().sections)
}

func checkIncluded(l *dialect.Loaded) []check.Problem {
	return checkTopLevel(l.Document, shapes().included)
}

func checkSectionFile(l *dialect.Loaded) []check.Problem {
	section := shapes().sections.Named(sectionOfFile(l.Document.File.Name))
	return checkTopLevel(l.Document, shape.Mapping(onLoad, section))
}

func checkTopLevel(doc *yaml.Document, s *shape.Shape) []check.Problem {
	if doc.Root == nil {
		return nil
	}
	c := newChecker()
	c.Check(doc.Root, s)
	c.loaderSurprises(doc)
	return c.Problems
}

func checkWorkspaceFile(l *dialect.Loaded) []check.Problem {
	c := newChecker()
	wrapper := wrapperOf(l.Document)
	if wrapper.Key == wrapperKey {
		c.Check(wrapper, shapes().workspace)
	} else {
		c.Report(never, wrapper, check.RenamedKey, "`workspace` should be `ramble`",
			"Ramble merges the sections under it but checks none of them, so mistakes there go unnoticed.").OfferRename(wrapperKey, true)
	}
	// Other keys are a common place to keep anchors, so only sections are reported.
	for _, entry := range l.Document.Root.Children {
		if shapes().workspace.Named(entry.Key) != nil && !entry.Has(tree.Anchor) {
			problem := c.Report(never, entry, check.MisplacedKey, code(entry.Key)+" stands outside "+code(wrapper.Key),
				"Ramble reads only what is indented under "+code(wrapper.Key)+", and ignores this without a word.")
			problem.Label = "never read"
			problem.OfferMove("Move under `ramble`", tree.Keys(wrapper.Key, entry.Key), true)
			problem.Suggestion, problem.Meant = wrapper.Key+"."+entry.Key, nil
		}
	}
	c.loaderSurprises(l.Document)
	return unwrapPaths(c.Problems)
}

// loaderSurprises reports what Ramble's YAML loader changes or drops in silence.
func (c *checker) loaderSurprises(doc *yaml.Document) {
	c.Problems = slices.Concat(c.Problems, check.Repeats(doc), check.Lookalikes(doc))
	for _, n := range doc.DroppedMerges {
		c.Report(never, n, droppedMerge, "`<<` brings in nothing",
			"Ramble accepts it but drops the inherited keys, so write them out.").Label = "keys dropped"
	}
	for _, n := range doc.LostColons {
		if strings.HasSuffix(n.Text, ":") {
			continue // doubled on purpose
		}
		problem := c.Report(never, n, check.ReadAs, "The value loses its last colon",
			"Ramble takes one colon off any string that ends in one and holds no `@`, even in quotes. Double it to keep it.")
		problem.OnValue, problem.Label = true, "loses its colon"
		problem.OfferValue(Syntax.Write(&tree.Node{Text: n.Text + ":"}), false)
	}
}
