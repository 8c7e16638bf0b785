package storage

import (
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/web/content"
)

// migrated joins the two halves of the ID that a record of version 1 gets.
const migrated = "-"

// Migrate rewrites the records of version 1, and then calls done. One that cannot be
// rewritten now stays as it is, and opens all the same. ask sends a request to the engine.
func (k *Keeper) Migrate(ask func(api.Request, func(api.Reply)), done func()) {
	var next func([]Record)
	next = func(records []Record) {
		index := slices.IndexFunc(records, func(r Record) bool { return r.revision == 0 })
		if index < 0 {
			done()
			return
		}
		k.migrate(records[index].ID, ask, func() { k.session.Later(func() { next(records[index+1:]) }) })
	}
	k.List(next)
}

func (k *Keeper) migrate(id string, ask func(api.Request, func(api.Reply)), done func()) {
	summarize := func(in *stack.Stack, then func(*api.Summary)) {
		k.session.Later(func() {
			ask(api.Request{Stack: allOn(in), Summary: true}, func(reply api.Reply) {
				if reply.Summary == nil {
					done()
				} else {
					then(reply.Summary)
				}
			})
		})
	}
	readRecord(k.browser, id, func(r Record, err error) {
		if err != nil {
			done()
			return
		}
		now, loaded := r.Work.Stack, r.Work.Baseline
		summarize(now, func(summary *api.Summary) {
			r.Dialect = summary.Dialect
			dropStrays(now, loaded, summary)
			dropRemoved(now, loaded)
			summarize(loaded, func(summary *api.Summary) {
				dropOtherVariables(now, loaded, summary)
				k.browser.Write(replacing(r), func(error) { done() })
			})
		})
	})
}

// replacing stores a record under a new ID, since an open tab of the older release goes on
// writing the old one. Two tabs that migrate at once make the same ID, so only the first succeeds.
func replacing(r Record) Change {
	old := removing(r.ID)
	r.ID, r.revision = r.ID+migrated+strconv.FormatInt(r.Saved.UnixMilli(), 36), 1
	change, _ := storing(r, nil)
	change.Clear, change.Delete = append(change.Clear, old.Clear...), old.Delete
	return change
}

// allOn switches every layer on, since one that is off does not show what it includes.
func allOn(in *stack.Stack) *stack.Stack {
	on := in.Clone()
	on.Off = nil
	for i := range on.Sources {
		on.Sources[i].Off = false
	}
	return on
}

// dropStrays removes the files that came with a dropped folder and are no layer. What the
// user has typed in stays, and so does any YAML that a layer with errors may include.
func dropStrays(now, loaded *stack.Stack, summary *api.Summary) {
	isLayer := map[string]bool{}
	for _, layer := range summary.Layers {
		isLayer[layer.Path] = isLayer[layer.Path] || layer.Skipped == ""
	}
	for name, text := range now.Files {
		was := loaded.Files[name]
		typed := text != nil && (was == nil || *was != *text)
		mayBeIncluded := summary.Errors > 0 && strings.HasPrefix(strings.ToLower(path.Ext(name)), ".y")
		inFolder := slices.ContainsFunc(now.Sources, func(source stack.Source) bool { return inside(name, source.Value) })
		switch used, listed := isLayer[name]; {
		case !inFolder || used || typed || mayBeIncluded || strings.HasSuffix(name, "/"):
		case !listed:
			delete(now.Files, name)
		case text != nil: // the rail goes on naming it as skipped
			now.Files[name], loaded.Files[name] = nil, nil
		}
	}
}

// dropRemoved takes out of the baseline the files that the stack no longer has, with the sources that named them.
func dropRemoved(now, loaded *stack.Stack) {
	holds := func(source stack.Source) bool {
		for name := range loaded.Files {
			if content.Within(name, source.Value) {
				return true
			}
		}
		return false
	}
	hadFiles := slices.DeleteFunc(slices.Clone(loaded.Sources), func(source stack.Source) bool { return !holds(source) })
	maps.DeleteFunc(loaded.Files, func(name string, _ *string) bool {
		_, kept := now.Files[name]
		return !kept
	})
	loaded.Sources = slices.DeleteFunc(loaded.Sources, func(source stack.Source) bool {
		return slices.Contains(hadFiles, source) && !holds(source)
	})
}

// dropOtherVariables cuts an environment, as it was loaded, down to what the tool reads. If the
// user has typed in it since, its present text stays whole.
func dropOtherVariables(now, loaded *stack.Stack, summary *api.Summary) {
	for name, kept := range summary.Kept {
		text, was := now.Files[name], loaded.Files[name]
		if was == nil {
			continue
		}
		if loaded.Files[name] = &kept; text != nil && *text == *was {
			now.Files[name] = &kept
		}
	}
}

func inside(name, folder string) bool { return strings.HasPrefix(name, folder+"/") }
