package content

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/confblame/confblame/core/stack"
)

// Of a folder, only a few small files near its top are read at once: enough to tell
// the dialect. The others are listed, and read when the engine asks for them.
const (
	shallowDepth = 2
	eagerFiles   = 100
	// EagerBytes is the size up to which such a file is read.
	EagerBytes = 1 << 20
)

// File is a file that the user chose or dropped.
type File struct {
	// Path starts with the folder that was dropped, if it came in one.
	Path string
	// Read may block. It returns nil data, without reading, for a file of more than limit bytes.
	// It is nil for an empty folder, whose Path ends in a slash.
	Read func(limit int) (data []byte, err error)
	// IsUTF16 is known once the file has been read.
	IsUTF16 bool
}

func shallow(name string) bool { return strings.Count(name, "/") <= shallowDepth }

// ConfigLike reports whether a file is named like YAML or JSON.
func ConfigLike(name string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(path.Ext(name)))
}

// Text returns a file's text, or else the sentence that says why it cannot be a layer.
func (f *File) Text(limit int) (text, refusal string) {
	data, err := f.Read(limit)
	switch {
	case err != nil:
		return "", fmt.Sprintf("`%s` cannot be read: %v.", f.Path, err)
	case data == nil:
		return "", fmt.Sprintf("`%s` is larger than the limit of %d MiB a file.", f.Path, stack.MaxFileBytes>>20)
	}
	text, f.IsUTF16 = stack.Decode(data), stack.IsUTF16(data)
	if err := stack.CheckText(text); err != nil {
		// The text goes along: a saved stack may be larger than any one layer.
		return text, fmt.Sprintf("`%s` %s.", f.Path, err.Reason)
	}
	return text, ""
}

// Batch is what one drop brought.
type Batch struct {
	// Roots are the loose files and the folders, in order.
	Roots    []string
	files    []File
	texts    map[string]*string
	Refusals []string
	// Only is the text of a file that came alone, and so may be a saved stack.
	Only, OnlyName string
}

// ReadBatch reads the loose files of a drop, and the first few of each folder. It may block.
// The markers are those of every api.SourceKind.
func ReadBatch(files []File, markers []string) Batch {
	files, refusals := withArchivesUnpacked(files)
	files = worthListing(files, markers)
	b := Batch{texts: map[string]*string{}, Refusals: refusals}
	tops := slices.DeleteFunc(slices.Clone(files), func(f File) bool {
		depth := strings.Count(f.Path, "/")
		return depth > 1 || depth == 1 && !ConfigLike(f.Path)
	})
	if len(tops) > stack.MaxFiles {
		return Batch{Refusals: []string{fmt.Sprintf("Nothing was added: %d files are past the limit of %d.", len(tops), stack.MaxFiles)}}
	}
	size := 0
	for _, file := range files {
		root, _, inFolder := strings.Cut(file.Path, "/")
		switch {
		case size > stack.MaxStackBytes:
			return Batch{Refusals: []string{"Nothing was added: " + TooManyBytes() + "."}}
		case !inFolder:
			limit := stack.MaxFileBytes
			if len(files) == 1 && path.Ext(root) == ".json" {
				limit = stack.MaxStackBytes
			}
			text, refusal := file.Text(limit)
			if len(files) == 1 {
				b.Only, b.OnlyName = text, root
			}
			if refusal != "" {
				b.Refusals = append(b.Refusals, refusal)
				continue
			}
			// Two loose files can share a name when they are dropped from a search.
			if slices.Contains(b.Roots, root) {
				b.Refusals = append(b.Refusals, "`"+root+"` came twice; add the second on its own.")
				continue
			}
			b.texts[root], size = &text, size+len(text)
		case file.Read == nil:
			b.Refusals = append(b.Refusals, "`"+root+"` is an empty folder.")
			continue
		case shallow(file.Path) && ConfigLike(file.Path) && len(b.texts) < eagerFiles:
			if text, refusal := file.Text(EagerBytes); refusal == "" {
				b.texts[file.Path], size = &text, size+len(text)
			}
		}
		b.files = append(b.files, file)
		if !slices.Contains(b.Roots, root) {
			b.Roots = append(b.Roots, root)
		}
	}
	return b
}

// Stage puts a batch into a draft and returns the paths of its roots. One whose name is
// taken goes into a folder of its own, since a tool may care what it is called. If a
// folder is given, the batch is its content, and has no roots.
func (b Batch) Stage(draft *Work, folder string) (paths []string) {
	places := map[string]string{}
	for _, root := range b.Roots {
		if folder != "" {
			places[root] = path.Join(folder, root)
			continue
		}
		places[root] = root
		for n := 2; Taken(draft.Stack, places[root]); n++ {
			places[root] = "added-" + strconv.Itoa(n) + "/" + root
		}
		paths = append(paths, places[root])
	}
	for _, file := range b.files {
		root, below, inFolder := strings.Cut(file.Path, "/")
		name := path.Join(places[root], below)
		if inFolder && folder != "" && len(b.Roots) == 1 {
			name = path.Join(folder, below)
		}
		draft.Stack.SetUTF16(name, file.IsUTF16)
		if draft.Stack.Files[name] = b.texts[file.Path]; inFolder {
			draft.Unread[name] = &file
		}
	}
	return paths
}
