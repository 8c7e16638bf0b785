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

// bench is one run.
type bench struct {
	seed uint64
	// only names the parts and subjects to time. Where it names none of a kind, all are timed.
	only []string
	// daskFiles and chart are the user's own inputs. The chart comes before its values files.
	daskFiles, chart []string

	folder   string
	subjects []*subject
	figures
}

type part struct {
	name    string
	measure func(*bench) error
}

// parts has the processes first, because a child's peak memory counts this program's own at the fork.
var parts = []part{
	{"peers", measureContests}, {"cli", measureCLI}, {"api", measureAPI}, {"growth", measureGrowth},
	inNode("wasm"), inNode("page"), inNode("visit"),
}

func main() {
	log.SetFlags(0)
	b := bench{figures: figures{}, daskFiles: []string{
		"templates/dask-local.yaml", "templates/dask-pbs-example.yaml", "templates/dask-slurm-example.yaml",
	}}
	list := func(into *[]string) func(string) error {
		return func(text string) error {
			*into = strings.Split(text, ",")
			return nil
		}
	}
	flag.Uint64Var(&b.seed, "seed", rand.Uint64N(1e6), "the seed of the generated inputs")
	flag.Func("only", "time only these `NAME,...`: "+strings.Join(slices.Concat(partNames(), subjectNames()), ", "), list(&b.only))
	flag.Func("dask", "the Dask `FILE,...` to blame beside yq (default: three templates)", list(&b.daskFiles))
	flag.Func("chart", "the `CHART,VALUES,...` to type in and to blame beside helm lint (default: a generated one)", list(&b.chart))
	flag.Parse()
	if err := b.run(); err != nil {
		log.Fatal(err)
	}
}

func partNames() (names []string) {
	for _, p := range parts {
		names = append(names, p.name)
	}
	return names
}

// wants reports whether -only leaves in this name, which is one of its kind.
func (b *bench) wants(name string, kind []string) bool {
	return slices.Contains(b.only, name) || !slices.ContainsFunc(b.only, func(other string) bool { return slices.Contains(kind, other) })
}

func (b *bench) run() (err error) {
	for _, name := range b.only {
		if !slices.Contains(slices.Concat(partNames(), subjectNames()), name) {
			return fmt.Errorf("-only knows no %s; -h lists the names", name)
		}
	}
	if b.folder, err = os.MkdirTemp("", "confblame-bench"); err != nil {
		return err
	}
	defer os.RemoveAll(b.folder) //nolint:errcheck // it is a temporary folder
	if err := b.makeSubjects(); err != nil {
		return err
	}
	// What was measured is printed even if a later part fails.
	defer func() { fmt.Printf("\nSeed %d.\n\n%s\n%s", b.seed, b.featureTable(), b.targetTable()) }()
	for _, p := range parts {
		if !b.wants(p.name, partNames()) {
			continue
		}
		start := time.Now()
		if err := p.measure(b); err != nil {
			return fmt.Errorf("%s: %w", p.name, err)
		}
		log.Printf("timed %s in %.0f s", p.name, time.Since(start).Seconds())
	}
	return nil
}
