//go:build unix

package main

import (
	"fmt"
	"io"
	"reflect"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/stack"
)

func measureAPI(b *bench) error {
	for _, s := range b.subjects {
		if err := repeat(func() error { return b.apiRound(s) }); err != nil {
			return err
		}
	}
	return nil
}

// apiRound is what web/bench/engine.ts does in WebAssembly.
func (b *bench) apiRound(s *subject) error {
	var engine *core.Engine
	for _, f := range s.features() {
		var err error
		switch {
		case f.Whole:
			err = b.time(figureName("api", f, s), func() error { return core.Resolve(s.stack).WriteJSON(io.Discard) })
		case f.Ask != nil:
			if f.Cold {
				engine = core.New()
			}
			err = b.time(figureName("api", f, s), func() error { return f.ask(engine, s.stack) })
		}
		if err != nil {
			return fmt.Errorf("%s on %s: %w", f.Name, s.id(), err)
		}
	}
	return nil
}

func (f feature) ask(engine *core.Engine, s *stack.Stack) error {
	request := *f.Ask
	request.Stack = changed(s, f.With)
	if f.Against != nil {
		diff := *request.Diff
		diff.Against = changed(s, f.Against)
		request.Diff = &diff
	}
	if reply := engine.Answer(request); reply.Error != "" || reflect.ValueOf(reply).IsZero() {
		return fmt.Errorf("no answer %s", reply.Error)
	}
	return nil
}

func changed(s *stack.Stack, fields map[string]string) *stack.Stack {
	s = s.Clone()
	for name, value := range fields {
		if name == "tool-version" {
			s.ToolVersion = value
		} else {
			s.Options = map[string]any{name: value}
		}
	}
	return s
}
