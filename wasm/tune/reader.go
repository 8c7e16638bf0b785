package tune

import (
	"bytes"
	"encoding/binary"
)

// The instructions that the rewrites know by name.
const (
	opBlock       = 0x02
	opLoop        = 0x03
	opIf          = 0x04
	opEnd         = 0x0b
	opBranch      = 0x0c
	opBranchIf    = 0x0d
	opBranchTable = 0x0e
	opLocalGet    = 0x20
	opLocalSet    = 0x21
	opConst32     = 0x41
	opExtended    = 0xfc
)

// reader takes the binary format apart. It fails on whatever Go's linker does not write.
type reader struct {
	rest   []byte
	failed bool
}

func (r *reader) more() bool { return len(r.rest) > 0 && !r.failed }

func (r *reader) take(count int) (taken []byte) {
	if count < 0 || count > len(r.rest) {
		r.failed = true
		return nil
	}
	taken, r.rest = r.rest[:count], r.rest[count:]
	return taken
}

func (r *reader) expect(want ...byte) {
	r.failed = !bytes.Equal(r.take(len(want)), want) || r.failed
}

// number reads one that is not negative, and steps over any other.
func (r *reader) number() int {
	value, _ := binary.Uvarint(r.rest)
	for size, b := range r.rest {
		if b < 0x80 {
			r.rest = r.rest[size+1:]
			return int(value)
		}
	}
	r.failed = true
	return 0
}

func (r *reader) sized() []byte { return r.take(r.number()) }

// rewrite gives a part to a reader of its own, whose failure is this one's.
func (r *reader) rewrite(part []byte, with func(*reader) []byte) []byte {
	inner := &reader{rest: part}
	out := with(inner)
	r.failed = r.failed || inner.failed
	return out
}

type instruction struct {
	op       byte
	operands []int
	encoded  []byte
}

func (r *reader) instruction() instruction {
	start := r.rest
	next, count := instruction{op: start[0]}, 0
	r.take(1)
	switch op := next.op; {
	case op <= 0x01, op == 0x05, op == opEnd, op == 0x0f, op == 0x1a, op == 0x1b, op >= 0x45 && op <= 0xc4:
	case op >= opBlock && op <= opIf, op == opBranch, op == opBranchIf, op == 0x10, op >= opLocalGet && op <= 0x24, op >= 0x3f && op <= 0x42:
		count = 1
	case op == 0x11, op >= 0x28 && op <= 0x3e: // call_indirect, loads and stores
		count = 2
	case op == 0x43, op == 0x44: // floats of 4 and 8 bytes
		r.take(4 << (op - 0x43))
	case op == opBranchTable:
		count = r.number() + 1
	case op == opExtended:
		const lastConversion, memoryCopy, memoryFill = 7, 10, 11
		extension := r.number()
		count = map[int]int{memoryCopy: 2, memoryFill: 1}[extension]
		r.failed = r.failed || count == 0 && extension > lastConversion
	default:
		r.failed = true
	}
	for ; count > 0 && !r.failed; count-- {
		next.operands = append(next.operands, r.number())
	}
	next.encoded = start[:len(start)-len(r.rest)]
	return next
}
