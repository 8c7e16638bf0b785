package serve

import (
	"runtime"
	"runtime/debug"
	"testing"
	"time"
)

func memoryLimit() int64 { return debug.SetMemoryLimit(-1) }

// await collects until a condition holds, since the limit is moved some time after each collection.
func await(t *testing.T, failure string, holds func() bool) {
	for deadline := time.Now().Add(time.Minute); !holds(); runtime.GC() {
		if time.Now().After(deadline) {
			t.Fatalf("%s: it is %d with %d bytes live", failure, memoryLimit(), live.Load())
		}
	}
}

func TestTheLimitFollowsTheTextAndTheLiveHeap(t *testing.T) {
	MakeRoom(0)
	small := memoryLimit()
	if small > 2*minRoom {
		t.Errorf("an empty stack may use %d bytes", small)
	}
	MakeRoom(1 << 30)
	await(t, "a huge stack does not get the most room", func() bool { return memoryLimit()-live.Load() == maxRoom })

	// A small text can make a large tree. The collector must not then run without pause.
	MakeRoom(0)
	kept := make([]byte, 4*minRoom)
	await(t, "the limit does not follow the live heap", func() bool { return memoryLimit() >= 2*int64(len(kept)) })
	runtime.KeepAlive(kept)
}
