package serve

import (
	"runtime"
	"runtime/debug"
	"sync/atomic"
)

// WebAssembly has one thread, so every collection is time that the user waits, and a
// parse keeps nearly all that it allocates. The heap may therefore grow by an amount in
// proportion to the stack before it is collected, or else double as it does by default.
const (
	minRoom     = 32 << 20
	maxRoom     = 512 << 20
	roomPerByte = 64
)

var room atomic.Int64

// makeRoom prepares the collector for a request with this many bytes of text.
func makeRoom(textBytes int) {
	wanted := min(minRoom+int64(textBytes>>16<<16)*roomPerByte, maxRoom)
	switch previous := room.Swap(wanted); previous {
	case 0:
		debug.SetGCPercent(-1)
		afterCollection(struct{}{})
	case wanted:
	default:
		setLimit()
	}
}

var live atomic.Int64

func afterCollection(struct{}) {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	live.Store(int64(stats.HeapAlloc))
	setLimit()
	runtime.AddCleanup(new(*byte), afterCollection, struct{}{})
}

func setLimit() { debug.SetMemoryLimit(live.Load() + max(live.Load(), room.Load())) }
