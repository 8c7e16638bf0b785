package storage

import (
	"encoding/json"
	"hash/crc32"
	"maps"
	"slices"
	"strings"
)

// tab is what a tab remembers across a reload. A duplicated tab starts with a copy of it.
type tab struct {
	// Work is the document of the user's own layers.
	Work string `json:"work,omitempty"`
	// Empty is the dialect of a fresh start that has no layers yet, and so no document.
	Empty string `json:"empty,omitempty"`
	// Drafts holds the edited copies of links, by the link's checksum.
	Drafts map[uint32]string `json:"drafts,omitempty"`
	// Place is where the user is in the document Showing.
	Showing string `json:"showing,omitempty"`
	Place   place  `json:"place,omitzero"`
}

func checksum(link string) uint32 { return crc32.ChecksumIEEE([]byte(link)) }

func recallTab(noted string) tab {
	recalled := struct {
		tab
		// Version 1 knew the copy of one link only.
		Draft string `json:"draft"`
		Link  uint32 `json:"link"`
	}{}
	_ = json.Unmarshal([]byte(noted), &recalled) // a tab without notes is a new one
	if recalled.Drafts == nil {
		recalled.Drafts = map[uint32]string{}
	}
	if recalled.Draft != "" {
		recalled.Drafts[recalled.Link] = recalled.Draft
	}
	return recalled.tab
}

// indexOf finds the record that a tab knows by an ID, which may be from before its migration.
func indexOf(records []Record, id string) int {
	return slices.IndexFunc(records, func(r Record) bool { return r.ID == id || strings.HasPrefix(r.ID, id+migrated) })
}

func (t *tab) forgetDraft(id string) {
	maps.DeleteFunc(t.Drafts, func(_ uint32, draft string) bool { return draft == id })
}

func (t *tab) replace(old, id string) {
	if t.Work == old {
		t.Work = id
	}
	for link, draft := range t.Drafts {
		if draft == old {
			t.Drafts[link] = id
		}
	}
}

func (k *Keeper) noteTab() {
	t, d := &k.tab, k.current
	switch {
	case d == nil:
		return
	case d.exists() && d.link != "":
		t.Drafts[checksum(d.link)] = d.ID
	case d.FromLink:
	case d.exists():
		t.Work, t.Empty = d.ID, ""
	case k.session.IsEmpty():
		t.Empty = k.session.Stack().Dialect
	default:
		t.Empty = ""
	}
	if d.exists() {
		t.Showing, t.Place = d.ID, placeOf(d.View)
	}
	data, _ := json.Marshal(t) // plain structs cannot fail
	notes := string(data)
	if notes == "{}" || k.browser.Forgetful() {
		notes = ""
	}
	if notes != k.noted {
		k.noted = notes
		k.browser.Note(notes)
	}
}
