package core

import (
	"errors"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/view/diff"
	"github.com/confblame/confblame/core/yaml/edit"
	"github.com/confblame/confblame/templates"
)

// Catalog lists the dialects, templates and examples.
func Catalog() *api.Catalog {
	catalog := &api.Catalog{Version: Version, Site: Site}
	for _, example := range templates.Examples() {
		example.Stack = dialectNamed(example.Stack.Dialect).Pinned(example.Stack)
		catalog.Examples = append(catalog.Examples, example)
	}
	for _, template := range templates.All() {
		if dialectNamed(template.Dialect) == nil {
			template.Dialect = "" // a site's own template, whose name starts with some other word
		}
		catalog.Templates = append(catalog.Templates, template)
	}
	for _, d := range Dialects {
		catalog.Dialects = append(catalog.Dialects, d.Dialect)
	}
	return catalog
}

// Answer replies to the questions of a page.
func (e *Engine) Answer(request api.Request) api.Reply {
	var reply api.Reply
	if request.Catalog {
		reply.Catalog = Catalog()
	}
	if request.Stack == nil {
		return reply
	}
	if request.Stacks {
		reply.Stacks = answerStacks(request.Stack)
		return reply
	}
	if request.Add != nil {
		reply.Added = Add(request.Stack, *request.Add)
		if request == (api.Request{Stack: request.Stack, Add: request.Add}) {
			return reply
		}
	}
	if e.current == nil || !e.current.Stack.Equal(request.Stack) {
		e.current = e.Resolve(request.Stack)
	}
	e.versions.follow(e.current, request.OtherVersions)
	shown := e.shown()
	if e.current.answerViews(request, shown, &reply); reply.Why != nil && request.OtherVersions {
		reply.Why.OtherVersions = e.versions.ofKey(reply.Why.Key)
	}
	if request.Diff != nil {
		reply.Diff = diff.Window(shown.View, e.changesFrom(shown, *request.Diff), *request.Diff)
		reply.Diff.Script = diff.Script(e.baseline.View, shown.View)
	}
	if err := e.current.answerFiles(request, &reply); err != nil {
		reply.Error = err.Error()
	}
	return reply
}

// shown returns the result whose values are on screen. While a layer does not
// parse, that is the last one of the same layers in which all did.
func (e *Engine) shown() *Result {
	if e.current.Broken == nil {
		e.lastGood = e.current
	}
	if e.lastGood != nil && e.lastGood.hasLayersOf(e.current) {
		return e.lastGood
	}
	return e.current
}

func (e *Engine) changesFrom(shown *Result, query api.DiffQuery) []diff.Change {
	against := shown.baseline(query)
	if e.baseline == nil || !e.baseline.Stack.Equal(against) {
		resolver := e
		if against.ToolVersion != "" && against.ToolVersion != shown.Dialect.Recorded(shown.Stack) {
			if e.otherRules == nil {
				e.otherRules = New()
			}
			resolver = e.otherRules
		}
		e.baseline, e.changesOf = resolver.Resolve(against), nil
	}
	if e.changesOf != shown {
		e.changes, e.changesOf = diff.Between(e.baseline.View, shown.View), shown
	}
	if shown.NoResult() != "" {
		return nil // it would seem to have lost every value
	}
	return e.changes
}

func (r *Result) answerViews(request api.Request, shown *Result, reply *api.Reply) {
	if request.Summary {
		reply.Summary = r.summary(shown)
	}
	if request.Problems != nil {
		reply.Problems = r.Shown(*request.Problems)
	}
	if request.Review != nil {
		reply.Review = r.Review(*request.Review)
	}
	if request.Rows != nil {
		reply.Rows = shown.Rows(*request.Rows)
	}
	if request.Script {
		reply.Script = shown.Script()
	}
	if request.Why != "" {
		if reply.Why = shown.History(request.Why, request.InFull); reply.Why != nil && shown != r {
			reply.Why.Actions = nil // they would edit a text that has changed since
		}
	}
	if request.Marks != nil {
		reply.Marks = r.marks(*request.Marks, shown)
	}
	if request.Complete != nil {
		reply.Completions = r.complete(*request.Complete)
	}
}

func (r *Result) answerFiles(request api.Request, reply *api.Reply) error {
	var minimizeErr, exportErr, setErr error
	if request.Set != nil {
		reply.Set, setErr = r.Set(*request.Set, func(layer api.Layer) error {
			if layer.Origin != api.FromFile {
				return errors.New("it is a template")
			}
			return nil
		})
	}
	if request.Minimize != "" {
		reply.Minimized, minimizeErr = r.Minimize(request.Minimize)
	}
	if request.Export != nil {
		reply.Export, exportErr = r.Export(*request.Export)
	}
	if request.Share != nil {
		reply.Share = r.Share(*request.Share)
	}
	return errors.Join(minimizeErr, exportErr, setErr)
}

// summary has the current problems, with the counts of the values on screen.
func (r *Result) summary(shown *Result) *api.Summary {
	summary := r.Summary()
	summary.Kept = r.kept()
	summary.LooksLike, summary.Broken, summary.Masked = r.LooksLike, r.Broken, r.Placeholders()
	if shown != r {
		values := shown.Summary()
		summary.Leaves, summary.Set, summary.Contexts = values.Leaves, values.Set, values.Contexts
		summary.HasScript = values.HasScript
		for i, layer := range values.Layers {
			card := &summary.Layers[i]
			card.InEffect, card.Overridden, card.Unknown = layer.InEffect, layer.Overridden, layer.Unknown
		}
	}
	return summary
}

func (r *Result) marks(query api.MarksQuery, shown *Result) *api.Marks {
	marks := &api.Marks{File: query.File}
	layer := r.Named(query.File)
	if layer == nil {
		return marks
	}
	if layer.Origin != api.FromFile && layer.Origin != api.FromChecks {
		marks.Text = &layer.Text
	}
	documents := r.Documents(query.File)
	for i, document := range documents {
		if i > 0 && document.Line > query.ToLine || i+1 < len(documents) && documents[i+1].Line <= query.FromLine {
			continue
		}
		marks.Lines = append(marks.Lines, shown.Fates(document.File, query.FromLine, query.ToLine)...)
		marks.Problems = append(marks.Problems, r.ProblemsIn(document.File, query.FromLine, query.ToLine)...)
	}
	return marks
}

func (r *Result) complete(query api.CompleteQuery) []api.Completion {
	layer := r.Named(query.File)
	if layer == nil || !layer.IsYAML() || layer.Origin == api.FromChecks {
		return nil
	}
	parent := edit.ParentAt(layer.Text, tree.Pos{Line: int32(query.Line), Column: int32(query.Column)})
	if r.reference != nil {
		return r.reference.Complete(parent, r.Dialect.Syntax)
	}
	if r.Dialect.KeysIn != nil {
		return r.Dialect.KeysIn(&r.Result).Complete(parent, r.Dialect.Syntax)
	}
	if r.Dialect.Keys != nil {
		return r.Dialect.Keys(layer.Name).Complete(parent, r.Dialect.Syntax)
	}
	return nil
}
