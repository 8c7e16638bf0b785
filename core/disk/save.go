package disk

import (
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// save puts data at a path, if mayGoOn allows it at the last moment. Where a new file can be
// made just like the old one, that takes its place all at once. Otherwise only writing
// into the old one keeps its owner, hard links and access lists. The mode is for a new file.
func save(path string, data []byte, mode fs.FileMode, mayGoOn func() error) error {
	existing, err := os.Stat(path)
	if err == nil {
		mode, err = 0o600, CheckWritable(path)
	} else if _, notLink := os.Readlink(path); notLink == nil {
		err = errors.New("it is a link that leads nowhere")
	} else {
		err = os.MkdirAll(filepath.Dir(path), 0o777)
	}
	if err != nil {
		return err
	}

	// No tool reads this name as config, should the program be killed before the rename.
	temporary := filepath.Join(filepath.Dir(path), ".confblame-"+rand.Text()+".tmp")
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if existing != nil && errors.Is(err, fs.ErrPermission) {
		return overwrite(path, data, mayGoOn)
	} else if err != nil {
		return errors.Unwrap(err) // which leaves out the temporary name
	}
	if existing != nil && !makeAlike(file, path, existing) {
		return errors.Join(file.Close(), os.Remove(temporary), overwrite(path, data, mayGoOn))
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Sync(), file.Close(), mayGoOn()); err == nil {
		err = os.Rename(temporary, path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(temporary))
	}
	return nil
}

// overwrite writes into the file itself, and puts the old content back if that fails.
func overwrite(path string, data []byte, mayGoOn func() error) error {
	if err := mayGoOn(); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	// The old blocks stay until the end, so even a full disk has room for the old content.
	put := func(content []byte) error {
		if _, err := file.WriteAt(content, 0); err != nil {
			return err
		}
		return errors.Join(file.Truncate(int64(len(content))), file.Sync())
	}
	old, err := io.ReadAll(file)
	if err == nil {
		if err = put(data); err != nil {
			err = errors.Join(err, put(old))
		}
	}
	return errors.Join(err, file.Close())
}
