package scoped

import (
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/tree"
)

// Rules mirror merge_yaml, for a loader whose mappings are equal only with their keys in one order.
// AnyOrderRules are for one that makes plain dicts.
var Rules, AnyOrderRules = rules(false), rules(true)

// rules give two list items the same key if Python finds them equal.
func rules(anyOrder bool) *merge.Rules {
	return &merge.Rules{HigherKeysFirst: true, ItemKey: func(item *tree.Node) string {
		if item.IsScalar() {
			return scalarKey(item.Kind, item.Text)
		}
		var key strings.Builder
		writeItemKey(&key, item, anyOrder)
		return key.String()
	}}
}

func writeItemKey(key *strings.Builder, n *tree.Node, anyOrder bool) {
	if n.IsScalar() {
		key.WriteString(strconv.Quote(scalarKey(n.Kind, n.Text)))
		return
	}
	key.WriteString(notText + "(" + n.Kind.String())
	children := n.Children
	if anyOrder && n.Kind == tree.Map {
		children = slices.SortedFunc(slices.Values(children), func(a, b *tree.Node) int { return strings.Compare(a.Key, b.Key) })
	}
	for _, child := range children {
		key.WriteString(strconv.Quote(scalarKey(child.KeyKind, child.Key)))
		writeItemKey(key, child, anyOrder)
	}
	key.WriteString(")")
}

// notText starts the key of all but a string, which is its own key. No valid text has this byte.
const notText = "\xff"

func scalarKey(kind tree.Kind, text string) string {
	switch {
	case kind == tree.String:
		return text
	case kind == tree.Bool && text == "true":
		kind, text = tree.Int, "1"
	case kind == tree.Bool:
		kind, text = tree.Int, "0"
	case kind == tree.Float:
		if number, err := strconv.ParseFloat(text, 64); err == nil {
			if whole, accuracy := big.NewFloat(number).Int(nil); accuracy == big.Exact {
				kind, text = tree.Int, whole.String()
			}
		}
	}
	return notText + kind.String() + " " + text
}

// IsFalsy reports whether Python takes the value as false, which makes the tool skip a section.
func IsFalsy(n *tree.Node) bool {
	if number, isNumber := n.Number(); isNumber {
		return number == 0
	}
	return n == nil || n.Kind == tree.Null || n.Kind == tree.Bool && n.Text == "false" || n.Text == "" && n.IsLeaf()
}

// EntriesNamed returns the entry of this name from each mapping that has one.
func EntriesNamed(mappings []*tree.Node, name string) []*tree.Node {
	var found []*tree.Node
	for _, mapping := range mappings {
		if entry := mapping.Get(name); entry != nil {
			found = append(found, entry)
		}
	}
	return found
}

// Over is Node.Over for a loser that may itself be merged: a history shows only what each line says.
func Over(n, loser *tree.Node, fate tree.Fate) *tree.Node {
	winner := n.Over(loser, fate)
	winner.History[len(n.History)].Node = loser.Written()
	return winner
}
