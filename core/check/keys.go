package check

import (
	"slices"
	"strings"
	"sync"

	"github.com/confblame/confblame/core/edit"
	"github.com/confblame/confblame/core/tree"
)

// Keys is a tree of known keys. Names are case-sensitive, and `-` equals `_`.
// Set it up first; from then on it is safe for concurrent use.
type Keys struct {
	// Unmixed refuses a name that is spelt with both `-` and `_`.
	Unmixed bool
	// Exact warns of a name that differs in `-` and `_`, for a merge that keeps the two apart.
	Exact bool

	tool string
	root *knownKey
	// byName lists the keys that can be suggested, by their name, in the order of the reference.
	byName func() map[string][]*knownKey
}

type knownKey struct {
	name   string
	parent *knownKey
	// otherSpellings are those that the reference has beside name.
	otherSpellings []string
	// below is nil where checking stops. ordered has the same keys.
	below   map[string]*knownKey
	ordered []*knownKey
	// anySection has the keys of an entry with a name of the user's own, where that is allowed.
	anySection *knownKey
	// scalar says that the reference has no mapping here, and hidden that the key is never suggested.
	scalar, hidden bool

	// rank is the key's place in a walk of the whole tree. Keys.byName sets it.
	rank      int
	namesOnce sync.Once
	names     nameIndex
}

// KeysOf returns the keys that a reference has. Checking stops below an empty
// mapping, a scalar, a list or a tag in it. Messages say that the tool never reads an
// unknown key or, if tool is empty, that the reference lacks it.
func KeysOf(reference *tree.Node, tool string) *Keys {
	k := &Keys{tool: tool, root: &knownKey{}}
	k.byName = sync.OnceValue(k.indexByName)
	if reference.Is(tree.Map) {
		k.root.addAll(reference)
	}
	return k
}

func (known *knownKey) addAll(mapping *tree.Node) {
	for _, entry := range mapping.Children {
		child := known.add(entry.Key)
		if entry.Key != child.name {
			child.otherSpellings = append(child.otherSpellings, entry.Key)
		}
		if child.scalar = entry.Kind != tree.Map || entry.Tag != ""; !child.scalar {
			child.addAll(entry)
		}
	}
}

func hyphenated(name string) string { return strings.ReplaceAll(name, "_", "-") }

func (known *knownKey) child(name string) *knownKey { return known.below[hyphenated(name)] }

func (known *knownKey) add(name string) *knownKey {
	child := known.child(name)
	if child == nil {
		child = &knownKey{name: name, parent: known}
		known.put(child)
	}
	return child
}

func (known *knownKey) put(child *knownKey) {
	if known.below == nil {
		known.below = map[string]*knownKey{}
	}
	known.below[hyphenated(child.name)] = child
	known.ordered = append(known.ordered, child)
}

func (known *knownKey) path() tree.Path {
	if known.parent == nil {
		return nil
	}
	return append(known.parent.path(), tree.Step{Key: known.name})
}

// Tolerate accepts a key with all below it, but never suggests it: an old name, say.
func (k *Keys) Tolerate(path tree.Path) {
	known := k.root
	for _, step := range path {
		if known.scalar {
			return
		}
		isNew := known.child(step.Key) == nil
		known = known.add(step.Key)
		known.hidden = known.hidden || isNew
	}
	known.below, known.ordered, known.hidden = nil, nil, true
}

// AllowSections lets a top-level mapping hold sections with names of the user's
// own. They take the keys of any section that it has now.
func (k *Keys) AllowSections(name string) {
	parent := k.root.add(name)
	parent.anySection = &knownKey{parent: parent}
	for _, section := range parent.ordered {
		for _, key := range section.ordered {
			if parent.anySection.child(key.name) == nil {
				parent.anySection.put(key)
			}
		}
	}
}

// Check reports the highest unknown step of each path in a layer. Its time is
// linear in the layer, however large the reference is.
func (k *Keys) Check(root *tree.Node) []Problem {
	if root == nil {
		return nil
	}
	c := keyChecker{Keys: k, layer: root, spellings: map[*tree.Node]map[string]*tree.Node{}, claimed: map[string]bool{}}
	c.walk(root, k.root)
	return c.problems
}

