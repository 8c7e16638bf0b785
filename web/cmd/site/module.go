package main

import (
	"encoding/binary"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// packModule compresses a module, because most static hosts send WebAssembly as it is.
// xz is a third smaller than gzip. It takes seconds, so the last result is kept.
func (b *builder) packModule(module string) string {
	const dir = ".cache/packed"
	name := shortHash(module)
	if kept, err := os.ReadFile(filepath.Join(dir, name)); err == nil {
		return string(kept)
	}
	if b.err == nil {
		module, b.err = joinData(module)
	}
	xz := exec.Command("node", b.nodeScript("web/cmd/site/xz.ts", "xz"))
	xz.Stdin = strings.NewReader(module)
	packed := b.output(xz)
	if b.err == nil {
		b.err = errors.Join(os.RemoveAll(dir), files{name: packed}.write(dir))
	}
	return packed
}

// The parts of the WebAssembly binary format that joinData needs.
const (
	preambleBytes = 8
	dataSection   = 11
	// A segment that starts so is copied into memory 0, at the constant that follows.
	activeSegment = "\x00\x41"
	endOfConstant = "\x0b"
)

var errModule = errors.New("the module is not laid out as Go's linker does it")

// joinData rewrites the data section as one segment. Go's linker cuts it into 100,000 to
// leave out runs of zeros, whose headers compress far worse than the zeros do.
func joinData(module string) (string, error) {
	in := reader{rest: []byte(module)}
	out := slices.Clone(in.take(preambleBytes))
	for len(in.rest) > 0 && !in.failed {
		id, content := in.number(), in.take(in.number())
		if id == dataSection {
			segments := reader{rest: content}
			memory := segments.memory()
			content = binary.AppendUvarint([]byte("\x01"+activeSegment+"\x00"+endOfConstant), uint64(len(memory)))
			content, in.failed = append(content, memory...), segments.failed
		}
		out = append(binary.AppendUvarint(append(out, byte(id)), uint64(len(content))), content...)
	}
	if in.failed {
		return "", errModule
	}
	return string(out), nil
}

type reader struct {
	rest   []byte
	failed bool
}

// memory reads a data section, and returns the memory that it describes.
func (r *reader) memory() (memory []byte) {
	for count := r.number(); count > 0 && !r.failed; count-- {
		r.expect(activeSegment)
		offset := r.number()
		r.expect(endOfConstant)
		data := r.take(r.number())
		memory = append(memory, make([]byte, max(0, offset+len(data)-len(memory)))...)
		copy(memory[offset:], data)
	}
	return memory
}

func (r *reader) number() int {
	value, size := binary.Uvarint(r.rest)
	r.failed = r.failed || size <= 0
	r.take(max(size, 0))
	return int(value)
}

func (r *reader) take(count int) (taken []byte) {
	if count > len(r.rest) {
		r.failed = true
		return nil
	}
	taken, r.rest = r.rest[:count], r.rest[count:]
	return taken
}

func (r *reader) expect(text string) {
	r.failed = string(r.take(len(text))) != text || r.failed
}
