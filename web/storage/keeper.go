package storage

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/web/content"
	"github.com/confblame/confblame/web/session"
)

// Browser is what a keeper needs from the browser around it.
type Browser interface {
	Store
	// Recall gives what Note was last given in this tab, even before a reload.
	Recall() string
	Note(string)
	// Tell has every other tab's keeper Hear a message.
	Tell(message string)
	// Forgetful is the Do not remember switch, which all tabs share.
	Forgetful() bool
	SetForgetful(bool)
	// ShowsDialog reports whether a dialog, a menu or a popover is open.
	ShowsDialog() bool
	Now() time.Time
}

// document is a record that this page has open, or can return to.
type document struct {
	Record
	// link is the fragment that it was opened by, if its layers came from one.
	link string
	// stored holds the texts that the store has at the record's revision. It is nil where it has none.
	stored  map[string]string
	writing bool
	// overtaken says that another tab has edited the record since.
	overtaken bool
}

func newID() string { return strconv.FormatUint(rand.Uint64(), 36) }

// exists reports whether the document is the user's work, be it stored or not.
func (d *document) exists() bool { return !d.Saved.IsZero() }

// pending reports whether the store may lack some of the document's edits.
func (d *document) pending() bool { return d.Unsaved || d.writing }

// Keeper keeps a session's work as documents. It is to be called on the UI goroutine, and answers there.
type Keeper struct {
	// Changed is called when the answer of Link may have changed.
	Changed func()
	// Forgotten is called when the open work has been deleted, and must leave the page.
	Forgotten func()

	session *session.Session
	browser Browser
	tab     tab
	noted   string

	// documents holds, by their work's serial, those that undo can return to and those that are pending.
	documents map[int]*document
	// current is nil until the first Load. arriving is the one that Load is installing.
	current, arriving *document
	// failure is why the last write failed.
	failure error
}

// NewKeeper returns a keeper that follows a session for as long as owner is mounted.
func NewKeeper(owner session.Component, s *session.Session, browser Browser) *Keeper {
	k := &Keeper{
		Changed: func() {}, Forgotten: func() {},
		session: s, browser: browser, noted: browser.Recall(), documents: map[int]*document{},
	}
	k.tab = recallTab(k.noted)
	s.On(owner, session.OnLeave, k.Save)
	s.On(owner, session.OnStack, k.follow)
	return k
}

// follow makes the document of the session's work the current one.
func (k *Keeper) follow() {
	serial := k.session.Serial()
	next := k.documents[serial]
	switch {
	case k.arriving != nil:
		next, k.arriving = k.arriving, nil
		next.Work = k.session.Work()
	case next == nil:
		next = &document{Record: Record{ID: newID(), Work: content.Work{Stack: &stack.Stack{}}}}
	case next == k.current:
		return
	}
	k.documents[serial], k.current = next, next
	k.session.Dismiss(noticeDeleted)
	k.Changed()
}

// Load saves the session's work and opens a record in its place. With the fragment of a
// link, the record is that link's layers or an edited copy of them; without, the tab's own work.
func (k *Keeper) Load(record Record, link string) {
	k.Save()
	next := k.withID(record.ID)
	if next == nil || !next.pending() && next.revision <= record.revision {
		next = &document{Record: record}
		if next.Work.Serial = 0; record.ID == "" {
			next.ID = newID()
		} else if record.revision > 0 {
			_, next.stored = encode(record)
		}
	}
	next.link, next.FromLink = link, link != ""
	if link == "" {
		k.tab.forgetDraft(next.ID)
	}
	// Loading ends the history, so undo can return to none of the others.
	maps.DeleteFunc(k.documents, func(_ int, d *document) bool { return !d.pending() })
	k.current, k.arriving = nil, next
	k.session.Load(next.Work, record.View)
	k.report()
}

// Link gives the fragment that the open work came from, if any, and whether the work is an edited copy of it.
func (k *Keeper) Link() (fragment string, edited bool) {
	if k.current == nil {
		return "", false
	}
	return k.current.link, k.current.exists()
}

// IsOpen reports whether a record is the one on the page.
func (k *Keeper) IsOpen(id string) bool { return k.current != nil && k.current.ID == id }

func (k *Keeper) withID(id string) *document {
	for _, d := range k.documents {
		if d.ID == id {
			return d
		}
	}
	return nil
}

// List gives the documents that can be read, newest first, with those that only this page holds.
// Their texts may be missing.
func (k *Keeper) List(done func([]Record)) {
	k.list(func(records []Record, _ error) { done(records) })
}

func (k *Keeper) list(done func(records []Record, unreadable error)) {
	k.Save()
	readList(k.browser, func(records []Record, unreadable, err error) {
		k.session.Later(func() {
			if err != nil {
				k.failure = err
				k.report()
			}
			for _, d := range k.documents {
				if d.pending() {
					records = append(slices.DeleteFunc(records, func(r Record) bool { return r.ID == d.ID }), d.Record)
				}
			}
			slices.SortFunc(records, func(a, b Record) int { return b.Saved.Compare(a.Saved) })
			done(records, unreadable)
		})
	})
}

// Read gives a whole record, or nil after saying why not.
func (k *Keeper) Read(id string, done func(*Record)) {
	if d := k.withID(id); d != nil && d.pending() {
		record := d.Record
		done(&record)
		return
	}
	readRecord(k.browser, id, func(record Record, err error) {
		k.session.Later(func() {
			if err != nil {
				k.sayUnreadable(err)
				done(nil)
				return
			}
			if k.tab.Showing == id {
				record.View = k.tab.Place.view()
			}
			done(&record)
		})
	})
}

func (k *Keeper) sayUnreadable(err error) {
	k.session.Notify(session.Notice{ID: "unreadable", Error: true, Text: "Your saved work cannot be opened: " + err.Error() + ". It is left as it is."})
}

// LastWork gives this tab's own work, else the newest of any tab, else nil.
func (k *Keeper) LastWork(done func(*Record)) {
	k.list(func(records []Record, unreadable error) {
		index := indexOf(records, k.tab.Work)
		if index < 0 {
			index = slices.IndexFunc(records, func(r Record) bool { return !r.FromLink })
		}
		switch {
		case k.tab.Empty != "":
			done(&Record{Work: content.Work{Stack: &stack.Stack{Dialect: k.tab.Empty}}})
		case index >= 0:
			k.Read(records[index].ID, done)
		case unreadable != nil:
			k.sayUnreadable(unreadable)
			fallthrough
		default:
			done(nil)
		}
	})
}

// Draft gives this tab's edited copy of a link, or nil.
func (k *Keeper) Draft(link string, done func(*Record)) {
	k.List(func(records []Record) {
		if index := indexOf(records, k.tab.Drafts[checksum(link)]); index >= 0 {
			k.Read(records[index].ID, done)
		} else {
			done(nil)
		}
	})
}

// LeaveDraft has the open link's fragment stand for the original again. The edited copy stays in the list.
func (k *Keeper) LeaveDraft() {
	k.Save()
	k.tab.forgetDraft(k.current.ID)
	k.current.link = ""
}
