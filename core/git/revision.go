// Package git reads files as they were at a revision, through the git program. It runs no
// filter or diff driver, so nothing that a repository holds decides what is run.
package git

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/disk"
	"github.com/confblame/confblame/core/stack"
)

// Revision is the file system with the working folder's repository as it was at one commit.
// What git does not track, being ignored or outside, is as it is now. It is a stack.FS.
type Revision struct {
	// top is the repository's folder, and here the working folder, both without links.
	top, here string
	root      *object
	ignored   map[string]bool
	now       disk.FS
	stores    []*store
	// gone is the answer of goneFiles, once that is asked.
	gone []string
	// Err is the first failure of git itself, after which an answer may be wrong.
	Err error
}

func run(folder string, args ...string) (string, error) {
	command := exec.Command("git", args...)
	var stderr bytes.Buffer
	command.Dir, command.Stderr = folder, &stderr
	out, err := command.Output()
	if said, _, _ := strings.Cut(stderr.String(), "\n"); err != nil && said != "" {
		err = errors.New("git: " + strings.TrimPrefix(said, "fatal: "))
	}
	return string(out), err
}

// Open returns the files at a revision. Those that git does not track come from now. The caller closes it.
func Open(revision string, now disk.FS) (*Revision, error) {
	places, err := run("", "rev-parse", "--show-toplevel", "--show-prefix")
	if err != nil {
		return nil, err
	}
	top, prefix, _ := strings.Cut(strings.TrimSuffix(places, "\n"), "\n")
	id, err := run("", "rev-parse", "--quiet", "--verify", "--end-of-options", revision+"^{tree}")
	if err != nil || strings.HasPrefix(id, "^") {
		return nil, fmt.Errorf("git knows no revision %q; in a shallow clone, fetch it first", revision)
	}
	r := &Revision{top: filepath.Clean(top), here: filepath.Join(top, prefix), now: now, ignored: map[string]bool{}}
	r.root = &object{mode: modeFolder, id: strings.TrimSpace(id), store: r.storeIn(top)}
	ignored, err := run(top, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
	for name := range strings.SplitSeq(ignored, "\x00") {
		r.ignored[filepath.Join(top, name)] = name != ""
	}
	return r, err
}

// Close ends the processes that read it.
func (r *Revision) Close() {
	for _, s := range r.stores {
		s.close()
	}
}

func (r *Revision) storeIn(folder string) *store {
	r.stores = append(r.stores, &store{folder: folder})
	return r.stores[len(r.stores)-1]
}

// entriesOf lists the folder o, which lies at a path.
func (r *Revision) entriesOf(o *object, at string) map[string]*object {
	if o.entries == nil && o.isFolder() {
		if o.mode == modeSubmodule {
			o.store = r.storeIn(at)
		}
		data, err := o.store.read(o.id + "^{tree}") // a submodule's id is a commit
		o.entries, r.Err = o.entriesIn(data), cmp.Or(r.Err, err)
	}
	return o.entries
}

func (r *Revision) dataOf(o *object) []byte {
	if o.data == nil {
		data, err := o.store.read(o.id)
		o.data, r.Err = data, cmp.Or(r.Err, err)
	}
	return o.data
}

// find follows a path and its links. It returns the object with its place or, for what is not
// tracked, nil and the path to read now. That path is empty if nothing was there.
func (r *Revision) find(name string) (o *object, at string) {
	if _, isText := r.now.Texts[name]; isText {
		return nil, name
	}
	if at = filepath.Clean(name); !filepath.IsAbs(at) {
		at = filepath.Join(r.here, at)
	}
links:
	for range disk.MostLinks {
		inside, err := filepath.Rel(r.top, at)
		if err != nil || !filepath.IsLocal(inside) {
			if inside, err = filepath.Rel(r.top, disk.Resolve(at)); err != nil || !filepath.IsLocal(inside) {
				return nil, at
			}
		}
		steps := slices.DeleteFunc(strings.Split(filepath.ToSlash(inside), "/"), func(step string) bool { return step == "." })
		o, at = r.root, r.top
		for i, step := range steps {
			o, at = r.entriesOf(o, at)[step], filepath.Join(at, step)
			if rest := filepath.Join(steps[i+1:]...); o == nil {
				return nil, r.ifIgnored(filepath.Join(at, rest))
			} else if o.mode == modeLink {
				target := string(r.dataOf(o))
				if !filepath.IsAbs(target) {
					target = filepath.Join(filepath.Dir(at), target)
				}
				at = filepath.Join(target, rest)
				continue links
			}
		}
		return o, at
	}
	return nil, ""
}

func (r *Revision) ifIgnored(name string) string {
	for above := name; len(above) > len(r.top); above = filepath.Dir(above) {
		if r.ignored[above] {
			return name
		}
	}
	return ""
}

// Covers reports whether the revision has a say on a path, which it has not on one that is ignored or outside.
func (r *Revision) Covers(name string) bool {
	o, at := r.find(name)
	return o != nil || at == ""
}

// Stat implements stack.FS.
func (r *Revision) Stat(name string) (bool, error) {
	o, at := r.find(name)
	if o == nil {
		return r.now.Stat(at)
	}
	return o.isFolder(), nil
}

// List implements stack.FS.
func (r *Revision) List(name string) ([]stack.Entry, error) {
	o, at := r.find(name)
	if o == nil {
		return r.now.List(at)
	}
	if !o.isFolder() {
		return nil, fs.ErrNotExist
	}
	names := slices.Collect(maps.Keys(r.entriesOf(o, at)))
	present, _ := r.now.List(at) // the folder may be gone
	for _, entry := range present {
		names = append(names, entry.Name)
	}
	slices.Sort(names)
	var entries []stack.Entry
	for _, child := range slices.Compact(names) {
		if isFolder, err := r.Stat(filepath.Join(at, child)); err == nil {
			entries = append(entries, stack.Entry{Name: child, Folder: isFolder})
		}
	}
	return entries, nil
}

// Read implements stack.FS.
func (r *Revision) Read(name string) (string, error) {
	o, at := r.find(name)
	switch {
	case o == nil:
		return r.now.Read(at)
	case o.isFolder():
		return "", errors.New("it is a folder")
	}
	return stack.Decode(r.dataOf(o)), nil
}
