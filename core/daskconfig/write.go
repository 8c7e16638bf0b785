package daskconfig

import (
	"fmt"
	"io"
	"path/filepath"

	"github.com/confblame/confblame/core/dialect/dask"
	"github.com/confblame/confblame/core/disk"
	"github.com/confblame/confblame/core/report"
)

// WriteEffectiveConfig records a merged config, with its sources in a header comment,
// and returns the path written. dest is a file, or a folder in which the file is named
// dask-config.effective.yaml. No reader sees half of a new file, and Dask reads back the same values.
// It refuses a place where it would replace a source or become part of one.
func WriteEffectiveConfig(dest string, merged map[string]any, sources []string) (string, error) {
	root, err := treeOf(merged)
	if err != nil {
		return "", fmt.Errorf("writing the effective config: %w", err)
	}
	dest = disk.Destination(dest, dask.Dialect.OutputName)
	for _, source := range sources {
		if disk.IsSame(source, dest) || dask.Dialect.ReadsFile(filepath.Base(dest)) && disk.IsSame(source, filepath.Dir(dest)) {
			return "", fmt.Errorf("writing the effective config: %s would be read as the source %s", dest, source)
		}
	}
	err = disk.WriteFile(dest, func(w io.Writer) error {
		if err := report.WriteHeader(w, "Effective Dask config", sources); err != nil {
			return err
		}
		return report.WriteDocument(w, report.YAML{Syntax: dask.Syntax}, root)
	}, sources...)
	if err != nil {
		return "", fmt.Errorf("writing the effective config: %w", err)
	}
	return dest, nil
}
