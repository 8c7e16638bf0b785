package disk

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// FindAbove looks for a file in an absolute folder and its parents, up to the root of a git repository.
// It returns the folder that has it, or "", and that root. Outside any repository, the root is that folder.
func FindAbove(start, name string) (folder, root string) {
	for at := start; ; at = filepath.Dir(at) {
		if info, err := os.Stat(filepath.Join(at, name)); err == nil && info.Mode().IsRegular() && folder == "" {
			folder = at
		}
		if _, err := os.Lstat(filepath.Join(at, ".git")); err == nil {
			return folder, at
		}
		if filepath.Dir(at) == at {
			return folder, folder
		}
	}
}

// Canonical returns the one absolute path of a file, whatever links lead to it.
func Canonical(path string) string {
	absolute, _ := filepath.Abs(path) // without a working folder it is empty, which names no file
	return Resolve(absolute)
}

// IsInRepository reports whether a path, with its links followed, is one of the working files below a root.
func IsInRepository(path, root string) bool {
	inside, err := filepath.Rel(root, Canonical(path))
	return err == nil && filepath.IsLocal(inside) && !slices.Contains(strings.Split(filepath.ToSlash(inside), "/"), ".git")
}
