package ramble

import (
	"slices"
	"strings"
	"sync"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/tree"
)

const ignoresKey = "Ramble accepts the key but never reads it."

// unknownKey reports an entry that the innermost mapping does not describe, with its likeliest cause.
func (c *checker) unknownKey(entry *tree.Node) {
	here := c.above[len(c.above)-1]
	noticed := here.shape.unknownStage
	report := func(kind *check.Code, title, detail string) *check.Problem {
		if noticed == never {
			detail = strings.TrimSpace(detail + " " + ignoresKey)
		}
		problem := c.report(noticed, entry, kind, title, detail)
		problem.Label = strings.ReplaceAll(kind.Name, "-", " ")
		return problem
	}

	parts := strings.FieldsFunc(entry.Key, func(r rune) bool { return r == '.' || r == ':' })
	if len(parts) > 1 && here.shape.find(tree.Keys(parts...)) != nil {
		problem := report(check.DottedKey, code(entry.Key)+" is one key, not a path", "In a file, each part needs a line of its own.")
		offerMove(problem, slices.Concat(here.node.WrittenPath(), tree.Keys(parts...)), true)
		return
	}
	nearest, sure := check.Nearest(entry.Key, here.shape.names())
	if check.Likely(entry.Key, here.shape.names()) == "" {
		if home := c.homeOf(entry); home != nil {
			problem := report(check.MisplacedKey, code(entry.Key)+" does not belong here", "It belongs "+under(unwrapped(home))+".")
			offerMove(problem, home, false)
			return
		}
	}
	if nearest == "" && isStrayVariable(entry, here.shape) {
		problem := report(check.MisplacedKey, code(entry.Key)+" does not belong here", "If it is a variable, it belongs under `variables`.")
		offerMove(problem, slices.Concat(here.node.WrittenPath(), tree.Keys("variables", entry.Key)), false)
		return
	}
	problem := report(check.UnknownKey, "Unknown key "+code(entry.Key), advice(entry, here.shape, nearest))
	if nearest != "" {
		offerRename(problem, nearest, sure)
	}
}

// isStrayVariable reports whether an entry looks like one of the `variables` that its mapping can hold.
func isStrayVariable(entry *tree.Node, s *shape) bool {
	return s.named("variables") != nil && entry.Kind != tree.Map && !isSection(entry.Key) &&
		(len(s.keys) == 1 || slices.ContainsFunc(commonVariables, func(variable api.Completion) bool { return variable.Key == entry.Key }))
}

// nearMiss reports an entry of a mapping with free names, if it misspells a named key.
func (c *checker) nearMiss(entry *tree.Node) {
	here := c.above[len(c.above)-1]
	if nearest := check.Likely(entry.Key, here.shape.names()); nearest != "" && here.node.Get(nearest) == nil {
		problem := c.report(never, entry, check.UnknownKey, "Unknown key "+code(entry.Key), ignoresKey)
		problem.Label = "unknown key"
		offerRename(problem, nearest, check.IsSlip(entry.Key, nearest))
	}
}

// shortList is the number of keys that a message still lists.
const shortList = 8

func advice(entry *tree.Node, s *shape, nearest string) string {
	atTop := entry.Written().Parent.Parent == nil
	switch {
	case nearest != "":
		return ""
	case atTop && entry.Key == includeKey:
		return "Only " + code(workspaceFileName) + " can include other files."
	case atTop && isWrapper(entry.Key):
		return "Only the workspace's own " + code(workspaceFileName) + " has this wrapper; here the sections stand at the top level."
	case isSection(entry.Key):
		return "This is a section: it belongs in " + code(entry.Key+sectionSuffix) + ", or directly under `ramble`."
	case atTop && len(s.keys) == 1:
		return "Everything in this file must stand under " + code(s.keys[0].name) + "."
	case len(s.keys) <= shortList:
		return "The keys here are " + series(codes(s.names()), "and") + "."
	}
	return ""
}

func under(path tree.Path) string {
	if len(path) == 1 {
		return "among the sections"
	}
	return "under " + code(path[:len(path)-1].Dotted())
}

// homeDepth is how far below a mapping its stray keys are looked for.
const homeDepth = 3

// homeOf returns the closest path at which the entry would be known, or nil.
// A step that the user must name is written `<name>`.
func (c *checker) homeOf(entry *tree.Node) tree.Path {
	fits := func(s *shape) bool {
		k := s.named(entry.Key)
		return k != nil && k.shape.takes(entry.Kind) && len(k.shape.kinds) > 0
	}
	last := tree.Step{Key: entry.Key}
	for _, outer := range slices.Backward(c.above) {
		if fits(outer.shape) {
			return outer.node.WrittenPath().With(last)
		}
	}
	type place struct {
		path  tree.Path
		shape *shape
	}
	here := c.above[len(c.above)-1]
	if !shapeNames()[entry.Key] {
		return nil
	}
	places := []place{{here.node.WrittenPath(), here.shape}}
	for range homeDepth {
		var deeper []place
		for _, p := range places {
			for _, k := range p.shape.allKeys() {
				path := p.path.With(tree.Step{Key: k.name})
				if fits(k.shape) {
					return path.With(last)
				}
				deeper = append(deeper, place{path, k.shape})
			}
		}
		places = deeper
	}
	return nil
}

// shapeNames holds every named key, so that a key that is known nowhere costs no search.
var shapeNames = sync.OnceValue(func() map[string]bool {
	names := map[string]bool{}
	var add func(*shape)
	add = func(s *shape) {
		for _, k := range s.allKeys() {
			names[k.name] = true
			add(k.shape)
		}
	}
	add(shapes().sections)
	return names
})
