package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/confblame/confblame/wasm/tune"
)

// packModule compresses a module, because most static hosts send WebAssembly as it is.
// xz is a third smaller than gzip. It takes seconds, so the last result is kept.
func (b *builder) packModule(module string) string {
	const dir = ".cache/packed"
	name := shortHash(module)
	if kept, err := os.ReadFile(filepath.Join(dir, name)); err == nil {
		return string(kept)
	}
	xz := exec.Command("node", b.nodeScript("web/cmd/site/xz.ts", "xz"))
	xz.Stdin = strings.NewReader(module)
	packed := b.output(xz)
	if b.err == nil {
		b.err = errors.Join(os.RemoveAll(dir), files{name: packed}.write(dir))
	}
	return packed
}

// tuneFile rewrites a module that the linker has just written.
func tuneFile(from, to string) error {
	module, err := os.ReadFile(from)
	if err == nil {
		module, err = tune.Module(module)
	}
	if err != nil {
		return err
	}
	return os.WriteFile(to, module, 0o644)
}
