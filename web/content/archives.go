package content

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/archive"
	"github.com/confblame/confblame/core/stack"
)

// A folder may hold packed parts of its config, or any number of packed results. So only the first few small ones are opened.
const (
	mostInnerArchives = 100
	innerArchiveBytes = 4 << 20
)

// IsArchive reports whether a file stands for a folder.
func (f *File) IsArchive() bool { return f.Read != nil && archive.Named(f.Path) }

// withArchivesUnpacked puts its files in the place of each archive. One that was dropped becomes the
// folder that it was made of, if that name is free. One inside a folder keeps its name, as it does in the engine.
func withArchivesUnpacked(files []File) (unpacked []File, refusals []string) {
	var unpacker archive.Unpacker
	var add func(File)
	inner := 0
	add = func(file File) {
		isInner, limit := strings.Contains(file.Path, "/"), stack.MaxFileBytes
		if isInner && file.IsArchive() {
			inner, limit = inner+1, innerArchiveBytes
		}
		if !file.IsArchive() || isInner && inner > mostInnerArchives {
			unpacked = append(unpacked, file)
			return
		}
		folder, err := unpack(&unpacker, file, limit)
		switch {
		case err != nil && isInner:
			unpacked = append(unpacked, file)
			return
		case err != nil:
			refusals = append(refusals, fmt.Sprintf("`%s` cannot be read: %v.", file.Path, err))
			return
		case !isInner && len(folder.Files) == 0:
			refusals = append(refusals, "`"+file.Path+"` holds no files.")
		case !isInner && folder.Name != "." && !isTaken(path.Base(folder.Name), files, unpacked):
			file.Path = path.Base(folder.Name)
		}
		nearestFirst := func(a, b string) int { return cmp.Or(strings.Count(a, "/")-strings.Count(b, "/"), cmp.Compare(a, b)) }
		for _, name := range slices.SortedFunc(maps.Keys(folder.Files), nearestFirst) {
			add(File{Path: file.Path + "/" + name, Read: reader(folder.Files[name])})
		}
	}
	for _, file := range files {
		add(file)
	}
	return unpacked, refusals
}

// isTaken reports whether a drop has a file or folder of this name already.
func isTaken(name string, dropped, unpacked []File) bool {
	within := func(file File) bool { return Within(file.Path, name) }
	return slices.ContainsFunc(dropped, within) || slices.ContainsFunc(unpacked, within)
}

func unpack(unpacker *archive.Unpacker, file File, limit int) (*archive.Folder, error) {
	data, err := file.Read(limit)
	if err != nil {
		return nil, err
	} else if data == nil {
		return nil, fmt.Errorf("it is larger than the limit of %d MiB a file", limit>>20)
	}
	return unpacker.Unpack(file.Path, string(data))
}

func reader(file archive.File) func(int) ([]byte, error) {
	return func(limit int) ([]byte, error) {
		if len(file.Data) > limit {
			return nil, nil
		}
		return file.Data, file.Err
	}
}
