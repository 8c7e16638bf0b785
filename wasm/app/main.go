//go:build js && wasm

// Command app is the site's one module. The page starts it twice: as itself, and as
// the engine in a worker.
package main

import (
	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/api"
	_ "github.com/confblame/confblame/core/lazy/library/postpone"
	"github.com/confblame/confblame/wasm/serve"
	"github.com/confblame/confblame/web"
)

func main() {
	if !serve.Wanted() {
		serve.MakeRoom(0)
		web.Run()
		return
	}
	engine, server := core.New(), &serve.Server{}
	serve.Forever(func(message []string) []byte {
		return server.Handle(message, func(request api.Request) []byte { return serve.Encode(engine.Answer(request)) })
	})
}
