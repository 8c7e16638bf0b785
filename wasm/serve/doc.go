// Package serve offers an engine to the script that started the WebAssembly module:
// the page's worker, or the loader of the npm package.
package serve
