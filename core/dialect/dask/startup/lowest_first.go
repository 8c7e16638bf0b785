package startup

import (
	"slices"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/dask/release"
	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/report"
	"github.com/confblame/confblame/core/tree"
)

// Memo is what the dialect keeps from one result for the next.
type Memo struct {
	// Clean is an earlier merged tree in which the checks found no value to be ignored.
	Clean *tree.Node

	layers, withDefaults merge.Merger
	// unblocked has mappings that are known to fold, lowest first, under the lowest of them.
	unblocked map[*tree.Node][]*tree.Node
}

// MemoOf returns the memo of a result's engine.
func MemoOf(r *dialect.Result) *Memo {
	memo, ok := (*r.Memo).(*Memo)
	if !ok {
		memo = &Memo{}
		*r.Memo = memo
	}
	return memo
}

// LowestFirst returns what the layers add up to in a release that merges them in that order. It
// renames dask's old keys in the merged files, and only then lets the defaults fill the gaps.
func LowestFirst(dask *release.Release, r *dialect.Result, editorOf func(*tree.Node) check.Editor) (*tree.Node, []check.Problem) {
	var defaults, layers []*tree.Node
	for _, layer := range r.Layers {
		switch {
		case layer.Loaded == nil || layer.Loaded.Root == nil:
		case layer.Origin == api.FromDefaults:
			defaults = append(defaults, layer.Loaded.Root)
		default:
			layers = append(layers, layer.Loaded.Root)
		}
	}
	memo, merged := MemoOf(r), r.Base
	if defaults != nil {
		merged = memo.layers.Layers(dask.Rules, layers...)
	}
	var problems []check.Problem
	if !dask.MappingsReplace {
		f := folder{editorOf: editorOf, known: memo.unblocked, unblocked: map[*tree.Node][]*tree.Node{}}
		f.fold(layers)
		OverDefaultMappings(merged, dask.Defaults(), func(value, mapping *tree.Node) {
			if !dask.GivesWay(value) && !mapping.IsLeaf() {
				f.block(value, "Its default is a mapping")
			}
		})
		problems, memo.unblocked = f.problems, f.unblocked
	}
	if dask.RenamesFiles {
		var renamed *tree.Node
		if renamed, problems = rename(dask, merged, editorOf); renamed != nil {
			merged = renamed
		}
	}
	if defaults != nil {
		merged = memo.withDefaults.Layers(dask.UnderRules, append(defaults, merged)...)
	}
	return merged, problems
}

// OverDefaultMappings visits each value that is no mapping, where the default is one.
func OverDefaultMappings(merged, builtIn *tree.Node, visit func(value, mapping *tree.Node)) {
	for _, mapping := range builtIn.Children {
		if mapping.Kind != tree.Map {
			continue
		}
		if entry := release.Spelling.Entry(merged, mapping.Key); entry.Is(tree.Map) {
			OverDefaultMappings(entry, mapping, visit)
		} else if entry != nil {
			visit(entry, mapping)
		}
	}
}

// folder finds where dask.config.update fails in a release whose mappings replace only null. The
// merged tree cannot tell: Dask also fails inside a mapping that a higher layer would replace.
type folder struct {
	editorOf func(*tree.Node) check.Editor
	// alone also looks into a mapping that meets no other, where two spellings of a key may meet.
	alone            bool
	known, unblocked map[*tree.Node][]*tree.Node
	problems         []check.Problem
}

// fold takes the mappings at one key, lowest first.
func (f *folder) fold(mappings []*tree.Node) {
	if len(mappings) == 0 || len(mappings) == 1 && !f.alone {
		return
	}
	before := len(f.problems)
	if !slices.Equal(f.known[mappings[0]], mappings) {
		for _, entries := range byKey(mappings) {
			f.foldKey(entries)
		}
	}
	if len(f.problems) == before && !f.alone {
		f.unblocked[mappings[0]] = mappings
	}
}

func (f *folder) foldKey(entries []*tree.Node) {
	var value *tree.Node
	var mappings []*tree.Node
	for _, entry := range entries {
		switch {
		case entry.Kind != tree.Map:
			f.fold(mappings)
			value, mappings = entry, nil
		case value == nil || value.Kind == tree.Null:
			mappings = append(mappings, entry)
		case !entry.IsLeaf():
			f.block(value, report.Source(entry)+" gives it keys")
		}
	}
	f.fold(mappings)
}

// byKey groups the entries of mappings as dask.config.canonical_name does.
func byKey(mappings []*tree.Node) (groups [][]*tree.Node) {
	places := map[string]int{}
	for _, mapping := range mappings {
		for _, entry := range mapping.Children {
			place, found := places[entry.Key]
			if !found {
				place, found = places[release.OtherSpelling(entry.Key)]
			}
			if !found {
				place, places[entry.Key], groups = len(groups), len(groups), append(groups, nil)
			}
			groups[place] = append(groups[place], entry)
		}
	}
	return groups
}

func (f *folder) block(value *tree.Node, cause string) {
	f.problems = append(f.problems, notMapping(value, f.editorOf(value),
		cause+". In this release a mapping replaces only null, so the import fails with a TypeError."))
}
