package session

import (
	"path"
	"strconv"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/stack"
)

// within reports whether name is the file or folder root, or lies below it.
func within(name, root string) bool {
	return name == root || strings.HasPrefix(name, root+"/")
}

func taken(in *stack.Stack, name string) bool {
	for file := range in.Files {
		if within(file, name) {
			return true
		}
	}
	return false
}

// freeName returns name, numbered if the stack has a file or folder of that name.
func freeName(in *stack.Stack, name string) string {
	extension := path.Ext(name)
	free := name
	for n := 2; taken(in, free); n++ {
		free = strings.TrimSuffix(name, extension) + "-" + strconv.Itoa(n) + extension
	}
	return free
}

// renameIn gives a layer a new name in its folder, and returns its whole new name.
func renameIn(work *Work, layer api.Layer, name string) string {
	to := freeName(work.Stack, path.Join(path.Dir(layer.Path), path.Base(name)))
	move(work, layer.Path, to)
	for i, source := range work.Stack.Sources {
		if stack.Clean(source.Value) == layer.Path {
			work.Stack.Sources[i].Value = to
		}
	}
	return to
}

// move carries a file's text, switch and colour to another path.
func move(work *Work, from, to string) {
	if text, found := work.Stack.Files[from]; found {
		delete(work.Stack.Files, from)
		work.Stack.Files[to] = text
	}
	for i, off := range work.Stack.Off {
		if off == from {
			work.Stack.Off[i] = to
		}
	}
	if colour, found := work.Colours[from]; found {
		work.Colours[to] = colour
	}
}
