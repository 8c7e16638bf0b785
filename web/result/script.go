package result

import (
	"slices"
	"strings"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/web/session"
	"github.com/confblame/confblame/web/share"
	"github.com/confblame/confblame/web/ui"
)

// mostScriptLines is far more than any job has, and few enough to draw at each key press.
const mostScriptLines = 300

func fewOf[T any](all []T) []T { return all[:min(len(all), mostScriptLines)] }

// receiveScript takes the Script tab's answer. Where there is no script, there is no such tab.
func (p *Pane) receiveScript(script *api.Script) {
	if view := p.Session.View(); script == nil || !p.Session.Summary().HasScript {
		if view.Tab == session.TabScript {
			view.Tab = session.TabMerged
			p.Session.SetView(view)
		}
		return
	}
	p.script, p.list, p.why, p.pinned, p.cursor = script, list{tab: session.TabScript}, nil, nil, none
	p.Update()
}

// scriptView draws the job script. It is short, so all of its lines are drawn, and long ones wrap.
func (p *Pane) scriptView(label string) app.UI {
	if p.list.tab != session.TabScript {
		return app.Text("")
	}
	s, script := p.Session, p.script
	view := app.Div().Class("script").Style("--label", label).DataSet("testid", "script").TabIndex(0).Role("group").Aria("label", "Job script")
	if len(script.Lines) == 0 {
		return view.Body(p.noScript())
	}
	find := strings.ToLower(strings.TrimSpace(s.View().Find))
	isMeant := func(source api.ScriptSource) bool {
		key := s.View().Key
		return key != "" && (source.Key == key || strings.HasPrefix(source.Key, key+".") && strings.Count(key, ".") > 1) ||
			find != "" && strings.Contains(strings.ToLower(source.Name), find)
	}
	var lines []app.UI
	for _, line := range fewOf(script.Lines) {
		drawn := &scriptLine{Session: s, Text: line.Text, Sources: fewOf(line.Telling())}
		drawn.Marked = slices.ContainsFunc(line.Sources, isMeant) || find != "" && strings.Contains(strings.ToLower(line.Text), find)
		for _, source := range drawn.Sources {
			drawn.Badges = append(drawn.Badges, badgeOf(s, source.Place))
			if source.Default {
				drawn.Badges[len(drawn.Badges)-1] = defaultsBadge(s)
			}
		}
		lines = append(lines, drawn)
	}
	if more := len(script.Lines) - mostScriptLines; more > 0 {
		lines = append(lines, app.P().Text(ui.Count(more, "more line")+". Copy gives the whole script."))
	}
	return view.Body(lines...)
}

// scriptLine is a component so that a key press, which changes few lines, skips the others.
type scriptLine struct {
	app.Compo
	Session *session.Session
	Text    string
	Sources []api.ScriptSource
	Badges  []badge
	Marked  bool
}

// Render implements app.Composer.
func (l *scriptLine) Render() app.UI {
	element, gutter := app.Div().Class("script-line").DataSet("testid", "script-line"), app.Span().Class("gutter")
	if l.Marked {
		element.Class("marked")
	}
	if len(l.Badges) > 0 {
		gutter.Class("set", ui.ColourClass(l.Badges[0].Colour))
	}
	var links, problems []app.UI
	for i, source := range l.Sources {
		from := sourced{Place: source.Place, badge: l.Badges[i]}
		links = append(links, app.Button().Type("button").Class("source jump").Title(source.Name).Aria("label", source.Name+", "+from.spokenSource()).
			DataSet("file", source.File).DataSet("line", source.Line).Disabled(source.Layer == api.NoLayer).Body(from.chip(), from.where()).
			OnClick(func(app.Context, app.Event) { l.open(i) }, i))
		if source.Problem != "" {
			problems = append(problems, (&line{tag: source.Problem, severity: source.Severity}).tagPill())
		}
	}
	return element.Body(gutter.Body(links...), app.Div().Body(append([]app.UI{l.code()}, problems...)...))
}

