package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"strings"
)

// builder runs tools and reads files. After an error it does nothing more, so callers check err once.
type builder struct {
	scratch string
	// aliases are the esbuild flags for the modules provided so far.
	aliases []string
	err     error
}

// newBuilder returns a builder that the caller must close.
func newBuilder() *builder {
	b := &builder{}
	b.scratch, b.err = os.MkdirTemp("", "confblame-site")
	return b
}

func (b *builder) close() { _ = os.RemoveAll(b.scratch) }

func (b *builder) goRoot() string {
	return strings.TrimSpace(b.output(exec.Command("go", "env", "GOROOT")))
}

func (b *builder) output(command *exec.Cmd) string {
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

func (b *builder) read(file string) string {
	if b.err != nil {
		return ""
	}
	var data []byte
	data, b.err = os.ReadFile(file)
	return string(data)
}
