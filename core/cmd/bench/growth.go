//go:build unix

package main

import (
	"fmt"
	"io"
	"math/rand/v2"
	"runtime"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/stack"
)

// growths are the ways in which an input can be ten times larger.
var growths = []struct {
	name    string
	subject func(times int, seed uint64) *subject
}{
	{"leaves", func(times int, seed uint64) *subject {
		return shape{leaves: 20_000 * times, layers: 8, depth: 4}.subject(seed)
	}},
	{"layers", func(times int, seed uint64) *subject {
		return shape{leaves: 20_000, layers: 20 * times, depth: 4}.subject(seed)
	}},
	{"keys in one mapping", func(times int, seed uint64) *subject {
		return shape{leaves: 20_000 * times, layers: 4, depth: 1}.subject(seed)
	}},
	{"items in a joined list", func(times int, seed uint64) *subject {
		s, random := newSubject("ramble"), rand.New(rand.NewPCG(seed, 0))
		for number := range 4 {
			s.layer(stack.Config, layerName(number), "variables:\n  sizes:\n"+fillIn(random, 10_000*times, "  - <w>-<i>\n"))
		}
		return s
	}},
}

func growthName(name string, times int) string { return fmt.Sprintf("growth/%s/%dx", name, times) }

// measureGrowth records the time that the whole result takes at each size, and the memory that it allocates.
func measureGrowth(b *bench) error {
	for _, growth := range growths {
		for _, times := range []int{1, 10} {
			s, name := growth.subject(times, b.seed).stack, growthName(growth.name, times)
			err := repeat(func() error {
				var before, after runtime.MemStats
				runtime.GC()
				runtime.ReadMemStats(&before)
				err := b.time(name, func() error { return core.Resolve(s).WriteJSON(io.Discard) })
				runtime.ReadMemStats(&after)
				b.add("allocated/"+name, float64(after.TotalAlloc-before.TotalAlloc)/1e6)
				return err
			})
			if err != nil {
				return err
			}
		}
	}
	return nil
}
