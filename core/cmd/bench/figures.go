//go:build unix

package main

import (
	"math"
	"slices"
	"time"
)

// figures holds the samples of each measurement: milliseconds, or megabytes of memory.
type figures map[string][]float64

func (f figures) add(name string, sample float64) { f[name] = append(f[name], sample) }

// time adds a sample of how long a function takes.
func (f figures) time(name string, run func() error) error {
	start := time.Now()
	err := run()
	f.add(name, float64(time.Since(start))/float64(time.Millisecond))
	return err
}

// of returns the median, or NaN for what was not measured, so that what follows from it is left out too.
func (f figures) of(name string) float64 {
	samples := slices.Sorted(slices.Values(f[name]))
	if len(samples) == 0 {
		return math.NaN()
	}
	return samples[len(samples)/2]
}

// repeat runs a round at least three times, and often enough to fill a second.
// A round takes each of its samples once, which spreads the machine's noise over all of them.
func repeat(round func() error) error {
	const fewest, most = 3, 41
	for done, start := 0, time.Now(); done < fewest || done < most && time.Since(start) < time.Second; done++ {
		if err := round(); err != nil {
			return err
		}
	}
	return nil
}
