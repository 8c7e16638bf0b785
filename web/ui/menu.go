package ui

import "github.com/maxence-charriere/go-app/v9/pkg/app"

// Item is one line of a menu. With no Do it is a heading, or a rule if it has no Text either.
type Item struct {
	// Text may hold `backquoted` code. Hint is a quieter second line; Keys is a shortcut.
	Text, Hint, Keys string
	// Sample is shown as code in the place of Hint, cut to one line.
	Sample string
	Icon   Glyph
	// Choice marks one of several alternatives, Toggle a switch. Checked is the state of either.
	Choice, Toggle, Checked bool
	// Disabled items stay reachable, so that their Hint can say why.
	Disabled bool
	TestID   string
	// Do runs after the menu has closed.
	Do func(app.Context)
}

// Menu is a button with a list of actions. items is called only while the list is open.
func Menu(trigger Trigger, items func() []Item) app.UI {
	return &Popover{Trigger: trigger, Class: "menu", Role: "menu", Content: func() app.UI {
		list := items()
		lines := make([]app.UI, len(list))
		for i, item := range list {
			lines[i] = item.render(func(ctx app.Context, _ app.Event) {
				// go-app keeps the first of two like handlers, so the item is looked up afresh.
				if now := items(); i < len(now) && now[i].Do != nil && !now[i].Disabled {
					closePopover(ctx.JSSrc())
					now[i].Do(ctx)
					Flush(ctx)
				}
			})
		}
		return app.Div().Role("none").Body(lines...)
	}}
}

func (item Item) render(onClick app.EventHandler) app.UI {
	switch {
	case item.Do == nil && item.Text == "":
		return app.Hr()
	case item.Do == nil && !item.Disabled:
		return app.Div().Class("menu-heading").Role("none").Text(item.Text)
	}
	button := app.Button().Type("button").Role("menuitem").TabIndex(-1).Aria("disabled", item.Disabled).OnClick(onClick)
	switch {
	case item.Choice:
		button.Role("menuitemradio").Aria("checked", item.Checked)
		item.Icon = IconCheck
	case item.Toggle:
		button.Role("menuitemcheckbox").Aria("checked", item.Checked)
		item.Icon = IconCheck
	}
	if item.TestID != "" {
		button.DataSet("testid", item.TestID)
	}
	var icon, hint, keys app.UI
	if item.Icon != "" {
		icon = Icon(item.Icon)
	}
	if item.Hint != "" {
		hint = app.Small().Body(Prose(item.Hint))
	}
	if item.Sample != "" {
		hint = app.Small().Class("menu-sample").Aria("hidden", true).Text(item.Sample)
	}
	if item.Keys != "" {
		keys = app.Kbd().Text(item.Keys)
	}
	return button.Body(icon, app.Span().Class("menu-text").Body(Prose(item.Text), hint), keys)
}

func onMenuKey(menu app.Value, e app.Event) {
	if e.Get("key").String() == "Tab" {
		menu.Call("hidePopover")
		return
	}
	moveFocus(menu.Call("querySelectorAll", "button"), e, "ArrowUp", "ArrowDown")
}

// moveFocus steps round a list of elements with two keys, Home and End.
// It returns the element that took the focus, or nil for any other key.
func moveFocus(elements app.Value, e app.Event, back, forward string) app.Value {
	count, at := elements.Length(), -1
	for i := range count {
		if elements.Index(i).Equal(e.Get("target")) {
			at = i
		}
	}
	switch key := e.Get("key").String(); {
	case count == 0:
		return nil
	case key == forward:
		at = (at + 1) % count
	case key == back && at > 0:
		at--
	case key == back, key == "End":
		at = count - 1
	case key == "Home":
		at = 0
	default:
		return nil
	}
	e.PreventDefault()
	elements.Index(at).Call("focus")
	return elements.Index(at)
}
