//go:build js && wasm

// Command edge is a Cloudflare Worker that serves the static site with its headers.
// It has no endpoint that takes a config.
package main

import (
	"github.com/confblame/confblame/web/hosting"
	"github.com/syumai/workers"
	"github.com/syumai/workers/cloudflare"
	"github.com/syumai/workers/cloudflare/fetch"
)

func main() {
	assets := fetch.NewClient(fetch.WithBinding(cloudflare.GetBinding("ASSETS")))
	workers.Serve(hosting.Front(assets.HTTPClient(fetch.RedirectModeManual).Transport))
}
