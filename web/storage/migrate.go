package storage

import (
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/stack"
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
	readRecord(k.browser, id, func(r Record, err error) {
		if err != nil {
			done()
			return
		}
		k.session.Later(func() {
			ask(api.Request{Stack: allOn(r.Work.Stack), Summary: true}, func(reply api.Reply) {
				if reply.Summary == nil {
					done()
					return
				}
				dropStrays(r.Work.Stack, r.Work.Baseline, reply.Summary)
				dropRemoved(r.Work.Stack, r.Work.Baseline)
				// An open tab of the older release goes on writing the old ID, and must not write over this.
				// Two tabs that migrate at once make the same ID, so only the first succeeds.
				r.ID += migrated + strconv.FormatInt(r.Saved.UnixMilli(), 36)
				r.revision, r.Dialect = 1, reply.Summary.Dialect
				change, _ := storing(r, nil)
				old := removing(id)
				change.Clear, change.Delete = append(change.Clear, old.Clear...), old.Delete
				k.browser.Write(change, func(error) { done() })
			})
		})
	})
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
		isLayer[layer.Path] = true
	}
	for name, text := range now.Files {
		was := loaded.Files[name]
		typed := text != nil && (was == nil || *was != *text)
		mayBeIncluded := summary.Errors > 0 && strings.HasPrefix(strings.ToLower(path.Ext(name)), ".y")
		inFolder := slices.ContainsFunc(now.Sources, func(source stack.Source) bool { return inside(name, source.Value) })
		if inFolder && !isLayer[name] && !typed && !mayBeIncluded && !strings.HasSuffix(name, "/") {
			delete(now.Files, name)
		}
	}
}

// dropRemoved takes out of the baseline the files that the stack no longer has, with the sources that named them.
func dropRemoved(now, loaded *stack.Stack) {
	holds := func(source stack.Source) bool {
		for name := range loaded.Files {
			if name == source.Value || inside(name, source.Value) {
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

func inside(name, folder string) bool { return strings.HasPrefix(name, folder+"/") }
