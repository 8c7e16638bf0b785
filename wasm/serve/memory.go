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
	roomPerByte = 40
	usedPerByte = 28
)

// live is the size of the heap after the last collection.
var room, live atomic.Int64

// MakeRoom prepares the collector for work on this many bytes of text.
func MakeRoom(textBytes int) {
	// Rounded, so that typing does not change it.
	wanted := min(minRoom+int64(textBytes>>16<<16)*roomPerByte, maxRoom)
	reserve(textBytes * usedPerByte)
	switch previous := room.Swap(wanted); previous {
	case 0:
		debug.SetGCPercent(-1)
		afterCollection(struct{}{})
	case wanted:
	default:
		setLimit()
	}
}

// reserved is the most that reserve has been asked for.
var reserved int

// reserve grows the module's memory in one step. Go grows it by a few megabytes at a
// time, and each step makes the JavaScript host collect its own heap.
func reserve(bytes int) {
	if bytes = min(bytes, maxRoom); bytes > 2*reserved+minRoom {
		runtime.KeepAlive(make([]byte, bytes))
		runtime.GC()
		reserved = bytes
	}
}

// afterCollection moves the limit with the live heap, and arranges to be called again.
func afterCollection(struct{}) {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	live.Store(int64(stats.HeapAlloc))
	setLimit()
	runtime.AddCleanup(new(*byte), afterCollection, struct{}{})
}

func setLimit() { debug.SetMemoryLimit(live.Load() + max(live.Load(), room.Load())) }
