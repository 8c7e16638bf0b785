// Package hosting holds the response headers of the site, once, for every way to host it.
package hosting

import (
	"net/http"
	"strings"
)

// policy lets the page load nothing from another origin, and send nothing to one.
// The editor and go-app both set inline styles. Framing is allowed, for embeds.
func policy(scripts, own string) string {
	return strings.Join([]string{
		"default-src 'none'",
		"script-src " + scripts + " 'wasm-unsafe-eval'",
		"worker-src " + own + "blob:",
		"connect-src " + own + "data:",
		"style-src " + own + "'unsafe-inline'",
		"img-src " + own + "data:",
		"frame-src 'self'",
		"base-uri 'none'",
		"form-action 'none'",
	}, "; ")
}

// Policy is the Content-Security-Policy of the site.
func Policy() string { return policy("'self'", "'self' ") }

// SingleFilePolicy is the policy of the one-file edition, whose only script has this base64 SHA-256.
func SingleFilePolicy(hash string) string { return policy("'sha256-"+hash+"'", "") }

// Header is one line of a response.
type Header struct{ Name, Value string }

// Rule gives headers to a path, or to every path with a prefix if it ends in `*`.
type Rule struct {
	Path    string
	Headers []Header
}

// Rules returns the site's headers. Every rule that matches applies; no two set the same header.
func Rules() []Rule {
	fresh := Header{"Cache-Control", "no-cache"}
	shared := Header{"Access-Control-Allow-Origin", "*"}
	// The one-file edition carries a policy of its own, which this one would contradict.
	guarded := []Header{{"Content-Security-Policy", Policy()}, fresh}
	return []Rule{
		{"/*", []Header{{"X-Content-Type-Options", "nosniff"}, {"Referrer-Policy", "no-referrer"}}},
		{"/", guarded},
		{"/index.html", guarded},
		{"/sw.js", guarded},
		{"/confblame.html", []Header{fresh}},
		// These files are named after their content. To a sandboxed embed they are of another origin.
		{"/assets/*", []Header{shared, {"Cache-Control", "public, max-age=31536000, immutable"}}},
		// Other sites may load the engine.
		{"/engine/*", []Header{shared, fresh}},
		{"/engine/confblame.mjs", []Header{{"Content-Type", "text/javascript; charset=utf-8"}}},
		{"/engine/confblame.wasm", []Header{{"Content-Type", "application/wasm"}}},
	}
}

// SetHeaders adds the headers of a path, which starts with a slash at the site's root.
func SetHeaders(response http.Header, path string) {
	for _, rule := range Rules() {
		if prefix, isPattern := strings.CutSuffix(rule.Path, "*"); path == rule.Path || isPattern && strings.HasPrefix(path, prefix) {
			for _, header := range rule.Headers {
				response.Set(header.Name, header.Value)
			}
		}
	}
}
