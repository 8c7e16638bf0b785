package storage

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/web/content"
	"github.com/confblame/confblame/web/session"
)

// world is a browser in memory: one store and its tabs, each with the real session and engine.
type world struct {
	*testing.T
	entries   map[string]string
	tabs      []*page
	queue     chan func()
	forgetful bool
	clock     time.Time
	// refusal fails every write. deaf loses what tabs tell each other.
	refusal error
	deaf    bool
}

func newWorld(t *testing.T) *world {
	return &world{T: t, entries: map[string]string{}, queue: make(chan func(), 1000), clock: time.Unix(1800000000, 0)}
}

func (w *world) Read(prefixes []string, done func(map[string]string, error)) {
	found := maps.Clone(w.entries)
	maps.DeleteFunc(found, func(key, _ string) bool { return !startsWithAny(key, prefixes) })
	done(found, nil)
}

func startsWithAny(key string, prefixes []string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(key, prefix) })
}

func (w *world) Write(change Change, done func(error)) {
	_, there := w.entries[change.Needs]
	if _, taken := w.entries[change.Claim]; taken {
		done(errTaken)
		return
	}
	if w.refusal != nil {
		done(w.refusal)
		return
	}
	if change.Claim != "" {
		w.entries[change.Claim] = ""
	}
	maps.DeleteFunc(w.entries, func(key, _ string) bool {
		return startsWithAny(key, change.Clear) || slices.Contains(change.Delete, key)
	})
	maps.Copy(w.entries, change.Put)
	if change.Needs != "" && !there {
		done(errGone)
	} else {
		done(nil)
	}
}

func (w *world) ShowsDialog() bool    { return false }
func (w *world) Forgetful() bool      { return w.forgetful }
func (w *world) SetForgetful(on bool) { w.forgetful = on }

func (w *world) Now() time.Time {
	w.clock = w.clock.Add(time.Second)
	return w.clock
}

// settle runs until no tab has anything left to do.
func (w *world) settle() {
	busy := func(p *page) bool { return p.State() != session.Ready }
	for len(w.queue) > 0 || slices.ContainsFunc(w.tabs, busy) {
		(<-w.queue)()
	}
}

// stored gives every record in the store, whole.
func (w *world) stored() map[string]Record {
	w.Helper()
	records := map[string]Record{}
	for id := range below(w.entries, headers) {
		readRecord(w, id, func(record Record, err error) {
			if records[id] = record; err != nil {
				w.Fatalf("a stored record does not open: %v", err)
			}
		})
	}
	return records
}

// expectStored checks the text of every stored document, in any order.
func (w *world) expectStored(want ...string) {
	w.Helper()
	var got []string
	for _, record := range w.stored() {
		got = append(got, textOf(record.Work.Stack))
	}
	slices.Sort(want)
	if slices.Sort(got); !slices.Equal(got, want) {
		w.Fatalf("stored are %q, want %q", got, want)
	}
}

func textOf(in *stack.Stack) (all string) {
	for _, name := range slices.Sorted(maps.Keys(in.Files)) {
		if text := in.Files[name]; text != nil {
			all += *text
		}
	}
	return all
}

// page is one tab. It opens work in the way that the real page's opener does.
type page struct {
	*session.Session
	world  *world
	keeper *Keeper
	notes  string
}

// pageBrowser is the browser as one page sees it.
type pageBrowser struct {
	*world
	page *page
}

func (b pageBrowser) Recall() string    { return b.page.notes }
func (b pageBrowser) Note(notes string) { b.page.notes = notes }

func (b pageBrowser) Tell(message string) {
	for _, other := range b.tabs {
		if other != b.page && !b.deaf {
			other.Later(func() { other.keeper.Hear(message) })
		}
	}
}

func (p *page) Mounted() bool { return slices.Contains(p.world.tabs, p) }
func (*page) Update()         {}

func (w *world) openTab() *page { return w.start("", "") }

func (w *world) start(notes, link string) *page {
	p, engine := &page{world: w, notes: notes}, core.New()
	w.tabs = append(w.tabs, p)
	ask := func(request api.Request, answer func(api.Reply)) { answer(engine.Answer(request)) }
	p.Session = session.New(session.Host{Ask: ask, Later: func(run func()) {
		w.queue <- func() {
			if p.Mounted() {
				run()
			}
		}
	}})
	p.keeper = NewKeeper(p, p.Session, pageBrowser{w, p})
	p.keeper.Forgotten = func() { p.load(nil, "") }
	p.Start(func() { p.keeper.Migrate(ask, func() { p.open(link) }) })
	p.rest()
	return p
}

// open shows the tab's own work, or a link. Here a link is the text of its one file.
func (p *page) open(link string) {
	if link == "" {
		p.keeper.LastWork(func(record *Record) { p.load(record, "") })
	} else {
		p.keeper.Draft(link, func(record *Record) { p.load(record, link) })
	}
}

func (p *page) load(record *Record, link string) {
	switch {
	case record != nil:
	case link == "":
		record = &Record{}
		record.Work, record.View = session.ExampleWork(p.Catalog().Examples[0])
	default:
		record = &Record{Work: content.Work{Stack: &stack.Stack{
			Dialect: "generic", Sources: []stack.Source{{Kind: stack.Config, Value: "linked.yaml"}}, Files: map[string]*string{"linked.yaml": &link},
		}}}
	}
	p.keeper.Load(*record, link)
}

// rest lets the page catch up and save, as it does between two actions of a user.
func (p *page) rest() {
	p.world.settle()
	p.keeper.Save()
	p.world.settle()
}

func (p *page) visit(link string) {
	p.open(link)
	p.rest()
}

func (p *page) close() {
	p.keeper.Close()
	p.world.tabs = slices.DeleteFunc(p.world.tabs, func(other *page) bool { return other == p })
}

func (p *page) reload() *page {
	link, _ := p.keeper.Link()
	p.close()
	return p.world.start(p.notes, link)
}

// drop adds files, given as name and text.
func (p *page) drop(files ...string) {
	var dropped []content.File
	for pair := range slices.Chunk(files, 2) {
		dropped = append(dropped, content.File{Path: pair[0], Read: func(int) ([]byte, error) { return []byte(pair[1]), nil }})
	}
	p.AddFiles(func() []content.File { return dropped }, session.Target{})
	p.rest()
}

// press replaces the open layer's text, and leaves the page no time to save it.
func (p *page) press(text string) { p.Typed(p.View().Open, func() string { return text }) }

func (p *page) edit(text string) {
	p.press(text)
	p.rest()
}

func (p *page) expectShown(want string) {
	p.world.Helper()
	if got := textOf(p.Work().Stack); got != want {
		p.world.Fatalf("the page shows %q, want %q", got, want)
	}
}

func (p *page) list() (listed []Record) {
	p.keeper.List(func(records []Record) { listed = records })
	p.world.settle()
	return listed
}
