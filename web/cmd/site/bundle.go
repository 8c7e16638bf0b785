package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// provideGoRuntime turns the toolchain's script, which works on the global object, into a function of one.
func (b *builder) provideGoRuntime() {
	b.provide("go-runtime", ".js", "export default function (globalThis) {\n"+
		// The script reads this one global by its bare name.
		"const fs = { writeSync: (...args) => globalThis.fs.writeSync(...args) };\n"+
		b.read(filepath.Join(b.goRoot(), "lib", "wasm", "wasm_exec.js"))+"\nreturn new globalThis.Go();\n}")
}

// provide supplies one of the modules of web/scripts/modules.d.ts.
func (b *builder) provide(name, extension, content string) {
	if b.err == nil {
		file := filepath.Join(b.scratch, name+extension)
		b.err = os.WriteFile(file, []byte(content), 0o644)
		b.aliases = append(b.aliases, "--alias:"+name+"="+file)
	}
}

func (b *builder) script(entry string, flags ...string) string {
	return b.esbuild("", append(flags, entry)...)
}

// all bundles the files that match a pattern, in order of their names. Language is "js" or "css".
func (b *builder) all(pattern, language string) string {
	statement := map[string]string{"js": "import", "css": "@import"}[language]
	files, _ := filepath.Glob(pattern) // the pattern is well formed
	var entry strings.Builder
	for _, file := range files {
		fmt.Fprintf(&entry, "%s %q;\n", statement, "./"+filepath.ToSlash(file))
	}
	return b.esbuild(entry.String(), "--loader="+language, "--loader:.svg=dataurl")
}

func (b *builder) esbuild(stdin string, args ...string) string {
	common := []string{"--bundle", "--minify", "--target=es2022", "--log-level=warning", "--legal-comments=eof"}
	command := exec.Command("web/node_modules/.bin/esbuild", slices.Concat(common, b.aliases, args)...)
	command.Stdin = strings.NewReader(stdin)
	return b.output(command)
}

// nodeScript bundles a script for Node, into a folder from which its npm imports resolve.
func (b *builder) nodeScript(entry, name string) (file string) {
	file = "web/node_modules/.cache/" + name + ".mjs"
	b.script(entry, "--platform=node", "--format=esm", "--packages=external", "--outfile="+file)
	return file
}

func bundleBench() error {
	b := newBuilder()
	defer b.close()
	b.provideGoRuntime()
	b.nodeScript("web/bench/run.ts", "bench")
	return b.err
}
