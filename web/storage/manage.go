package storage

import (
	"encoding/json"
	"errors"
	"maps"

	"github.com/confblame/confblame/web/session"
)

// news is what one tab tells the others. One thing has happened.
type news struct {
	// Edited names a document that has reached Revision.
	Edited   string `json:"edited,omitempty"`
	Revision int    `json:"revision,omitempty"`
	Deleted  string `json:"deleted,omitempty"`
	// Switched says that Do not remember was switched, either way.
	Switched  bool `json:"switched,omitempty"`
	Forgotten bool `json:"forgotten,omitempty"`
}

func (k *Keeper) tell(n news) {
	data, _ := json.Marshal(n) // plain structs cannot fail
	k.browser.Tell(string(data))
}

// Hear acts on what another tab has told.
func (k *Keeper) Hear(message string) {
	var n news
	_ = json.Unmarshal([]byte(message), &n) // what a later release may tell is no news to this one
	switch edited, deleted := k.withID(n.Edited), k.withID(n.Deleted); {
	case edited != nil:
		edited.overtaken = edited.overtaken || n.Revision > edited.revision
	case deleted != nil:
		if k.detach(deleted); deleted == k.current {
			k.session.Notify(session.Notice{ID: noticeDeleted, Text: "Another tab has deleted this stack. It is saved again if you edit it."})
		}
		k.Save()
	case n.Switched:
		k.obeySwitch()
	case n.Forgotten:
		k.dropAll()
		k.session.Say("Another tab has had everything in this browser forgotten")
	}
}

// CatchUp shows what another tab has made of the open document, unless this one has edited it too.
// It reports whether it has to be asked again, because the user is in the middle of something.
func (k *Keeper) CatchUp() (askAgain bool) {
	d := k.current
	// A dialog's patch or masks are for the present text, and a typed variable is no edit until it is screened.
	isOccupied := func() bool { return k.browser.ShowsDialog() || !k.session.IsAnswered() }
	isBehind := func() bool {
		k.Save()
		return d == k.current && d.overtaken && !d.pending()
	}
	if d == nil || !d.overtaken || !isBehind() {
		return false
	}
	if isOccupied() {
		return true
	}
	release := k.session.Hold()
	readRecord(k.browser, d.ID, func(record Record, err error) {
		k.session.Later(func() {
			defer release()
			if err != nil || isOccupied() || !isBehind() || record.ID != d.ID || record.revision <= d.revision {
				return // the tab's next edit is then saved as a copy
			}
			_, d.stored = encode(record)
			k.session.CatchUp(record.Work)
			d.Record, d.overtaken = record, false
			d.Work, d.FromLink = k.session.Work(), d.link != ""
		})
	})
	return false
}

// Rename gives a document a name. An empty one names it after its files again.
func (k *Keeper) Rename(id, name string, done func()) {
	if d := k.withID(id); d != nil {
		if d.Name = name; d.Unsaved && d.stored == nil && !d.writing { // its first write takes the name along
			done()
			return
		}
	}
	k.apply(id, Change{Needs: headers + id, Put: map[string]string{names + id: name}}, k.afterChange("renamed", done))
}

// Delete removes one document. Other tabs that show it keep it on their pages.
func (k *Keeper) Delete(id string, done func()) {
	k.browser.Write(removing(id), k.afterChange("deleted", done))
	k.tell(news{Deleted: id})
	k.drop(func(d *document) bool { return d.ID == id })
}

// Forget removes every document, and clears the page of every tab.
func (k *Keeper) Forget() {
	k.clear("Everything saved in this browser is forgotten")
	k.tell(news{Forgotten: true})
	k.dropAll()
}

// SetForgetful switches Do not remember for every tab. Switching it on removes every document,
// but leaves each tab's open work on its page.
func (k *Keeper) SetForgetful(on bool) {
	if k.browser.SetForgetful(on); on {
		k.clear("Nothing is saved in this browser now. Your layers last until this tab closes or reloads.")
	}
	k.tell(news{Switched: true})
	k.obeySwitch()
}

func (k *Keeper) obeySwitch() {
	if k.browser.Forgetful() {
		k.drop(func(d *document) bool { return d != k.current && !d.Unsaved })
		for _, d := range k.documents {
			k.takeBackWrite(d)
			k.detach(d)
			d.Unsaved = d.exists()
		}
	}
	k.Save()
}

func (k *Keeper) clear(success string) {
	finish := k.afterChange("removed", func() {})
	k.browser.Write(Change{Clear: []string{headers, texts}}, func(err error) {
		if finish(err); err == nil || errors.Is(err, errBlocked) {
			k.session.Later(func() { k.session.Say(success) })
		}
	})
}

// afterChange keeps the session busy until the function that it returns is given the outcome of a change.
func (k *Keeper) afterChange(verb string, done func()) func(error) {
	release := k.session.Hold()
	return func(err error) {
		k.session.Later(func() {
			defer release()
			if err != nil && !errors.Is(err, errBlocked) { // a blocked store holds nothing to change
				k.session.Notify(session.Notice{ID: "unchanged", Error: true, Text: "The saved work could not be " + verb + ": " + err.Error() + "."})
			}
			done()
		})
	}
}

func (k *Keeper) dropAll() {
	k.tab = recallTab("")
	k.drop(func(*document) bool { return true })
}

// drop lets go of some of the page's documents, and of the writes that are under way for them.
func (k *Keeper) drop(unwanted func(*document) bool) {
	wasOpen := k.current != nil && unwanted(k.current)
	maps.DeleteFunc(k.documents, func(_ int, d *document) bool {
		dropped := unwanted(d)
		if dropped {
			k.takeBackWrite(d)
			d.ID = ""
		}
		return dropped
	})
	if wasOpen {
		k.current = nil
		k.Forgotten()
	}
	k.report()
}

// takeBackWrite removes what a write that is under way will store. Another tab may have
// cleared the store just before it, and a first write does not notice that.
func (k *Keeper) takeBackWrite(d *document) {
	if d.writing {
		k.browser.Write(removing(d.ID), func(error) {}) // the user can still delete it from the list
	}
}
