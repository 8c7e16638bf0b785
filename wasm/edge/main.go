//go:build js && wasm

// Command edge is a Cloudflare Worker that answers what is no file of the site. Cloudflare serves
// the files itself, because starting a Go program for each would pass the free plan's CPU limit.
package main

import (
	"net/http"

	"github.com/confblame/confblame/web/hosting"
	"github.com/syumai/workers"
)

func main() { workers.Serve(http.HandlerFunc(hosting.Refuse)) }
