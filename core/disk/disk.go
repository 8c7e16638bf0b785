// Package disk reads a stack's sources from the file system, and writes files
// so that an error never leaves half of one.
package disk

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/confblame/confblame/core/stack"
)

// FS is the file system as a stack.FS.
type FS struct {
	// Stdin, if set, is the file named "-".
	Stdin io.Reader
	// Texts stand in for files, by their paths. Unless it is nil, it also keeps
	// what was read from standard input or a pipe, which cannot be read twice.
	Texts map[string]string
}

func (f FS) isStdin(path string) bool { return path == stack.Stdin && f.Stdin != nil }

// Stat implements stack.FS.
func (f FS) Stat(path string) (bool, error) {
	if _, isText := f.Texts[path]; isText || f.isStdin(path) {
		return false, nil
	}
	info, err := os.Stat(path)
	return err == nil && info.IsDir(), err
}

// List implements stack.FS. It follows links. It leaves out what the tools pass over:
// a link that leads nowhere, such as an editor's lock, and a pipe or socket.
func (FS) List(path string) ([]stack.Entry, error) {
	found, err := os.ReadDir(path)
	var entries []stack.Entry
	for _, entry := range found {
		mode := entry.Type()
		if mode&fs.ModeSymlink != 0 {
			if info, err := os.Stat(filepath.Join(path, entry.Name())); err == nil {
				mode = info.Mode()
			}
		}
		if mode.IsDir() || mode.IsRegular() {
			entries = append(entries, stack.Entry{Name: entry.Name(), Folder: mode.IsDir()})
		}
	}
	return entries, err
}

// mostBytes is enough of a file to tell that it is past the limit, in any encoding.
const mostBytes = 2*stack.MaxFileBytes + 8

// Read implements stack.FS.
func (f FS) Read(path string) (string, error) {
	data, err := f.read(path, mostBytes)
	return stack.Decode(data), err
}

// IsUTF16 reports whether Read has decoded a file as UTF-16.
func (f FS) IsUTF16(path string) bool {
	if _, isText := f.Texts[path]; !isText && f.isStream(path) {
		return false // it is used up
	}
	start, _ := f.read(path, 2)
	return stack.IsUTF16([]byte(start))
}

func (f FS) isStream(path string) bool {
	info, err := os.Stat(path)
	return f.isStdin(path) || err == nil && !info.Mode().IsRegular()
}

func (f FS) read(path string, limit int64) (string, error) {
	if text, isText := f.Texts[path]; isText {
		return text, nil
	}
	var data strings.Builder
	from := f.Stdin
	if !f.isStdin(path) {
		file, err := os.Open(path)
		if err != nil {
			return "", err
		}
		defer file.Close() //nolint:errcheck // nothing was written
		if info, err := file.Stat(); err == nil {
			data.Grow(int(min(info.Size(), limit)))
		}
		from = file
	}
	_, err := io.Copy(&data, io.LimitReader(from, limit))
	if err == nil && f.Texts != nil && f.isStream(path) {
		f.Texts[path] = data.String()
	}
	return data.String(), err
}
