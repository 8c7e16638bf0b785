package report

import "encoding/binary"

// keptRows holds blame rows until the widths of their columns are known. A key leaves out the
// start that it shares with the one before, so that the memory follows the stack and not the output.
type keptRows struct {
	// pages are filled one after the other. One growing slice would be copied again and again.
	pages   [][]byte
	lastKey []byte
}

// pageSize is the most that a page holds, unless one row is longer.
const pageSize = 64 << 10

func (k *keptRows) add(row *blameRow) {
	shared := 0
	for shared < min(len(k.lastKey), len(row[0])) && k.lastKey[shared] == row[0][shared] {
		shared++
	}
	k.lastKey = append(k.lastKey[:shared], row[0][shared:]...)
	cells, size := *row, binary.MaxVarintLen32
	cells[0] = cells[0][shared:]
	for _, cell := range cells {
		size += binary.MaxVarintLen32 + len(cell)
	}
	if last := len(k.pages) - 1; last < 0 || cap(k.pages[last])-len(k.pages[last]) < size {
		k.pages = append(k.pages, make([]byte, 0, max(size, min(pageSize/16*len(k.pages), pageSize))))
	}
	page := binary.AppendUvarint(k.pages[len(k.pages)-1], uint64(shared))
	for _, cell := range cells {
		page = append(binary.AppendUvarint(page, uint64(len(cell))), cell...)
	}
	k.pages[len(k.pages)-1] = page
}

// each calls emit for each row, in order. The row is valid only during the call.
func (k *keptRows) each(emit func(*blameRow)) {
	var row blameRow
	for _, page := range k.pages {
		number := func() int {
			value, length := binary.Uvarint(page)
			page = page[length:]
			return int(value)
		}
		for len(page) > 0 {
			start := row[0][:number()]
			for column := range row {
				length := number()
				row[column], page = page[:length], page[length:]
			}
			row[0] = append(start, row[0]...)
			emit(&row)
		}
	}
}
