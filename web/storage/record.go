// Package storage keeps each tab's work in IndexedDB, and a few preferences in localStorage.
package storage

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/web/session"
)

// version is the form that encode writes. Every earlier one must keep opening.
const version = 1

// The prefixes of a record's texts: as they are now, and as loaded where that differs.
const (
	currentText = "text:"
	loadedText  = "loaded:"
)

// Record is one tab's work.
type Record struct {
	ID    string
	Saved time.Time
	// FromLink marks changes to someone else's layers, which never count as the last work.
	FromLink bool
	Work     session.Work
	View     session.View
}

// header is a record without its texts, which are stored one by one so that a key press
// writes only the file that it changed. Its stacks hold "" in the place of each text.
type header struct {
	Version  int            `json:"version"`
	Saved    int64          `json:"saved"`
	FromLink bool           `json:"fromLink,omitempty"`
	Stack    *stack.Stack   `json:"stack"`
	Baseline *stack.Stack   `json:"baseline"`
	Colours  map[string]int `json:"colours,omitempty"`
	Chosen   bool           `json:"chosen,omitempty"`
	Open     string         `json:"open,omitempty"`
	Key      string         `json:"key,omitempty"`
	Why      bool           `json:"why,omitempty"`
	Tab      string         `json:"tab,omitempty"`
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
	data, _ := json.Marshal(header{ // plain structs cannot fail
		Version: version, Saved: r.Saved.UnixMilli(), FromLink: r.FromLink,
		Stack: hollow(r.Work.Stack, currentText), Baseline: hollow(r.Work.Baseline, loadedText),
		Colours: r.Work.Colours, Chosen: r.Work.Chosen,
		Open: r.View.Open, Key: r.View.Key, Why: r.View.Why, Tab: r.View.Tab,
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
	return Record{
		ID: id, Saved: time.UnixMilli(h.Saved), FromLink: h.FromLink,
		Work: session.Work{Stack: h.Stack, Baseline: h.Baseline, Colours: h.Colours, Chosen: h.Chosen},
		View: session.View{Open: h.Open, Key: h.Key, Why: h.Why, Tab: h.Tab},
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
