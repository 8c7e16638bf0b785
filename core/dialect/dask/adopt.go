package dask

import (
	"path"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/dask/env"
	"github.com/confblame/confblame/core/stack"
)

// adopt finds Dask's places in a dropped folder that has no config of its own, such as an archive of
// /etc/dask and ~/.config/dask. Two prefixes or two homes are never read together, so it then takes nothing.
func adopt(files stack.FS, s *stack.Stack, name, scope string) dialect.Adoption {
	adoption := env.Adopt(files, s, name, scope)
	top := stack.Clean(name)
	var places [3]string // the root's, a prefix's and the user's
	for file := range s.Files {
		if !strings.HasPrefix(file, top+"/") || !dialect.ReadsConfig(file) {
			continue
		}
		folder, level := path.Dir(file), 0
		switch {
		case folder == top:
			return adoption
		case folder == top+"/etc/dask":
		case strings.HasSuffix(folder, "/etc/dask"):
			level = 1
		case folder == top+"/dask" || strings.HasSuffix(folder, "/.config/dask"):
			level = 2
		default:
			continue
		}
		if places[level] != "" && places[level] != folder {
			return adoption
		}
		places[level] = folder
	}
	for _, folder := range slices.DeleteFunc(places[:], func(folder string) bool { return folder == "" }) {
		adoption.Sources = append(adoption.Sources, stack.Source{Kind: stack.Config, Value: folder})
	}
	return adoption
}
