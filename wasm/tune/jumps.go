package tune

import "slices"

// So that a goroutine can resume anywhere, Go's assembler wraps a function in a loop,
// whose first act is to pick a place from a table by the value of local 0:
//
//	loop
//	  block block block (local.get 0) (br_table …) end
//	  place 0 … end
//	  place 1 … end
//	  place 2 …
//	end
//
// Every jump sets local 0 and goes round that loop. That is slow, and a browser takes
// each round as a sign of a hot function, so that its optimiser fights the start for
// the processor. A jump forward can instead leave the block that ends at its target.

// shortenJumps rewrites one function.
func shortenJumps(in *reader) []byte {
	start := in.rest
	for groups := in.number(); groups > 0 && !in.failed; groups-- {
		in.number() // how many locals
		in.number() // of which type
	}
	out := slices.Clone(start[:len(start)-len(in.rest)])
	var code []instruction
	for in.more() {
		code = append(code, in.instruction())
	}
	if !in.failed {
		code = direct(code)
	}
	for _, each := range code {
		out = append(out, each.encoded...)
	}
	return out
}

func readsPlace(i instruction) bool { return i.op == opLocalGet && i.operands[0] == 0 }

// findTable returns where the function's table of places is, and how many blocks lie
// between it and the loop. It finds none if anything else depends on local 0.
func findTable(code []instruction) (at, blocks int, found bool) {
	loop := slices.IndexFunc(code, func(i instruction) bool { return i.op == opLoop })
	read := slices.IndexFunc(code, readsPlace)
	found = loop >= 0 && read > loop && endsWith(code[:min(read+2, len(code))], opLocalGet, opBranchTable) &&
		!slices.ContainsFunc(code[loop+1:read], func(i instruction) bool { return i.op != opBlock }) &&
		!slices.ContainsFunc(code[read+1:], readsPlace)
	return read + 1, read - loop - 1, found
}

func direct(code []instruction) []instruction {
	at, blocks, found := findTable(code)
	if !found {
		return code
	}
	table, out := code[at].operands, slices.Clone(code[:at+1])
	// ended counts the blocks of places that are behind us, and nested the others that are open.
	ended, nested := 0, 0
	for _, next := range code[at+1:] {
		out = append(out, next)
		switch last := len(out) - 1; {
		case next.op == opBlock, next.op == opLoop, next.op == opIf:
			nested++
		case next.op == opEnd && nested == 0:
			ended++
			if endsWith(out, opBranch, opEnd) && out[last-1].operands[0] == 0 && ended <= blocks {
				out = append(out[:last-1], next)
			}
		case next.op == opEnd:
			nested--
			if endsWith(out, opIf, opBranch, opEnd) && out[last-1].operands[0] > 0 {
				out = append(out[:last-2], branch(opBranchIf, out[last-1].operands[0]-1))
			}
		case endsWith(out, opConst32, opLocalSet, opBranch) && out[last-1].operands[0] == 0 && next.operands[0] == nested+blocks-ended:
			if place := out[last-2].operands[0]; place < len(table) && table[place] >= ended && table[place] < blocks {
				out = append(out[:last-2], branch(opBranch, nested+table[place]-ended))
			}
		}
	}
	return out
}

func endsWith(code []instruction, ops ...byte) bool {
	return len(code) >= len(ops) &&
		slices.EqualFunc(code[len(code)-len(ops):], ops, func(i instruction, op byte) bool { return i.op == op })
}

func branch(op byte, depth int) instruction {
	return instruction{op, []int{depth}, appendNumber([]byte{op}, depth)}
}
