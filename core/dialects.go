package core

import (
	"slices"

	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/dask"
	"github.com/confblame/confblame/core/dialect/generic"
	"github.com/confblame/confblame/core/dialect/helm"
	"github.com/confblame/confblame/core/dialect/ramble"
	"github.com/confblame/confblame/core/dialect/spack"
)

// Dialects lists the tools that the engine knows. The first is used where nothing suggests another.
var Dialects = []*dialect.Dialect{generic.Dialect, dask.Dialect, ramble.Dialect, spack.Dialect, helm.Dialect}

// DialectNames lists the values of Stack.Dialect.
func DialectNames() []string {
	var names []string
	for _, d := range Dialects {
		names = append(names, d.Name)
	}
	return names
}

func dialectNamed(name string) *dialect.Dialect {
	return firstDialect(func(d *dialect.Dialect) bool { return d.Name == name })
}

func firstDialect(is func(*dialect.Dialect) bool) *dialect.Dialect {
	if i := slices.IndexFunc(Dialects, is); i >= 0 {
		return Dialects[i]
	}
	return nil
}

// folderFlags returns dialect.Plan.FolderFlags.
func folderFlags() []string {
	var flags []string
	for _, d := range Dialects {
		for _, kind := range d.SourceKinds {
			if kind.Folder && !kind.Ordered && !kind.Labelled {
				flags = append(flags, "--"+kind.Name)
			}
		}
	}
	return flags
}
