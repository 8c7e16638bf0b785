//go:build unix

package main

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/disk"
	"github.com/confblame/confblame/core/stack"
)

// subject is a stack on the disk.
type subject struct {
	name, dialect string
	// configs are its files or folders, lowest first.
	configs []string
}

// load returns the stack with its texts.
func (s subject) load() *stack.Stack {
	loaded := &stack.Stack{Dialect: s.dialect}
	for _, config := range s.configs {
		loaded.Sources = append(loaded.Sources, stack.Source{Kind: stack.Config, Value: config})
	}
	return core.New().ResolveFrom(loaded, disk.FS{}).Stack
}

// shape describes a generated stack.
type shape struct {
	leaves, layers int
	// under is the key that holds everything, if any, and file the name of a layer in a folder of its own.
	under, file string
	// depth counts the levels of mappings; each but the first has ten keys.
	depth int
}

// shapes put the keys where each dialect accepts any name, so that no time goes to reporting.
var shapes = []struct {
	prefix, dialect string
	shape
}{
	{"", "generic", shape{depth: 4}},
	{"dask-", "dask", shape{depth: 4, under: "annotations"}},
	{"ramble-", "ramble", shape{depth: 1, under: "variables", file: "variables.yaml"}},
}

func makeSubjects(folder string, seed uint64, given map[string]string) ([]subject, error) {
	var subjects []subject
	for _, kind := range shapes {
		for _, size := range []struct {
			name           string
			leaves, layers int
		}{{"small", 300, 4}, {"large", 100_000, 8}} {
			s := subject{name: kind.prefix + size.name, dialect: kind.dialect}
			kind.leaves, kind.layers = size.leaves, size.layers
			var err error
			if own := given[s.name]; own != "" {
				s.configs, err = filepath.Glob(filepath.Join(own, "*.y*ml"))
			} else {
				s.configs, err = kind.write(filepath.Join(folder, s.name), seed)
			}
			if err != nil || len(s.configs) == 0 {
				return nil, errors.Join(fmt.Errorf("no layers for the %s stack", s.name), err)
			}
			subjects = append(subjects, s)
		}
	}
	return subjects, nil
}

func (s shape) write(folder string, seed uint64) ([]string, error) {
	var configs []string
	for number := range s.layers {
		config := filepath.Join(folder, fmt.Sprintf("layer-%03d", number))
		path := filepath.Join(config, s.file)
		if s.file == "" {
			config += ".yaml"
			path = config
		}
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, s.layer(number, seed), 0o666)); err != nil {
			return nil, err
		}
		configs = append(configs, config)
	}
	return configs, nil
}

var words = strings.Fields("account buffer cores driver fabric gateway launcher memory nodes partition queue ranks scratch threads timeout walltime")

// layer writes one layer. The lowest has four fifths of the leaves. Each middle
// layer adds its share of the rest and overrides a tenth. The top one, which
// stands for the file being edited, overrides about twenty.
func (s shape) layer(number int, seed uint64) []byte {
	owners, random := rand.New(rand.NewPCG(seed, 0)), rand.New(rand.NewPCG(seed, uint64(number)+1))
	overridden := 0.1
	if number == s.layers-1 {
		overridden = 25 / float64(s.leaves)
	}
	var text bytes.Buffer
	var open []string
	for leaf := range s.leaves {
		owner := 0
		if owners.IntN(5) == 0 {
			owner = 1 + owners.IntN(s.layers-2)
		}
		if owner != number && (owner != 0 || random.Float64() >= overridden) {
			continue
		}
		path := s.path(leaf)
		shared := 0
		for shared < len(open) && open[shared] == path[shared] {
			shared++
		}
		for depth := shared; depth < len(path)-1; depth++ {
			fmt.Fprintf(&text, "%*s%s:\n", 2*depth, "", path[depth])
		}
		open = path[:len(path)-1]
		indent := strings.Repeat("  ", len(open))
		if random.IntN(10) == 0 {
			fmt.Fprintf(&text, "%s# agreed with the %s team\n", indent, words[random.IntN(len(words))])
		}
		fmt.Fprintf(&text, "%s%s:%s\n", indent, path[len(open)], value(leaf, indent, random))
	}
	return text.Bytes()
}

func (s shape) path(leaf int) []string {
	path := make([]string, s.depth)
	for depth := s.depth - 1; depth >= 0; depth, leaf = depth-1, leaf/10 {
		path[depth] = fmt.Sprintf("%s_%d", words[leaf%len(words)], leaf)
	}
	if s.under != "" {
		return append([]string{s.under}, path...)
	}
	return path
}

// value returns what follows a leaf's colon. A leaf has one type in every layer.
func value(leaf int, indent string, random *rand.Rand) string {
	word := words[random.IntN(len(words))]
	switch leaf % 11 {
	case 0, 1, 2:
		return fmt.Sprint(" ", random.IntN(4096))
	case 3:
		return fmt.Sprint(" ", random.IntN(2) == 0)
	case 4:
		return fmt.Sprint(" 0.", 10+random.IntN(90))
	case 5, 6:
		return fmt.Sprintf(" /srv/%s/%d", word, random.IntN(1000))
	case 7:
		return fmt.Sprintf(" '%02d:15:00'", random.IntN(48))
	case 8:
		return fmt.Sprintf("\n%s  - --%s=%d\n%[1]s  - -v", indent, word, random.IntN(64))
	}
	return fmt.Sprintf(" %s-%d", word, random.IntN(100))
}

// features lists those that the subject's dialect has.
func (s subject) features() []string {
	formats := core.Resolve(&stack.Stack{Dialect: s.dialect}).Formats()
	return slices.DeleteFunc(slices.Clone(features), func(feature string) bool {
		name, isExport := strings.CutPrefix(feature, "export-")
		return isExport && !slices.ContainsFunc(formats, func(format api.Format) bool { return format.Name == name })
	})
}
