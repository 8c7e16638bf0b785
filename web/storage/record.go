// Package storage keeps the user's stacks as documents in the browser, and a few
// preferences. Only browser.go and database.go touch the browser; the rest is plain Go.
package storage

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"slices"
	"time"

	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/web/content"
	"github.com/confblame/confblame/web/session"
)

// version is the form that encode writes. Every earlier one must keep opening.
const version = 2

// The prefixes of a record's texts: as they are now, and as loaded where that differs.
const (
	currentText = "text:"
	loadedText  = "loaded:"
)

// Record is a document at one moment.
type Record struct {
	ID string
	// Name is the one that the user gave, if any.
	Name string
	// Saved is the time of the last edit. It is zero for work that is nobody's document
	// yet: an example, or a link as it came.
	Saved time.Time
	// Dialect is the one in use, which the stack may leave to the engine.
	Dialect string
	// FromLink marks changes to someone else's layers, which never count as the last work.
	FromLink bool
	// Unsaved says that only this page holds the latest edits.
	Unsaved bool
	Work    content.Work
	View    session.View

	// revision counts the writes. It is 0 before the first, and in version 1.
	revision int
}

// Files names the record's files, folders and templates, lowest first.
func (r Record) Files() []string {
	var names []string
	for _, source := range r.Work.Stack.Sources {
		if !source.IsSetting() {
			names = append(names, path.Base(source.Value))
		}
	}
	return slices.Compact(names)
}

// Title is the record's name, or else that of its lowest file.
func (r Record) Title() string {
	return cmp.Or(r.Name, cmp.Or(r.Files()...), "No files")
}

// header is a record without its name and its texts. The texts are stored one by one, so
// that a key press writes only the file that it changed. Its stacks hold "" in their place.
type header struct {
	Version  int    `json:"version"`
	Revision int    `json:"revision"`
	Saved    int64  `json:"saved"`
	Dialect  string `json:"dialect,omitempty"`
	FromLink bool   `json:"fromLink,omitempty"`
	content.Work
	place
	// Colours is all that version 1 knew of a layer, by its name.
	Colours map[string]int `json:"colours,omitempty"`
}

// place is the part of a view that is kept.
type place struct {
	Open string `json:"open,omitempty"`
	Key  string `json:"key,omitempty"`
	Why  bool   `json:"why,omitempty"`
	Tab  string `json:"tab,omitempty"`
}

func placeOf(view session.View) place { return place{view.Open, view.Key, view.Why, view.Tab} }

func (p place) view() session.View {
	return session.View{Open: p.Open, Key: p.Key, Why: p.Why, Tab: p.Tab}
}

func encode(r Record) (head string, texts map[string]string) {
	texts = map[string]string{}
	hollow := func(full *stack.Stack, prefix string) *stack.Stack {
		empty, blank := full.Clone(), ""
		for name, text := range full.Files {
			if text == nil {
				continue
			}
			empty.Files[name] = &blank
			if current, found := texts[currentText+name]; !found || current != *text {
				texts[prefix+name] = *text
			}
		}
		return empty
	}
	r.Work.Stack = hollow(r.Work.Stack, currentText)
	r.Work.Baseline = hollow(r.Work.Baseline, loadedText)
	data, _ := json.Marshal(header{ // plain structs cannot fail
		Version: version, Revision: r.revision, Saved: r.Saved.UnixMilli(), Dialect: r.Dialect, FromLink: r.FromLink,
		Work: r.Work, place: placeOf(r.View),
	})
	return string(data), texts
}

var errDamaged = errors.New("it is damaged")

// decodeHeader returns a record whose texts are all empty until fill has run.
func decodeHeader(id, head string) (Record, error) {
	var h header
	err := json.Unmarshal([]byte(head), &h)
	if h.Version > version {
		return Record{}, fmt.Errorf("a newer confblame saved it (format %d; this one reads up to %d)", h.Version, version)
	}
	if err != nil || h.Stack == nil || h.Baseline == nil {
		return Record{}, errDamaged
	}
	if h.Colours != nil {
		h.Layers = map[string]content.Identity{}
		for name, colour := range h.Colours {
			h.Layers[stack.Clean(name)] = content.Identity{Colour: colour}
		}
	}
	return Record{
		ID: id, Saved: time.UnixMilli(h.Saved), Dialect: cmp.Or(h.Dialect, h.Stack.Dialect), FromLink: h.FromLink,
		Work: h.Work, View: h.view(), revision: h.Revision,
	}, nil
}

func (r *Record) fill(texts map[string]string) error {
	for prefix, hollow := range map[string]*stack.Stack{currentText: r.Work.Stack, loadedText: r.Work.Baseline} {
		for name, blank := range hollow.Files {
			text, found := texts[prefix+name]
			if !found {
				text, found = texts[currentText+name]
			}
			switch {
			case blank == nil:
			case !found:
				return errDamaged
			default:
				hollow.Files[name] = &text
			}
		}
	}
	return nil
}
