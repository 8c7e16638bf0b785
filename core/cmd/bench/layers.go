//go:build unix

package main

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/confblame/confblame/core/stack"
)

func generic(leaves, layers int, random *rand.Rand) *subject {
	s := shape{leaves: leaves, layers: layers, depth: 4}.subject(random.Uint64())
	s.key = "service.replicas"
	for layer, text := range map[string]string{layerName(0): "service:\n  port: 80\n", s.top: "service:\n  port: 80\n  replicas: 3\n"} {
		s.stack.SetText(layer, *s.stack.Files[layer]+text)
	}
	for _, source := range s.stack.Sources {
		s.upload = append(s.upload, source.Value)
	}
	return s
}

// shape describes a stack of plain nested values.
type shape struct {
	leaves, layers int
	// depth counts the levels of mappings; each but the first has ten keys.
	depth int
}

func layerName(number int) string { return fmt.Sprintf("layer-%03d.yaml", number) }

func (s shape) subject(seed uint64) *subject {
	made := newSubject("generic")
	for number := range s.layers {
		made.layer(stack.Config, layerName(number), s.layer(number, seed))
	}
	return made
}

var words = strings.Fields("account buffer cores driver fabric gateway launcher memory nodes partition queue ranks scratch threads timeout walltime")

func word(random *rand.Rand) string { return words[random.IntN(len(words))] }

// layer writes one layer. The lowest has four fifths of the leaves. Each middle
// layer adds its share of the rest and overrides a tenth. The top one, which
// stands for the file being edited, overrides about twenty.
func (s shape) layer(number int, seed uint64) string {
	owners, random := rand.New(rand.NewPCG(seed, 0)), rand.New(rand.NewPCG(seed, uint64(number)+1))
	overridden := 0.1
	if number == s.layers-1 {
		overridden = 25 / float64(s.leaves)
	}
	var text strings.Builder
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
			fmt.Fprintf(&text, "%s# agreed with the %s team\n", indent, word(random))
		}
		fmt.Fprintf(&text, "%s%s:%s\n", indent, path[len(open)], value(leaf, indent, random))
	}
	return text.String()
}

func (s shape) path(leaf int) []string {
	path := make([]string, s.depth)
	for depth := s.depth - 1; depth >= 0; depth, leaf = depth-1, leaf/10 {
		path[depth] = fmt.Sprintf("%s_%d", words[leaf%len(words)], leaf)
	}
	return path
}

// value returns what follows a leaf's colon. A leaf has one type in every layer.
func value(leaf int, indent string, random *rand.Rand) string {
	switch leaf % 11 {
	case 0, 1, 2:
		return fmt.Sprint(" ", random.IntN(4096))
	case 3:
		return fmt.Sprint(" ", random.IntN(2) == 0)
	case 4:
		return fmt.Sprint(" 0.", 10+random.IntN(90))
	case 5, 6:
		return fmt.Sprintf(" /srv/%s/%d", word(random), random.IntN(1000))
	case 7:
		return fmt.Sprintf(" '%02d:15:00'", random.IntN(48))
	case 8:
		return fmt.Sprintf("\n%s  - --%s=%d\n%[1]s  - -v", indent, word(random), random.IntN(64))
	}
	return fmt.Sprintf(" %s-%d", word(random), random.IntN(100))
}
