//go:build js && wasm

// Command app is the site's one module. The page starts it twice: as itself, and as
// the engine in a worker.
package main

import (
	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/wasm/serve"
	"github.com/confblame/confblame/web"
)

func main() {
	if serve.Wanted() {
		serve.Forever((&serve.Server{Engine: core.New().Answer}).Answer)
	}
	web.Run()
}
