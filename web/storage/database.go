package storage

import (
	"errors"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/web/ui"
)

// The object stores. A header's key is its record's ID; a text's is the ID, a slash and its name.
const (
	headerStore = "headers"
	textStore   = "texts"
)

// database is the IndexedDB database, or the reason why there is none.
// Its callbacks run inside a browser event, not on the UI goroutine.
type database struct {
	js  app.Value
	err error
}

func openDatabase(opened func(database)) {
	err := try(func() {
		request := global("indexedDB").Call("open", "confblame", 1)
		ui.Listen(request, "upgradeneeded", func(app.Event) {
			request.Get("result").Call("createObjectStore", headerStore)
			request.Get("result").Call("createObjectStore", textStore)
		})
		settle(request, "success", "error", func(err error) {
			if err != nil {
				opened(database{err: err})
			} else {
				opened(database{js: request.Get("result")})
			}
		})
	})
	if err != nil {
		opened(database{err: err})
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
			finish(errors.New("the browser's storage is full"))
		default:
			finish(errors.New(fault.Get("message").String()))
		}
	})
}

// transact makes its requests at once and commits, so that they outlive a page that is closing.
func (d database) transact(mode string, requests func(headers, texts app.Value), done func(error)) {
	if d.err != nil {
		done(d.err)
		return
	}
	var transaction app.Value
	err := try(func() {
		transaction = d.js.Call("transaction", app.Window().Get("Array").Call("of", headerStore, textStore), mode)
		requests(transaction.Call("objectStore", headerStore), transaction.Call("objectStore", textStore))
		transaction.Call("commit")
	})
	if err != nil {
		_ = try(func() { transaction.Call("abort") }) // half a record is worse than none
		done(err)
		return
	}
	settle(transaction, "complete", "abort", done)
}

func textsOf(id string) app.Value {
	return app.Window().Get("IDBKeyRange").Call("bound", id+"/", id+"0", false, true) // "0" follows "/"
}

// entries asks a store for a range, and returns the function that gives the answer once it is in.
func entries(store, keyRange app.Value, trim int) func() map[string]string {
	keys, values := store.Call("getAllKeys", keyRange), store.Call("getAll", keyRange)
	return func() map[string]string {
		keys, values, all := keys.Get("result"), values.Get("result"), map[string]string{}
		for i := range keys.Length() {
			all[keys.Index(i).String()[trim:]] = values.Index(i).String()
		}
		return all
	}
}

func (d database) read(ask func(headers, texts app.Value) func() map[string]string, done func(map[string]string, error)) {
	var answer func() map[string]string
	d.transact("readonly", func(headers, texts app.Value) { answer = ask(headers, texts) }, func(err error) {
		if err != nil {
			done(nil, err)
		} else {
			done(answer(), nil)
		}
	})
}

// headers gives every header by its record's ID.
func (d database) headers(done func(map[string]string, error)) {
	d.read(func(headers, _ app.Value) func() map[string]string { return entries(headers, app.Null(), 0) }, done)
}

// record gives a record's texts, and under the empty name its header.
func (d database) record(id string, done func(map[string]string, error)) {
	d.read(func(headers, texts app.Value) func() map[string]string {
		head, rest := headers.Call("get", id), entries(texts, textsOf(id), len(id)+1)
		return func() map[string]string {
			all := rest()
			all[""] = head.Get("result").String()
			return all
		}
	}, done)
}

// write stores a record of which the texts in old are there already; nil stands for none.
// It reports whether the record did exist, which that took for granted.
func (d database) write(id, head string, texts, old map[string]string, done func(existed bool, err error)) {
	var count app.Value
	d.transact("readwrite", func(headers, store app.Value) {
		count = headers.Call("count", id)
		headers.Call("put", head, id)
		if old == nil {
			store.Call("delete", textsOf(id))
		}
		for name, text := range texts {
			if was, found := old[name]; !found || was != text {
				store.Call("put", text, id+"/"+name)
			}
		}
		for name := range old {
			if _, kept := texts[name]; !kept {
				store.Call("delete", id+"/"+name)
			}
		}
	}, func(err error) { done(err == nil && count.Get("result").Int() > 0, err) })
}

func (d database) remove(ids []string, done func(error)) {
	d.transact("readwrite", func(headers, texts app.Value) {
		for _, id := range ids {
			headers.Call("delete", id)
			texts.Call("delete", textsOf(id))
		}
	}, done)
}

func (d database) clear(done func(error)) {
	d.transact("readwrite", func(headers, texts app.Value) {
		headers.Call("clear")
		texts.Call("clear")
	}, done)
}
