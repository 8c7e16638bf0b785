package git

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/confblame/confblame/core/stack"
)

// Former returns the path that a file or folder had at the revision. That is its own, unless
// it was not there and is much like one that has gone since. Git need not have been told of the move.
func (r *Revision) Former(name string) string {
	if stack.Exists(r, name) {
		return name
	}
	former, best := name, 0.0
	_ = filepath.WalkDir(name, func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return nil // what cannot be read is like nothing
		}
		below := filepath.ToSlash(strings.TrimPrefix(filepath.Clean(file), filepath.Clean(name)))
		for _, candidate := range r.goneFiles() {
			if origin, fits := strings.CutSuffix(candidate, below); fits {
				then, _ := r.Read(candidate)
				now, _ := r.now.Read(file) // only here, as the folder may also hold pipes and large data
				if likeness := stack.Likeness(then, now); likeness > best && likeness >= 0.5 {
					former, best = origin, likeness
				}
			}
		}
		return nil
	})
	return former
}

// goneFiles lists the revision's files that the working tree has lost, by their paths from the working folder.
func (r *Revision) goneFiles() []string {
	if r.gone != nil {
		return r.gone
	}
	files, err := run(r.top, "ls-tree", "-z", "-r", "--name-only", r.root.id)
	r.gone, r.Err = []string{}, cmp.Or(r.Err, err)
	for file := range strings.SplitSeq(files, "\x00") {
		if _, err := os.Lstat(filepath.Join(r.top, file)); err != nil {
			fromHere, _ := filepath.Rel(r.here, filepath.Join(r.top, file)) // both are absolute
			r.gone = append(r.gone, filepath.ToSlash(fromHere))
		}
	}
	return r.gone
}
