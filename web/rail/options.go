package rail

import (
	"maps"
	"slices"
	"strings"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/web/content"
	"github.com/confblame/confblame/web/session"
	"github.com/confblame/confblame/web/ui"
)

// OptionsDialog edits the settings of the whole stack. Each change applies at once.
type OptionsDialog struct {
	app.Compo
	Session *session.Session
	close   func()

	// opened is the stack when the dialog opened. The text fields are drawn from it alone,
	// since drawing one from what its text was read as would rewrite it under the caret.
	opened *stack.Stack
}

func (o *OptionsDialog) Render() app.UI {
	return &ui.Dialog{Title: "Options", Class: "options", Content: o.renderOptions, OnClose: func(app.Context) { o.close() }}
}

func (o *OptionsDialog) renderOptions() app.UI {
	current, dialect := o.Session.Stack(), o.Session.Dialect()
	if o.opened == nil {
		o.opened = current
	}
	rows := []app.UI{o.checkbox("Check keys and values", "Covers "+dialect.Checks+".", current.Validates(), func(next *stack.Stack, on bool) { next.Validate = &on })}
	if dialect.Defaults != "" {
		on := dialect.DefaultsOn
		if current.Defaults != nil {
			on = *current.Defaults
		}
		rows = append(rows, o.checkbox("Put "+dialect.Defaults+" underneath", "Those of "+dialect.Rules+".", on, func(next *stack.Stack, on bool) { next.Defaults = &on }))
	}
	for _, option := range dialect.Options {
		rows = append(rows, o.renderOption(option))
	}
	rows = append(rows, o.lines("Allowed keys", "One dotted key a line. Each is accepted with all below it.", o.opened.Allow,
		func(next *stack.Stack, lines []string) { next.Allow = lines }))
	return app.Div().Body(append(rows, app.Div().Class("option").Body(
		caption("Your own checks", "A reference is a YAML tree of the known keys, and checks each layer. A JSON Schema checks the merged result."),
		app.Div().Class("fixes").Body(o.chooser("Add a reference…", stack.Reference), o.chooser("Add a schema…", stack.Schema)),
	))...)
}

func (o *OptionsDialog) renderOption(option api.Option) app.UI {
	switch option.Type {
	case api.Switch:
		return o.checkbox(option.Title, option.About, o.Session.Stack().IsOn(option.Name), func(next *stack.Stack, on bool) { next.SetOption(option.Name, on) })
	case api.Names:
		return o.lines(option.Title, option.About, varLines(o.opened.Vars), setVars)
	}
	return app.Label().Class("option").Body(
		caption(option.Title, option.About),
		app.Input().Class("field").Spellcheck(false).Value(o.opened.Option(option.Name)).OnInput(func(ctx app.Context, _ app.Event) {
			o.Session.Amend(option.Title, func(next *stack.Stack) {
				next.SetOption(option.Name, strings.TrimSpace(ctx.JSSrc().Get("value").String()))
			})
		}),
	)
}

func caption(title, about string) app.UI {
	return app.Span().Body(app.B().Text(title), app.Small().Body(ui.Prose(about)))
}

func (o *OptionsDialog) checkbox(title, about string, on bool, set func(*stack.Stack, bool)) app.UI {
	return app.Label().Class("option tick").Body(
		app.Input().Type("checkbox").Checked(on).OnChange(func(ctx app.Context, _ app.Event) {
			o.Session.Change(title, func(next *stack.Stack) { set(next, ctx.JSSrc().Get("checked").Bool()) })
		}),
		caption(title, about),
	)
}

func (o *OptionsDialog) lines(title, about string, lines []string, set func(*stack.Stack, []string)) app.UI {
	return app.Label().Class("option").Body(
		caption(title, about),
		app.Textarea().Class("field").Rows(3).Spellcheck(false).Text(strings.Join(lines, "\n")).OnInput(func(ctx app.Context, _ app.Event) {
			var typed []string
			for line := range strings.Lines(ctx.JSSrc().Get("value").String()) {
				if line = strings.TrimSpace(line); line != "" {
					typed = append(typed, line)
				}
			}
			o.Session.Amend(title, func(next *stack.Stack) { set(next, typed) })
		}),
	)
}

func varLines(vars map[string]string) []string {
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(vars)) {
		lines = append(lines, name+"="+vars[name])
	}
	return lines
}

func setVars(next *stack.Stack, lines []string) {
	next.Vars = map[string]string{}
	for _, line := range lines {
		if name, folder, whole := strings.Cut(line, "="); whole {
			next.Vars[strings.TrimPrefix(strings.TrimSpace(name), "$")] = strings.TrimSpace(folder)
		}
	}
}

func (o *OptionsDialog) chooser(text, kind string) app.UI {
	return app.Button().Class("btn sm").Text(text).OnClick(func(app.Context, app.Event) {
		o.close()
		chooseFiles(o.Session, func(list func() []content.File) { o.Session.AddFiles(list, session.Target{Kind: kind}) })
	})
}
