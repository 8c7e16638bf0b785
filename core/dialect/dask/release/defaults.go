package release

import (
	"strings"
	"sync"

	"github.com/confblame/confblame/core/dialect/dask/python"
	"github.com/confblame/confblame/core/tree"
)

// jobqueueDefaults are those of every release, since the table has one version of dask-jobqueue.
var jobqueueDefaults = sync.OnceValue(func() *tree.Node { return defaultsOf("dask-jobqueue", jobqueueVersion, 0) })

var jobqueueVersion = linesOf("dask-jobqueue version", 0)[0]

// JobDefaults returns the defaults of a built-in section under jobqueue, or nil.
func JobDefaults(section string) *tree.Node { return jobqueueDefaults().Get("jobqueue").Get(section) }

func defaultsOf(pkg, version string, place int) *tree.Node {
	return ReadDefaults(&tree.File{
		Name: "defaults/" + strings.TrimPrefix(pkg, "dask-") + ".yaml",
		Text: "# The default values of " + pkg + " " + version + ".\n" + strings.Join(linesOf(pkg, place), "\n") + "\n",
	})
}

// ReadDefaults returns the tree of a file with the text of one of the DefaultRoots. generate.py writes one entry
// to a line, so the lines give the tree in a tenth of the parser's time, which every run would pay. A test compares the two.
func ReadDefaults(file *tree.File) *tree.Node {
	// An item that is a mapping takes two nodes for one line.
	nodes := make([]tree.Node, 0, strings.Count(file.Text, "\n")+strings.Count(file.Text, "- "))
	last := &tree.Node{File: file, Kind: tree.Map}
	root := last
	// add appends an entry or an item to the collection whose text starts in the same column, or starts one.
	add := func(kind tree.Kind, start tree.Pos) {
		for last != root && last.Parent.ValueAt.Column >= start.Column {
			last = last.Parent
		}
		if last.IsLeaf() {
			last.Kind, last.ValueAt = kind, start
		}
		nodes = append(nodes, tree.Node{File: file, Parent: last, At: start})
		n := &nodes[len(nodes)-1]
		last.Children, last = append(last.Children, n), n
	}
	var number int32
	for line := range strings.Lines(file.Text) {
		if number++; line[0] == '#' {
			continue
		}
		line = strings.TrimSuffix(line, "\n")
		at := func(rest string) tree.Pos { return tree.Pos{Line: number, Column: int32(len(line)-len(rest)) + 1} }
		rest := strings.TrimLeft(line, " ")
		if value, isItem := strings.CutPrefix(rest, "- "); isItem {
			add(tree.List, at(rest))
			last.At, last.Index, rest = at(value), int32(len(last.Parent.Children)-1), value
		}
		if key, value, isEntry := strings.Cut(rest, ":"); isEntry {
			add(tree.Map, at(rest))
			last.Key, rest = key, strings.TrimPrefix(value, " ")
		}
		last.ValueAt = at(rest)
		setValue(last, rest)
	}
	root.At = root.ValueAt
	return root
}

func setValue(n *tree.Node, written string) {
	switch {
	case written == "":
	case written == "{}":
		n.Kind, n.Flags = tree.Map, tree.Flow
	case written == "[]":
		n.Kind, n.Flags = tree.List, tree.Flow
	case written[0] == '\'':
		n.Text, n.Flags = written[1:len(written)-1], tree.Quoted
		n.Raw = n.Text
	default:
		n.Kind, n.Text, _ = python.YAML.Resolve(written)
		n.Raw = written
	}
}
