package serve

import (
	"runtime"
	"runtime/debug"
	"testing"
	"time"
)

func memoryLimit() int64 { return debug.SetMemoryLimit(-1) }

func TestTheLimitFollowsTheTextAndTheLiveHeap(t *testing.T) {
	MakeRoom(0)
	small := memoryLimit()
	if small > 2*minRoom {
		t.Errorf("an empty stack may use %d bytes", small)
	}
	MakeRoom(1 << 30)
	if got := memoryLimit() - live.Load(); got != maxRoom {
		t.Errorf("a huge stack has %d bytes of room, want %d", got, maxRoom)
	}

	// A small text can make a large tree. The collector must not then run without pause.
	MakeRoom(0)
	kept := make([]byte, 4*minRoom)
	for deadline := time.Now().Add(time.Minute); memoryLimit() < 2*int64(len(kept)); runtime.GC() {
		if time.Now().After(deadline) {
			t.Fatalf("the limit stays at %d with %d bytes live", memoryLimit(), len(kept))
		}
	}
	runtime.KeepAlive(kept)
}
