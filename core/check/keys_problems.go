package check

import (
	"slices"
	"strings"

	"github.com/confblame/confblame/core/edit"
	"github.com/confblame/confblame/core/tree"
)

// stray explains an entry that its parent does not have, by the likeliest cause.
func (c *keyChecker) stray(entry *tree.Node, parent *knownKey) Problem {
	problem := c.unknown(entry)
	if c.explainDots(&problem, parent) {
		return problem
	}
	nearest, sureOfName := parent.nearestChild(entry.Key)
	if parent.anySection != nil {
		if section := parent.misspeltSection(entry.Key); section != nil {
			// A slip away from a short name may well be a name of its own.
			nearest, sureOfName = section.name, len(section.name) > 4 && IsSlip(entry.Key, section.name)
		}
	}
	elsewhere, sureOfPlace := c.bestPlace(entry, problem.Path, parent)
	switch {
	case elsewhere.path != nil && (nearest == "" || elsewhere.inLine):
		problem.Code, problem.Label = MisplacedKey, "wrong parent"
		problem.Title = "`" + entry.Key + "` belongs " + under(elsewhere.path)
		problem.Detail = strings.TrimSuffix(problem.Detail, ".") + " here."
		problem.Suggestion = elsewhere.path.Dotted()
		c.offer(&problem, elsewhere.path, "Move "+strings.Replace(under(elsewhere.path), "at the", "to the", 1), sureOfPlace && nearest == "")
	case nearest != "":
		c.offerName(&problem, nearest, sureOfName && elsewhere.path == nil && couldBe(entry, parent.child(nearest)))
	}
	return problem
}

func (c *keyChecker) unknown(entry *tree.Node) Problem {
	detail := c.tool + " never reads it."
	if c.tool == "" {
		detail = "The reference does not list it."
	}
	problem := At(entry, Error, UnknownKey, "Unknown key `"+entry.Key+"`", detail)
	problem.Label = "unknown key"
	return problem
}

func under(path tree.Path) string {
	if len(path) == 1 {
		return "at the top level"
	}
	return "under `" + path[:len(path)-1].Dotted() + "`"
}

func (c *keyChecker) mixed(entry *tree.Node, known *knownKey) Problem {
	problem := c.unknown(entry)
	problem.Title = "`" + entry.Key + "` mixes `-` and `_`"
	problem.Detail = c.tool + " looks for a name with only hyphens or only underscores, and never reads this one."
	c.offerName(&problem, known.name, true)
	return problem
}

// explainDots handles a key that was meant as a path, from its parent or from the top.
func (c *keyChecker) explainDots(problem *Problem, parent *knownKey) bool {
	keys := strings.Split(problem.Node.Key, ".")
	if len(keys) == 1 || slices.Contains(keys, "") {
		return false
	}
	meant := append(slices.Clone(problem.Path[:len(problem.Path)-1]), tree.Keys(keys...)...)
	sure := parent.leadsSomewhere(keys)
	switch {
	case sure:
	case c.root.leadsSomewhere(keys):
		meant = tree.Keys(keys...)
	case parent.child(keys[0]) == nil:
		return false
	}
	problem.Code, problem.Label, problem.Suggestion = DottedKey, "does not nest", meant.Dotted()
	problem.Title = "Dots in `" + problem.Node.Key + "` do not nest"
	problem.Detail = "In a file this is one key with dots in its name. " + problem.Detail
	c.offer(problem, meant, "Expand to nested keys", sure)
	return true
}

// offerName suggests another name in the same mapping.
func (c *keyChecker) offerName(problem *Problem, name string, sure bool) {
	problem.Suggestion = name
	meant := problem.Path[:len(problem.Path)-1].With(tree.Step{Key: name})
	c.offer(problem, meant, "Rename to `"+name+"`", sure)
}

// offer sets the fix that takes the problem's entry to the path that was meant.
// Where the layer has a value there already, the entry can only be removed.
func (c *keyChecker) offer(problem *Problem, meant tree.Path, title string, sure bool) {
	entry := problem.Node
	problem.Meant = meant
	present, reached, target := c.entryAt(meant)
	if reached == len(meant) && (entry.Kind != tree.Map || present.Kind != tree.Map) {
		problem.Fixes = func() []Fix { return Offer(Fix{Title: "Remove it", Edits: edit.Remove(entry)}) }
		return
	}
	if sure {
		claim := hyphenated(meant.String())
		sure, c.claimed[claim] = !c.claimed[claim], true
	}
	problem.Fixes = func() []Fix { return Offer(Fix{Title: title, Safe: sure, Edits: edit.Move(entry, target)}) }
}
