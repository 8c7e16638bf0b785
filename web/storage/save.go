package storage

import (
	"cmp"
	"errors"
	"slices"

	"github.com/confblame/confblame/web/session"
)

// The subjects of the notices that the keeper also takes away.
const (
	noticeUnsaved = "storage"
	noticeDeleted = "deleted"
)

// Save takes the session's edits into its document, and writes whatever the store lacks.
// A change of view is no edit: only the tab notes it.
func (k *Keeper) Save() {
	d := k.current
	if d == nil {
		return
	}
	work := k.session.Work()
	worthKeeping := d.exists() || !work.Example && !k.session.IsEmpty()
	if k.session.UndoTitle() == "" && k.session.RedoTitle() == "" {
		d.Work = work // what the page makes of work as it opens is no edit
	} else if worthKeeping && !work.Same(d.Work) {
		d.Work, d.Saved, d.Unsaved = work, k.browser.Now(), true
		d.Dialect = cmp.Or(work.Stack.Dialect, k.session.Summary().Dialect)
		k.session.Dismiss(noticeDeleted)
	}
	d.View = placeOf(k.session.View()).view()
	for _, d := range k.documents {
		k.write(d)
	}
	k.report()
}

// Close is Save for a page that is about to end, and cannot wait for a write that is under way.
func (k *Keeper) Close() {
	k.Save()
	for _, d := range k.documents {
		if d.Unsaved && d.writing {
			k.fork(d)
			k.write(d)
		}
	}
	k.report()
}

// write has one write of a document under way at a time, since each builds on the one before.
func (k *Keeper) write(d *document) {
	if !d.Unsaved || d.writing || k.browser.Forgetful() {
		return
	}
	if d.overtaken {
		k.fork(d)
		k.session.Say("Another tab has changed this stack too. Your changes are saved as `" + d.Name + "`.")
	}
	sent := d.Record
	sent.revision++
	change, texts := storing(sent, d.stored)
	d.Unsaved, d.writing = false, true
	k.apply(sent.ID, change, func(err error) {
		if d.ID != sent.ID { // it was deleted or forked meanwhile
			return
		}
		d.writing, k.failure = false, nil
		switch {
		case err == nil:
			d.revision, d.stored = sent.revision, texts
			k.tell(news{Edited: d.ID, Revision: d.revision})
		case errors.Is(err, errTaken):
			d.Unsaved, d.overtaken = true, true
		case errors.Is(err, errGone):
			k.detach(d)
			d.Unsaved = true
		default:
			d.Unsaved, k.failure = true, err
		}
		if k.failure == nil {
			k.write(d)
		}
		k.report()
	})
}

// apply makes a change to one record. If that record is gone, it leaves no part of it behind.
func (k *Keeper) apply(id string, change Change, done func(error)) {
	k.browser.Write(change, func(err error) {
		k.session.Later(func() {
			if errors.Is(err, errGone) {
				k.browser.Write(removing(id), func(error) {}) // the user can still delete it from the list
			}
			done(err)
		})
	})
}

// detach parts a document from its record in the store, so that its next write makes a new one.
func (k *Keeper) detach(d *document) {
	id := newID()
	k.tab.replace(d.ID, id)
	d.ID, d.revision, d.stored, d.writing, d.overtaken = id, 0, nil, false, false
}

func (k *Keeper) fork(d *document) {
	k.detach(d)
	d.Name = d.Title() + " (copy)"
}

// AtRisk reports whether the end of this page would lose some of the user's work.
func (k *Keeper) AtRisk() bool {
	for _, d := range k.documents {
		if d.pending() && (k.failure != nil || k.browser.Forgetful()) {
			return true
		}
	}
	return false
}

// report brings the tab's notes, the rail and the bar about a failure up to date.
func (k *Keeper) report() {
	k.noteTab()
	k.Changed()
	s, reason, forgetful := k.session, "", k.browser.Forgetful()
	if forgetful {
		reason = "Do not remember is on"
	} else if k.failure != nil {
		reason = k.failure.Error()
	}
	s.SetUnsaved(reason)
	if forgetful || !k.AtRisk() {
		s.Dismiss(noticeUnsaved)
	} else if !slices.ContainsFunc(s.Notices(), func(n session.Notice) bool { return n.ID == noticeUnsaved }) {
		s.Notify(session.Notice{
			ID: noticeUnsaved, Error: true, Lasting: true,
			Text: "Your work is not being saved: " + reason + ". To keep it past this tab, download the saved stack.",
		})
	}
}
