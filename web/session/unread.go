package session

import (
	"maps"
	"slices"

	"github.com/confblame/confblame/core/stack"
)

// readWanted reads the listed files that the engine turned out to need.
func (s *Session) readWanted() {
	wanted := map[string]*File{}
	for _, layer := range s.summary.Layers {
		if file := s.work.Unread[layer.Path]; file != nil && layer.Missing && s.work.Stack.Files[layer.Path] == nil {
			wanted[layer.Path] = file
		}
	}
	if len(wanted) == 0 || s.reading {
		return
	}
	s.reading = true
	size := textBytes(s.work.Stack)
	s.inBackground(func() func() {
		texts, refusals := map[*File]string{}, map[*File]string{}
		var said []string
		for _, name := range slices.Sorted(maps.Keys(wanted)) {
			file, text, refusal := wanted[name], "", ""
			if size <= stack.MaxStackBytes {
				text, refusal = file.read(stack.MaxFileBytes)
			}
			if size += len(text); size > stack.MaxStackBytes {
				refusal = "`" + name + "` was not read: " + tooManyBytes() + "."
			}
			if refusal == "" {
				texts[file] = text
			} else {
				refusals[file], said = refusal, append(said, refusal)
			}
		}
		return func() {
			s.reading = false
			s.refuse(said)
			s.fillIn(texts, refusals)
		}
	})
}

// fillIn gives listed files their text, or the reason why they have none, wherever they are
// by now. That completes the drop, so it is no action of its own.
func (s *Session) fillIn(texts, refusals map[*File]string) {
	work := s.draft()
	for name, file := range work.Unread {
		if text, read := texts[file]; read && work.Stack.Files[name] == nil {
			work.Stack.Files[name] = &text
			work.Stack.SetUTF16(name, file.isUTF16)
		} else if refusal, refused := refusals[file]; refused {
			work.identify(name, func(identity *Identity) { identity.Refusal = refusal })
			delete(work.Unread, name)
		}
		if loaded, listed := work.Baseline.Files[name]; listed && loaded == nil {
			work.Baseline.Files[name] = work.Stack.Files[name]
		}
	}
	s.markEdit(&work)
	s.work = work
	s.changed()
	s.notify(OnStack)
}
