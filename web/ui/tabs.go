package ui

import "github.com/maxence-charriere/go-app/v9/pkg/app"

// Tabs is a row of Tab buttons that is one tab stop; Left and Right choose among them.
func Tabs(label string, tabs ...app.UI) app.HTMLDiv {
	return app.Div().Class("tabs").Role("tablist").Aria("label", label).OnKeyDown(onTabKey).Body(tabs...)
}

// Tab is one button of Tabs. The caller adds its text and its click handler.
func Tab(selected bool) app.HTMLButton {
	index := -1
	if selected {
		index = 0
	}
	return app.Button().Type("button").Class("tab").Role("tab").Aria("selected", selected).TabIndex(index)
}

func onTabKey(ctx app.Context, e app.Event) {
	if tab := moveFocus(ctx.JSSrc().Call("querySelectorAll", "[role=tab]"), e, "ArrowLeft", "ArrowRight"); tab != nil {
		tab.Call("click")
	}
}
