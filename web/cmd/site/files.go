package main

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// files maps slash paths to content.
type files map[string]string

// addAsset names a file after its content, so that it can be cached for ever.
func (f files) addAsset(name, extension, content string) (path string) {
	path = "assets/" + name + "-" + shortHash(content) + extension
	f[path] = content
	return path
}

func (f files) write(dir string) error {
	for name, content := range f {
		file := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(file, []byte(content), 0o644); err != nil {
			return err
		}
	}
	return nil
}

func shortHash(content string) string { return fmt.Sprintf("%.6x", sha256.Sum256([]byte(content))) }

// readFiles returns everything below a folder.
func readFiles(dir string) (files, error) {
	found, folder := files{}, os.DirFS(dir)
	return found, fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(folder, name)
		found[name] = string(data)
		return err
	})
}
