package disk

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// WriteFile replaces a file all at once, keeping its mode and any link to it.
// A new file gets its folders, and is no more open to others than any of the files that it is made from.
func WriteFile(path string, write func(io.Writer) error, madeFrom ...string) error {
	path = Target(path)
	mode := fs.FileMode(0o666)
	for _, source := range madeFrom {
		if info, err := os.Stat(source); err == nil && info.Mode().IsRegular() {
			mode &= info.Mode().Perm() | 0o622
		}
	}
	existing, err := os.Stat(path)
	if err == nil && !existing.Mode().IsRegular() {
		return fmt.Errorf("%s is not a regular file", path)
	}
	if existing != nil {
		mode = existing.Mode().Perm()
	}

	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return fmt.Errorf("writing %s: %w", path, err)
	}
	// No tool reads this name as config, should the program be killed before the rename.
	temporary := filepath.Join(filepath.Dir(path), ".confblame-"+rand.Text()+".tmp")
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return fmt.Errorf("writing %s: %w", path, errors.Unwrap(err))
	}
	if err = write(file); err == nil && existing != nil {
		err = file.Chmod(mode) // the umask has narrowed it
	}
	if err = errors.Join(err, file.Sync(), file.Close()); err == nil {
		err = os.Rename(temporary, path)
	}
	if err != nil {
		return errors.Join(fmt.Errorf("writing %s: %w", path, err), os.Remove(temporary))
	}
	return nil
}

// Target returns the file that a write to path reaches.
func Target(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

// Rewrite gives a file new text in the encoding that it has.
func Rewrite(path, text string) error {
	old, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	encoder := encoding.Nop.NewEncoder()
	for _, marked := range []encoding.Encoding{
		unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		if mark, _ := marked.NewEncoder().Bytes([]byte("x")); bytes.HasPrefix(old, bytes.TrimRight(mark, "x\x00")) {
			encoder = marked.NewEncoder()
		}
	}
	data, err := encoder.Bytes([]byte(text))
	if err != nil {
		return fmt.Errorf("encoding %s: %w", path, err)
	}
	return WriteFile(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// IsSame reports whether two paths name one file. That also holds for one
// path that does not exist yet, such as a template's name.
func IsSame(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA == nil && errB == nil {
		return os.SameFile(infoA, infoB)
	}
	absoluteA, errA := filepath.Abs(a)
	absoluteB, errB := filepath.Abs(b)
	return errA == nil && errB == nil && absoluteA == absoluteB
}

// Destination returns dest or, if that is a folder or ends in a slash, the named file in it.
func Destination(dest, name string) string {
	if info, err := os.Stat(dest); err == nil && info.IsDir() || dest == "" || os.IsPathSeparator(dest[len(dest)-1]) {
		return filepath.Join(dest, name)
	}
	return dest
}
