package disk

import (
	"os"
	"os/user"
	"path/filepath"
)

// Home returns $HOME, or else the account's home folder, or else "".
func Home() string {
	if home, err := os.UserHomeDir(); err == nil {
		return home
	}
	if account, err := user.Current(); err == nil {
		return account.HomeDir
	}
	return ""
}

// MostLinks is how many links a path may lead through, as on Linux.
const MostLinks = 40

// Resolve returns a path without links, or the path itself if it leads nowhere.
func Resolve(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}

// IsProgram reports whether a path is a file that can be run.
func IsProgram(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && info.Mode().Perm()&0o111 != 0
}
