//go:build linux || darwin

package disk

import (
	"errors"
	"io/fs"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// makeAlike gives a new file the owner, group and mode of the one at path, and reports
// whether it can then take that one's place with nothing lost.
func makeAlike(file *os.File, path string, existing fs.FileInfo) bool {
	stat, known := existing.Sys().(*syscall.Stat_t)
	return known && stat.Nlink == 1 && !hasAttributes(path) && !hasAttributes(file.Name()) &&
		file.Chown(int(stat.Uid), int(stat.Gid)) == nil && file.Chmod(existing.Mode()) == nil
}

// hasAttributes reports whether a file has an access list or another extended
// attribute, beyond the label that the system gives every file.
func hasAttributes(path string) bool {
	names := make([]byte, 64)
	size, err := unix.Listxattr(path, names)
	if err != nil {
		return errors.Is(err, unix.ERANGE)
	}
	list := string(names[:size])
	return list != "" && list != "security.selinux\x00" && list != "com.apple.provenance\x00"
}
