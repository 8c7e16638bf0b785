package client

import (
	"unsafe"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/wasm/wire"
	"github.com/confblame/confblame/web/ui"
)

// browserWorker is an EngineWorker of web/scripts/engine-worker.ts.
type browserWorker struct {
	handle           app.Value
	onReply, onDeath app.Func
}

func startWorker(onReply func([]byte), onDeath func(string)) worker {
	w := &browserWorker{
		onReply: ui.Callback(func(args []app.Value) { onReply(bytesOf(args[0])) }),
		onDeath: ui.Callback(func(args []app.Value) { onDeath(args[0].String()) }),
	}
	w.handle = host().Call("startEngine", w.onReply, w.onDeath)
	return w
}

func (w *browserWorker) post(message wire.Message) {
	for _, part := range message {
		app.CopyBytesToJS(w.handle.Call("addPart", len(part)), unsafe.Slice(unsafe.StringData(part), len(part)))
	}
	w.handle.Call("send")
}

func (w *browserWorker) stop() {
	w.handle.Call("stop")
	w.onReply.Release()
	w.onDeath.Release()
}