// keyChecker is one run of Keys.Check.
type keyChecker struct {
	*Keys
	layer    *tree.Node
	problems []Problem
	// spellings indexes the layer's mappings by hyphenated key, as they are needed.
	spellings map[*tree.Node]map[string]*tree.Node
	// claimed holds the paths to which a safe fix leads already.
	claimed map[string]bool
}

func (c *keyChecker) walk(mapping *tree.Node, known *knownKey) {
	if known.below == nil || mapping.Kind != tree.Map || mapping.Tag != "" && mapping != c.layer {
		return
	}
	for _, entry := range mapping.Children {
		child := known.child(entry.Key)
		switch {
		case child == nil && known.anySection != nil && c.isSection(entry, known):
			c.walk(entry, known.anySection)
		case child == nil:
			c.problems = append(c.problems, c.stray(entry, known))
		case entry.Key != child.name && c.isMixed(entry.Key):
			c.problems = append(c.problems, c.mixed(entry, child))
		case entry.Key != child.name && c.Exact && !slices.Contains(child.otherSpellings, entry.Key):
			c.problems = append(c.problems, c.respelt(entry, child))
			c.walk(entry, child)
		default:
			c.walk(entry, child)
		}
	}
}

func (c *keyChecker) respelt(entry *tree.Node, known *knownKey) Problem {
	problem := At(entry, Warning, UnknownKey, "The reference spells `"+entry.Key+"` as `"+known.name+"`",
		"The merge keeps the two spellings apart, so neither overrides the other.")
	problem.Label, problem.Suggestion = "other spelling", known.name
	problem.Fixes = func() []Fix {
		return Offer(Fix{Title: "Rename to `" + known.name + "`", Edits: edit.Rename(entry, known.name)})
	}
	return problem
}

// isSection tells a section with a name of its own from a typo and from a key at the wrong depth.
func (c *keyChecker) isSection(entry *tree.Node, parent *knownKey) bool {
	if entry.Kind != tree.Map && entry.Kind != tree.Null || parent.misspeltSection(entry.Key) != nil {
		return false
	}
	if first, _, dotted := strings.Cut(entry.Key, "."); dotted && parent.child(first) != nil {
		return false
	}
	sectionKey, topLevel := parent.anySection.child(entry.Key), c.root.child(entry.Key)
	if fit(entry, parent.anySection) > 0 {
		return sectionKey == nil || sectionKey.scalar
	}
	return sectionKey == nil && (topLevel == nil || fit(entry, topLevel) == 0)
}

// misspeltSection returns the section that is one edit, or only letter case, away from a name.
func (known *knownKey) misspeltSection(name string) *knownKey {
	for _, section := range known.ordered {
		if strings.EqualFold(name, section.name) || Distance(name, section.name, 1) <= 1 {
			return section
		}
	}
	return nil
}

// entryAt follows a path through the layer in any spelling. It returns the last
// entry that it reaches, and the path as the layer spells it.
func (c *keyChecker) entryAt(path tree.Path) (last *tree.Node, reached int, spelt tree.Path) {
	last, spelt = c.layer, append(spelt, path...)
	for ; reached < len(path) && last.Kind == tree.Map; reached++ {
		entries := c.spellings[last]
		if entries == nil {
			entries = make(map[string]*tree.Node, len(last.Children))
			for _, entry := range last.Children {
				if name := hyphenated(entry.Key); entries[name] == nil || !c.isMixed(entry.Key) {
					entries[name] = entry
				}
			}
			c.spellings[last] = entries
		}
		entry := entries[hyphenated(path[reached].Key)]
		if entry == nil || c.isMixed(entry.Key) && entry.Key != path[reached].Key {
			break
		}
		last, spelt[reached].Key = entry, entry.Key
	}
	return last, reached, spelt
}

func (k *Keys) isMixed(name string) bool {
	return k.Unmixed && strings.Contains(name, "-") && strings.Contains(name, "_")
}
