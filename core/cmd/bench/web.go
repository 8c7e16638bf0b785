//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
)

// measureWeb hands the stacks to web/bench, which times WebAssembly in Node and the page in Chromium.
func measureWeb(measured figures, folder string, subjects []subject) error {
	for _, s := range subjects {
		if err := os.WriteFile(filepath.Join(folder, s.name+".json"), s.load().Marshal(false), 0o666); err != nil {
			return err
		}
	}
	script := exec.Command("node", "node_modules/.cache/bench.mjs", folder)
	script.Dir, script.Stderr = "web", os.Stderr
	lines, err := script.Output()
	for decoder := json.NewDecoder(bytes.NewReader(lines)); err == nil && decoder.More(); {
		var figure struct {
			Name  string
			Value float64
		}
		err = decoder.Decode(&figure)
		measured[figure.Name] = figure.Value
	}
	return err
}
