package core

import (
	"path"

	"github.com/confblame/confblame/core/stack"
)

// recorder notes what a stack's sources reach, in the form of Stack.Files. It
// reads each file once, since a pipe cannot be read twice.
type recorder struct {
	stack.FS
	seen    map[string]*string
	folders []string
	// onUTF16, if it is set, hears of each file that was decoded from UTF-16.
	onUTF16 func(name string)
}

func record(files stack.FS) *recorder { return &recorder{FS: files, seen: map[string]*string{}} }

func (r *recorder) note(name string, folder bool) {
	if name = stack.Clean(name); folder && name != "/" {
		name += "/"
	}
	if _, noted := r.seen[name]; !noted {
		r.seen[name] = nil
	}
}

func (r *recorder) Stat(name string) (bool, error) {
	folder, err := r.FS.Stat(name)
	if err == nil {
		r.note(name, folder)
	}
	return folder, err
}

func (r *recorder) List(name string) ([]stack.Entry, error) {
	entries, err := r.FS.List(name)
	if err == nil {
		r.note(name, true)
		r.folders = append(r.folders, name)
	}
	for _, entry := range entries {
		r.note(path.Join(name, entry.Name), entry.Folder)
	}
	return entries, err
}

func (r *recorder) Read(name string) (string, error) {
	if text := r.seen[stack.Clean(name)]; text != nil {
		return *text, nil
	}
	text, err := r.FS.Read(name)
	if err == nil {
		r.seen[stack.Clean(name)] = &text
		if files, decodes := r.FS.(interface{ IsUTF16(string) bool }); decodes && r.onUTF16 != nil && files.IsUTF16(name) {
			r.onUTF16(name)
		}
	}
	return text, err
}
