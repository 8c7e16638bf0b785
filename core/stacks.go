package core

import (
	"maps"
	"slices"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/archive"
	"github.com/confblame/confblame/core/repo"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/templates"
)

// Stacks is a repository's file of named stacks. Its Result has that file as its one layer, with its mistakes as problems.
type Stacks struct {
	*repo.File
	*Result
}

// ReadStacks reads api.StacksFile. With mustExist, a source that is not among the files is a mistake in it.
func (e *Engine) ReadStacks(files stack.FS, mustExist bool) *Stacks {
	// Only the loader's refusals apply: to the other checks, the version 2023.10 is a number that loses its zero.
	r := e.ResolveFrom(&stack.Stack{
		Dialect: Dialects[0].Name, Validate: new(false), Sources: []stack.Source{{Kind: stack.Config, Value: api.StacksFile}},
	}, files)
	if len(r.Problems) > 0 || len(r.Layers) == 0 {
		return &Stacks{&repo.File{}, r}
	}
	reader := repo.Reader{Dialects: Dialects, Templates: templates.All(), Conflict: func(s *stack.Stack) error { return Conflict(s, files) }}
	if mustExist {
		reader.Files = archive.Mount(files)
		reader.Guess = func(s *stack.Stack) string {
			d, _ := e.toolOf(s, reader.Files)
			return d.Name
		}
	}
	file, problems := reader.Read(r.Layers[0].File, r.Merged)
	r.Problems = problems
	r.orderProblems()
	return &Stacks{file, r}
}

// answerStacks lists the stacks that a page's files name, each with the dialect that it turns out to have.
func answerStacks(of *stack.Stack) *api.Stacks {
	e := New()
	stacks := e.ReadStacks(of.FS(), false)
	answer, used := &api.Stacks{Problems: stacks.Listed(), Kept: map[string]string{}}, map[string]bool{}
	for _, named := range stacks.Stacks {
		if named.Stack == nil {
			continue
		}
		named.Stack.Files = of.Files
		r := e.Resolve(named.Stack)
		for _, layer := range r.Layers {
			if layer.Skipped == "" && layer.Path != "" {
				used[layer.Path] = true
			}
		}
		maps.Copy(answer.Kept, r.kept())
		s := r.Dialect.Pinned(named.Stack)
		s.Files, s.Unsure = nil, r.Unsure
		answer.Named = append(answer.Named, api.NamedStack{Name: named.Name, Stack: s})
	}
	answer.Used = slices.Sorted(maps.Keys(used))
	return answer
}
