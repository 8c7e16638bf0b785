package session

import (
	"fmt"
	"maps"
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
}

// WorthListing reports whether a file of a dropped folder can matter: it is named like a
// config, or lies where a tool that skips it should be seen to.
func WorthListing(name string) bool { return shallow(name) || configLike(name) }

func shallow(name string) bool { return strings.Count(name, "/") <= shallowDepth }

func configLike(name string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(path.Ext(name)))
}

// read returns a file's text, or else the sentence that says why it cannot be a layer.
func (f File) read(limit int) (text, refusal string) {
	data, err := f.Read(limit)
	switch {
	case err != nil:
		return "", fmt.Sprintf("`%s` cannot be read: %v.", f.Path, err)
	case data == nil:
		return "", fmt.Sprintf("`%s` is larger than the limit of %d MiB a file.", f.Path, stack.MaxFileBytes>>20)
	}
	text = stack.Decode(data)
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
func (s *Session) AddFiles(list func() []File, target Target) {
	s.Dismiss(noticeRefused)
	s.inBackground(func() func() {
		batch := readBatch(list())
		return func() {
			if batch.only != "" && s.openSaved("`"+batch.onlyName+"`", batch.only) {
				return
			}
			s.refuse(batch.refusals)
			if len(batch.roots) > 0 {
				s.adopt("Add "+strings.Join(batch.roots[:min(len(batch.roots), 3)], ", "), target, func(staged *stack.Stack) api.AddQuery {
					return api.AddQuery{Paths: s.stage(batch, staged)}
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

// stage puts a batch into a stack and returns the paths of its roots. One whose name is
// taken goes into a folder of its own, since a tool may care what it is called.
func (s *Session) stage(b batch, into *stack.Stack) []string {
	prefixes, paths := map[string]string{}, make([]string, len(b.roots))
	for i, root := range b.roots {
		for n := 2; taken(into, prefixes[root]+root); n++ {
			prefixes[root] = "added-" + strconv.Itoa(n) + "/"
		}
		paths[i] = prefixes[root] + root
	}
	if into.Files == nil {
		into.Files = map[string]*string{}
	}
	for _, file := range b.files {
		root, _, _ := strings.Cut(file.Path, "/")
		name := prefixes[root] + file.Path
		if into.Files[name] = b.texts[file.Path]; into.Files[name] == nil {
			s.unread[name] = file
		}
	}
	return paths
}

// readWanted reads the listed files that the engine turned out to need.
func (s *Session) readWanted() {
	wanted := map[string]File{}
	for _, layer := range s.summary.Layers {
		text, listed := s.work.Stack.Files[layer.Path]
		if file, found := s.unread[layer.Path]; found && listed && text == nil && layer.Missing && !s.reading {
			wanted[layer.Path] = file
		}
	}
	if len(wanted) == 0 {
		return
	}
	s.reading = true
	size := textBytes(s.work.Stack)
	s.inBackground(func() func() {
		texts := map[string]string{}
		var refusals []string
		for _, name := range slices.Sorted(maps.Keys(wanted)) {
			text, refusal := wanted[name].read(stack.MaxFileBytes)
			if refusal != "" {
				refusals = append(refusals, refusal)
			} else if size += len(text); size > stack.MaxStackBytes {
				refusals = append(refusals, "From `"+name+"` on nothing was read: "+tooManyBytes()+".")
				break
			} else {
				texts[name] = text
			}
		}
		return func() {
			s.reading = false
			maps.DeleteFunc(s.unread, func(name string, _ File) bool { return wanted[name].Read != nil && !hasKey(texts, name) })
			s.refuse(refusals)
			s.fillIn(texts)
		}
	})
}

func hasKey(texts map[string]string, name string) bool {
	_, found := texts[name]
	return found
}

// fillIn gives listed files their text. That completes the drop, so it is no action of its own.
func (s *Session) fillIn(texts map[string]string) {
	s.takeTyped()
	for _, target := range []**stack.Stack{&s.work.Stack, &s.work.Baseline} {
		filled := (*target).Clone()
		for name, text := range texts {
			if held, listed := filled.Files[name]; listed && held == nil {
				filled.SetText(name, text)
			}
		}
		*target = filled
	}
	s.changed()
	s.notify(OnStack)
}

// ReplaceText gives a layer the text of the one file that list returns. Unless the layer was missing, Diff
// then shows what that changed.
func (s *Session) ReplaceText(layer api.Layer, list func() []File) {
	s.Dismiss(noticeRefused)
	s.inBackground(func() func() {
		files := list()
		if len(files) != 1 || strings.Contains(files[0].Path, "/") {
			return func() { s.AddFiles(func() []File { return files }, Target{}) }
		}
		file := files[0]
		text, refusal := file.read(stack.MaxFileBytes)
		return func() {
			if refusal != "" {
				s.refuse([]string{refusal})
				return
			}
			before := s.Work()
			s.Change("Replace the text of "+layer.Label, func(next *stack.Stack) { storeText(next, layer, text) })
			s.Open(layer.Name)
			if !layer.Missing {
				s.compareWith("Before "+layer.Label+" was replaced", before)
				s.toastWithUndo("`" + layer.Label + "` now has the text of `" + file.Path + "`")
			}
		}
	})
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