// code draws each word as a whole, since a browser would break a long line after any hyphen.
func (l *scriptLine) code() app.UI {
	var parts []app.UI
	for _, word := range strings.SplitAfterN(l.Text, " ", mostScriptLines) {
		parts = append(parts, app.Span().Text(word))
	}
	return app.Code().Body(parts...)
}

func (l *scriptLine) open(i int) {
	l.Session.Select(l.Sources[i].Key, false)
	l.Session.Jump(l.Sources[i].Place)
}

// noScript asks what is still to choose, or says why the tool would write no script.
func (p *Pane) noScript() app.UI {
	s, script := p.Session, p.script
	if open := slices.IndexFunc(script.Choices, func(choice api.Choice) bool { return choice.Chosen == "" }); open >= 0 {
		var buttons []app.UI
		for _, name := range fewOf(script.Choices[open].Names) {
			buttons = append(buttons, app.Button().Type("button").Class("btn sm").Text(name).Disabled(s.ReadOnly()).
				OnClick(func(app.Context, app.Event) { p.chooseScript(open, name) }, open, name))
		}
		return app.Div().Class("nothing").Body(
			app.H3().Text("Which "+script.Choices[open].Noun+"?"), app.P().Body(ui.Prose(script.Question)), app.Div().Body(buttons...),
		)
	}
	parts := []app.UI{app.H3().Text("These layers give no job script")}
	for _, fault := range fewOf(script.Faults) {
		var link app.UI
		if from := sourceOf(s, fault.Place, ""); fault.Layer != api.NoLayer {
			link = app.Button().Type("button").Class("source jump").Body(from.chip(), from.where()).
				OnClick(func(app.Context, app.Event) { s.Jump(fault.Place) }, fault.File, fault.Line, fault.Column)
		}
		parts = append(parts, app.P().Body(app.B().Body(ui.Prose(fault.Title)), ui.Prose(fault.Detail), link))
	}
	return app.Div().Class("nothing").Body(parts...)
}

// chooseScript makes one choice, and drops those that followed from the last.
func (p *Pane) chooseScript(index int, name string) {
	choices := p.script.Choices[index:]
	p.Session.Change("Choose the "+choices[0].Noun, func(next *stack.Stack) {
		for _, later := range choices {
			next.SetOption(later.Option, "")
		}
		next.SetOption(choices[0].Option, name)
	})
}

// scriptChoices draws a menu for each choice that was made among several.
func (p *Pane) scriptChoices() app.UI {
	var menus []app.UI
	for i, choice := range p.script.Choices {
		if choice.Chosen == "" || slices.Equal(choice.Names, []string{choice.Chosen}) || p.Session.ReadOnly() {
			continue
		}
		trigger := ui.Trigger{Text: choice.Chosen, Label: capitalized(choice.Noun) + ": " + choice.Chosen, Class: "pill", Chevron: true, TestID: choice.Option}
		menus = append(menus, app.Span().Text(capitalized(choice.Noun)), ui.Menu(trigger, func() (items []ui.Item) {
			for _, name := range choice.Names {
				items = append(items, ui.Item{Text: name, Choice: true, Checked: name == choice.Chosen, Do: func(app.Context) { p.chooseScript(i, name) }})
			}
			return items
		}))
	}
	if menus == nil {
		return app.Text("")
	}
	return app.Div().Class("toolbar shows-script").Body(app.Div().Class("filters").Body(menus...))
}

func (p *Pane) copyScript() app.UI {
	return app.Button().Type("button").Class("ghost copy").Aria("label", "Copy the job script").Body(ui.Icon(ui.IconCopy), app.Span().Text("Copy")).
		OnClick(func(app.Context, app.Event) {
			share.Copy(p.Session, p.script.Text, strings.TrimSuffix("Copied the job script. "+share.Placeholders(p.Session), ". "))
		})
}

// scriptChanges draws how Diff's changes alter the job script.
func (p *Pane) scriptChanges() app.UI {
	if len(p.scriptDiff) == 0 {
		return app.Text("")
	}
	return app.Details().Class("script-changes").DataSet("testid", "script-changes").Open(true).Body(
		app.Summary().Text("The job script changes"),
		app.Div().TabIndex(0).Body(comparison(fewOf(p.scriptDiff))),
	)
}
