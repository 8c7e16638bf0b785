package templates

import (
	"maps"
	"slices"
	"strconv"
)

// object is something that an expression may stand for: a path in the values, or a record that a
// template has built. Equal objects are one, so that a body is walked once for each argument.
type object struct {
	id     int
	isPath bool
	// depth counts a path's steps, or how deeply a record nests.
	depth int
	// keys and anyKey are the paths one step on; anyKey is for a computed key.
	keys   map[string]*object
	anyKey *object
	// fields are a record's entries, and rest those whose keys were computed.
	fields map[string]value
	rest   value
	// hasPiece says that the object is the space's literal or piece, or a record that holds one.
	hasPiece bool
}

// value is the set of objects that an expression may stand for, in the order of their ids.
// It is empty for anything that holds neither a part of the values nor a piece of an action.
type value []*object

func union(a, b value) value {
	if len(a) == 0 {
		return b
	}
	if len(b) == 0 {
		return a
	}
	return setOf(slices.Concat(a, b))
}

func setOf(objects []*object) value {
	slices.SortFunc(objects, func(x, y *object) int { return x.id - y.id })
	return slices.Compact(objects)
}

// key is equal for equal values.
func (v value) key() string {
	var key []byte
	for _, o := range v {
		key = append(strconv.AppendInt(key, int64(o.id), 36), ' ')
	}
	return string(key)
}

// space makes the objects of one analysis.
type space struct {
	root *object
	// literal stands for any string with `{{` as it is written. Once that is printed or given to a
	// function it is a piece: a part of a text whose actions are not known.
	literal, piece *object
	records        map[string]*object
	count          int
}

func newSpace() *space {
	return &space{
		root: &object{isPath: true}, literal: &object{id: -1, hasPiece: true}, piece: &object{id: -2, hasPiece: true},
		records: map[string]*object{},
	}
}

// textOf returns what is left of a value once it is written as text.
func (s *space) textOf(v value) value {
	if slices.ContainsFunc(v, func(o *object) bool { return o.hasPiece }) {
		return value{s.piece}
	}
	return nil
}

func (s *space) below(parent *object) *object {
	s.count++
	return &object{id: s.count, isPath: true, depth: parent.depth + 1}
}

func (s *space) child(parent *object, key string) *object {
	if parent.keys == nil {
		parent.keys = map[string]*object{}
	}
	if parent.keys[key] == nil {
		parent.keys[key] = s.below(parent)
	}
	return parent.keys[key]
}

func (s *space) anyChild(parent *object) *object {
	if parent.anyKey == nil {
		parent.anyKey = s.below(parent)
	}
	return parent.anyKey
}

// record returns the dict or list with these entries. It keeps the map.
func (s *space) record(fields map[string]value, rest value) value {
	maps.DeleteFunc(fields, func(_ string, held value) bool { return len(held) == 0 })
	if len(fields) == 0 && len(rest) == 0 {
		return nil
	}
	key := []byte(rest.key())
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		key = append(strconv.AppendQuote(key, name), fields[name].key()...)
	}
	record := s.records[string(key)]
	if record == nil {
		s.count++
		record = &object{id: s.count, fields: fields, rest: rest}
		for _, held := range record.entries() {
			if !held.isPath {
				record.depth = max(record.depth, held.depth+1)
				record.hasPiece = record.hasPiece || held.hasPiece
			}
		}
		s.records[string(key)] = record
	}
	return value{record}
}

// entries returns all that a record holds.
func (o *object) entries() value {
	all := slices.Clone(o.rest)
	for _, held := range o.fields {
		all = append(all, held...)
	}
	return setOf(all)
}
