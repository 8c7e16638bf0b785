package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/confblame/confblame/core/stack"
)

// writeOverlay writes the file for `go build -overlay` that adds a folder's YAML files to package templates.
func writeOverlay(out io.Writer, dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return fmt.Errorf("reading TEMPLATES: %w", err)
	}
	added := map[string]string{}
	for _, entry := range entries {
		extension := filepath.Ext(entry.Name())
		if lower := strings.ToLower(extension); lower != ".yaml" && lower != ".yml" || strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		file, target := filepath.Join(dir, entry.Name()), filepath.Join("templates", strings.TrimSuffix(entry.Name(), extension)+".yaml")
		if other, taken := added[target]; taken {
			return fmt.Errorf("%s and %s would be the same template; remove one", other, file)
		}
		data, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		if fault := stack.CheckText(string(data)); fault != nil {
			return fmt.Errorf("%s %w", file, fault)
		}
		added[target] = file
	}
	if len(added) == 0 {
		return fmt.Errorf("TEMPLATES: %s holds no .yaml or .yml file", dir)
	}
	return json.NewEncoder(out).Encode(map[string]any{"Replace": added})
}
