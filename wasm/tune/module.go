// Package tune rewrites a module of Go's linker so that it starts sooner, runs faster
// and compresses better. The module computes exactly what it did before.
package tune

import (
	"encoding/binary"
	"errors"
	"slices"
)

const (
	preambleBytes = 8
	codeSection   = 10
	dataSection   = 11
)

var errLayout = errors.New("the module is not laid out as Go's linker does it")

// Module returns the rewritten module.
func Module(module []byte) ([]byte, error) {
	in := &reader{rest: module}
	out := slices.Clone(in.take(preambleBytes))
	for in.more() {
		id, section := in.number(), in.sized()
		switch id {
		case codeSection:
			section = in.rewrite(section, shortenAllJumps)
		case dataSection:
			section = in.rewrite(section, joinData)
		}
		out = appendSized(append(out, byte(id)), section)
	}
	if in.failed {
		return nil, errLayout
	}
	return out, nil
}

func shortenAllJumps(in *reader) []byte {
	out := appendNumber(nil, in.number())
	for in.more() {
		out = appendSized(out, in.rewrite(in.sized(), shortenJumps))
	}
	return out
}

// joinData makes one segment of the data. Go's linker cuts it into 100,000 to leave
// out runs of zeros, whose headers compress far worse than the zeros do.
func joinData(in *reader) []byte {
	var memory []byte
	for count := in.number(); count > 0 && !in.failed; count-- {
		in.expect(0, opConst32)
		offset := in.number()
		in.expect(opEnd)
		data := in.sized()
		memory = append(memory, make([]byte, max(0, offset+len(data)-len(memory)))...)
		copy(memory[offset:], data)
	}
	return appendSized([]byte{1, 0, opConst32, 0, opEnd}, memory)
}

func appendNumber(out []byte, number int) []byte { return binary.AppendUvarint(out, uint64(number)) }

func appendSized(out, content []byte) []byte {
	return append(appendNumber(out, len(content)), content...)
}
