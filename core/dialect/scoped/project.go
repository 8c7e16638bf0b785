package scoped

import (
	"cmp"
	"path"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
)

// Project describes a folder whose main file holds sections under one wrapper key, and includes
// other files. One project is active at a time.
type Project struct {
	// Noun is the tool's word for it, and Kind that of the source, and the flag, that names one.
	Noun, Kind string
	// File is the main file, and Folder the one below the project's root that holds it, if any.
	Folder, File string
	// Key is the wrapper. UncheckedKey serves where that is absent, and nothing under it is
	// validated. A tool without one takes no other key beside the wrapper.
	Key, UncheckedKey string
	// FileScope is the main file's scope, and FolderScope that of the section files beside it.
	FileScope, FolderScope string
	// Bookkeeping are the files that the tool keeps among the configs for itself.
	Bookkeeping []string
	// Variables give, for each path variable, its folder below the root.
	Variables map[string]string
	// NamesFoldersByLastPart says that of two included folders with one last name, only the first is read.
	NamesFoldersByLastPart bool
}

// IsWrapper reports whether a top-level key of the main file holds its sections.
func (p *Project) IsWrapper(key string) bool {
	return key == p.Key || key == p.UncheckedKey && key != ""
}

// wrapperOf returns the entry of the main file that holds its sections, or nil.
func (p *Project) wrapperOf(doc *yaml.Document) *tree.Node {
	if p.UncheckedKey == "" {
		return doc.Root.Get(p.Key)
	}
	return cmp.Or(doc.Root.Get(p.Key), doc.Root.Get(p.UncheckedKey))
}

// isFile reports whether a document, which may be nil, is a project's main file.
func (p *Project) isFile(doc *yaml.Document) bool {
	return doc != nil && (doc.Root.Get(p.Key) != nil || path.Base(doc.File.Name) == p.File && p.wrapperOf(doc) != nil)
}

func (p *Project) fileIn(root string) string { return path.Join(root, p.Folder, p.File) }

// Unwrapped returns a written path as the merged tree has it, without the wrapper.
func (p *Project) Unwrapped(path tree.Path) tree.Path {
	if len(path) > 1 && p.IsWrapper(path[0].Key) {
		return path[1:]
	}
	return path
}

// UnwrapPaths applies Unwrapped to the problems' paths, in place.
func (p *Project) UnwrapPaths(problems []check.Problem) []check.Problem {
	for i := range problems {
		problems[i].Path, problems[i].Meant = p.Unwrapped(problems[i].Path), p.Unwrapped(problems[i].Meant)
	}
	return problems
}

// Active returns the index of the source that the tool would use, or -1: the
// last that is on, else the last.
func (p *Project) Active(s *stack.Stack) int {
	active := -1
	for i, source := range s.Sources {
		if source.Kind == p.Kind && (!source.Off || active < 0 || s.Sources[active].Off) {
			active = i
		}
	}
	return active
}

// ProjectFile returns the layer for the main file of the project that a source names.
func (p *Planner) ProjectFile(source int) dialect.Layer {
	file := In(p.LayerFor(source, p.Project.FileScope, p.Stack.Sources[source].Value), p.Project.fileIn(""))
	file.Format = p.Formats.Project
	return file
}

// AddProject adds the active project: its includes, its main file, and the section files beside that.
func (p *Planner) AddProject() {
	source := p.Project.Active(p.Stack)
	if source < 0 {
		return
	}
	root := p.Stack.Sources[source].Value
	file := p.AddProjectFile(source)
	p.Layers = p.Layers[:len(p.Layers)-1]
	if !file.Missing {
		p.addIncludes(file, root, true, Includes)
	}
	p.Layers = append(p.Layers, file)
	if configs := In(p.LayerFor(source, p.Project.FolderScope, root), p.Project.Folder); p.IsFolder(configs.Name) {
		p.addFolderAlone(configs)
	}
}

// AddProjectFile lists the other projects as never read, then adds and returns the main file of the active one.
func (p *Planner) AddProjectFile(source int) dialect.Layer {
	for i, other := range p.Stack.Sources {
		if other.Kind == p.Project.Kind && i != source {
			inactive := p.ProjectFile(i)
			inactive.Member = false
			if other.Off {
				p.Add(inactive)
			} else {
				p.Skip(inactive, p.Name+" has one active "+p.Project.Noun+", and "+check.AsCode(p.Stack.Sources[source].Value)+" comes later.", true)
			}
		}
	}
	problems := len(p.Problems)
	file := p.AddFile(p.ProjectFile(source))
	if len(p.Problems) > problems && p.Problems[problems].Code == check.MissingSource {
		p.Problems[problems].Detail += " The " + p.Project.Noun + " is the folder that holds " + check.AsCode(p.Project.fileIn("")) + "."
	}
	return file
}
