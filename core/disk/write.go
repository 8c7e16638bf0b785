package disk

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/confblame/confblame/core/stack"
)

// The reasons for leaving a file as it is.
var (
	ErrReadOnly = errors.New("it is read-only")
	ErrChanged  = errors.New("it has changed in the meantime")
)

// WriteFile gives a file new content. It keeps the file's owner, group, mode and links, and refuses one that is read-only.
// A new file gets its folders, and is no more open to others than any of the files that it is made from.
func WriteFile(path string, write func(io.Writer) error, madeFrom ...string) error {
	mode := fs.FileMode(0o666)
	for _, source := range madeFrom {
		if info, err := os.Stat(source); err == nil && info.Mode().IsRegular() {
			mode &= info.Mode().Perm() | 0o622
		}
	}
	if Descriptor(path) != "" {
		// It may lead to a log that is being appended to, which a write would replace.
		return whileWriting(path, errors.New("it is a stream, not a file; redirect standard output instead"))
	}
	var data bytes.Buffer
	err := write(&data)
	if err == nil {
		err = save(Resolve(path), data.Bytes(), mode, func() error { return nil })
	}
	return whileWriting(path, err)
}

// Rewrite is WriteFile for a file that was read as the text before, and must still hold that.
// It keeps the file's encoding, unless asUTF8 is set.
func Rewrite(path, before, after string, asUTF8 bool) error {
	old, err := readUnchanged(path, before)
	if err != nil {
		return whileWriting(path, err)
	}
	encoder := encoding.Nop.NewEncoder()
	for _, marked := range []encoding.Encoding{
		unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		// An encoder writes its byte order mark only in front of some text.
		if mark, _ := marked.NewEncoder().Bytes([]byte("x")); !asUTF8 && bytes.HasPrefix(old, bytes.TrimRight(mark, "x\x00")) {
			encoder = marked.NewEncoder()
		}
	}
	data, err := encoder.Bytes([]byte(after))
	if err == nil {
		err = save(Resolve(path), data, 0o600, func() error { return CheckUnchanged(path, before) })
	}
	return whileWriting(path, err)
}

func whileWriting(path string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s was not written: %w", path, err)
}

// CheckWritable returns why an existing file cannot be given new content, or nil.
// A mode that lets nobody write counts for root too.
func CheckWritable(path string) error {
	info, err := os.Stat(path)
	switch {
	case path == stack.Environment:
		return errors.New("it is no file; change the variable where it is set")
	case errors.Is(err, syscall.ENOTDIR):
		return errors.New("it is inside an archive; unpack that first")
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return errors.New("it is not a regular file")
	case info.Mode().Perm()&0o222 == 0:
		return ErrReadOnly
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if errors.Is(err, fs.ErrPermission) {
		return ErrReadOnly
	} else if err != nil {
		return err
	}
	return file.Close()
}

// CheckUnchanged returns an error unless the file still reads as the text.
func CheckUnchanged(path, text string) error {
	_, err := readUnchanged(path, text)
	return err
}

func readUnchanged(path, text string) ([]byte, error) {
	data, err := os.ReadFile(path)
	if err == nil && stack.Decode(data) != text {
		err = ErrChanged
	}
	return data, err
}

// Watch notes the state of a file, or of each file in a folder. The
// function that it returns refuses a path at which another has written since.
func Watch(dest string) (check func(path string) error) {
	noted := map[string]fs.FileInfo{}
	entries, _ := os.ReadDir(dest) // a file, or a folder that is yet to be made, has none
	for _, entry := range entries {
		path := filepath.Join(dest, entry.Name())
		noted[path], _ = os.Stat(path)
	}
	noted[dest], _ = os.Stat(dest)
	return func(path string) error {
		now, err := os.Stat(path)
		if was := noted[path]; err == nil && (was == nil || was.Size() != now.Size() || !was.ModTime().Equal(now.ModTime())) {
			return whileWriting(path, ErrChanged)
		}
		return nil
	}
}

// Descriptor returns the number of the open file that a path such as /dev/stdout stands for, or "".
func Descriptor(path string) string {
	for range MostLinks {
		folder := Resolve(filepath.Dir(path))
		if IsSame(folder, "/dev/fd") {
			return filepath.Base(path)
		}
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if path = target; !filepath.IsAbs(target) {
			path = filepath.Join(folder, target)
		}
	}
	return ""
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
