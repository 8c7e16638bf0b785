package core

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/guess"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
)

// Add works out how dropped files, folders or a pasted text join a stack.
func Add(s *stack.Stack, query api.AddQuery) *api.Added {
	a := adder{Stack: s.Clone(), added: api.Added{Texts: map[string]string{}, Moved: map[string]string{}}}
	if d := a.pasteAsCommand(query.Paste); d != nil {
		a.added.Dialect, a.added.Sources = d.Name, a.Sources
		return &a.added
	}
	paths := query.Paths
	if query.Paste != "" && !a.pasteAsOwnKind(query) {
		name := cmp.Or(query.Name, a.unusedName("pasted", ".yaml"))
		a.setText(name, query.Paste)
		paths = append(slices.Clip(paths), name)
	}
	d, _ := a.dialectFor(paths).For(a.Stack) // a resolve reports a wrong version
	for _, path := range paths {
		a.adopt(d, path, query.Scope)
	}
	if len(paths) > 0 {
		a.added.Open = a.toOpen(d, paths)
	}
	a.added.Dialect, a.added.Sources = d.Name, a.Sources
	return &a.added
}

// adder changes a copy of the stack, and notes the changes.
type adder struct {
	*stack.Stack
	added api.Added
}

func (a *adder) setText(name, text string) {
	a.SetText(name, text)
	a.added.Texts[name], a.added.Open = text, name
}

func (a *adder) unusedName(stem, extension string) string {
	name := stem + extension
	for number := 2; a.Files[name] != nil; number++ {
		name = fmt.Sprintf("%s-%d%s", stem, number, extension)
	}
	return name
}

// claimText offers a text to the dialects, as something other than YAML.
func claimText(text string, r *dialect.Result) (kept string, source stack.Source, claimed bool) {
	for _, d := range Dialects {
		if d.Paste != nil {
			if kept, source, claimed = d.Paste(text, r); claimed {
				break
			}
		}
	}
	return kept, source, claimed
}

// pasteAsCommand takes the sources from a pasted call of a tool, and returns that tool or nil.
func (a *adder) pasteAsCommand(text string) *dialect.Dialect {
	for _, d := range Dialects {
		if d.Command == nil {
			continue
		}
		if sources, noValidate := d.Command(text, a.Stack); sources != nil {
			a.Sources, a.added.NoValidate = sources, noValidate
			layers := New().plan(d, a.Stack, a.FS()).Layers
			a.added.Open = layers[len(layers)-1].Name
			return d
		}
	}
	return nil
}

// pasteAsOwnKind reports whether a dialect claims the paste. It then replaces an earlier paste of its kind.
func (a *adder) pasteAsOwnKind(query api.AddQuery) bool {
	_, source, claimed := claimText(query.Paste, nil)
	if !claimed {
		return false
	}
	// The other layers may use more of it.
	kept, _, _ := claimText(query.Paste, &Resolve(a.Stack).Result)
	for i, earlier := range slices.Backward(a.Sources) {
		name := stack.Clean(earlier.Value)
		if earlier.Kind == source.Kind && (name == source.Value || slices.Contains(query.Earlier, name)) {
			a.setText(name, kept)
			a.Sources[i].Off = false
			return true
		}
	}
	source.Value = a.unusedName(strings.TrimSuffix(source.Value, path.Ext(source.Value)), path.Ext(source.Value))
	a.setText(source.Value, kept)
	a.Sources = append(a.Sources, source)
	return true
}

