package web

import (
	"cmp"
	"slices"
	"strings"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/web/session"
	"github.com/confblame/confblame/web/storage"
	"github.com/confblame/confblame/web/ui"
)

// The subjects of the opener's notices.
const (
	noticeLink   = "link"
	noticeShared = "shared"
)

// maxMaskedNamed is how many masked values the bar of a shared link names.
const maxMaskedNamed = 5

// opener decides what the page shows: a link's layers, the last work, or the first example.
type opener struct {
	session *session.Session
	// keeper is nil in an embed, which stores nothing.
	keeper *storage.Keeper
	// shared says that the layers came from a link, and masked what its sender left out.
	shared bool
	masked []string
	trail  trail
}

func fragment() string { return app.Window().Get("location").Get("hash").String() }

// follow puts a link into the address bar, from where the opener takes it.
func follow(fragment string) { app.Window().Get("location").Set("hash", fragment) }

// asksForEmbed reads that wish from a link that cannot be read as a whole.
func asksForEmbed(fragment string) bool {
	return slices.Contains(strings.Split(fragment, "&"), "embed")
}

func startOpener(owner session.Component, s *session.Session) *opener {
	o := &opener{session: s, trail: trail{session: s}}
	open := func() { o.open(wasReloaded()) }
	ui.Listen(app.Window(), "hashchange", func(app.Event) { s.Later(o.onNewFragment) })
	if s.ReadOnly() {
		s.Start(open)
		return o
	}
	ui.SetTheme(storage.ReadPreferences().Theme)
	storage.Open(s, func(keeper *storage.Keeper) {
		o.keeper = keeper
		s.Start(open)
		s.On(owner, session.OnState|session.OnTab, keeper.SaveSoon)
	})
	// A damaged link, or one that only names a key, must not greet the next reload.
	s.On(owner, session.OnStack, func() {
		if !o.shared && o.trail.visit != 0 && fragment() != "" {
			setAddress("replaceState")
		}
	})
	o.trail.follow(owner)
	return o
}

func wasReloaded() bool {
	entry := app.Window().Get("performance").Call("getEntriesByType", "navigation").Index(0)
	return entry.Truthy() && entry.Get("type").String() != "navigate"
}

// setAddress takes the fragment out of the address, by "pushState" or "replaceState".
func setAddress(method string) {
	address, _, _ := strings.Cut(app.Window().Get("location").Get("href").String(), "#")
	app.Window().Get("history").Call(method, nil, "", address)
}

func (o *opener) onNewFragment() {
	switch {
	case o.session.ReadOnly() || asksForEmbed(fragment()):
		app.Window().Get("location").Call("reload")
	case o.session.State() != session.Loading && !o.trail.isOnTrail():
		o.open(false)
	}
}

// open follows the address bar. After a reload, changes to a link's layers come back with it.
func (o *opener) open(reloaded bool) {
	s := o.session
	s.Dismiss(noticeLink)
	link, err := stack.ParseLink(fragment())
	if err != nil {
		o.refuse("This link cannot be opened: " + err.Error() + ".")
		link = &stack.Link{}
	}
	if link.Theme != "" {
		ui.SetTheme(link.Theme)
	}
	release := s.Hold()
	load := func(record *storage.Record) {
		defer release()
		o.load(*record, link)
	}
	switch {
	case link.Stack == nil && len(link.Configs) == 0:
		o.ownWork(link, load)
	case reloaded && o.keeper != nil:
		o.keeper.Draft(func(draft *storage.Record) {
			if draft != nil {
				load(draft)
			} else {
				o.linkedWork(link, load)
			}
		})
	default:
		o.linkedWork(link, load)
	}
}

func (o *opener) refuse(text string) {
	o.session.Notify(session.Notice{ID: noticeLink, Error: true, Text: text, Lasting: o.session.ReadOnly()})
}

func (o *opener) ownWork(link *stack.Link, load func(*storage.Record)) {
	if o.keeper == nil {
		if link.Embed {
			o.refuse("This link holds no layers.")
		}
		load(&storage.Record{Work: session.Work{Stack: &stack.Stack{}}})
		return
	}
	o.keeper.Save()
	o.keeper.LastWork(func(record *storage.Record) {
		if record == nil {
			record = &storage.Record{}
			record.Work, record.View = session.ExampleWork(o.session.Catalog().Examples[0])
		}
		if link.Key != "" {
			record.View.Key, record.View.Why = link.Key, true
		}
		record.View.Tab = cmp.Or(link.Tab, record.View.Tab)
		load(record)
	})
}

func (o *opener) load(record storage.Record, link *stack.Link) {
	s := o.session
	o.shared, o.masked = record.FromLink, nil
	if link.Stack != nil {
		o.masked = link.Stack.Masked
	}
	if o.keeper == nil {
		s.Load(record.Work, record.View)
		return
	}
	o.trail.leave()
	o.keeper.Load(record)
	o.trail.begin()
	if s.Dismiss(noticeShared); o.shared {
		s.Notify(session.Notice{ID: noticeShared, Text: sharedText(o.masked), Lasting: true, Actions: []session.Action{{
			Title: "Back to my layers", Do: o.backToOwnWork,
		}}})
	}
}

func sharedText(masked []string) string {
	text := "These layers came from a link. Your own work is untouched."
	if len(masked) == 0 {
		return text
	}
	text += " The sender masked " + ui.Count(len(masked), "value") + ": `" + strings.Join(masked[:min(len(masked), maxMaskedNamed)], "`, `") + "`"
	if len(masked) > maxMaskedNamed {
		text += " and others"
	}
	return text + "."
}

func (o *opener) backToOwnWork() {
	o.keeper.Save() // while the address still says which link the changes belong to
	setAddress("pushState")
	o.open(false)
}

// openRecord shows work from the list of what is saved. It becomes this tab's own.
func (o *opener) openRecord(id string) {
	release := o.session.Hold()
	o.keeper.Read(id, func(record *storage.Record) {
		defer release()
		if record != nil {
			o.keeper.Save()
			setAddress("replaceState")
			record.FromLink = false
			o.load(*record, &stack.Link{})
		}
	})
}

// forget clears the browser's storage and the page.
func (o *opener) forget() {
	var example storage.Record
	example.Work, example.View = session.ExampleWork(o.session.Catalog().Examples[0])
	setAddress("replaceState")
	work, view := o.session.Work(), o.session.View()
	o.load(example, &stack.Link{})
	o.keeper.Forget(session.Toast{Text: "Everything saved in this browser is forgotten", Actions: []session.Action{{
		Title: "Keep these layers", Do: func() { o.session.Replace("Keep the layers", work, view) },
	}}})
}
