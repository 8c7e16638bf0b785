//go:build unix

// Command bench times every feature through every interface, beside the peers
// that are installed, and prints the ratios. `make bench` builds what it needs.
package main

import (
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"time"
)

// figures holds measurements by name: milliseconds, unless the name says otherwise.
type figures map[string]float64

func main() {
	log.SetFlags(0)
	seed := flag.Uint64("seed", rand.Uint64N(1e6), "the seed of the generated stacks")
	only := flag.String("only", "cli,chart,api,web", "the interfaces to time")
	small := flag.String("small", "", "a `folder` of YAML layers to use as the small generic stack")
	large := flag.String("large", "", "the same for the large one")
	chart := flag.String("chart", "", "a chart to blame beside helm lint, as `FOLDER[,VALUES...]`")
	flag.Parse()
	if err := run(*seed, strings.Split(*only, ","), map[string]string{"small": *small, "large": *large, "chart": *chart}); err != nil {
		log.Fatal(err)
	}
}

func run(seed uint64, interfaces []string, given map[string]string) error {
	folder, err := os.MkdirTemp("", "confblame-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder) //nolint:errcheck // it is a temporary folder
	subjects, err := makeSubjects(folder, seed, given)
	if err != nil {
		return err
	}

	measured := figures{}
	// Processes come first: a child's peak memory counts this program's own at the time of the fork.
	for _, step := range []struct {
		name    string
		measure func(figures, string, []subject) error
	}{{"cli", measureProcesses}, {"chart", measureChart(given["chart"])}, {"api", measureAPI}, {"web", measureWeb}} {
		if slices.Contains(interfaces, step.name) {
			log.Printf("timing %s…", step.name)
			if err := step.measure(measured, folder, subjects); err != nil {
				return fmt.Errorf("%s: %w", step.name, err)
			}
		}
	}
	fmt.Printf("Seed %d. Medians, in milliseconds.\n\n%s\n%s", seed, featureTable(measured, subjects), targetTable(measured))
	return nil
}

// median times a function: at least three times, and often enough to fill a moment.
func median(f func() error) (float64, error) {
	const fewest, most, moment = 3, 41, 300 * time.Millisecond
	var times []float64
	for begin := time.Now(); len(times) < fewest || len(times) < most && time.Since(begin) < moment; {
		start := time.Now()
		if err := f(); err != nil {
			return 0, err
		}
		times = append(times, float64(time.Since(start))/float64(time.Millisecond))
	}
	slices.Sort(times)
	return times[len(times)/2], nil
}
