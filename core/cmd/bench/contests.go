//go:build unix

package main

import (
	"cmp"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// slowPeer is the time, in milliseconds, past which one run of a command is precise enough.
const slowPeer = 3000

// contest is commands that take turns, so that their ratios hold on a noisy machine.
type contest struct {
	name, folder string
	commands     []command
}

// peer is another program, with the arguments that show it to be installed.
type peer struct {
	name           string
	program, probe []string
}

func (p peer) with(args ...string) command {
	return command{name: p.name, args: slices.Concat(p.program, args)}
}

// fromCheckout finds a tool by the variables that the live tests use, or else on PATH.
func fromCheckout(name, variable string) peer {
	p := peer{name, []string{name}, []string{"--version"}}
	if root := os.Getenv(variable); root != "" {
		p.program = []string{cmp.Or(os.Getenv(variable+"_PYTHON"), "python3"), filepath.Join(absolute(root), "bin", name)}
	}
	return p
}

var (
	realYq     = peer{"yq", []string{"yq", "eval-all"}, []string{"--null-input", "--expression", "1"}} // which the Python yq refuses
	realDask   = peer{"dask", []string{cmp.Or(os.Getenv("CONFBLAME_DASK_PYTHON"), "python3"), "-c"}, []string{"import dask"}}
	realHelm   = peer{"helm", []string{cmp.Or(os.Getenv("CONFBLAME_HELM4"), "helm")}, []string{"version"}}
	realRamble = fromCheckout("ramble", "CONFBLAME_RAMBLE")
	realSpack  = fromCheckout("spack", "CONFBLAME_SPACK")
)

func ours(line string, more ...string) command {
	args := strings.Fields(line)
	return command{name: args[0], args: slices.Concat([]string{"confblame"}, args, more), mayFail: true}
}

func yqMerge(files []string) command {
	return realYq.with(append([]string{". as $layer ireduce ({}; . * $layer)"}, files...)...)
}

// contestOn returns the commands that are compared on a subject, if any are.
func (b *bench) contestOn(s *subject) []command {
	const collect = "import sys, dask.config; dask.config.collect(paths=sys.argv[1:], env={})"
	blame := ours("blame", s.flags()...)
	switch s.id() {
	case "generic/1x":
		return []command{blame, yqMerge(s.upload), realDask.with(append([]string{collect}, s.upload...)...)}
	case "large/10x":
		markdown := ours("blame --format markdown", s.flags()...)
		markdown.name = "markdown"
		return []command{blame, ours("link --base https://docs.example/", s.flags()...), markdown,
			yqMerge(s.upload), realDask.with(append([]string{collect}, s.upload...)...)}
	case "ramble/1x":
		return []command{ours("blame --dialect ramble -C .ramble --section variables"), realRamble.with("config", "blame", "variables")}
	case "spack/1x":
		site := ".spack"
		if given := os.Getenv("CONFBLAME_SPACK_SITE"); given != "" {
			site = absolute(given)
		}
		return []command{ours("blame --dialect spack --section packages -C", site), realSpack.with("-C", site, "config", "blame", "packages")}
	case b.chartID(1):
		// After the dialect and --chart, Helm takes our flags as they are.
		lint := realHelm.with(append([]string{"lint"}, s.flags()[3:]...)...)
		lint.mayFail = b.chart != nil
		return []command{blame, lint}
	}
	return nil
}

// chartID names the user's chart, or else the generated one of this size.
func (b *bench) chartID(times int) string {
	if b.chart != nil {
		return "chart/1x"
	}
	return fmt.Sprintf("helm/%dx", times)
}

func (b *bench) contests() (contests []contest, err error) {
	if b.wants("dask", subjectNames()) {
		var files []string
		for _, file := range b.daskFiles {
			files = append(files, absolute(file))
		}
		contests = append(contests, contest{"three files", b.folder, []command{ours("blame", files...), yqMerge(files)}})
	}
	for _, s := range b.subjects {
		contests = append(contests, contest{s.id(), s.folder, b.contestOn(s)})
	}
	if b.wants("large", subjectNames()) {
		list := "items:\n" + fillIn(rand.New(rand.NewPCG(b.seed, 0)), 1_000_000, "- <w>-<i>\n")
		err = os.WriteFile(filepath.Join(b.folder, "list.yaml"), []byte(list), 0o666)
		contests = append(contests, contest{"million", b.folder, []command{ours("merge list.yaml"), ours("explain items list.yaml")}})
	}
	return contests, err
}

func measureContests(b *bench) error {
	absent := map[string]bool{}
	for _, p := range []peer{realYq, realDask, realHelm, realRamble, realSpack} {
		if _, err := p.with(p.probe...).run(b.folder); err != nil {
			log.Printf("skipping %s: it is not installed", p.name)
			absent[p.name] = true
		}
	}
	contests, err := b.contests()
	if err != nil {
		return err
	}
	for _, contest := range contests {
		if err := repeat(func() error { return b.contestRound(contest, absent) }); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) contestRound(contest contest, absent map[string]bool) error {
	for _, c := range contest.commands {
		if absent[c.name] {
			continue
		}
		if c.name = contest.name + "/" + c.name; b.of(c.name) > slowPeer {
			continue
		}
		if err := b.process(c, contest.folder); err != nil {
			return err
		}
	}
	return nil
}
