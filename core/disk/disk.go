// Package disk reads a stack's sources from the file system, and writes files
// so that an error never leaves half of one.
package disk

import (
	"bytes"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/confblame/confblame/core/stack"
)

// FS is the file system as a stack.FS.
type FS struct {
	// Stdin, if set, is the file named "-".
	Stdin io.Reader
	// Texts stand in for files, by their paths.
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
	if text, isText := f.Texts[path]; isText {
		return text, nil
	}
	var data bytes.Buffer
	from := f.Stdin
	if !f.isStdin(path) {
		file, err := os.Open(path)
		if err != nil {
			return "", err
		}
		defer file.Close() //nolint:errcheck // nothing was written
		if info, err := file.Stat(); err == nil {
			data.Grow(int(min(info.Size(), mostBytes)) + bytes.MinRead)
		}
		from = file
	}
	_, err := data.ReadFrom(io.LimitReader(from, mostBytes))
	return stack.Decode(data.Bytes()), err
}

// IsUTF16 reports whether Read decodes a file as UTF-16. A pipe is no file that a tool would open.
func (f FS) IsUTF16(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || f.isStdin(path) {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close() //nolint:errcheck // nothing was written
	start, _ := io.ReadAll(io.LimitReader(file, 2))
	return stack.IsUTF16(start)
}
