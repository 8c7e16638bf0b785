package content

import (
	"maps"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/stack"
)

// Repository is a drop that names its stacks. Its paths start at the folder of api.StacksFile, as they do in the CLI.
type Repository struct {
	// Stack has no sources. It lists every file, and holds those that have been read.
	Stack    *stack.Stack
	Refusals []string
	files    map[string]*File
	// worthListing are the files that stay listed even if no stack reads them yet.
	worthListing map[string]bool
	tried        map[string]bool
}

// FindRepository returns nil unless the files are one folder with api.StacksFile at its top, or have that among them. It may block.
func FindRepository(files []File, markers []string) *Repository {
	at := slices.IndexFunc(files, func(file File) bool {
		return file.Path == api.StacksFile || strings.Count(file.Path, "/") == 1 && strings.HasSuffix(file.Path, "/"+api.StacksFile)
	})
	if at < 0 {
		return nil
	}
	top := strings.TrimSuffix(files[at].Path, api.StacksFile)
	if slices.ContainsFunc(files, func(file File) bool { return !strings.HasPrefix(file.Path, top) }) {
		return nil
	}
	r := &Repository{Stack: &stack.Stack{Files: map[string]*string{}}, files: map[string]*File{}, worthListing: map[string]bool{}, tried: map[string]bool{}}
	files, r.Refusals = withArchivesUnpacked(files)
	for _, file := range files {
		if name := strings.TrimPrefix(file.Path, top); file.Read != nil && !Within(name, ".git") {
			r.files[name], r.Stack.Files[name] = &file, nil
		}
	}
	for _, file := range worthListing(files, markers) {
		r.worthListing[strings.TrimPrefix(file.Path, top)] = true
	}
	r.Read([]string{api.StacksFile})
	return r
}

// Read gives files their text, and reports whether it tried any for the first time. It may block.
func (r *Repository) Read(names []string) (more bool) {
	r.Stack = r.Stack.Clone() // the engine may still hold the last one
	size := r.Stack.TextBytes()
	for _, name := range names {
		file := r.files[name]
		if file == nil || r.tried[name] || size > stack.MaxStackBytes {
			continue
		}
		text, refusal := file.Text(stack.MaxFileBytes)
		if r.tried[name], more, size = true, true, size+len(text); refusal != "" {
			r.Refusals = append(r.Refusals, refusal)
			continue
		}
		r.Stack.Files[name] = &text
		r.Stack.SetUTF16(name, file.IsUTF16)
	}
	return more
}

// Work returns the repository at its first stack, with only the texts that some stack reads.
func (r *Repository) Work(stacks api.Stacks) Work {
	work := Work{Stack: r.Stack, Unread: r.files, Stacks: stacks.Named, Chosen: true}.Clone()
	maps.DeleteFunc(work.Stack.Files, func(name string, text *string) bool { return text == nil && !r.worthListing[name] })
	for name, kept := range stacks.Kept {
		work.Stack.SetText(name, kept)
	}
	work.Stack.Files[api.StacksFile] = nil
	work.Baseline = work.Stack
	work.ChooseStack(stacks.Named[0].Name)
	return work
}

// Named returns one of the work's stacks with the files as they are now, or nil.
func (w *Work) Named(name string) *stack.Stack { return w.namedWith(name, w.Stack) }

func (w *Work) namedWith(name string, files *stack.Stack) *stack.Stack {
	i := slices.IndexFunc(w.Stacks, func(named api.NamedStack) bool { return named.Name == name })
	if i < 0 {
		return nil
	}
	s := w.Stacks[i].Stack.Clone()
	s.Files, s.UTF16 = files.Files, files.UTF16
	return s
}

// ChooseStack goes to another of the work's stacks. The one that is left keeps its layers and options, and all share the files.
func (w *Work) ChooseStack(name string) {
	for i, named := range w.Stacks {
		if named.Name == w.StackName {
			w.Stacks[i].Stack = w.Stack.Clone()
			w.Stacks[i].Stack.Files, w.Stacks[i].Stack.UTF16 = nil, nil
		}
	}
	w.Stack, w.Baseline, w.StackName = w.Named(name), w.namedWith(name, w.Baseline).Clone(), name
	w.Parked = map[string]*stack.Stack{}
}
