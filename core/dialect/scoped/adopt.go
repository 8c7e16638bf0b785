package scoped

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
)

// searchDepth is how far below a dropped folder scopes are looked for.
const searchDepth = 6

// adopter finds the scopes in what a user dropped.
type adopter struct {
	*Tool
	files stack.FS
	stack *stack.Stack
	dialect.Adoption
}

// Adopt returns the sources for a dropped file or folder, in the named scope if one is given.
func (t *Tool) Adopt(files stack.FS, s *stack.Stack, name, scope string) dialect.Adoption {
	a := &adopter{Tool: t, files: files, stack: s}
	name = stack.Clean(name)
	switch isFolder, _ := files.Stat(name); {
	case isFolder && (scope == Custom || slices.Contains(a.FolderScopes, scope)):
		a.moveFolder(name, scope)
	case isFolder:
		a.placeFolder(name)
	case scope == "":
		a.placeFile(name)
	default:
		a.moveFile(name, scope)
	}
	return a.Adoption
}

func (a *adopter) add(kind, value string) {
	a.Sources = append(a.Sources, stack.Source{Kind: kind, Value: value})
}

func (a *adopter) addScope(scope, folder string) {
	if scope == Custom {
		a.add(stack.ConfigScope, folder)
	} else {
		a.add(stack.Scope, scope+"="+folder)
	}
}

func (a *adopter) move(from, to string) {
	if a.Moved == nil {
		a.Moved = map[string]string{}
	}
	if from != to {
		a.Moved[from] = to
	}
}

func (a *adopter) exists(name string) bool { return stack.Exists(a.files, name) }

// unused returns the name, with a number in it if something has it already. No move may replace a file.
func (a *adopter) unused(stem, suffix string) string {
	name := stem
	for n := 2; a.exists(name + suffix); n++ {
		name = stem + "-" + strconv.Itoa(n)
	}
	return name
}

func (a *adopter) read(name string) *dialect.Loaded {
	text, err := a.files.Read(name)
	if err != nil || stack.CheckText(text) != nil {
		return &dialect.Loaded{}
	}
	return a.loadLoose(&tree.File{Name: name, Text: text})
}

func (a *adopter) includes(root string) []Include {
	return pathResolver{a.Tool, a.stack, a.files, root}.includesOf(a.read(a.Project.fileIn(root)))
}

// project returns the root of the stack's project, or "".
func (a *adopter) project() string {
	if i := a.Project.Active(a.stack); i >= 0 {
		return a.stack.Sources[i].Value
	}
	return ""
}

// scopeByPath returns the scope that a folder's path or name suggests, or "".
func (a *adopter) scopeByPath(folder string) string {
	usual := a.UsualScope(a.files, folder)
	if base := path.Base(folder); usual == "" && slices.Contains(a.FolderScopes, base) {
		return base
	}
	return usual
}

func (a *adopter) placeFolder(folder string) {
	if path.Base(folder) != a.Project.Folder && a.exists(path.Join(folder, a.Project.File)) && !a.exists(a.Project.fileIn(folder)) {
		// The content of a project's config folder under another name.
		entries, _ := a.files.List(folder)
		for _, entry := range entries {
			if to := path.Join(folder, a.Project.Folder, entry.Name); a.Reads(entry.Name) && !a.exists(to) {
				a.move(path.Join(folder, entry.Name), to)
			}
		}
		a.add(a.Project.Kind, folder)
		return
	}
	if a.fillInclude(folder) {
		return
	}
	a.search(folder, 0)

	// The tool has one active project, and what that includes is no scope of its own.
	root := ""
	for i, source := range a.Sources {
		if source.Kind == a.Project.Kind {
			if a.Sources[i].Off = root != ""; root == "" {
				root = source.Value
			}
		}
	}
	if root != "" {
		for _, inc := range a.includes(root) {
			a.Sources = slices.DeleteFunc(a.Sources, func(source stack.Source) bool {
				return source.Kind != a.Project.Kind && strings.HasSuffix("="+source.Value, "="+inc.Name)
			})
		}
	}
}

func (a *adopter) search(folder string, depth int) {
	if a.exists(a.Project.fileIn(folder)) {
		a.add(a.Project.Kind, folder)
		return
	}
	if path.Base(folder) == a.Project.Folder && a.exists(path.Join(folder, a.Project.File)) {
		a.add(a.Project.Kind, path.Dir(folder))
		return
	}
	entries, _ := a.files.List(folder)
	platform, _ := a.files.List(path.Join(folder, a.Platform))
	scope := a.scopeByPath(folder)
	isScope := slices.ContainsFunc(slices.Concat(entries, platform), func(entry stack.Entry) bool {
		stem, _, _ := strings.Cut(entry.Name, ".")
		return a.SectionOfFile(entry.Name) != "" || scope != "" && a.IsSection(stem) && !entry.Folder
	})
	switch {
	case isScope && scope != "", depth == 0 && scope == User:
		a.addScope(scope, folder)
	case isScope:
		a.addScope(Custom, folder)
	}
	for _, entry := range entries {
		// In a checkout of the tool, lib, share and var hold test data.
		if entry.Folder && depth < searchDepth && !slices.Contains([]string{a.Platform, "lib", "share", "var", ".git"}, entry.Name) {
			a.search(path.Join(folder, entry.Name), depth+1)
		}
	}
}

