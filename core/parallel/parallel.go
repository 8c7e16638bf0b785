// Package parallel spreads independent pieces of work over the machine's cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// mostWorkers bounds the memory that the pieces take at once, and a run's share of a login node.
const mostWorkers = 4

// Each calls do for each index below count, starting them in order, and returns when all are done.
// With one core, as in WebAssembly, it is a plain loop.
func Each(count int, do func(i int)) {
	var taken atomic.Int64
	work := func() {
		for i := int(taken.Add(1)); i <= count; i = int(taken.Add(1)) {
			do(i - 1)
		}
	}
	var others sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), mostWorkers, count) - 1 {
		others.Go(work)
	}
	work()
	others.Wait()
}
