//go:build unix

package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/disk"
	"github.com/confblame/confblame/core/stack"
)

// subject is a stack on which features are timed.
type subject struct {
	name string
	// times is 1 at the usual size, and 10 at ten times that.
	times int
	// folder holds the stack's files, and is the home and working folder of each command.
	folder string
	stack  *stack.Stack
	// setUp are commands that finish the folder.
	setUp []string
	// upload is what the page is given, if not the saved stack.
	upload []string
	// top is the layer that gets edited. A key at its end needs this indent.
	top, indent string
	// key holds a number in top, and context is an experiment or a package.
	key, context string
}

var generators = []struct {
	name     string
	generate func(times int, random *rand.Rand) *subject
}{
	{"generic", func(times int, random *rand.Rand) *subject { return generic(300*times, 4, random) }},
	{"large", func(times int, random *rand.Rand) *subject { return generic(10_000*times, 8, random) }},
	{"dask", dask}, {"faults", daskWithFaults}, {"ramble", ramble}, {"spack", spack}, {"helm", helm}, {"repo", repo},
}

func subjectNames() (names []string) {
	for _, g := range generators {
		names = append(names, g.name)
	}
	return append(names, "chart")
}

func (s *subject) id() string { return fmt.Sprintf("%s/%dx", s.name, s.times) }

func (b *bench) makeSubjects() error {
	for _, g := range generators {
		for _, times := range []int{1, 10} {
			if b.wants(g.name, subjectNames()) {
				s := g.generate(times, rand.New(rand.NewPCG(b.seed, 0)))
				s.name, s.times = g.name, times
				b.subjects = append(b.subjects, s)
			}
		}
	}
	if b.chart != nil && b.wants("chart", subjectNames()) {
		s, err := givenChart(b.chart)
		if err != nil {
			return err
		}
		b.subjects = append(b.subjects, s)
	}
	for _, s := range b.subjects {
		if err := s.write(filepath.Join(b.folder, s.id())); err != nil {
			return err
		}
	}
	return nil
}

// givenChart reads a chart and its values files into a subject, so that nothing can change the user's own.
func givenChart(paths []string) (*subject, error) {
	if len(paths) < 2 {
		return nil, errors.New("-chart takes a chart and at least one values file")
	}
	s := newSubject("helm")
	s.name, s.times = "chart", 1
	// A path that starts with .. would lead out of the subject's folder.
	inside := func(path string) string { return "given" + stack.Clean(absolute(path)) }
	given := &stack.Stack{Dialect: "helm"}
	for i, path := range paths {
		source := stack.Source{Kind: "values", Value: absolute(path)}
		if i == 0 {
			source.Kind = "chart"
		}
		if _, err := os.Stat(path); err != nil {
			return nil, err
		}
		given.Sources, s.top = append(given.Sources, source), inside(path)
		s.source(source.Kind, s.top)
	}
	for path, text := range core.New().ResolveFrom(given, disk.FS{}).Stack.Files {
		if text != nil {
			s.stack.SetText(inside(path), *text)
		}
	}
	return s, nil
}

func absolute(path string) string {
	path, _ = filepath.Abs(path) // make bench has a working folder
	return path
}

func newSubject(dialect string) *subject {
	return &subject{stack: &stack.Stack{Dialect: dialect, ToolVersion: stack.Newest}}
}

func (s *subject) source(kind, value string) {
	s.stack.Sources = append(s.stack.Sources, stack.Source{Kind: kind, Value: value})
}

// layer adds a file as the new top layer.
func (s *subject) layer(kind, name, text string) {
	s.source(kind, name)
	s.stack.SetText(name, text)
	s.top = name
}

// flags describe the stack to the CLI. A repository needs none.
func (s *subject) flags() (flags []string) {
	if s.stack.Dialect != "" {
		flags = []string{"--dialect", s.stack.Dialect}
	}
	for _, source := range s.stack.Sources {
		flags = append(flags, "--"+source.Kind, source.Value)
	}
	return flags
}

func (s *subject) write(folder string) error {
	s.folder = folder
	for name := range s.stack.Files {
		if err := s.restore(name); err != nil {
			return err
		}
	}
	for _, line := range s.setUp {
		if _, err := (command{args: strings.Fields(line)}).run(folder); err != nil {
			return err
		}
	}
	for i, name := range s.upload {
		s.upload[i] = filepath.Join(folder, name)
	}
	if s.upload != nil {
		return nil
	}
	s.upload = []string{folder + ".json"}
	return os.WriteFile(s.upload[0], s.stack.Marshal(false), 0o666)
}

// restore writes one file as it was generated. Any file may stand in for a program.
func (s *subject) restore(name string) error {
	path := filepath.Join(s.folder, name)
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(*s.stack.Files[name]), 0o777))
}
