//go:build js && wasm

// Command engine is the module of the npm package: the engine without the page.
// A call is the name of a method of web/engine/confblame.ts, followed by a message.
package main

import (
	"bytes"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/api"
	_ "github.com/confblame/confblame/core/lazy/library/postpone"
	"github.com/confblame/confblame/wasm/serve"
)

func main() {
	engine, server := core.New(), &serve.Server{}
	methods := map[string]func(api.Request) []byte{
		"ask": func(request api.Request) []byte { return serve.Encode(engine.Answer(request)) },
		"resolve": func(request api.Request) []byte {
			var out bytes.Buffer
			if err := engine.Resolve(request.Stack).WriteJSON(&out); err != nil {
				return serve.Encode(api.Reply{Error: err.Error()})
			}
			return out.Bytes()
		},
	}
	serve.Forever(func(parts []string) []byte { return server.Handle(parts[1:], methods[parts[0]]) })
}
