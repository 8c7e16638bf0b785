package session

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/web/content"
	"github.com/confblame/confblame/web/ui"
)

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
// A saved stack, or a repository that names its stacks, replaces the work.
func (s *Session) AddFiles(list func() []content.File, target Target) { s.addFiles(list, target, nil) }

func (s *Session) addFiles(list func() []content.File, target Target, done func()) {
	s.Dismiss(noticeRefused)
	var markers []string
	for _, dialect := range s.catalog.Dialects {
		for _, kind := range dialect.SourceKinds {
			markers = append(markers, kind.Marker)
		}
	}
	s.inBackground(func() func() {
		files := list()
		if target.joinsAsLayers() {
			if r := content.FindRepository(files, markers); r != nil {
				return func() { s.openRepository(r) }
			}
		}
		batch := content.ReadBatch(files, markers)
		return func() {
			if batch.Only != "" && s.openSaved("`"+batch.OnlyName+"`", batch.Only) {
				return
			}
			s.refuse(batch.Refusals)
			if len(batch.Roots) > 0 {
				s.adopt(arrival{
					title: "Add " + strings.Join(batch.Roots[:min(len(batch.Roots), 3)], ", "), target: target, done: done,
					stage: func(draft *content.Work) api.AddQuery { return api.AddQuery{Paths: batch.Stage(draft, target.folder)} },
				})
			}
		}
	})
}

// openRepository reads what a repository's stacks need, which one file can tell of the next, and then replaces the work.
func (s *Session) openRepository(r *content.Repository) {
	if reason := content.PastLimit(r.Stack, 0); reason != "" {
		s.refuseAll(reason)
		return
	}
	s.Ask(api.Request{Stack: r.Stack, Stacks: true}, func(reply api.Reply) {
		if reply.Stacks == nil {
			s.refuseAll(reply.Error)
			return
		}
		s.inBackground(func() func() {
			if r.Read(reply.Stacks.Used) {
				return func() { s.openRepository(r) }
			}
			return func() { s.arriveInRepository(r, *reply.Stacks) }
		})
	})
}

func (s *Session) arriveInRepository(r *content.Repository, stacks api.Stacks) {
	reasons := r.Refusals
	for _, p := range stacks.Problems {
		reasons = append(reasons, "`"+ui.Place(p.File, max(p.Line, 1))+"`: "+p.WithHint())
	}
	defer s.refuse(reasons)
	if len(stacks.Named) == 0 {
		return
	}
	for _, named := range stacks.Named {
		named.Stack.Defaults = cmp.Or(named.Stack.Defaults, s.emptyStack(named.Stack.Dialect).Defaults)
	}
	s.displace("Open "+api.StacksFile, r.Work(stacks), View{}, "The stacks of `"+api.StacksFile+"` have taken the place of your layers")
}

// ReplaceText gives a layer the text of the one file that list returns. Unless the layer
// was missing, Diff then shows what that changed.
func (s *Session) ReplaceText(layer api.Layer, list func() []content.File) {
	s.Dismiss(noticeRefused)
	id := s.ID(layer)
	s.inBackground(func() func() {
		files := list()
		if len(files) != 1 || strings.Contains(files[0].Path, "/") || files[0].IsArchive() {
			return func() { s.addAt(layer, files) }
		}
		text, refusal := files[0].Text(stack.MaxFileBytes)
		return func() {
			if refusal != "" {
				s.refuse([]string{refusal})
			} else if s.ID(layer) == id {
				s.Screen(layer, text, func(kept string) { s.replaceText(layer, kept, files[0]) })
			}
		}
	})
}

func (s *Session) replaceText(layer api.Layer, text string, from content.File) {
	title, before := "Replace the text of "+layer.Label, s.current()
	defer s.Open(layer.Name)
	store := func(in *stack.Stack) {
		storeText(in, layer, text)
		in.SetUTF16(layer.Path, from.IsUTF16)
	}
	if layer.Missing {
		s.changeLayers(title, func(work *content.Work) { store(work.Stack) })
		return
	}
	s.Change(title, store)
	s.compareWith("Before "+layer.Label+" was replaced", before)
	s.toastWithUndo("`" + layer.Label + "` now has the text of `" + from.Path + "`")
}

// addAt takes a folder or several files that were dropped on one card. They fill a missing
// folder; else they are added as anywhere on the page.
func (s *Session) addAt(layer api.Layer, files []content.File) {
	list := func() []content.File { return files }
	if layer.Missing && !content.ConfigLike(layer.Path) && !content.Taken(s.work.Stack, layer.Path) {
		s.AddFiles(list, Target{folder: layer.Path})
		return
	}
	s.addFiles(list, Target{}, func() {
		s.WhenAnswered(func() {
			if slices.ContainsFunc(s.summary.Layers, func(other api.Layer) bool { return other.Path == layer.Path && other.Missing }) {
				s.toastWithUndo("`" + layer.Label + "` is one file, and is still missing. What you dropped was added beside it.")
			}
		})
	})
}

// readWanted reads the listed files that the engine turned out to need.
func (s *Session) readWanted() {
	wanted := map[string]*content.File{}
	for _, layer := range s.summary.Layers {
		if file := s.work.Unread[layer.Path]; file != nil && layer.Missing && s.work.Stack.Files[layer.Path] == nil {
			wanted[layer.Path] = file
		}
	}
	if len(wanted) == 0 || s.reading {
		return
	}
	s.reading = true
	size := s.work.Stack.TextBytes()
	s.inBackground(func() func() {
		texts, refusals := map[*content.File]string{}, map[*content.File]string{}
		var said []string
		for _, name := range slices.Sorted(maps.Keys(wanted)) {
			file, text, refusal := wanted[name], "", ""
			if size <= stack.MaxStackBytes {
				text, refusal = file.Text(stack.MaxFileBytes)
			}
			if size += len(text); size > stack.MaxStackBytes {
				refusal = "`" + name + "` was not read: " + content.TooManyBytes() + "."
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
func (s *Session) fillIn(texts, refusals map[*content.File]string) {
	work := s.draft()
	for name, file := range work.Unread {
		if text, read := texts[file]; read && work.Stack.Files[name] == nil {
			work.Stack.Files[name] = &text
			work.Stack.SetUTF16(name, file.IsUTF16)
		} else if refusal, refused := refusals[file]; refused {
			work.Identify(name, func(identity *content.Identity) { identity.Refusal = refusal })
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
