package stack

import (
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
)

// Stdin is the path of standard input.
const Stdin = "-"

// Environment is the path under which a stack holds a process's variables. No disk has it.
const Environment = "(environment)"

// Clean returns the form in which a path is a key of Stack.Files.
func Clean(name string) string { return path.Clean(name) }

// FS is where a stack's sources are read: the disk in the CLI, Stack.Files elsewhere.
// Unlike fs.FS it takes absolute paths and `..`. Paths need not be clean.
type FS interface {
	// Stat reports whether a path is a folder. A missing path gives fs.ErrNotExist.
	Stat(path string) (folder bool, err error)
	// List returns a folder's entries in code point order of their names.
	List(path string) ([]Entry, error)
	// Read returns a file's decoded text.
	Read(path string) (string, error)
}

// Exists reports whether a path is a file or a folder.
func Exists(files FS, path string) bool {
	_, err := files.Stat(path)
	return err == nil
}

// Entry is one name in a folder.
type Entry struct {
	Name   string
	Folder bool
}

// ErrNoText is the result of reading a file that a stack lists without its text.
var ErrNoText = errors.New("only its name was kept, so the file has to be added again")

type memory struct {
	files   map[string]*string
	folders map[string]map[string]bool // folder, then name, then whether that is a folder
}

// FS returns a view of the stack's own files as they are now.
func (s *Stack) FS() FS {
	m := &memory{files: make(map[string]*string, len(s.Files)), folders: map[string]map[string]bool{}}
	for name, text := range s.Files {
		isFolder := strings.HasSuffix(name, "/")
		name = Clean(name)
		if isFolder {
			m.folder(name)
		} else {
			m.files[name] = text
		}
		for parent := path.Dir(name); parent != name; name, parent, isFolder = parent, path.Dir(parent), true {
			m.folder(parent)[path.Base(name)] = isFolder
		}
	}
	return m
}

func (m *memory) folder(name string) map[string]bool {
	if m.folders[name] == nil {
		m.folders[name] = map[string]bool{}
	}
	return m.folders[name]
}

func (m *memory) Stat(name string) (bool, error) {
	name = Clean(name)
	if _, found := m.files[name]; found {
		return false, nil
	}
	if m.folders[name] == nil {
		return false, fs.ErrNotExist
	}
	return true, nil
}

func (m *memory) List(name string) ([]Entry, error) {
	folder := m.folders[Clean(name)]
	if folder == nil {
		return nil, fs.ErrNotExist
	}
	var entries []Entry
	for _, child := range slices.Sorted(maps.Keys(folder)) {
		entries = append(entries, Entry{child, folder[child]})
	}
	return entries, nil
}

func (m *memory) Read(name string) (string, error) {
	text, found := m.files[Clean(name)]
	switch {
	case !found:
		return "", fs.ErrNotExist
	case text == nil:
		return "", ErrNoText
	}
	return *text, nil
}
