package ui

import (
	"strconv"

	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// Document returns the page's document.
func Document() app.Value { return app.Window().Get("document") }

// SetStyle sets one CSS property of an element, or clears it if value is empty.
func SetStyle(element app.Value, property, value string) {
	element.Get("style").Call("setProperty", property, value)
}

// Px writes a length in pixels.
func Px(length float64) string { return strconv.FormatFloat(length, 'f', -1, 64) + "px" }

// Flush draws what has changed as soon as the running handler returns. go-app would
// wait for its 60 Hz timer, which costs up to a frame. Flush waits for the work of
// ctx.Async and ctx.After, so use goroutines and time.AfterFunc in their place.
func Flush(ctx app.Context) {
	dispatcher := ctx.Dispatcher()
	if engine, ok := dispatcher.(interface{ Consume() }); ok {
		dispatcher.Dispatch(app.Dispatch{Mode: app.Next, Function: func(app.Context) { engine.Consume() }})
	}
}

// Callback makes a function that JavaScript can call, until it is released.
func Callback(run func(args []app.Value)) app.Func {
	return app.FuncOf(func(_ app.Value, args []app.Value) any {
		run(args)
		return nil
	})
}

// Listen calls handle for each event until stop is called. Unlike a go-app handler,
// it redraws nothing, which suits scrolling and pointer moves.
func Listen(target app.Value, event string, handle func(app.Event)) (stop func()) {
	listener := Callback(func(args []app.Value) { handle(app.Event{Value: args[0]}) })
	target.Call("addEventListener", event, listener)
	return func() {
		target.Call("removeEventListener", event, listener)
		listener.Release()
	}
}

// WatchSize calls resized whenever one of the elements changes its size, until stop is called.
func WatchSize(resized func(), elements ...app.Value) (stop func()) {
	callback := Callback(func([]app.Value) { resized() })
	observer := app.Window().Get("ResizeObserver").New(callback)
	for _, element := range elements {
		observer.Call("observe", element)
	}
	return func() {
		observer.Call("disconnect")
		callback.Release()
	}
}

// Copy puts text on the clipboard and reports whether the browser allowed it.
// It uses the copy command because navigator.clipboard is absent on plain HTTP and
// refused in frames, and intranet hosts and docs pages are both.
func Copy(text string) bool {
	stop := Listen(Document(), "copy", func(e app.Event) {
		e.Get("clipboardData").Call("setData", "text/plain", text)
		e.PreventDefault()
	})
	defer stop()
	return Document().Call("execCommand", "copy").Bool()
}

// Download saves text as a file.
func Download(name, mime, text string) {
	window := app.Window()
	blob := window.Get("Blob").New(window.Get("Array").Call("of", text), map[string]any{"type": mime})
	address := window.Get("URL").Call("createObjectURL", blob)
	DownloadURL(name, address.String())
	window.Get("URL").Call("revokeObjectURL", address)
}

// DownloadURL saves what an address of the page's own origin holds.
func DownloadURL(name, address string) {
	link := Document().Call("createElement", "a")
	link.Set("href", address)
	link.Set("download", name)
	link.Call("click")
}

// SetTheme forces "light" or "dark". Anything else follows the system.
func SetTheme(theme string) {
	Document().Get("documentElement").Call("setAttribute", "data-theme", theme)
}
