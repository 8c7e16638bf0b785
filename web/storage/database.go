package storage

import (
	"errors"
	"strings"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/web/ui"
)

// database is the Store in IndexedDB. A key's first part names an object store.
type database struct {
	// js is nil where the browser has refused.
	js app.Value
}

var objectStores = []any{strings.TrimSuffix(headers, "/"), strings.TrimSuffix(texts, "/")}

func openDatabase(opened func(database)) {
	err := try(func() {
		request := global("indexedDB").Call("open", "confblame", 1)
		ui.Listen(request, "upgradeneeded", func(app.Event) {
			for _, name := range objectStores {
				request.Get("result").Call("createObjectStore", name)
			}
		})
		settle(request, "success", "error", func(err error) {
			if err != nil {
				opened(database{})
			} else {
				opened(database{request.Get("result")})
			}
		})
	})
	if err != nil {
		opened(database{})
	}
}

// settle calls done on whichever of two events comes.
func settle(target app.Value, success, failure string, done func(error)) {
	var stopSuccess, stopFailure func()
	finish := func(err error) {
		stopSuccess()
		stopFailure()
		done(err)
	}
	stopSuccess = ui.Listen(target, success, func(app.Event) { finish(nil) })
	stopFailure = ui.Listen(target, failure, func(app.Event) {
		switch fault := target.Get("error"); {
		case !fault.Truthy():
			finish(errors.New("the browser gave up"))
		case fault.Get("name").String() == "QuotaExceededError":
			finish(errFull)
		case fault.Get("name").String() == "ConstraintError":
			finish(errTaken)
		default:
			finish(errors.New(fault.Get("message").String()))
		}
	})
}

type transaction struct{ js app.Value }

// at returns the object store of a key, and the key within it.
func (t transaction) at(key string) (store app.Value, rest string) {
	name, rest, _ := strings.Cut(key, "/")
	return t.js.Call("objectStore", name), rest
}

// from is at for all the keys that start with a prefix.
func (t transaction) from(prefix string) (store, keyRange app.Value) {
	store, rest := t.at(prefix)
	return store, app.Window().Get("IDBKeyRange").Call("bound", rest, rest+"\uffff")
}

// transact makes its requests at once and commits, so that they outlive a page that is closing.
func (d database) transact(mode string, requests func(transaction), done func(error)) {
	if d.js == nil {
		done(errBlocked)
		return
	}
	var t transaction
	err := try(func() {
		t.js = d.js.Call("transaction", app.Window().Get("Array").Call("of", objectStores...), mode)
		requests(t)
		t.js.Call("commit")
	})
	if err != nil {
		_ = try(func() { t.js.Call("abort") }) // half a record is worse than none
		done(err)
		return
	}
	settle(t.js, "complete", "abort", done)
}

func (d database) Read(prefixes []string, done func(map[string]string, error)) {
	type asked struct {
		table        string
		keys, values app.Value
	}
	var all []asked
	d.transact("readonly", func(t transaction) {
		for _, prefix := range prefixes {
			store, keyRange := t.from(prefix)
			all = append(all, asked{store.Get("name").String(), store.Call("getAllKeys", keyRange), store.Call("getAll", keyRange)})
		}
	}, func(err error) {
		if err != nil {
			done(nil, err)
			return
		}
		entries := map[string]string{}
		for _, one := range all {
			keys, values := one.keys.Get("result"), one.values.Get("result")
			for i := range keys.Length() {
				entries[one.table+"/"+keys.Index(i).String()] = values.Index(i).String()
			}
		}
		done(entries, nil)
	})
}

func (d database) Write(change Change, done func(error)) {
	var needed app.Value
	d.transact("readwrite", func(t transaction) {
		if change.Needs != "" {
			store, key := t.at(change.Needs)
			needed = store.Call("count", key)
		}
		if change.Claim != "" {
			store, key := t.at(change.Claim)
			store.Call("add", "", key)
		}
		for _, prefix := range change.Clear {
			store, keyRange := t.from(prefix)
			store.Call("delete", keyRange)
		}
		for _, key := range change.Delete {
			store, key := t.at(key)
			store.Call("delete", key)
		}
		for key, value := range change.Put {
			store, key := t.at(key)
			store.Call("put", value, key)
		}
	}, func(err error) {
		if err == nil && needed != nil && needed.Get("result").Int() == 0 {
			err = errGone
		}
		done(err)
	})
}
