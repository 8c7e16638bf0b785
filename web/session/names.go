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

// isFolderIn reports whether a layer stands for a whole folder, as one that is skipped does.
func isFolderIn(in *stack.Stack, layer api.Layer) bool {
	_, isFile := in.Files[layer.Path]
	return !isFile && layer.Skipped != "" && taken(in, layer.Path)
}

// renameIn gives a layer a new name in its folder as a fix does, to change what the tool
// reads. It returns the whole new name.
func renameIn(work *Work, layer api.Layer, name string) string {
	to := freeName(work.Stack, path.Join(path.Dir(layer.Path), path.Base(name)))
	work.rename(layer.Path, to, layer.Member)
	return to
}

// rename is move for a file that sources may name.
func (w *Work) rename(from, to string, isEdit bool) {
	w.move(from, to, isEdit)
	for _, in := range []*stack.Stack{w.Stack, w.Baseline} {
		for i, source := range in.Sources {
			if !source.IsSetting() && stack.Clean(source.Value) == from {
				in.Sources[i].Value = to
			}
		}
	}
}
