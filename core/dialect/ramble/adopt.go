package ramble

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
	files stack.FS
	stack *stack.Stack
	dialect.Adoption
}

func adopt(files stack.FS, s *stack.Stack, name, scope string) dialect.Adoption {
	a := &adopter{files: files, stack: s}
	name = stack.Clean(name)
	switch isFolder, _ := files.Stat(name); {
	case isFolder && (scope == customScope || slices.Contains(folderScopes, scope)):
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
	if scope == customScope {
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

func (a *adopter) exists(name string) bool {
	_, err := a.files.Stat(name)
	return err == nil
}

// unused returns the name, with a number in it if something has it already. No move may replace a file.
func (a *adopter) unused(stem, suffix string) string {
	name := stem
	for n := 2; a.exists(name + suffix); n++ {
		name = stem + "-" + strconv.Itoa(n)
	}
	return name
}

func (a *adopter) load(name string) *dialect.Loaded {
	text, err := a.files.Read(name)
	if err != nil || stack.CheckText(text) != nil {
		return &dialect.Loaded{}
	}
	return loadLoose(&tree.File{Name: name, Text: text})
}

func workspaceFileIn(root string) string { return path.Join(root, configsFolder, workspaceFileName) }

func (a *adopter) includes(root string) []include {
	return includesOf(a.load(workspaceFileIn(root)), pathResolver{a.stack, a.files, root})
}

// workspace returns the root of the stack's workspace, or "".
func (a *adopter) workspace() string {
	if i := activeWorkspace(a.stack); i >= 0 {
		return a.stack.Sources[i].Value
	}
	return ""
}

// scopeByPath returns the scope that usually lives in a folder of this name, or "".
func (a *adopter) scopeByPath(folder string) string {
	switch base := path.Base(folder); {
	case base == ".ramble":
		return userScope
	case endsIn(folder, "etc/ramble") && a.exists(path.Join(folder, defaultsScope)), endsIn(folder, "ramble/etc/ramble"):
		return siteScope
	case endsIn(folder, "etc/ramble"):
		return systemScope
	case slices.Contains(folderScopes, base):
		return base
	}
	return ""
}

func (a *adopter) placeFolder(folder string) {
	if path.Base(folder) != configsFolder && a.exists(path.Join(folder, workspaceFileName)) && !a.exists(workspaceFileIn(folder)) {
		// The content of a `configs` folder under another name.
		entries, _ := a.files.List(folder)
		for _, entry := range entries {
			if to := path.Join(folder, configsFolder, entry.Name); reads(entry.Name) && !a.exists(to) {
				a.move(path.Join(folder, entry.Name), to)
			}
		}
		a.add(workspaceKind, folder)
		return
	}
	if a.fillInclude(folder) {
		return
	}
	a.search(folder, 0)

	// Ramble has one active workspace, and what that includes is no scope of its own.
	root := ""
	for i, source := range a.Sources {
		if source.Kind == workspaceKind {
			if a.Sources[i].Off = root != ""; root == "" {
				root = source.Value
			}
		}
	}
	if root != "" {
		for _, inc := range a.includes(root) {
			a.Sources = slices.DeleteFunc(a.Sources, func(source stack.Source) bool {
				return source.Kind != workspaceKind && strings.HasSuffix("="+source.Value, "="+inc.name)
			})
		}
	}
}

func (a *adopter) search(folder string, depth int) {
	if a.exists(workspaceFileIn(folder)) {
		a.add(workspaceKind, folder)
		return
	}
	if path.Base(folder) == configsFolder && a.exists(path.Join(folder, workspaceFileName)) {
		a.add(workspaceKind, path.Dir(folder))
		return
	}
	entries, _ := a.files.List(folder)
	platform, _ := a.files.List(path.Join(folder, platformFolder))
	scope := a.scopeByPath(folder)
	isScope := slices.ContainsFunc(slices.Concat(entries, platform), func(entry stack.Entry) bool {
		stem, _, _ := strings.Cut(entry.Name, ".")
		return sectionOfFile(entry.Name) != "" || scope != "" && isSection(stem) && !entry.Folder
	})
	switch {
	case isScope && scope != "", depth == 0 && scope == userScope:
		a.addScope(scope, folder)
	case isScope:
		a.addScope(customScope, folder)
	}
	for _, entry := range entries {
		// In a Ramble checkout, lib, share and var hold test data.
		if entry.Folder && depth < searchDepth && !slices.Contains([]string{platformFolder, "lib", "share", "var", ".git"}, entry.Name) {
			a.search(path.Join(folder, entry.Name), depth+1)
		}
	}
}

// fillInclude reports whether the workspace includes this path or misses one of the same last name, and moves it there.
func (a *adopter) fillInclude(name string) bool {
	root := a.workspace()
	if root == "" {
		return false
	}
	for _, inc := range a.includes(root) {
		if inc.name == name || !inc.exists && path.Base(inc.name) == path.Base(name) {
			a.moveAll(name, inc.name)
			a.add(workspaceKind, root)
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
	if path.Base(folder) == platformFolder {
		folder = path.Dir(folder)
	}
	switch root := path.Dir(folder); {
	case path.Base(folder) == configsFolder && a.exists(workspaceFileIn(root)):
		a.add(workspaceKind, root)
	case a.fillInclude(name):
	case path.Base(name) == workspaceFileName || isWorkspaceFile(a.load(name).Document):
		a.moveFile(name, workspaceFileScope)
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
	root := a.workspace()
	to := name
	switch scope {
	case workspaceFileScope:
		if root == "" || a.exists(workspaceFileIn(root)) && workspaceFileIn(root) != name {
			root = a.unused("workspace", "")
		}
		to = workspaceFileIn(root)
		a.add(workspaceKind, root)
	case workspaceFolderScope:
		if root == "" {
			root = a.unused("workspace", "")
		}
		if to = path.Join(root, configsFolder, base); to != name {
			to = a.unused(strings.TrimSuffix(to, path.Ext(to)), path.Ext(to)) + path.Ext(to)
		}
		a.add(workspaceKind, root)
	case defaultsScope, systemScope, siteScope, userScope:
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
			if source.Kind == workspaceKind && stack.Clean(source.Value) == folder {
				a.Removed = append(a.Removed, source)
			}
		}
	}
}

// sectionFileName returns the name under which a scope reads the file, if it holds one section; else its own.
func (a *adopter) sectionFileName(name string) string {
	if doc := a.load(name).Document; doc != nil && len(doc.Root.Entries()) == 1 && isSection(doc.Root.Children[0].Key) {
		return doc.Root.Children[0].Key + sectionSuffix
	}
	return path.Base(name)
}

// folderFor returns a folder of the scope in which the name is free: the stack's own, else a new one.
func (a *adopter) folderFor(scope, file, base string) string {
	for _, source := range a.stack.Sources {
		if folder, found := folderOf(source, scope); found && (path.Join(folder, base) == file || !a.exists(path.Join(folder, base))) {
			return folder
		}
	}
	return a.unused(scope, "")
}
