// Package tree holds config values that know where they were written.
//
// One type serves parsed and merged trees, so a subtree that only one layer
// defines is shared by both. A node never changes once it is in a tree: to
// derive one, Clone it.
package tree

import (
	"math"
	"strconv"
	"strings"
	"sync/atomic"
)

// Kind is the type of a value.
type Kind uint8

// The kinds. String comes first so that it is the default kind of a key.
const (
	String Kind = iota
	Null
	Bool
	Int
	Float
	Date
	Binary
	Map
	List
)

var kindNames = [...]string{"string", "null", "boolean", "integer", "float", "date", "binary", "mapping", "list"}

func (k Kind) String() string { return kindNames[k] }

// Flags records how an entry was written.
type Flags uint8

const (
	// Quoted marks a scalar whose type was spelt out: by quotes, a block style or a tag.
	Quoted Flags = 1 << iota
	// Flow marks a collection written with [] or {}.
	Flow
	// Alias marks an entry whose value is written `*name`.
	Alias
	// Copied marks an entry whose text stands elsewhere: below an alias, or inherited by `<<`.
	Copied
	// Anchor marks a value written with `&name`.
	Anchor
	// Override marks a key that drops what lower layers gave it (`key::`).
	Override
	// QuotedKey marks an entry whose key is not written plain.
	QuotedKey
)

// Node is a value together with its place in its parent: a mapping entry, a
// list item or a root.
type Node struct {
	// Key is the canonical text of the entry's key. Items and roots have none.
	Key string
	// Text is a scalar's canonical text: "null", "true", decimal digits of any
	// length, FormatFloat's form, an ISO date, base64, or the string itself.
	Text string
	// Raw is a scalar as written, without its quotes: "4:00:00" where Text is "14400".
	Raw string
	// Tag is a tag that only the file's own tool can interpret, as YAML spells it: "!Ref".
	// What the value stands for is then unknown; a scalar is kept as a string.
	Tag string
	// Children are a mapping's entries or a list's items.
	Children []*Node
	// History lists the key's other definitions, highest first.
	History []Definition

	File *File
	// Parent is the collection in which the node was written, not the merged one.
	Parent *Node
	// At is where the key, or a list item's value, starts. ValueAt is where the
	// value's text starts; for an Alias that is at its anchor.
	At, ValueAt Pos
	// Index is an item's place in the list in which it was written.
	Index int32

	Kind, KeyKind Kind
	Flags         Flags

	scans   atomic.Int32
	written *Node
	byKey   atomic.Pointer[map[string]*Node]
}

// Clone returns a shallow copy that may be changed until it is put in a tree.
// It shares Children and History with n, so replace those; never write into them.
func (n *Node) Clone() *Node {
	return &Node{
		Key: n.Key, Text: n.Text, Raw: n.Raw, Tag: n.Tag, Children: n.Children, History: n.History,
		File: n.File, Parent: n.Parent, At: n.At, ValueAt: n.ValueAt, Index: n.Index,
		Kind: n.Kind, KeyKind: n.KeyKind, Flags: n.Flags, written: n.Written(),
	}
}

// Written returns the node as it was parsed, before any rename or merge.
func (n *Node) Written() *Node {
	if n.written != nil {
		return n.written
	}
	return n
}

// Is reports whether n exists and has the kind.
func (n *Node) Is(kind Kind) bool { return n != nil && n.Kind == kind }

// Has reports whether n carries any of the flags.
func (n *Node) Has(flags Flags) bool { return n.Flags&flags != 0 }

// IsScalar reports whether n is neither a mapping nor a list.
func (n *Node) IsScalar() bool { return n.Kind < Map }

// IsNumber reports whether n exists and is an integer or a float.
func (n *Node) IsNumber() bool { return n.Is(Int) || n.Is(Float) }

// IsLeaf reports whether n is a scalar or an empty collection: what blame has a row for.
func (n *Node) IsLeaf() bool { return len(n.Children) == 0 }

// TypedKey returns a text that tells the key 1 from the key "1". For a string it is the key itself.
func (n *Node) TypedKey() string {
	if n.KeyKind == String {
		return n.Key
	}
	return "\xff" + n.Key // no valid text has this byte
}

// Blamed returns the position that answers for the value: its key, or its
// anchor where the value is an alias.
func (n *Node) Blamed() Pos {
	if n.Has(Alias) {
		return n.ValueAt
	}
	return n.At
}

// A mapping is indexed once it is both too long to scan and asked often: a
// merged one lives for one key press, and mostly sees only a few lookups.
const (
	scanLength = 24
	scanTimes  = 16
)

// Get returns the entry with exactly this key, or nil. n may be nil or no mapping.
func (n *Node) Get(key string) *Node {
	if !n.Is(Map) {
		return nil
	}
	index := n.byKey.Load()
	if index == nil && (len(n.Children) <= scanLength || n.scans.Add(1) <= scanTimes) {
		for _, child := range n.Children {
			if child.Key == key {
				return child
			}
		}
		return nil
	}
	if index == nil {
		built := make(map[string]*Node, len(n.Children))
		for i := len(n.Children) - 1; i >= 0; i-- {
			built[n.Children[i].Key] = n.Children[i]
		}
		index = &built
		n.byKey.Store(index)
	}
	return (*index)[key]
}

// Number returns the value of an integer or a float.
func (n *Node) Number() (float64, bool) {
	if !n.IsNumber() {
		return 0, false
	}
	switch n.Text {
	case ".inf":
		return math.Inf(1), true
	case "-.inf":
		return math.Inf(-1), true
	case ".nan":
		return math.NaN(), true
	}
	// The only possible error is a range error, which comes with the right infinity.
	number, _ := strconv.ParseFloat(n.Text, 64)
	return number, true
}

// FormatFloat returns a float's canonical text. It always has a dot, and a sign
// in any exponent, so that YAML 1.1 and 1.2 both read it back.
func FormatFloat(f float64) string {
	switch {
	case math.IsNaN(f):
		return ".nan"
	case math.IsInf(f, 1):
		return ".inf"
	case math.IsInf(f, -1):
		return "-.inf"
	}
	format := byte('f')
	if size := math.Abs(f); size != 0 && (size < 1e-4 || size >= 1e16) {
		format = 'e'
	}
	text := strconv.FormatFloat(f, format, -1, 64)
	if strings.Contains(text, ".") {
		return text
	}
	if digits, exponent, found := strings.Cut(text, "e"); found {
		return digits + ".0e" + exponent
	}
	return text + ".0"
}

// Equal reports whether two values are the same, whatever the order of their keys.
func Equal(a, b *Node) bool {
	if a == b {
		return true
	}
	if a == nil || b == nil || a.Kind != b.Kind || a.Text != b.Text || a.Tag != b.Tag || len(a.Children) != len(b.Children) {
		return false
	}
	for i, child := range a.Children {
		other := b.Children[i]
		if other.Key != child.Key {
			other = b.Get(child.Key)
		}
		if other == nil || other.KeyKind != child.KeyKind || !Equal(child, other) {
			return false
		}
	}
	return true
}