// dialectFor returns the stack's dialect or, if it names none, the one that its files suggest.
// Unlike a resolve it looks into sub-folders, since a tool may keep no config at the top.
func (a *adder) dialectFor(paths []string) *dialect.Dialect {
	if d := dialectNamed(a.Dialect); d != nil {
		return d
	}
	if names, _ := claimants(claims(a.Stack, a.FS())); names != nil {
		return New().likeliest(names, a.Stack, a.FS())
	}
	files := a.FS()
	isMarked := func(kind api.SourceKind) bool {
		return kind.Marker != "" && slices.ContainsFunc(paths, func(folder string) bool {
			return stack.Exists(files, path.Join(folder, kind.Marker))
		})
	}
	if d := firstDialect(func(d *dialect.Dialect) bool { return slices.ContainsFunc(d.SourceKinds, isMarked) }); d != nil {
		return d
	}
	// Each folder is judged alone, so that the files in other folders do not outweigh its configs.
	folders := map[string][][]guess.Evidence{}
	for name, text := range a.Files {
		if text != nil && (dialect.ReadsConfig(path.Base(name)) || slices.Contains(paths, name)) {
			folders[path.Dir(name)] = append(folders[path.Dir(name)], guess.Weigh(Dialects, &tree.File{Name: name, Text: *text}))
		}
	}
	var best guess.Match
	for _, folder := range slices.Sorted(maps.Keys(folders)) {
		if g := guess.Rank(Dialects, folders[folder]); g.Sure && g.Margin() > best.Margin() {
			best = g
		}
	}
	claimsText := func(d *dialect.Dialect) bool {
		return d.Paste != nil && slices.ContainsFunc(paths, func(name string) bool {
			text, _ := files.Read(name) // a folder has none
			_, _, claimed := d.Paste(text, nil)
			return claimed
		})
	}
	// Files deep in a folder are not read yet, so only their places can tell.
	knowsPlace := func(d *dialect.Dialect) bool {
		return d.Adopt != nil && slices.ContainsFunc(paths, func(top string) bool {
			isFolder, _ := files.Stat(top)
			return isFolder && slices.ContainsFunc(d.Adopt(files, a.Stack, top, "").Sources, func(found stack.Source) bool {
				return found.Kind == stack.Config && strings.HasPrefix(path.Dir(found.Value), top+"/")
			})
		})
	}
	if d := cmp.Or(firstDialect(claimsText), best.Dialect); d != nil {
		return d
	}
	return cmp.Or(firstDialect(knowsPlace), Dialects[0])
}

func (a *adder) adopt(d *dialect.Dialect, path, scope string) {
	var adoption dialect.Adoption
	if d.Adopt != nil {
		adoption = d.Adopt(a.FS(), a.Stack, path, scope)
	}
	if len(adoption.Sources) == 0 && len(adoption.Moved) == 0 {
		adoption.Sources = []stack.Source{a.plainSource(path)}
	}
	isSame := func(a stack.Source) func(stack.Source) bool {
		return func(b stack.Source) bool { return a.Kind == b.Kind && stack.Clean(a.Value) == stack.Clean(b.Value) }
	}
	a.Sources = slices.DeleteFunc(a.Sources, func(source stack.Source) bool {
		moved := source.Kind == stack.Config && adoption.Moved[stack.Clean(source.Value)] != ""
		return moved || slices.ContainsFunc(adoption.Removed, isSame(source))
	})
	for _, source := range adoption.Sources {
		if !slices.ContainsFunc(a.Sources, isSame(source)) {
			a.Sources = append(a.Sources, source)
		}
	}
	for from, to := range adoption.Moved {
		a.Files[to], a.added.Moved[from] = a.Files[from], to
		delete(a.Files, from)
	}
}

// plainSource is the source of a path for which the dialect has no place of its own. That
// is a config, unless another dialect claims the text, as it would if it were pasted.
func (a *adder) plainSource(name string) stack.Source {
	if text := a.Files[name]; text != nil && !dialect.ReadsConfig(path.Base(name)) {
		if kept, source, claimed := claimText(*text, nil); claimed {
			a.setText(name, kept)
			return stack.Source{Kind: source.Kind, Value: name}
		}
	}
	return stack.Source{Kind: stack.Config, Value: name}
}

// toOpen returns the highest layer that the last path brought in, or else one before it.
func (a *adder) toOpen(d *dialect.Dialect, paths []string) string {
	layers, moved := New().plan(d, a.Stack, a.FS()).Layers, map[string]bool{}
	for _, to := range a.added.Moved {
		moved[to] = true
	}
	for _, path := range slices.Backward(paths) {
		path = stack.Clean(path)
		for _, layer := range slices.Backward(layers) {
			if layer.TakesPart() && (layer.Path == path || strings.HasPrefix(layer.Path, path+"/") || moved[layer.Path]) {
				return layer.Name
			}
		}
	}
	return a.added.Open
}
