package shape

import (
	"cmp"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/tree"
)

// Stray reports an entry that a mapping of this shape does not take, where nothing else is known of the file.
func (c *Checker) Stray(entry *tree.Node, in *Shape) {
	c.above = []frame{{shape: in, step: tree.Step{Key: entry.Key}}}
	c.stray(entry, in)
	c.above = nil
}

// StrayBelow reports an entry at any depth of a file whose top has this shape, so that it can be offered another parent.
func (c *Checker) StrayBelow(entry *tree.Node, top *Shape) {
	in := top
	for _, step := range entry.Parent.WrittenPath() {
		key := in.Named(step.Key)
		if key == nil {
			c.Stray(entry, Anything)
			return
		}
		c.above, in = append(c.above, frame{shape: in, step: step}), key.Shape
	}
	c.above = append(c.above, frame{shape: in, step: tree.Step{Key: entry.Key}})
	c.stray(entry, in)
	c.above = nil
}

// stray reports the entry at hand by its likeliest cause: a path written as one key, a wrong parent or a typo.
func (c *Checker) stray(entry *tree.Node, in *Shape) {
	written := make(tree.Path, len(c.above))
	for i, outer := range c.above {
		written[i] = outer.step
	}
	nearest, sureOfName := in.nearest(entry.Key)
	elsewhere, sureOfPlace := c.bestPlace(entry, written)

	var problem *check.Problem
	switch meant, sure := c.dottedPath(written, in); {
	case meant != nil:
		problem = c.unknown(entry, in.KeyStage, check.DottedKey, check.AsCode(entry.Key)+" is one key, not a path",
			"In a file, each part needs a line of its own.")
		problem.Suggestion, problem.Label = meant.Dotted(), "does not nest"
		c.offerMove(problem, "Expand to nested keys", meant, sure)
	case elsewhere.path != nil && (nearest == "" || elsewhere.inLine):
		belongs, move := "at the top level", "to the top level"
		if parent := elsewhere.path[:len(elsewhere.path)-1]; len(parent) > 0 {
			belongs = "under " + check.AsCode(parent.Dotted())
			move = belongs
		}
		problem = c.unknown(entry, in.KeyStage, check.MisplacedKey, check.AsCode(entry.Key)+" belongs "+belongs, "")
		problem.Suggestion, problem.Label = elsewhere.path.Dotted(), "wrong parent"
		if !slices.ContainsFunc(elsewhere.path, func(step tree.Step) bool { return isPlaceholder(step.Key) }) {
			c.offerMove(problem, "Move "+move, elsewhere.path, c.SureOfPlaces && sureOfPlace && nearest == "")
		}
	default:
		if problem = c.unknown(entry, in.KeyStage, check.UnknownKey, unknownTitle(entry), ""); nearest != "" && nearest != entry.Key {
			// Where names are free, a slip away from a short one may well be a name of its own.
			sure = sureOfName && elsewhere.path == nil && in.Named(nearest).Shape.couldBe(entry) && (in.Free == nil || len(nearest) > 4)
			problem.Suggestion = nearest
			c.offerMove(problem, "Rename to "+check.AsCode(nearest), written[:len(written)-1].With(tree.Step{Key: nearest}), sure)
		}
	}
	if c.Advise != nil {
		c.Advise(problem, in)
	}
}

func unknownTitle(entry *tree.Node) string { return "Unknown key " + check.AsCode(entry.Key) }

// unknown starts the problem of an entry that the tool does not read where it stands.
func (c *Checker) unknown(entry *tree.Node, noticed Stage, code *check.Code, title, detail string) *check.Problem {
	if noticed == Never {
		detail = strings.TrimSpace(detail + " " + c.Unread)
	}
	problem := c.Report(noticed, entry, code, title, detail)
	if problem.Label = "unknown key"; c.Strict {
		problem.Severity = check.Error
	}
	return problem
}

// dottedPath returns the path that a key with dots or colons was meant as, from its parent or from the top.
func (c *Checker) dottedPath(written tree.Path, in *Shape) (meant tree.Path, sure bool) {
	last := len(written) - 1
	parts := tree.Keys(strings.Split(strings.ReplaceAll(written[last].Key, ":", "."), ".")...)
	if len(parts) == 1 || slices.Contains(parts, tree.Step{}) {
		return nil, false
	}
	switch sure = in.leadsSomewhere(parts); {
	case !sure && c.above[0].shape.leadsSomewhere(parts):
		return parts, false
	case sure, in.Alike(parts[0].Key) != nil:
		return slices.Concat(written[:last], parts), sure
	}
	return nil, false
}

// leadsSomewhere reports whether a path from here is known, or ends in a mapping that takes any key.
func (s *Shape) leadsSomewhere(path tree.Path) bool {
	for _, step := range path {
		if !s.hasKeys() {
			return s.Takes(tree.Map)
		}
		key := cmp.Or(s.Alike(step.Key), s.Free)
		if key == nil {
			return false
		}
		s = key.Shape
	}
	return true
}

// inFile returns a path that starts at the checked value as the entry's file has it:
// from the file's top, and in the file's spelling. It counts the parents that the file lacks.
func (c *Checker) inFile(entry *tree.Node, path tree.Path) (spelt tree.Path, missing int) {
	written := entry.WrittenPath()
	spelt = slices.Concat(written[:max(len(written)-len(c.above), 0)], path)
	n := entry.Root()
	for i, step := range spelt {
		if step.InList {
			n = n.Child(step)
		} else if n = c.Rules.Entry(n, step.Key); n != nil {
			spelt[i].Key = n.Key
		}
		if n == nil && i < len(spelt)-1 {
			missing++
		}
	}
	return spelt, missing
}

func (c *Checker) offerMove(problem *check.Problem, title string, to tree.Path, sure bool) {
	spelt, _ := c.inFile(problem.Node, to)
	problem.OfferMove(title, spelt, sure)
}
