// Package archive reads a .tgz or .zip file as the folder that it was made of. It writes nothing.
package archive

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/stack"
)

// MaxEntries is the most files and folders that are unpacked. Only those that a tool reads count as a stack's files.
const MaxEntries = 10 * stack.MaxFiles

const (
	longestName = 1024
	deepestName = 64
	mostLinks   = 8
)

var (
	errTooLarge    = fmt.Errorf("it unpacks to more than the limit of %d MiB", stack.MaxStackBytes>>20)
	errTooMany     = fmt.Errorf("it holds more than the limit of %d files and folders", MaxEntries)
	errLinkOutside = errors.New("it is a link to something that is no file in the archive")
	errIsArchive   = errors.New("it is an archive, which stands for a folder")
)

// Named reports whether a file is named like an archive.
func Named(name string) bool {
	name = strings.ToLower(name)
	return strings.HasSuffix(name, ".tgz") || strings.HasSuffix(name, ".tar.gz") || strings.HasSuffix(name, ".zip")
}

// Folder is what an archive holds.
type Folder struct {
	// Name is the path of the folder that was packed, or "." if the archive does not tell.
	Name string
	// Files maps clean paths below it to their content.
	Files map[string]File
}

// File is the bytes of a file, or why it has none.
type File struct {
	Data []byte
	Err  error
}

// Unpacker holds all the archives that it opens to one set of limits, so nesting them gains nothing.
type Unpacker struct{ bytes, entries int }

// entry is a file, a link, or a folder if its name ends in a slash.
type entry struct {
	name string
	data []byte
	// link is the path in the archive that it leads to.
	link string
}

// Unpack reads an archive of the kind that its name says. The error completes "It cannot be read:".
func (u *Unpacker) Unpack(name, data string) (*Folder, error) {
	if len(data) > stack.MaxFileBytes {
		return nil, fmt.Errorf("it is larger than the limit of %d MiB a file", stack.MaxFileBytes>>20)
	}
	var entries []entry
	add := func(name string, mode fs.FileMode, link string, content io.Reader) error {
		e, err := u.read(name, mode, link, content)
		// macOS keeps the attributes of files and folders in other files, which it hides from whoever packs them.
		base := path.Base(e.name)
		isAttributes := strings.HasPrefix(base, "._") || base == ".DS_Store" || strings.HasPrefix(e.name, "__MACOSX/")
		if err == nil && !isAttributes {
			entries = append(entries, e)
		}
		return err
	}
	walk := walkTar
	if strings.EqualFold(path.Ext(name), ".zip") {
		walk = walkZip
	}
	if err := walk(data, add); err != nil {
		return nil, err
	}
	return folderOf(entries), nil
}

type visit func(name string, mode fs.FileMode, link string, content io.Reader) error

func damaged(err error) error {
	return fmt.Errorf("it is damaged, or not the archive that its name says (%w)", err)
}

func walkTar(data string, add visit) error {
	unzipped, err := gzip.NewReader(strings.NewReader(data))
	if err != nil {
		return damaged(err)
	}
	// Headers can be endless too, and no entry is told of them.
	limited := &io.LimitedReader{R: unzipped, N: 2 * stack.MaxStackBytes}
	for files := tar.NewReader(limited); ; {
		header, err := files.Next()
		switch {
		case limited.N == 0:
			return errTooLarge
		case errors.Is(err, io.EOF):
			// The checksum comes last. Into a pipe, the tar of macOS writes zeros after it, which are no header.
			if _, err := io.Copy(io.Discard, limited); err != nil && !errors.Is(err, gzip.ErrHeader) {
				return damaged(err)
			}
			return nil
		case err != nil:
			return damaged(err)
		case header.Typeflag == tar.TypeXGlobalHeader:
		case header.Typeflag == tar.TypeLink:
			err = add(header.Name, 0, path.Clean(header.Linkname), files)
		default:
			err = add(header.Name, header.FileInfo().Mode(), header.Linkname, files)
		}
		if err != nil {
			return err
		}
	}
}

func walkZip(data string, add visit) error {
	files, err := zip.NewReader(strings.NewReader(data), int64(len(data)))
	if err != nil {
		return damaged(err)
	}
	for _, file := range files.File {
		if file.Flags&1 != 0 {
			return errors.New("it is encrypted")
		}
		content, err := file.Open()
		if err != nil {
			return damaged(err)
		}
		// Windows PowerShell writes its own separator.
		if err := add(strings.ReplaceAll(file.Name, `\`, "/"), file.Mode(), "", content); err != nil {
			return err
		}
	}
	return nil
}

func (u *Unpacker) read(name string, mode fs.FileMode, link string, content io.Reader) (entry, error) {
	// As in tar, a leading slash is dropped.
	e := entry{name: path.Clean(strings.TrimLeft(name, "/")), link: link}
	switch u.entries++; {
	case u.entries > MaxEntries:
		return e, errTooMany
	case len(name) > longestName || strings.Count(name, "/") > deepestName:
		return e, fmt.Errorf("a path in it is past the limit of %d bytes or %d levels", longestName, deepestName)
	case slices.Contains(strings.Split(name, "/"), ".."):
		return e, fmt.Errorf("the path %q leads out of it", name)
	case mode.IsDir() || strings.HasSuffix(name, `/`) || e.name == ".":
		e.name += "/"
		return e, nil
	}
	var err error
	e.data, err = io.ReadAll(io.LimitReader(content, int64(stack.MaxStackBytes-u.bytes+1)))
	if u.bytes += len(e.data); u.bytes > stack.MaxStackBytes {
		return e, errTooLarge
	} else if err != nil {
		return e, damaged(err)
	}
	if mode&fs.ModeSymlink != 0 {
		// A zip has the target as the content.
		if e.link += string(e.data); !path.IsAbs(e.link) {
			e.link = path.Join(path.Dir(e.name), e.link)
		}
	}
	return e, nil
}

// folderOf takes the deepest folder that holds every entry for the one that was packed.
func folderOf(entries []entry) *Folder {
	folder, byName := &Folder{Name: ".", Files: map[string]File{}}, map[string]entry{}
	for i, e := range entries {
		if byName[e.name] = e; i == 0 {
			folder.Name = path.Dir(e.name)
		}
		for folder.Name != "." && !strings.HasPrefix(e.name, folder.Name+"/") {
			folder.Name = path.Dir(folder.Name)
		}
	}
	for name := range byName {
		if !strings.HasSuffix(name, "/") {
			folder.Files[strings.TrimPrefix(name, folder.Name+"/")] = fileAt(name, byName)
		}
	}
	return folder
}

// fileAt follows the links in a path. Any part may be one, as in a folder that Kubernetes mounts.
func fileAt(name string, byName map[string]entry) File {
	for range mostLinks {
		if e, found := byName[name]; found && e.link == "" {
			return File{Data: e.data}
		}
		link := name
		for link != "" && byName[link].link == "" {
			link = link[:max(0, strings.LastIndexByte(link, '/'))]
		}
		if link == "" || len(name) > longestName || strings.Count(name, "/") > deepestName {
			break
		}
		name = path.Join(byName[link].link, name[len(link):])
	}
	return File{Err: errLinkOutside}
}
