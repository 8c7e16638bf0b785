package stack

import (
	"errors"
	"io/fs"
	"path"
)

// Recorder notes what a stack's sources reach, in the form of Stack.Files. It
// reads each file once, since a pipe cannot be read twice.
type Recorder struct {
	FS
	Seen map[string]*string
	// Folders are those that were listed.
	Folders []string
	// OnUTF16, if it is set, hears of each file that was decoded from UTF-16.
	OnUTF16 func(name string)
}

// Record returns a Recorder that has seen nothing yet.
func Record(files FS) *Recorder { return &Recorder{FS: files, Seen: map[string]*string{}} }

// Note adds a path without its text.
func (r *Recorder) Note(name string, folder bool) {
	// An archive is listed as a file, and is a folder once it is opened.
	if name = Clean(name); folder && name != "/" {
		delete(r.Seen, name)
		name += "/"
	}
	_, noted := r.Seen[name]
	if _, isFolder := r.Seen[name+"/"]; !noted && !isFolder {
		r.Seen[name] = nil
	}
}

// Stat notes a path that exists.
func (r *Recorder) Stat(name string) (bool, error) {
	folder, err := r.FS.Stat(name)
	if err == nil {
		r.Note(name, folder)
	}
	r.noteDenied(name, err)
	return folder, err
}

// noteDenied lists a path that the user may not look into as a file without text, so it stays unreadable.
func (r *Recorder) noteDenied(name string, err error) {
	if errors.Is(err, fs.ErrPermission) {
		delete(r.Seen, Clean(name)+"/")
		r.Note(name, false)
	}
}

// List notes a folder and its entries.
func (r *Recorder) List(name string) ([]Entry, error) {
	entries, err := r.FS.List(name)
	if err == nil {
		r.Note(name, true)
		r.Folders = append(r.Folders, name)
	}
	r.noteDenied(name, err)
	for _, entry := range entries {
		r.Note(path.Join(name, entry.Name), entry.Folder)
	}
	return entries, err
}

// Read notes a file with its text.
func (r *Recorder) Read(name string) (string, error) {
	if text := r.Seen[Clean(name)]; text != nil {
		return *text, nil
	}
	text, err := r.FS.Read(name)
	if err == nil {
		r.Seen[Clean(name)] = &text
		if files, decodes := r.FS.(interface{ IsUTF16(string) bool }); decodes && r.OnUTF16 != nil && files.IsUTF16(name) {
			r.OnUTF16(name)
		}
	}
	return text, err
}
