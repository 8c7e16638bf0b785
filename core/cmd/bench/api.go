//go:build unix

package main

import (
	"fmt"
	"io"
	"runtime"
	"strings"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/view/diff"
)

// use runs one feature of the Go API from the text on, with nothing cached.
func use(feature string, s *stack.Stack) (err error) {
	engine := core.New()
	r := engine.Resolve(s)
	switch feature {
	case "merge":
	case "blame":
		err = r.WriteJSON(io.Discard)
	case "check":
		r.Listed()
	case "explain":
		r.Why(r.Rows(api.RowsQuery{View: api.ViewBlame, Window: api.Window{Count: 1}}).Rows[0].Key)
	case "diff":
		diff.Between(engine.Resolve(r.WithoutHighest()).View, r.View)
	case "minimize":
		sources := r.Sources()
		_, err = r.Minimize(sources[len(sources)-1])
	case "link":
		r.Link(api.ShareQuery{})
	default:
		_, err = r.Write(io.Discard, api.ExportQuery{Format: strings.TrimPrefix(feature, "export-")})
	}
	return err
}

func measureAPI(measured figures, _ string, subjects []subject) (err error) {
	for _, s := range subjects {
		loaded := s.load()
		for _, feature := range s.features() {
			if measured["api/"+feature+"/"+s.name], err = median(func() error { return use(feature, loaded) }); err != nil {
				return err
			}
		}
	}
	return measureGrowth(measured)
}

// growths are the ways in which an input can be ten times larger.
var growths = []struct {
	name  string
	stack func(times int) *stack.Stack
}{
	{"leaves", func(times int) *stack.Stack {
		return shape{leaves: 20_000 * times, layers: 8, depth: 4}.stack("generic")
	}},
	{"layers", func(times int) *stack.Stack {
		return shape{leaves: 20_000, layers: 20 * times, depth: 4}.stack("generic")
	}},
	{"keys in one mapping", func(times int) *stack.Stack {
		return shape{leaves: 20_000 * times, layers: 4, depth: 1}.stack("generic")
	}},
	{"items in a joined list", func(times int) *stack.Stack {
		return stackOf("ramble", 4, func(layer int) string {
			var text strings.Builder
			text.WriteString("variables:\n  sizes:\n")
			for item := range 10_000 * times {
				fmt.Fprintf(&text, "  - size-%d\n", item*(layer+1))
			}
			return text.String()
		})
	}},
}

func (s shape) stack(dialect string) *stack.Stack {
	return stackOf(dialect, s.layers, func(layer int) string { return string(s.layer(layer, 1)) })
}

func stackOf(dialect string, layers int, text func(layer int) string) *stack.Stack {
	s := &stack.Stack{Dialect: dialect}
	for layer := range layers {
		name := fmt.Sprintf("layer-%d.yaml", layer)
		s.Sources = append(s.Sources, stack.Source{Kind: stack.Config, Value: name})
		s.SetText(name, text(layer))
	}
	return s
}

// measureGrowth records how much more time and memory blame takes on ten times the input.
func measureGrowth(measured figures) error {
	for _, growth := range growths {
		var times, bytes [2]float64
		for i, factor := range []int{1, 10} {
			s := growth.stack(factor)
			var before, after runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&before)
			if err := use("blame", s); err != nil {
				return err
			}
			runtime.ReadMemStats(&after)
			bytes[i] = float64(after.TotalAlloc - before.TotalAlloc)
			times[i], _ = median(func() error { return use("blame", s) }) // it has just succeeded
		}
		measured["growth/time/"+growth.name], measured["growth/memory/"+growth.name] = times[1]/times[0], bytes[1]/bytes[0]
	}
	return nil
}
