package share

import (
	"cmp"
	"maps"
	"path"
	"slices"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/view"
)

// Outgoing returns a result's stack as it leaves in a link, a saved stack or a report. It holds
// only what the answer uses, and its paths name nobody's home. It is not masked.
func (e Sender) Outgoing(r *view.View) *stack.Stack {
	stacks, _ := e.outgoing([]*view.View{r})
	return stacks[0]
}

// outgoing is Outgoing for results that leave together. It also returns the homes that name somebody.
func (e Sender) outgoing(results []*view.View) (stacks []*stack.Stack, homes []string) {
	for _, r := range results {
		stacks = append(stacks, e.reduced(r))
	}
	found := ownersOf(e.Home, stacks, results)
	return e.withoutHomes(found, stacks, results), slices.DeleteFunc(found.homes, namesNobody)
}

// reduced returns the stack with only what the answer uses. It names its rules and holds
// the text of its templates, so that it keeps its meaning in any later release.
func (e Sender) reduced(r *view.View) *stack.Stack {
	s := r.Dialect.Pinned(r.Stack)
	s.Unsure, s.Files = r.Unsure, e.usedNames(r)
	s.Sources = slices.DeleteFunc(s.Sources, func(source stack.Source) bool { return !r.Dialect.Takes(source.Kind) })
	maps.DeleteFunc(s.Options, func(name string, _ any) bool { return !r.Dialect.HasOption(name) })
	isLayer := map[string]bool{}
	for _, layer := range r.Layers {
		if _, named := s.Files[layer.Path]; named || layer.Skipped == "" {
			isLayer[cmp.Or(layer.Path, layer.Name)] = true
		}
		// A file that is read in two ways keeps the shorter of its two forms.
		if text, held := r.Dialect.Reduced(layer, &r.Result), s.Files[layer.Path]; holdsText(layer) && (held == nil || len(text) < len(*held)) {
			s.SetText(layer.Path, text)
		}
	}
	s.Off = slices.DeleteFunc(s.Off, func(name string) bool { return !isLayer[name] })
	s.UTF16 = slices.DeleteFunc(s.UTF16, func(name string) bool { return s.Files[name] == nil })
	if len(s.Vars) > 0 {
		e.dropUnusedVars(r.Dialect, s, slices.Sorted(maps.Keys(s.Vars)), e.Plan(r.Dialect, s, s.FS()))
	}
	return s
}

func holdsText(layer dialect.Layer) bool {
	return layer.Path != "" && layer.Skipped == "" && !layer.Missing
}

// usedNames lists, in the form of Stack.Files, the paths that the dialect asks for by name
// and those that a problem speaks of. What it merely passes in a folder is left out.
func (e Sender) usedNames(r *view.View) map[string]*string {
	files := r.Stack.FS()
	asked := stack.Record(files)
	e.Plan(r.Dialect, r.Stack, statRecorder{files, asked})
	for _, problem := range r.Problems {
		if problem.File == nil || problem.File.Name == "" {
			continue
		}
		// Stat notes a path if it exists. A problem of a folder may point to configs in another.
		if isFolder, _ := asked.Stat(problem.File.Name); isFolder && problem.Suggestion != "" {
			entries, _ := files.List(problem.Suggestion)
			if i := slices.IndexFunc(entries, func(e stack.Entry) bool { return !e.Folder && dialect.ReadsConfig(e.Name) }); i >= 0 {
				asked.Note(path.Join(problem.Suggestion, entries[i].Name), false)
			}
		}
	}
	return asked.Seen
}

// statRecorder lets only Stat reach a recorder.
type statRecorder struct {
	stack.FS
	asked *stack.Recorder
}

func (s statRecorder) Stat(name string) (bool, error) { return s.asked.Stat(name) }

// dropUnusedVars removes those of the named variables without which the plan is the same.
// It halves the list, so the cost follows the number that are used.
func (e Sender) dropUnusedVars(d *dialect.Dialect, s *stack.Stack, names []string, want *dialect.Plan) {
	without := s.Clone()
	for _, name := range names {
		delete(without.Vars, name)
	}
	isSameName := func(a, b dialect.Layer) bool { return a.Name == b.Name }
	if plan := e.Plan(d, without, without.FS()); readsTheSame(plan, want) && slices.EqualFunc(plan.Layers, want.Layers, isSameName) {
		s.Vars = without.Vars
	} else if half := len(names) / 2; half > 0 {
		e.dropUnusedVars(d, s, names[:half], want)
		e.dropUnusedVars(d, s, names[half:], want)
	}
}

// readsTheSame reports whether two plans differ in nothing but the names of their files.
func readsTheSame(a, b *dialect.Plan) bool {
	return findsTheSame(a, b) && slices.EqualFunc(a.Layers, b.Layers, func(a, b dialect.Layer) bool {
		return a.Text == b.Text || a.Origin == api.FromSettings // settings may name files
	}) && slices.EqualFunc(a.Problems, b.Problems, func(a, b check.Problem) bool { return a.Code == b.Code })
}

// findsTheSame reports whether two plans have like layers, whatever their names and texts.
func findsTheSame(a, b *dialect.Plan) bool {
	return slices.EqualFunc(a.Layers, b.Layers, func(a, b dialect.Layer) bool {
		return a.Scope == b.Scope && a.Format == b.Format && a.Off == b.Off && a.Missing == b.Missing
	})
}
