package ramble

import (
	"slices"
	"strings"

	"github.com/confblame/confblame/core/tree"
)

// stage is when Ramble notices a fault.
type stage uint8

const (
	// onLoad refuses the file.
	onLoad stage = iota
	// atBuild stops every command that builds experiments.
	atBuild
	// inUse stops Ramble only if it comes to use the value, which files alone do not tell.
	inUse
	// never leaves the user to find out.
	never
)

// shape describes the values that can stand in one place. The shapes in keys.go
// serve validation, completion, descriptions and the manual's reference.
type shape struct {
	// kinds are the types taken; none means any.
	kinds []tree.Kind
	// stage is when a wrong type is noticed, unless survives says that it never is.
	stage    stage
	survives func(*tree.Node) bool

	// choices are the strings taken, if they are limited.
	choices     []string
	choiceStage stage

	// keys are a mapping's named entries. Any other entry is described by free.
	// Without that it is unknown, which Ramble notices at unknownStage.
	keys         []key
	free         *key
	unknownStage stage
	// item describes a list's items.
	item *shape

	// rule checks what the fields above cannot say, on a value of the right type.
	rule func(*checker, *tree.Node)
}

// key is one entry of a mapping. A free name is written `<name>`.
type key struct {
	name  string
	shape *shape
	about string
}

func of(kinds ...tree.Kind) *shape { return &shape{kinds: kinds} }

func listOf(item *shape) *shape { return &shape{kinds: []tree.Kind{tree.List}, item: item} }

func oneOf(noticed stage, choices ...string) *shape {
	return &shape{kinds: []tree.Kind{tree.String}, choices: choices, choiceStage: noticed}
}

// mapping describes the keys given, of which one may have a free name. Ramble
// notices any other key at the stage unknown.
func mapping(unknown stage, keys ...key) *shape {
	s := &shape{kinds: []tree.Kind{tree.Map}, unknownStage: unknown}
	for _, k := range keys {
		if k.isFree() {
			s.free = &k
		} else {
			s.keys = append(s.keys, k)
		}
	}
	return s
}

func (k *key) isFree() bool { return strings.HasPrefix(k.name, "<") }

// or returns a copy that takes more types.
func (s shape) or(kinds ...tree.Kind) *shape {
	s.kinds = slices.Concat(s.kinds, kinds)
	return &s
}

// with returns a copy that has the rule.
func (s shape) with(rule func(*checker, *tree.Node)) *shape {
	s.rule = rule
	return &s
}

// surviving returns a copy whose wrong values do not stop Ramble if they pass the test.
func (s shape) surviving(test func(*tree.Node) bool) *shape {
	s.survives = test
	return &s
}

// noticed returns a copy in which no fault, at any depth, is noticed before the stage.
func (s shape) noticed(earliest stage) *shape {
	s.stage, s.choiceStage, s.unknownStage = max(s.stage, earliest), max(s.choiceStage, earliest), max(s.unknownStage, earliest)
	s.keys = slices.Clone(s.keys)
	for i, k := range s.keys {
		s.keys[i].shape = k.shape.noticed(earliest)
	}
	if s.free != nil {
		s.free = &key{s.free.name, s.free.shape.noticed(earliest), s.free.about}
	}
	if s.item != nil {
		s.item = s.item.noticed(earliest)
	}
	return &s
}

func (s *shape) takes(kind tree.Kind) bool {
	return len(s.kinds) == 0 || slices.Contains(s.kinds, kind)
}

// named returns the key of exactly this name, or nil.
func (s *shape) named(name string) *key {
	for i := range s.keys {
		if s.keys[i].name == name {
			return &s.keys[i]
		}
	}
	return nil
}

func (s *shape) names() []string {
	names := make([]string, len(s.keys))
	for i, k := range s.keys {
		names[i] = k.name
	}
	return names
}

// find returns the key that describes a path, or nil. A list's index may be left out.
func (s *shape) find(path tree.Path) *key {
	found := &key{shape: s}
	for _, step := range path {
		s = found.shape
		if s.item != nil {
			if found, s = (&key{found.name, s.item, found.about}), s.item; step.InList || isDigits(step.Key) {
				continue
			}
		}
		if found = s.named(step.Key); found == nil {
			found = s.free
		}
		if found == nil {
			return nil
		}
	}
	return found
}

func isDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// String names the types taken: "a string or a number".
func (s *shape) String() string {
	var names []string
	for _, kind := range s.kinds {
		switch {
		case kind == tree.Int && s.takes(tree.Float):
		case kind == tree.Float:
			names = append(names, "a number")
		case kind == tree.List && s.item != nil && len(s.item.kinds) == 1:
			names = append(names, "a list of "+s.item.kinds[0].String()+"s")
		default:
			names = append(names, aKind(kind))
		}
	}
	if len(names) == 0 {
		return "anything"
	}
	return series(names, "or")
}

func aKind(kind tree.Kind) string {
	switch kind {
	case tree.Null:
		return "null"
	case tree.Int:
		return "an integer"
	}
	return "a " + kind.String()
}

// series joins words as a sentence does: "a, b or c".
func series(words []string, conjunction string) string {
	last := len(words) - 1
	if last < 1 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
}

func code(text string) string { return "`" + text + "`" }

func codes(texts []string) []string {
	marked := make([]string, len(texts))
	for i, text := range texts {
		marked[i] = code(text)
	}
	return marked
}

// allKeys returns the named keys, then the free one.
func (s *shape) allKeys() []key {
	if s.free == nil {
		return s.keys
	}
	return append(slices.Clip(s.keys), *s.free)
}
