package serve

import (
	"syscall/js"
	"unsafe"
)

// exports is the object that web/scripts/go.ts provides to an engine, and not to the page.
func exports() js.Value { return js.Global().Get("engineExports") }

// Wanted reports whether the module was started as an engine.
func Wanted() bool { return exports().Truthy() }

// Forever exports a function from Uint8Arrays to a Uint8Array, and never returns.
func Forever(call func(parts []string) []byte) {
	exports().Set("call", js.FuncOf(func(_ js.Value, args []js.Value) any {
		parts := make([]string, args[0].Length())
		for i := range parts {
			array := args[0].Index(i)
			data := make([]byte, array.Length())
			js.CopyBytesToGo(data, array)
			parts[i] = unsafe.String(unsafe.SliceData(data), len(data))
		}
		reply := call(parts)
		array := js.Global().Get("Uint8Array").New(len(reply))
		js.CopyBytesToJS(array, reply)
		return array
	}))
	select {}
}
