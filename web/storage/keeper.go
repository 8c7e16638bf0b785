package storage

import (
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/web/session"
	"github.com/confblame/confblame/web/ui"
)

const (
	// maxRecords is how many records are kept, newest first.
	maxRecords = 30
	paintTime  = 16 * time.Millisecond
	tabKey     = "confblame-tab"
	notice     = "storage"
)

// tab is what a tab remembers across a reload. A duplicated tab starts with a copy of it.
type tab struct {
	// Work is the record of the user's own layers.
	Work string `json:"work,omitempty"`
	// Released is true only between a page's end and the next one's start, and only if that
	// page wrote Work. So a reload goes on writing it, and a duplicate never does.
	Released bool `json:"released,omitempty"`
	// Draft is the record of the changes to the link with the checksum Link.
	Draft string `json:"draft,omitempty"`
	Link  uint32 `json:"link,omitempty"`
}

// Keeper saves a session's work. No record ever has two writers: a tab that shows
// another's record starts one of its own at its first change.
type Keeper struct {
	session *session.Session
	db      database
	tab     tab
	// ownsWork says that this page is the writer of tab.Work.
	ownsWork bool

	// last is what was last opened or saved. Its ID is empty until this page has a record for it.
	last Record
	// stored holds the texts that last's record is known to have.
	stored map[string]string
}

// Open calls ready once the database is open, or has been refused.
func Open(s *session.Session, ready func(*Keeper)) {
	k := &Keeper{session: s}
	readItem("sessionStorage", tabKey, &k.tab)
	k.ownsWork = k.tab.Released
	k.release(false)
	ui.Listen(app.Window(), "pageshow", func(app.Event) { k.release(false) })
	ui.Listen(app.Window(), "pagehide", func(app.Event) {
		k.Save()
		k.release(k.ownsWork)
	})
	// A phone may end a hidden page without a word, and an engine that fails is never ready.
	ui.Listen(ui.Document(), "visibilitychange", func(app.Event) { k.Save() })
	openDatabase(func(db database) {
		k.db = db
		s.Later(func() { ready(k) })
	})
}

func (k *Keeper) release(released bool) {
	k.tab.Released = released
	writeItem("sessionStorage", tabKey, k.tab)
}

// List gives the records that can be read, newest first and without their texts.
func (k *Keeper) List(done func([]Record)) {
	k.list(func(records []Record, _ error) { done(records) })
}

func (k *Keeper) list(done func(records []Record, unreadable error)) {
	k.db.headers(func(headers map[string]string, _ error) { // a blocked database is reported when there is something to save
		var records []Record
		var unreadable error
		for id, head := range headers {
			if record, err := decodeHeader(id, head); err != nil {
				unreadable = err
			} else {
				records = append(records, record)
			}
		}
		slices.SortFunc(records, func(a, b Record) int { return b.Saved.Compare(a.Saved) })
		k.session.Later(func() { done(records, unreadable) })
	})
}

// Read gives a whole record, or nil after saying why not.
func (k *Keeper) Read(id string, done func(*Record)) {
	k.db.record(id, func(texts map[string]string, err error) {
		var record Record
		if err == nil {
			record, err = decodeHeader(id, texts[""])
		}
		if err == nil {
			err = record.fill(texts)
		}
		k.session.Later(func() {
			if err != nil {
				k.sayUnreadable(err)
				done(nil)
			} else {
				done(&record)
			}
		})
	})
}

func (k *Keeper) sayUnreadable(err error) {
	k.session.Notify(session.Notice{ID: "unreadable", Error: true, Text: "Your saved work cannot be opened: " + err.Error() + ". It is left as it is."})
}

// LastWork gives this tab's own work, else the newest of any tab, else nil.
func (k *Keeper) LastWork(done func(*Record)) {
	k.list(func(records []Record, unreadable error) {
		index := slices.IndexFunc(records, func(r Record) bool { return r.ID == k.tab.Work })
		if index < 0 {
			index = slices.IndexFunc(records, func(r Record) bool { return !r.FromLink })
		}
		if index >= 0 {
			k.Read(records[index].ID, done)
			return
		}
		if unreadable != nil {
			k.sayUnreadable(unreadable)
		}
		done(nil)
	})
}

func linkChecksum() uint32 {
	return crc32.ChecksumIEEE([]byte(app.Window().Get("location").Get("hash").String()))
}

