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
	// File is the main file, and Folder the one below the project's root that holds it.
	Folder, File string
	// Key is the wrapper. UncheckedKey serves where that is absent, and nothing under it is validated.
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
func (p *Project) IsWrapper(key string) bool { return key == p.Key || key == p.UncheckedKey }

// wrapperOf returns the entry of the main file that holds its sections, or nil.
func (p *Project) wrapperOf(doc *yaml.Document) *tree.Node {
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

// active returns the index of the source that the tool would use, or -1: the
// last that is on, else the last.
func (p *Project) active(s *stack.Stack) int {
	active := -1
	for i, source := range s.Sources {
		if source.Kind == p.Kind && (!source.Off || active < 0 || s.Sources[active].Off) {
			active = i
		}
	}
	return active
}

func (p *Planner) projectFile(source int) dialect.Layer {
	file := in(in(p.layerOf(source, p.Project.FileScope, p.Stack.Sources[source].Value), p.Project.Folder), p.Project.File)
	file.Format = p.formats.project
	return file
}

// AddProject adds the active project: its includes, its main file, and the section files beside that.
func (p *Planner) AddProject() {
	source := p.Project.active(p.Stack)
	if source < 0 {
		return
	}
	root := p.Stack.Sources[source].Value
	problems := len(p.Problems)
	file := p.AddFile(p.projectFile(source))
	p.Layers = p.Layers[:len(p.Layers)-1]
	if !file.Missing {
		p.addIncludes(file, root, true, Includes)
	} else if len(p.Problems) > problems && p.Problems[problems].Code == check.MissingSource {
		p.Problems[problems].Detail += " A " + p.Project.Noun + " is the folder that holds " + check.AsCode(p.Project.fileIn("")) + "."
	}

	for i, other := range p.Stack.Sources {
		if other.Kind == p.Project.Kind && i != source {
			inactive := p.projectFile(i)
			inactive.Member = false
			if other.Off {
				p.Add(inactive)
			} else {
				p.skip(inactive, p.Name+" has one active "+p.Project.Noun+", and "+check.AsCode(root)+" comes later.", true)
			}
		}
	}
	p.Layers = append(p.Layers, file)
	if configs := in(p.layerOf(source, p.Project.FolderScope, root), p.Project.Folder); p.IsFolder(configs.Name) {
		p.addFolderAlone(configs)
	}
}
