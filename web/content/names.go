package content

import (
	"path"
	"strconv"
	"strings"

	"github.com/confblame/confblame/core/stack"
)

// Within reports whether name is the file or folder root, or lies below it.
func Within(name, root string) bool {
	return name == root || strings.HasPrefix(name, root+"/")
}

// Taken reports whether the stack has a file or folder of that name.
func Taken(in *stack.Stack, name string) bool {
	for file := range in.Files {
		if Within(file, name) {
			return true
		}
	}
	return false
}

// FreeName returns name, numbered if the stack has a file or folder of that name.
func FreeName(in *stack.Stack, name string) string {
	extension := path.Ext(name)
	free := name
	for n := 2; Taken(in, free); n++ {
		free = strings.TrimSuffix(name, extension) + "-" + strconv.Itoa(n) + extension
	}
	return free
}

// Rename is Move for a file that sources may name.
func (w *Work) Rename(from, to string, isEdit bool) {
	w.Move(from, to, isEdit)
	stacks := []*stack.Stack{w.Stack, w.Baseline}
	for i, named := range w.Stacks {
		w.Stacks[i].Stack = named.Stack.Clone()
		stacks = append(stacks, w.Stacks[i].Stack)
	}
	for _, in := range stacks {
		for i, source := range in.Sources {
			if !source.IsSetting() && stack.Clean(source.Value) == from {
				in.Sources[i].Value = to
			}
		}
	}
}