// fillInclude reports whether the project includes this path or misses one of the same last name, and moves it there.
func (a *adopter) fillInclude(name string) bool {
	root := a.project()
	if root == "" {
		return false
	}
	for _, inc := range a.includes(root) {
		if inc.Name == name || !inc.Exists && path.Base(inc.Name) == path.Base(name) {
			a.moveAll(name, inc.Name)
			a.add(a.Project.Kind, root)
			return true
		}
	}
	return false
}

func (a *adopter) moveAll(from, to string) {
	entries, err := a.files.List(from)
	if err != nil {
		a.move(from, to)
	}
	for _, entry := range entries {
		a.moveAll(path.Join(from, entry.Name), path.Join(to, entry.Name))
	}
}

func (a *adopter) placeFile(name string) {
	folder := path.Dir(name)
	if path.Base(folder) == a.Platform {
		folder = path.Dir(folder)
	}
	switch root := path.Dir(folder); {
	case path.Base(folder) == a.Project.Folder && a.exists(a.Project.fileIn(root)):
		a.add(a.Project.Kind, root)
	case a.fillInclude(name):
	case path.Base(name) == a.Project.File || a.Project.isFile(a.read(name).Document):
		a.moveFile(name, a.Project.FileScope)
	case a.scopeByPath(folder) != "":
		a.addScope(a.scopeByPath(folder), folder)
	}
}

// folderOfSource returns the folder whose section files a source reads, or "".
func folderOfSource(source stack.Source) string {
	switch source.Kind {
	case stack.Scope:
		_, folder, _ := strings.Cut(source.Value, "=")
		return stack.Clean(folder)
	case stack.ConfigScope, stack.Config:
		return stack.Clean(source.Value)
	}
	return ""
}

// release removes the sources that read a folder.
func (a *adopter) release(folder string) {
	for _, source := range a.stack.Sources {
		if folderOfSource(source) == folder && !slices.Contains(a.Sources, source) {
			a.Removed = append(a.Removed, source)
		}
	}
}

func (a *adopter) moveFolder(folder, scope string) {
	a.addScope(scope, folder)
	a.release(folder)
}

// moveFile puts a file where the scope reads it.
func (a *adopter) moveFile(name, scope string) {
	base := a.sectionFileName(name)
	root := a.project()
	to := name
	switch {
	case scope == a.Project.FileScope:
		if root == "" || a.exists(a.Project.fileIn(root)) && a.Project.fileIn(root) != name {
			root = a.unused(a.Project.Noun, "")
		}
		to = a.Project.fileIn(root)
		a.add(a.Project.Kind, root)
	case scope == a.Project.FolderScope:
		if root == "" {
			root = a.unused(a.Project.Noun, "")
		}
		if to = path.Join(root, a.Project.Folder, base); to != name {
			to = a.unused(strings.TrimSuffix(to, path.Ext(to)), path.Ext(to)) + path.Ext(to)
		}
		a.add(a.Project.Kind, root)
	case slices.Contains(a.FolderScopes, scope):
		folder := a.folderFor(scope, name, base)
		to = path.Join(folder, base)
		a.addScope(scope, folder)
	default:
		if path.Dir(name) != "." {
			to = a.unused(strings.TrimSuffix(path.Base(name), path.Ext(name)), path.Ext(name)) + path.Ext(name)
		}
		a.add(stack.Config, to)
	}
	a.move(name, to)
	a.releaseEmptied(name, to)
}

// releaseEmptied removes the sources whose folders held nothing but the moved file.
func (a *adopter) releaseEmptied(from, to string) {
	for folder := path.Dir(from); folder != path.Dir(folder) && !strings.HasPrefix(to, folder+"/"); folder = path.Dir(folder) {
		if entries, _ := a.files.List(folder); len(entries) > 1 {
			return
		}
		a.release(folder)
		for _, source := range a.stack.Sources {
			if source.Kind == a.Project.Kind && stack.Clean(source.Value) == folder {
				a.Removed = append(a.Removed, source)
			}
		}
	}
}

// sectionFileName returns the name under which a scope reads the file, if it holds one section; else its own.
func (a *adopter) sectionFileName(name string) string {
	if doc := a.read(name).Document; doc != nil && len(doc.Root.Entries()) == 1 && a.IsSection(doc.Root.Children[0].Key) {
		return doc.Root.Children[0].Key + SectionSuffix
	}
	return path.Base(name)
}

// folderFor returns a folder of the scope in which the name is free: the stack's own, else a new one.
func (a *adopter) folderFor(scope, file, base string) string {
	for _, source := range a.stack.Sources {
		if folder, found := FolderOf(source, scope); found && (path.Join(folder, base) == file || !a.exists(path.Join(folder, base))) {
			return folder
		}
	}
	return a.unused(scope, "")
}
