package storage

import (
	"errors"
	"strconv"
	"strings"
)

// Store is a table of texts by key that all tabs share. Calls take effect in the order
// in which they are made, and answer later, on any goroutine.
type Store interface {
	// Read gives the entries whose keys start with one of the prefixes.
	Read(prefixes []string, done func(map[string]string, error))
	// Write makes the whole change or none of it, even if the page closes meanwhile.
	Write(change Change, done func(error))
}

// Change is one write to a store. Its parts apply in this order.
type Change struct {
	// Needs is a key that the writer takes to be there. If it is not, the change is
	// made all the same and ends with errGone: a closing page cannot wait to ask.
	Needs string
	// Claim is a key to add. If it is there already, the change fails with errTaken.
	Claim string
	// Clear removes every key that starts with one of these; Delete removes just these.
	Clear, Delete []string
	Put           map[string]string
}

var (
	errTaken   = errors.New("another tab has changed it")
	errGone    = errors.New("another tab has deleted it")
	errBlocked = errors.New("this browser blocks storage for the page")
	errFull    = errors.New("the browser's storage is full")
)

// A key starts with one of the two tables that version 1 made. More tables would need
// an upgrade of the database, which any open tab of an older release holds up.
const (
	headers = "headers/"
	texts   = "texts/"
	// A name is apart from its header, so that renaming never competes with an edit.
	names = texts + "names/"
	// Each write claims the next revision, so of two tabs that start from one, only the first succeeds.
	claims = texts + "revisions/"
)

func textsOf(id string) string { return texts + id + "/" }

// storing returns the change that stores a record, and the record's texts. Those in old are
// there already; nil stands for a record that is new.
func storing(r Record, old map[string]string) (Change, map[string]string) {
	head, now := encode(r)
	change := Change{Claim: claims + r.ID + "/" + strconv.Itoa(r.revision), Put: map[string]string{headers + r.ID: head}}
	if old != nil {
		change.Needs = headers + r.ID
	} else if change.Clear = []string{textsOf(r.ID)}; r.Name != "" {
		change.Put[names+r.ID] = r.Name
	}
	for name, text := range now {
		if was, found := old[name]; !found || was != text {
			change.Put[textsOf(r.ID)+name] = text
		}
	}
	for name := range old {
		if _, kept := now[name]; !kept {
			change.Delete = append(change.Delete, textsOf(r.ID)+name)
		}
	}
	return change, now
}

func removing(id string) Change {
	return Change{Clear: []string{textsOf(id), claims + id + "/"}, Delete: []string{headers + id, names + id}}
}

// below returns the entries whose keys start with a prefix, by the rest of their keys.
func below(entries map[string]string, prefix string) map[string]string {
	found := map[string]string{}
	for key, value := range entries {
		if rest, is := strings.CutPrefix(key, prefix); is {
			found[rest] = value
		}
	}
	return found
}

// readList gives the records without their texts, and the reason why one was left out, if one was.
func readList(store Store, done func(records []Record, unreadable, err error)) {
	store.Read([]string{headers, names}, func(entries map[string]string, err error) {
		var records []Record
		var unreadable error
		for id, head := range below(entries, headers) {
			if record, err := decodeHeader(id, head); err != nil {
				unreadable = err
			} else {
				record.Name = entries[names+id]
				records = append(records, record)
			}
		}
		done(records, unreadable, err)
	})
}

func readRecord(store Store, id string, done func(Record, error)) {
	store.Read([]string{headers + id, names + id, textsOf(id)}, func(entries map[string]string, err error) {
		var record Record
		head, found := entries[headers+id]
		if err == nil && !found {
			err = errGone
		}
		if err == nil {
			record, err = decodeHeader(id, head)
		}
		if err == nil {
			record.Name, err = entries[names+id], record.fill(below(entries, textsOf(id)))
		}
		done(record, err)
	})
}
