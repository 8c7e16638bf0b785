package client

import (
	"errors"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/web/ui"
)

// host is the object that web/scripts/boot.ts sets up.
func host() app.Value { return app.Window().Get("confblameHost") }

func bytesOf(array app.Value) []byte {
	data := make([]byte, array.Length())
	app.CopyBytesToGo(data, array)
	return data
}

// Reveal takes away what has covered the page while it loaded.
func Reveal() { host().Call("reveal") }

// TakeTransfer returns what a drop or a paste brings, in the form that web/scripts/transfer.ts
// describes. Call it before the event's handler returns.
func TakeTransfer(transfer app.Value) app.Value { return host().Call("takeTransfer", transfer) }

// OnBroughtEarly calls add, after Reveal, for each drop or paste that came before it.
func OnBroughtEarly(add func(brought app.Value)) {
	host().Get("broughtEarly").Call("then", ui.Callback(func(args []app.Value) {
		for i := range args[0].Length() {
			add(args[0].Index(i))
		}
	}))
}

// OnOfflineReady calls ready once the page can open with no network.
func OnOfflineReady(ready func()) { when("offlineReady", ready) }

// OnUpdate calls available once a newer version of the site is waiting for Reload.
func OnUpdate(available func()) { when("updateAvailable", available) }

func when(promise string, run func()) {
	host().Get(promise).Call("then", ui.Callback(func([]app.Value) { run() }))
}

// Reload loads the page again, in its newest version. Save the work first.
func Reload() { host().Call("reload") }

// SingleFileURL is the address of the one-file edition, for a link with the
// `download` attribute. It is empty in that edition itself.
func SingleFileURL() string { return host().Get("singleFile").String() }

// FetchConfig reads a path of a `#config=` link from the page's own origin. It refuses
// other origins, HTML and files past the size limit, with an error that names the path.
func FetchConfig(path string, done func(data []byte, err error)) {
	var settled app.Func
	settled = ui.Callback(func(args []app.Value) {
		settled.Release()
		if outcome := args[0]; outcome.Get("message").Truthy() {
			done(nil, errors.New(outcome.Get("message").String()))
		} else {
			done(bytesOf(outcome), nil)
		}
	})
	host().Call("fetchConfig", path, stack.MaxFileBytes).Call("then", settled, settled)
}