// Draft gives the changes that this tab made to the link in its address bar, or nil.
func (k *Keeper) Draft(done func(*Record)) {
	k.List(func(records []Record) {
		if k.tab.Link == linkChecksum() && slices.ContainsFunc(records, func(r Record) bool { return r.ID == k.tab.Draft }) {
			k.Read(k.tab.Draft, done)
		} else {
			done(nil)
		}
	})
}

// Load saves the session's work and loads a record in its place. Nothing more is saved until that changes.
func (k *Keeper) Load(record Record) {
	k.Save()
	k.session.Load(record.Work, record.View)
	k.last, k.stored = record, nil
	if record.ID != "" && !record.FromLink && record.ID != k.tab.Work {
		k.tab.Work, k.ownsWork = record.ID, false
		k.release(false)
	}
	if record.ID != k.tab.Work || !k.ownsWork {
		k.last.ID = ""
	}
}

// SaveSoon saves once the session is ready and that has been painted.
func (k *Keeper) SaveSoon() {
	if k.session.State() != session.Ready {
		return
	}
	time.AfterFunc(paintTime, func() {
		k.session.Later(func() {
			if k.session.State() == session.Ready {
				k.Save()
			}
		})
	})
}

// Save writes what has changed since the last save.
func (k *Keeper) Save() {
	work, view := k.session.Work(), k.session.View()
	view = session.View{Open: view.Open, Key: view.Key, Why: view.Why, Tab: view.Tab}
	switch {
	case k.last.Work.Stack == nil: // nothing is loaded yet
	case work.Example:
		k.last.ID = "" // what is made of an example must not overwrite the work before it
	case work.Stack.Equal(k.last.Work.Stack) && (k.last.ID == "" || view == k.last.View):
	case !ReadPreferences().Forgetful:
		k.last.Work, k.last.View, k.last.Saved = work, view, time.Now()
		k.write()
	}
}

func (k *Keeper) write() {
	if k.last.ID == "" {
		k.startRecord()
	}
	if k.last.FromLink {
		k.tab.Draft, k.tab.Link = k.last.ID, linkChecksum()
		k.release(false)
	}
	head, texts := encode(k.last)
	id, old := k.last.ID, k.stored
	k.stored = texts
	k.db.write(id, head, texts, old, func(existed bool, err error) {
		k.session.Later(func() {
			switch {
			case err != nil:
				k.stored = nil
				k.sayUnsaved(err)
			case old != nil && !existed && id == k.last.ID: // another tab has removed it
				k.stored = nil
				k.write()
			default:
				k.session.Dismiss(notice)
			}
		})
	})
}

func (k *Keeper) sayUnsaved(err error) {
	if !slices.ContainsFunc(k.session.Notices(), func(n session.Notice) bool { return n.ID == notice }) {
		reason := err.Error()
		if k.db.err != nil {
			reason = "this browser blocks storage for the page"
		}
		k.session.Notify(session.Notice{
			ID: notice, Error: true, Lasting: true,
			Text: "Your work is not being saved: " + reason + ". To keep it past this tab, download the saved stack.",
		})
	}
}

func (k *Keeper) startRecord() {
	k.last.ID, k.stored = strconv.FormatUint(rand.Uint64(), 36), nil
	if !k.last.FromLink {
		k.tab.Work, k.ownsWork = k.last.ID, true
		k.release(false)
	}
	k.List(func(records []Record) {
		var old []string
		for _, record := range records[min(len(records), maxRecords-1):] {
			old = append(old, record.ID)
		}
		k.db.remove(old, func(error) {}) // the next new record tries again
	})
}

// SaveAgain writes the work although it has not changed, as after Do not remember.
func (k *Keeper) SaveAgain() {
	k.last.Work.Stack = k.last.Work.Stack.Clone()
	k.last.Work.Stack.Sources = nil
	k.Save()
}

// Forget removes the records of every tab, and says how that went.
func (k *Keeper) Forget(done session.Toast) {
	k.tab, k.ownsWork, k.last.ID, k.stored = tab{}, false, "", nil
	removeItem("sessionStorage", tabKey)
	release := k.session.Hold()
	k.db.clear(func(err error) {
		k.session.Later(func() {
			defer release()
			k.session.Dismiss(notice)
			if err != nil && k.db.err == nil {
				k.session.Notify(session.Notice{ID: "forget", Error: true, Text: "The saved work could not be removed: " + err.Error() + "."})
			} else {
				k.session.ShowToast(done)
			}
		})
	})
}
