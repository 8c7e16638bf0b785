package content

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/archive"
)

const (
	// MaxListed is about how many files of a folder are looked at, nearest first. A
	// folder can hold a million results below its few configs.
	MaxListed = 5000
	// maxOthers is how many files are listed that are named like no config at all.
	maxOthers = 200
)

// worthListing leaves out the files of a drop that cannot matter. One can if it is named like a config,
// lies where a tool that skips it should be seen to, or lies below a folder that holds one of the markers.
func worthListing(files []File, markers []string) []File {
	marked := map[string]bool{}
	for _, file := range files {
		if slices.Contains(markers, path.Base(file.Path)) && strings.Contains(file.Path, "/") {
			marked[path.Dir(file.Path)] = true
		}
	}
	isMarked := func(name string) bool {
		for folder := path.Dir(name); len(marked) > 0 && len(folder) < len(name); name, folder = folder, path.Dir(folder) {
			if marked[folder] {
				return true
			}
		}
		return false
	}
	others := 0
	files = slices.DeleteFunc(slices.Clone(files), func(file File) bool {
		switch name := file.Path; {
		case !strings.Contains(name, "/") || file.Read == nil || ConfigLike(name):
			return false
		case isMarked(name):
			return strings.Contains(name, "/.git/")
		case !shallow(name) && !archive.Named(name):
			return true
		case !strings.Contains(strings.ToLower(path.Base(name)), ".y"):
			others++
			return others > maxOthers
		}
		return false
	})
	if len(files) <= MaxListed {
		return files
	}
	depth := func(file File) int { return strings.Count(file.Path, "/") }
	slices.SortStableFunc(files, func(a, b File) int { return cmp.Compare(depth(a), depth(b)) })
	return append(files[:MaxListed], slices.DeleteFunc(files[MaxListed:], func(file File) bool { return depth(file) > 1 })...)
}
