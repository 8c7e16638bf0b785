package scoped

import (
	"slices"
	"strings"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/report"
	"github.com/confblame/confblame/core/shape"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
)

func (t *Tool) checkLoose(l *dialect.Loaded) []check.Problem {
	if t.Project.isFile(l.Document) {
		return t.checkProjectFile(l)
	}
	return t.checkTopLevel(l.Document, t.Shapes().Sections)
}

func (t *Tool) checkIncluded(l *dialect.Loaded) []check.Problem {
	return t.checkTopLevel(l.Document, t.Shapes().Included)
}

func (t *Tool) checkSectionFile(l *dialect.Loaded) []check.Problem {
	section := t.Shapes().Sections.Named(t.SectionOfFile(l.Document.File.Name))
	return t.checkTopLevel(l.Document, shape.Mapping(shape.OnLoad, section))
}

func (t *Tool) checkTopLevel(doc *yaml.Document, s *shape.Shape) []check.Problem {
	if doc.Root == nil {
		return nil
	}
	c := t.NewChecker()
	c.Check(doc.Root, s)
	t.loaderSurprises(c, doc)
	return c.Problems
}

func (t *Tool) checkProjectFile(l *dialect.Loaded) []check.Problem {
	if t.Project.UncheckedKey == "" {
		onlyWrapper := shape.Mapping(shape.OnLoad, shape.Entry(t.Project.Key, t.Shapes().Project, ""))
		return t.Project.UnwrapPaths(t.checkTopLevel(l.Document, onlyWrapper))
	}
	c := t.NewChecker()
	wrapper := t.Project.wrapperOf(l.Document)
	if wrapper.Key == t.Project.Key {
		c.Check(wrapper, t.Shapes().Project)
	} else {
		c.Report(shape.Never, wrapper, check.RenamedKey, check.AsCode(wrapper.Key)+" should be "+check.AsCode(t.Project.Key),
			t.Name+" merges the sections under it but checks none of them, so mistakes there go unnoticed.").OfferRename(t.Project.Key, true)
	}
	// Other keys are a common place to keep anchors, so only sections are reported.
	for _, entry := range l.Document.Root.Children {
		if t.Shapes().Project.Named(entry.Key) != nil && !entry.Has(tree.Anchor) {
			problem := c.Report(shape.Never, entry, check.MisplacedKey, check.AsCode(entry.Key)+" stands outside "+check.AsCode(wrapper.Key),
				t.Name+" reads only what is indented under "+check.AsCode(wrapper.Key)+", and ignores this without a word.")
			problem.Label = "never read"
			problem.OfferMove("Move under "+check.AsCode(t.Project.Key), tree.Keys(wrapper.Key, entry.Key), true)
			problem.Suggestion, problem.Meant = wrapper.Key+"."+entry.Key, nil
		}
	}
	t.loaderSurprises(c, l.Document)
	return t.Project.UnwrapPaths(c.Problems)
}

// loaderSurprises reports what the tool's YAML loader changes or drops in silence.
func (t *Tool) loaderSurprises(c *shape.Checker, doc *yaml.Document) {
	c.Problems = slices.Concat(c.Problems, check.Repeats(doc), check.Lookalikes(doc))
	for _, n := range doc.DroppedMerges {
		c.Report(shape.Never, n, DroppedMerge, "`<<` brings in nothing",
			t.Name+" accepts it but drops the inherited keys, so write them out.").Label = "keys dropped"
	}
	for _, n := range doc.LostColons {
		if strings.HasSuffix(n.Text, ":") {
			continue // doubled on purpose
		}
		problem := c.Report(shape.Never, n, check.ReadAs, "The value loses its last colon",
			t.Name+" takes one colon off any string that ends in one and holds no `@`, even in quotes. Double it to keep it.")
		problem.OnValue, problem.Label = true, "loses its colon"
		problem.OfferValue(t.Syntax.Write(&tree.Node{Text: n.Text + ":"}), false)
	}
}

// PlaceOf names a definition's file and line, for use in a sentence.
func PlaceOf(n *tree.Node) string { return check.AsCode(report.Source(n)) }

// AdviceOn says what can stand in the place of an unknown key, in a mapping of the shape. It is "" if that takes too many words.
func (p *Project) AdviceOn(entry *tree.Node, in *shape.Shape) string {
	switch atTop, names := entry.Parent.Parent == nil, in.Names(); {
	case atTop && p.IsWrapper(entry.Key):
		return "Only the " + p.Noun + "'s own " + check.AsCode(p.File) + " has this wrapper; here the sections stand at the top level."
	case atTop && len(in.Keys) == 1:
		return "Everything in this file must stand under " + check.AsCode(in.Keys[0].Name) + "."
	case len(names) > 0 && len(names) <= ShortList:
		return "The keys here are " + check.CodeSeries(names, "and") + "."
	}
	return ""
}
