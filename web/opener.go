package web

import (
	"cmp"
	"slices"
	"strings"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/web/client"
	"github.com/confblame/confblame/web/content"
	"github.com/confblame/confblame/web/session"
	"github.com/confblame/confblame/web/storage"
	"github.com/confblame/confblame/web/ui"
)

// The subjects of the opener's notices.
const (
	noticeLink   = "link"
	noticeShared = "shared"
	noticeUpdate = "update"
)

// opener decides what the page shows: a link's layers, the last work, or the first example.
type opener struct {
	session *session.Session
	// keeper is nil in an embed, which stores nothing.
	keeper *storage.Keeper
	trail  trail
	// opens counts the calls of open, so that a slow one gives way to a later one.
	opens int
	// shared is the text of the bar about a link, while that shows.
	shared string
	// leaving says that the user has agreed to lose what is not saved.
	leaving bool
}

func fragment() string { return app.Window().Get("location").Get("hash").String() }

// follow puts a link into the address bar, from where the opener takes it.
func follow(fragment string) { app.Window().Get("location").Set("hash", fragment) }

// asksForEmbed reads that wish from a link that cannot be read as a whole.
func asksForEmbed(fragment string) bool {
	return slices.Contains(strings.Split(fragment, "&"), "embed")
}

func startOpener(owner session.Component, s *session.Session, ask func(api.Request, func(api.Reply))) *opener {
	o := &opener{session: s, trail: trail{session: s}}
	ui.Listen(app.Window(), "hashchange", func(app.Event) { s.Later(o.onNewFragment) })
	if s.ReadOnly() {
		s.Start(o.open)
		return o
	}
	ui.SetTheme(storage.ReadPreferences().Theme)
	storage.Open(owner, s, func(keeper *storage.Keeper) {
		o.keeper, keeper.Changed, keeper.Forgotten = keeper, o.sayWhoseWork, o.openExample
		s.Start(func() { keeper.Migrate(ask, o.open) })
		// The address follows the work. So a link that is damaged, left, or only names a key does not greet the next reload.
		s.On(owner, session.OnStack, func() {
			if link, _ := keeper.Link(); o.trail.visit != 0 && fragment() != link {
				setAddress("replaceState", link)
			}
		})
		ui.Listen(app.Window(), "beforeunload", func(e app.Event) {
			if keeper.Save(); keeper.AtRisk() && !o.leaving {
				e.PreventDefault()
			}
		})
	})
	o.trail.follow(owner)
	return o
}

// setAddress changes the fragment of the address, by "pushState" or "replaceState", and opens nothing.
func setAddress(method, fragment string) {
	address, _, _ := strings.Cut(app.Window().Get("location").Get("href").String(), "#")
	app.Window().Get("history").Call(method, nil, "", address+fragment)
}

func (o *opener) onNewFragment() {
	switch {
	case o.session.ReadOnly() || asksForEmbed(fragment()):
		app.Window().Get("location").Call("reload")
	case o.session.State() != session.Loading && !o.trail.isOnTrail():
		o.open()
	}
}

// open follows the address bar. A link that this tab has edited opens as that edited copy.
func (o *opener) open() {
	s, address := o.session, fragment()
	o.trail.leave()
	s.Dismiss(noticeLink)
	link, err := stack.ParseLink(address)
	if err != nil {
		o.refuse("This link cannot be opened: " + err.Error() + ".")
		link = &stack.Link{}
	}
	if link.Theme != "" {
		ui.SetTheme(link.Theme)
	}
	o.opens++
	release, turn := s.Hold(), o.opens
	load := func(record *storage.Record) {
		defer release()
		if turn == o.opens {
			o.load(*record, address)
		}
	}
	switch {
	case link.Stack == nil && len(link.Configs) == 0:
		address = ""
		o.ownWork(link, load)
	case o.keeper != nil:
		o.keeper.Draft(address, func(draft *storage.Record) {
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
		load(&storage.Record{Work: content.Work{Stack: &stack.Stack{}}})
		return
	}
	o.keeper.LastWork(func(record *storage.Record) {
		if record == nil {
			record = o.example()
		}
		if link.Key != "" {
			record.View.Key, record.View.Why = link.Key, true
		}
		record.View.Tab = cmp.Or(link.Tab, record.View.Tab)
		load(record)
	})
}

func (o *opener) example() *storage.Record {
	work, view := session.ExampleWork(o.session.Catalog().Examples[0])
	return &storage.Record{Work: work, View: view}
}

// load shows a record. link is the fragment that it came from, or empty for the user's own work.
func (o *opener) load(record storage.Record, link string) {
	if o.keeper == nil {
		o.session.Load(record.Work, record.View)
		return
	}
	o.trail.leave()
	o.keeper.Load(record, link)
	o.trail.begin()
}

// sayWhoseWork keeps a bar up for as long as the layers are those of a link.
func (o *opener) sayWhoseWork() {
	link, edited := o.keeper.Link()
	text, actions := "", []session.Action{{Title: "Back to my layers", Do: o.backToOwnWork}}
	switch {
	case link == "":
	case edited:
		text, actions = "This is an edited copy of a link.", slices.Insert(actions, 0, session.Action{Title: "Open the original", Do: o.openOriginal})
	default:
		text = "These layers came from a link."
	}
	if text != "" {
		text += " Your own work is untouched."
	}
	if text == o.shared {
		return
	}
	if o.shared = text; text == "" {
		o.session.Dismiss(noticeShared)
	} else {
		o.session.Notify(session.Notice{ID: noticeShared, Text: text, Lasting: true, Actions: actions})
	}
}

func (o *opener) backToOwnWork() {
	setAddress("pushState", "")
	o.open()
}

func (o *opener) openOriginal() {
	o.keeper.LeaveDraft()
	o.open()
	o.session.Say("Your edited copy is in Saved work")
}

// openRecord shows work from the list of what is saved. It becomes this tab's own.
func (o *opener) openRecord(id string) {
	release := o.session.Hold()
	o.keeper.Read(id, func(record *storage.Record) {
		defer release()
		if record != nil {
			o.openOwn(record)
		}
	})
}

func (o *opener) openExample() { o.openOwn(o.example()) }

func (o *opener) openOwn(record *storage.Record) {
	o.opens++
	setAddress("replaceState", "")
	o.load(*record, "")
}

// reload takes an update of the site, and asks first if that would lose work.
func (o *opener) reload() {
	if o.keeper.Save(); !o.keeper.AtRisk() {
		client.Reload()
		return
	}
	o.session.Notify(session.Notice{
		ID: noticeUpdate, Error: true, Text: "Your work is not being saved, so reloading loses it. To keep it, download the saved stack first.",
		Actions: []session.Action{{Title: "Reload anyway", Do: func() {
			o.leaving = true
			client.Reload()
		}}},
	})
}
