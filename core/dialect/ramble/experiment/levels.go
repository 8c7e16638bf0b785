// Package experiment is what one of Ramble's experiments sees once the scopes are merged: the
// levels inside `applications`, the variables, and the faults that stop Ramble from building it.
package experiment

import (
	"slices"
	"strings"

	"github.com/confblame/confblame/core/dialect/ramble/sections"
	"github.com/confblame/confblame/core/tree"
)

// Rules are those of one release.
type Rules struct{ sections.Version }

// Level is a place in which the sections of an experiment can stand. A higher level beats a lower one, whatever their scopes.
type Level int

// The levels, lowest first. Config is the section of that name, Top the merged sections themselves, and Own the experiment.
const (
	Config Level = iota
	Top
	Application
	Workload
	Own
)

// lists has the key under which each inner level stands in the one before it.
var lists = [...]string{Application: "applications", Workload: "workloads", Own: "experiments"}

// Noun is the word for an inner level.
func (level Level) Noun() string { return strings.TrimSuffix(lists[level], "s") }

// LevelOf returns the innermost level that a path runs through, and that level's name.
func LevelOf(path tree.Path) (level Level, name string) {
	for level = Top; level < Own && len(path) >= 2 && path[0].Key == lists[level+1]; path = path[2:] {
		level, name = level+1, path[1].Key
	}
	return level, name
}

// levels has the node of each Level, down to Top at least. A full list is one
// experiment, and a shorter one stands for all experiments below its last level.
type levels []*tree.Node

func topOf(root *tree.Node) levels { return append(make(levels, 0, Own+1), root.Get("config"), root) }

// levelsAt returns the levels around a path, as far as the tree has them.
func levelsAt(root *tree.Node, path tree.Path) levels {
	l := topOf(root)
	for last, _ := LevelOf(path); l.depth() < last; path = path[2:] {
		inner := l.last().Find(path[:2])
		if inner == nil {
			break
		}
		l = append(l, inner)
	}
	return l
}

func (l levels) depth() Level { return Level(len(l) - 1) }

func (l levels) last() *tree.Node { return l[l.depth()] }

func (l levels) name() string { return l[Application].Key + "." + l[Workload].Key + "." + l[Own].Key }

// isWithin reports whether l is outer, or goes on from it.
func (l levels) isWithin(outer levels) bool {
	return len(l) >= len(outer) && slices.Equal(l[:len(outer)], outer)
}

// pathTo returns where one of the levels stands in the tree.
func (l levels) pathTo(last Level) tree.Path {
	if last == Config {
		return tree.Keys("config")
	}
	var path tree.Path
	for level := Application; level <= last; level++ {
		path = append(path, tree.Keys(lists[level], l[level].Key)...)
	}
	return path
}

// all yields l, then every list that goes on from it, in the order of the tree. The lists share their memory.
func (l levels) all(yield func(levels) bool) { l.walk(yield) }

func (l levels) walk(yield func(levels) bool) bool {
	if goesOn := yield(l); !goesOn || l.depth() == Own {
		return goesOn
	}
	for _, inner := range l.last().Get(lists[len(l)]).Entries() {
		if !append(l, inner).walk(yield) {
			return false
		}
	}
	return true
}

// experiments is all, without the lists that stop short of an experiment.
func (l levels) experiments(yield func(levels) bool) {
	l.walk(func(below levels) bool { return below.depth() < Own || yield(below) })
}

// lowestFor returns the lowest level that can hold a section.
func lowestFor(section string) Level {
	if section == "variables" || section == "env_vars" {
		return Config
	}
	return Top
}

// highest returns what the highest level has at a path, or nil, and that level.
func (l levels) highest(path tree.Path) (*tree.Node, Level) {
	for level := l.depth(); level >= lowestFor(path[0].Key); level-- {
		if n := l[level].Find(path); n != nil {
			return n, level
		}
	}
	return nil, Top
}

// entry returns the winning entry of a section that combines by name, or nil.
func (l levels) entry(section, name string) *tree.Node {
	n, _ := l.highest(tree.Path{{Key: section}, {Key: name}})
	return n
}
