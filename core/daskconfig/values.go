package daskconfig

import (
	"encoding/base64"
	"fmt"
	"math/big"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/confblame/confblame/core/tree"
)

// opaqueLeaves takes Go maps through the engine and back with the types of their
// values intact: to the engine, all that is no map is an anonymous scalar.
type opaqueLeaves map[*tree.Node]any

func (leaves opaqueLeaves) wrap(value any) *tree.Node {
	v := reflect.ValueOf(value)
	if v.Kind() != reflect.Map {
		n := &tree.Node{}
		leaves[n] = value
		return n
	}
	mapping := &tree.Node{Kind: tree.Map}
	for key, value := range v.Seq2() {
		entry := leaves.wrap(value.Interface())
		entry.Key, entry.Parent = fmt.Sprint(key.Interface()), mapping
		mapping.Children = append(mapping.Children, entry)
	}
	return mapping
}

func (leaves opaqueLeaves) unwrap(n *tree.Node) any {
	if n.Kind != tree.Map {
		value := leaves[n.Written()]
		return deepCopy(reflect.ValueOf(&value).Elem()).Interface()
	}
	mapping := make(map[string]any, len(n.Children))
	for _, entry := range n.Children {
		mapping[entry.Key] = leaves.unwrap(entry)
	}
	return mapping
}

func deepCopy(v reflect.Value) reflect.Value {
	clone := reflect.New(v.Type()).Elem()
	switch {
	case v.IsZero():
	case v.Kind() == reflect.Interface:
		clone.Set(deepCopy(v.Elem()))
	case v.Kind() == reflect.Slice:
		clone.Set(reflect.MakeSlice(v.Type(), v.Len(), v.Len()))
		for i := range v.Len() {
			clone.Index(i).Set(deepCopy(v.Index(i)))
		}
	case v.Kind() == reflect.Map:
		clone.Set(reflect.MakeMap(v.Type()))
		for key, value := range v.Seq2() {
			clone.SetMapIndex(key, deepCopy(value))
		}
	default:
		clone.Set(v)
	}
	return clone
}

// The forms of a date's canonical text.
var dateLayouts = []string{time.DateOnly, "2006-01-02T15:04:05.999999", "2006-01-02T15:04:05.999999-07:00"}

// goValue turns a tree into nil, bool, int (*big.Int beyond its range), float64,
// string, time.Time, []byte, []any and map[string]any.
func goValue(n *tree.Node) any {
	switch n.Kind {
	case tree.Null:
		return nil
	case tree.Bool:
		return n.Text == "true"
	case tree.Int:
		if small, err := strconv.Atoi(n.Text); err == nil {
			return small
		}
		large, _ := new(big.Int).SetString(n.Text, 10)
		return large
	case tree.Float:
		number, _ := n.Number()
		return number
	case tree.Date:
		for _, layout := range dateLayouts {
			if date, err := time.Parse(layout, n.Text); err == nil {
				return date
			}
		}
	case tree.Binary:
		data, _ := base64.StdEncoding.DecodeString(n.Text) // the text is canonical
		return data
	case tree.List:
		list := make([]any, len(n.Children))
		for i, item := range n.Children {
			list[i] = goValue(item)
		}
		return list
	case tree.Map:
		mapping := make(map[string]any, len(n.Children))
		for _, entry := range n.Children {
			mapping[entry.Key] = goValue(entry)
		}
		return mapping
	}
	return n.Text
}

// treeOf is the reverse of goValue, for any Go type of those kinds. It sorts keys.
func treeOf(value any) (*tree.Node, error) {
	switch value := value.(type) {
	case nil:
		return &tree.Node{Kind: tree.Null, Text: "null"}, nil
	case float32:
		// Widening alone would write 0.1 as 0.10000000149011612.
		shortest, _ := strconv.ParseFloat(fmt.Sprint(value), 64)
		return treeOf(shortest)
	case *big.Int:
		return &tree.Node{Kind: tree.Int, Text: value.String()}, nil
	case []byte:
		return &tree.Node{Kind: tree.Binary, Text: base64.StdEncoding.EncodeToString(value)}, nil
	case time.Duration:
		return &tree.Node{Text: strconv.FormatFloat(value.Seconds(), 'f', -1, 64) + "s"}, nil
	case time.Time:
		if value.Location() == time.UTC && value.Equal(value.Truncate(24*time.Hour)) {
			return &tree.Node{Kind: tree.Date, Text: value.Format(time.DateOnly)}, nil
		}
		return &tree.Node{Kind: tree.Date, Text: value.Format(dateLayouts[2])}, nil
	}
	switch v := reflect.ValueOf(value); {
	case v.Kind() == reflect.String:
		return &tree.Node{Text: v.String()}, nil
	case v.Kind() == reflect.Bool:
		return &tree.Node{Kind: tree.Bool, Text: strconv.FormatBool(v.Bool())}, nil
	case v.CanInt(), v.CanUint():
		return &tree.Node{Kind: tree.Int, Text: fmt.Sprintf("%d", value)}, nil
	case v.CanFloat():
		return &tree.Node{Kind: tree.Float, Text: tree.FormatFloat(v.Float())}, nil
	case v.Kind() == reflect.Map, v.Kind() == reflect.Slice, v.Kind() == reflect.Array:
		return collectionOf(v)
	}
	return nil, fmt.Errorf("a %T cannot be written as YAML", value)
}

func collectionOf(v reflect.Value) (*tree.Node, error) {
	collection := &tree.Node{Kind: tree.List}
	if v.Kind() == reflect.Map {
		collection.Kind = tree.Map
	}
	for key, value := range v.Seq2() {
		child, err := treeOf(value.Interface())
		if err != nil {
			return nil, fmt.Errorf("%v: %w", key, err)
		}
		if collection.Kind == tree.Map {
			child.Key = fmt.Sprint(key.Interface())
		}
		collection.Children = append(collection.Children, child)
	}
	slices.SortStableFunc(collection.Children, func(a, b *tree.Node) int { return strings.Compare(a.Key, b.Key) })
	return collection, nil
}
