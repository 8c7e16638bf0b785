package session

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/web/ui"
)

// Of a folder, only a few small files near its top are read at once: enough to tell
// the dialect. The others are listed, and read when the engine asks for them.
const (
	shallowDepth = 2
	eagerFiles   = 100
	eagerBytes   = 1 << 20
	// maxOthers is how many files are listed that are named like no config at all.
	maxOthers = 200
	// maxRefusals is how many refused files a notice names.
	maxRefusals = 5
)

// File is a file that the user chose or dropped.
type File struct {
	// Path starts with the folder that was dropped, if it came in one.
	Path string
	// Read may block. It returns nil data, without reading, for a file of more than limit bytes.
	// It is nil for an empty folder, whose Path ends in a slash.
	Read func(limit int) (data []byte, err error)
	// isUTF16 is known once the file has been read.
	isUTF16 bool
}

// WorthListing reports whether a file of a dropped folder can matter: it is named like a
// config, or lies where a tool that skips it should be seen to.
func WorthListing(name string) bool { return shallow(name) || configLike(name) }

func shallow(name string) bool { return strings.Count(name, "/") <= shallowDepth }

func configLike(name string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(path.Ext(name)))
}

// read returns a file's text, or else the sentence that says why it cannot be a layer.
func (f *File) read(limit int) (text, refusal string) {
	data, err := f.Read(limit)
	switch {
	case err != nil:
		return "", fmt.Sprintf("`%s` cannot be read: %v.", f.Path, err)
	case data == nil:
		return "", fmt.Sprintf("`%s` is larger than the limit of %d MiB a file.", f.Path, stack.MaxFileBytes>>20)
	}
	text, f.isUTF16 = stack.Decode(data), stack.IsUTF16(data)
	if err := stack.CheckText(text); err != nil {
		// The text goes along: a saved stack may be larger than any one layer.
		return text, fmt.Sprintf("`%s` %s.", f.Path, err.Reason)
	}
	return text, ""
}

// inBackground runs work off the UI goroutine, and then what it returns on it.
func (s *Session) inBackground(work func() (then func())) {
	release := s.Hold()
	go func() {
		then := work()
		s.host.Later(func() {
			then()
			release()
		})
	}()
}

// AddFiles adds the files that list returns, lowest first. List may block.
// A saved stack replaces the work.
func (s *Session) AddFiles(list func() []File, target Target) { s.addFiles(list, target, nil) }

func (s *Session) addFiles(list func() []File, target Target, done func()) {
	s.Dismiss(noticeRefused)
	s.inBackground(func() func() {
		batch := readBatch(list())
		return func() {
			if batch.only != "" && s.openSaved("`"+batch.onlyName+"`", batch.only) {
				return
			}
			s.refuse(batch.refusals)
			if len(batch.roots) > 0 {
				s.adopt(arrival{
					title: "Add " + strings.Join(batch.roots[:min(len(batch.roots), 3)], ", "), target: target, done: done,
					stage: func(draft *Work) api.AddQuery { return api.AddQuery{Paths: batch.stage(draft, target.folder)} },
				})
			}
		}
	})
}

// batch is what one drop brought.
type batch struct {
	// roots are the loose files and the folders, in order.
	roots    []string
	files    []File
	texts    map[string]*string
	refusals []string
	// only is the text of a file that came alone, and so may be a saved stack.
	only, onlyName string
}

func readBatch(files []File) batch {
	b := batch{texts: map[string]*string{}}
	tops := slices.DeleteFunc(slices.Clone(files), func(f File) bool {
		depth := strings.Count(f.Path, "/")
		return depth > 1 || depth == 1 && !configLike(f.Path)
	})
	if len(tops) > stack.MaxFiles {
		return batch{refusals: []string{fmt.Sprintf("Nothing was added: %d files are past the limit of %d.", len(tops), stack.MaxFiles)}}
	}
	size, others := 0, 0
	for _, file := range files {
		root, _, inFolder := strings.Cut(file.Path, "/")
		switch {
		case size > stack.MaxStackBytes:
			return batch{refusals: []string{"Nothing was added: " + tooManyBytes() + "."}}
		case !inFolder:
			limit := stack.MaxFileBytes
			if len(files) == 1 && path.Ext(root) == ".json" {
				limit = stack.MaxStackBytes
			}
			text, refusal := file.read(limit)
			if len(files) == 1 {
				b.only, b.onlyName = text, root
			}
			if refusal != "" {
				b.refusals = append(b.refusals, refusal)
				continue
			}
			// Two loose files can share a name when they are dropped from a search.
			if slices.Contains(b.roots, root) {
				b.refusals = append(b.refusals, "`"+root+"` came twice; add the second on its own.")
				continue
			}
			b.texts[root], size = &text, size+len(text)
		case file.Read == nil:
			b.refusals = append(b.refusals, "`"+root+"` is an empty folder.")
			continue
		case !configLike(file.Path) && !strings.Contains(strings.ToLower(path.Base(file.Path)), ".y"):
			if others++; others > maxOthers {
				continue
			}
		case shallow(file.Path) && configLike(file.Path) && len(b.texts) < eagerFiles:
			if text, refusal := file.read(eagerBytes); refusal == "" {
				b.texts[file.Path], size = &text, size+len(text)
			}
		}
		b.files = append(b.files, file)
		if !slices.Contains(b.roots, root) {
			b.roots = append(b.roots, root)
		}
	}
	return b
}

// stage puts a batch into a draft and returns the paths of its roots. One whose name is
// taken goes into a folder of its own, since a tool may care what it is called. If a
// folder is given, the batch is its content, and has no roots.
func (b batch) stage(draft *Work, folder string) (paths []string) {
	places := map[string]string{}
	for _, root := range b.roots {
		if folder != "" {
			places[root] = path.Join(folder, root)
			continue
		}
		places[root] = root
		for n := 2; taken(draft.Stack, places[root]); n++ {
			places[root] = "added-" + strconv.Itoa(n) + "/" + root
		}
		paths = append(paths, places[root])
	}
	for _, file := range b.files {
		root, below, inFolder := strings.Cut(file.Path, "/")
		name := path.Join(places[root], below)
		if inFolder && folder != "" && len(b.roots) == 1 {
			name = path.Join(folder, below)
		}
		draft.Stack.SetUTF16(name, file.isUTF16)
		if draft.Stack.Files[name] = b.texts[file.Path]; inFolder {
			draft.Unread[name] = &file
		}
	}
	return paths
}

func textBytes(in *stack.Stack) int {
	size := 0
	for _, text := range in.Files {
		if text != nil {
			size += len(*text)
		}
	}
	return size
}

func tooManyBytes() string {
	return fmt.Sprintf("the stack would be past the limit of %d MiB", stack.MaxStackBytes>>20)
}

// pastLimit says which limit a stack would pass with extra bytes more, if any.
func pastLimit(in *stack.Stack, extra int) string {
	held := 0
	for _, text := range in.Files {
		if text != nil {
			held++
		}
	}
	switch {
	case held > stack.MaxFiles:
		return fmt.Sprintf("the stack would be past the limit of %d files", stack.MaxFiles)
	case textBytes(in)+extra > stack.MaxStackBytes:
		return tooManyBytes()
	}
	return ""
}

func (s *Session) refuse(reasons []string) {
	if more := len(reasons) - maxRefusals; more > 0 {
		reasons = append(reasons[:maxRefusals], ui.Count(more, "more file")+" cannot be used either.")
	}
	if len(reasons) > 0 {
		s.Notify(Notice{ID: noticeRefused, Error: true, Text: strings.Join(reasons, " ")})
	}
}
