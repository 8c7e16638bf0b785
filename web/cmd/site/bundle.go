package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// bundler runs esbuild. After an error it does nothing more, so callers check err once.
type bundler struct {
	scratch string
	flags   []string
	err     error
}

// newBundler returns a bundler that knows the module "go-runtime". The caller closes it.
func newBundler() *bundler {
	b := &bundler{flags: []string{"--bundle", "--minify", "--log-level=warning", "--legal-comments=none"}}
	b.scratch, b.err = os.MkdirTemp("", "confblame-site")
	root := strings.TrimSpace(b.output(exec.Command("go", "env", "GOROOT")))
	runtime := b.read(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	b.provide("go-runtime", ".js", "export default function (globalThis) {\n"+
		// The script reads this one global by its bare name.
		"const fs = { writeSync: (...args) => globalThis.fs.writeSync(...args) };\n"+
		runtime+"\nreturn new globalThis.Go();\n}")
	return b
}

func (b *bundler) close() { _ = os.RemoveAll(b.scratch) }

// provide supplies one of the modules of web/scripts/modules.d.ts.
func (b *bundler) provide(name, extension, content string) {
	if b.err == nil {
		file := filepath.Join(b.scratch, name+extension)
		b.err = os.WriteFile(file, []byte(content), 0o644)
		b.flags = append(b.flags, "--alias:"+name+"="+file)
	}
}

func (b *bundler) script(entry string, flags ...string) string {
	return b.esbuild("", append(flags, "--target=es2022", entry)...)
}

// all bundles the files that match a pattern, in order of their names. Language is "js" or "css".
func (b *bundler) all(pattern, language string) string {
	statement := map[string]string{"js": "import", "css": "@import"}[language]
	files, _ := filepath.Glob(pattern) // the pattern is well formed
	var entry strings.Builder
	for _, file := range files {
		fmt.Fprintf(&entry, "%s %q;\n", statement, "./"+filepath.ToSlash(file))
	}
	return b.esbuild(entry.String(), "--target=es2022", "--loader="+language, "--loader:.svg=dataurl")
}

func (b *bundler) esbuild(stdin string, args ...string) string {
	command := exec.Command("web/node_modules/.bin/esbuild", append(args, b.flags...)...)
	command.Stdin = strings.NewReader(stdin)
	return b.output(command)
}

func (b *bundler) output(command *exec.Cmd) string {
	if b.err != nil {
		return ""
	}
	var out bytes.Buffer
	command.Stdout, command.Stderr = &out, os.Stderr
	if err := command.Run(); err != nil {
		b.err = fmt.Errorf("running %s: %w", command.Path, err)
	}
	return out.String()
}

func (b *bundler) read(file string) string {
	if b.err != nil {
		return ""
	}
	var data []byte
	data, b.err = os.ReadFile(file)
	return string(data)
}
