//go:build !linux && !darwin

package disk

import (
	"io/fs"
	"os"
)

// makeAlike reports that a new file cannot stand in for an old one, as this system's owners and links are not known here.
func makeAlike(*os.File, string, fs.FileInfo) bool { return false }
