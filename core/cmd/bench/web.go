//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"slices"
)

// inNode is a part that web/bench times. That reads the subjects as JSON, and prints a line for each sample.
func inNode(name string) part {
	return part{name, func(b *bench) error {
		plan := []map[string]any{}
		for _, s := range b.subjects {
			// A visit takes seconds, so it is repeated only where a target rests on it.
			visits := 1
			if slices.Contains([]string{"generic/1x", "large/10x", b.chartID(10)}, s.id()) {
				visits = 3
			}
			plan = append(plan, map[string]any{"id": s.id(), "stack": s.stack, "top": card(s.top), "features": s.features(), "visits": visits})
		}
		input, err := json.Marshal(plan)
		if err != nil {
			return err
		}
		script := exec.Command("node", "node_modules/.cache/bench.mjs", name)
		script.Dir, script.Stdin, script.Stderr = "web", bytes.NewReader(input), os.Stderr
		output, err := script.Output()
		for line := range bytes.Lines(output) {
			var sample struct {
				Name  string
				Value float64
			}
			err = errors.Join(err, json.Unmarshal(line, &sample))
			b.add(sample.Name, sample.Value)
		}
		return err
	}}
}
