package archive

import (
	"io/fs"
	"path"

	"github.com/confblame/confblame/core/stack"
)

// Mount returns a file system in which each archive is also a read-only folder of the same name,
// at any depth: `app.tgz/charts/db.tgz/values.yaml`. So a stack carries the texts that were read
// from one, and never its bytes. A listing opens no archive, and calls it a file.
func Mount(files stack.FS) stack.FS { return &mount{outer: files, opened: map[string]*opened{}} }

type mount struct {
	outer    stack.FS
	unpacker Unpacker
	opened   map[string]*opened
}

// opened is an archive as a file system of its own.
type opened struct {
	stack.FS
	files map[string]File
	err   error
}

func (o *opened) Read(name string) (string, error) {
	file, found := o.files[name]
	if !found {
		return "", fs.ErrNotExist
	}
	return stack.Decode(file.Data), file.Err
}

func (o *opened) IsUTF16(name string) bool { return stack.IsUTF16(o.files[name].Data) }

// locate returns the file system that holds a path, and the path within it.
func (m *mount) locate(name string) (in stack.FS, within string, err error) {
	in, within = m.outer, name
	clean, start := stack.Clean(name)+"/", 0
	for end := range len(clean) {
		if clean[end] != '/' || !Named(clean[:end]) {
			continue
		}
		if isFolder, err := in.Stat(clean[start:end]); err != nil || isFolder {
			continue
		}
		archive := m.open(clean[:end], in, clean[start:end])
		in, start = archive, end+1
		if within = path.Clean(clean[start:]); archive.err != nil {
			return nil, "", archive.err
		}
	}
	return in, within, nil
}

func (m *mount) open(whole string, in stack.FS, name string) *opened {
	if m.opened[whole] != nil {
		return m.opened[whole]
	}
	archive, listing := &opened{}, &stack.Stack{Files: map[string]*string{"./": nil}}
	m.opened[whole] = archive
	// Neither kind of archive starts with a byte order mark, so its text is its bytes.
	data, err := in.Read(name)
	if archive.err = err; err != nil {
		return archive
	}
	folder, err := m.unpacker.Unpack(name, data)
	if archive.err = err; err != nil {
		return archive
	}
	for file := range folder.Files {
		listing.Files[file] = nil
	}
	archive.FS, archive.files = listing.FS(), folder.Files
	return archive
}

func (m *mount) Stat(name string) (bool, error) {
	in, name, err := m.locate(name)
	if err != nil {
		return false, err
	}
	return in.Stat(name)
}

func (m *mount) List(name string) ([]stack.Entry, error) {
	in, name, err := m.locate(name)
	if err != nil {
		return nil, err
	}
	return in.List(name)
}

func (m *mount) Read(name string) (string, error) {
	in, within, err := m.locate(name)
	if _, isArchive := in.(*opened); isArchive && within == "." {
		err = errIsArchive
	}
	if err != nil {
		return "", err
	}
	return in.Read(within)
}

// IsUTF16 passes on what the file systems underneath know.
func (m *mount) IsUTF16(name string) bool {
	in, name, _ := m.locate(name)
	files, knows := in.(interface{ IsUTF16(string) bool })
	return knows && files.IsUTF16(name)
}
