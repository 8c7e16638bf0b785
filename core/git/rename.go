package git

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/confblame/confblame/core/stack"
)

// Former returns the path that a file or folder had at the revision. That is its own, unless
// it was not there and is much like one that has gone since. Git need not have been told of the move.
func (r *Revision) Former(name string) string {
	if _, err := r.Stat(name); err == nil {
		return name
	}
	var gone []string
	for file := range strings.SplitSeq(r.output(r.top, "ls-tree", "-z", "-r", "--name-only", r.root.id), "\x00") {
		if _, err := os.Lstat(filepath.Join(r.top, file)); err != nil {
			fromHere, _ := filepath.Rel(r.here, filepath.Join(r.top, file)) // both are absolute
			gone = append(gone, filepath.ToSlash(fromHere))
		}
	}
	former, best := name, 0.0
	_ = filepath.WalkDir(name, func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return nil // what cannot be read is like nothing
		}
		below := filepath.ToSlash(strings.TrimPrefix(filepath.Clean(file), filepath.Clean(name)))
		for _, candidate := range gone {
			if origin, fits := strings.CutSuffix(candidate, below); fits {
				then, _ := r.Read(candidate)
				now, _ := r.now.Read(file)
				if likeness := stack.Likeness(then, now); likeness > best && likeness >= 0.5 {
					former, best = origin, likeness
				}
			}
		}
		return nil
	})
	return former
}
