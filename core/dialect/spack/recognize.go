package spack

import (
	"path"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/scoped"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
)

// telltales are the keys that only Spack has, by section. Ramble has most of `config`, and `mirrors` and `repos`.
var telltales = map[string][]string{
	"packages":    {"externals", "buildable", "providers", "variants", "prefer", "package_attributes"},
	"concretizer": {"unify", "reuse", "targets", "duplicates", "splice", "compiler_mixing"},
	"modules":     {"tcl", "lmod", "arch_folder", "use_view", "prefix_inspections"},
	"config":      {"install_tree", "build_stage", "build_jobs", "concurrent_packages", "install_hash_length", "environments_root", "module_roots"},
	"upstreams":   {"install_tree"},
	"mirrors":     {"access_pair", "autopush"},
	"ci":          {"pipeline-gen"},
	"cdash":       {"build-group"},
}

// foreignUnderWrapper are the keys of Ramble's section that is also called `spack`.
var foreignUnderWrapper = []string{"spack_spec", "pkg_spec", "compiler_spec", "environments", "concretized"}

func recognize(clue dialect.Clue) dialect.Likeness {
	isWrapped := clue.Path[0] == tool.Project.Key
	if !isWrapped && !tool.IsSection(clue.Path[0]) {
		return dialect.Foreign // so other tools' files do not wait for Spack's schemas to load
	}
	keys, top, last := clue.Path, tool.Shapes().Sections, clue.Path[len(clue.Path)-1]
	switch {
	case len(keys) == 1 && clue.Scalar && keys[0] != "view":
		return dialect.Foreign
	case isWrapped && len(keys) == 1:
		return dialect.Known
	case isWrapped && slices.Contains(foreignUnderWrapper, last):
		return dialect.Contrary
	case isWrapped:
		keys, top = keys[1:], tool.Shapes().Project
	}
	steps := tree.Keys(keys...)
	found, parent := top.FindExactly(steps), top.FindExactly(steps[:len(steps)-1])
	switch isOwnFile := !isWrapped && len(keys) == 1 && tool.SectionOfFile(clue.File) == last; {
	case found == nil && (parent == nil || len(parent.Shape.Keys) == 0):
		return dialect.Neutral // a part of a value
	case found == nil:
		return dialect.Foreign
	case found == parent.Shape.Free, keys[0] == "mirrors" && len(keys) > 1 && !slices.Contains(telltales["mirrors"], last):
		return dialect.Neutral
	case isWrapped && len(keys) == 1 && slices.Contains([]string{"specs", "view", "definitions", "concretizer", "include_concrete"}, last):
		return dialect.Signature
	case len(keys) > 1 && slices.Contains(telltales[keys[0]], last), isWrapped && len(keys) > 2,
		keys[0] == "packages" && len(keys) == 3 && (keys[1] == "all" || last == "require" && tool.SectionOfFile(clue.File) == "packages"):
		return dialect.Telltale
	case isOwnFile && slices.Contains([]string{"compilers", "concretizer", "upstreams"}, last):
		return dialect.Suggestive
	}
	return dialect.Known
}

// usualScope tells a checkout's `etc/spack` from the system's by the `defaults` in it, or by the folder around it.
func usualScope(files stack.FS, folder string) string {
	switch {
	case scoped.EndsIn(folder, ".spack"):
		return scoped.User
	case path.Base(folder) == "spack" && stack.Exists(files, path.Join(folder, scoped.Defaults)), scoped.EndsIn(folder, "spack/etc/spack"):
		return spackScope
	case scoped.EndsIn(folder, "etc/spack"):
		return scoped.System
	}
	return ""
}

// adopt leaves out the folders that another source brings in as includes, and what merely lies inside a named scope.
func adopt(files stack.FS, s *stack.Stack, name, scope string) dialect.Adoption {
	adoption := tool.Adopt(files, s, name, scope)
	if scope != "" || len(adoption.Sources) < 2 {
		return adoption
	}
	trial := &stack.Stack{Vars: s.Vars, Sources: adoption.Sources}
	var named map[string]bool
	plan := &dialect.Plan{Stack: trial, Files: files, Load: func(layer dialect.Layer) *dialect.Loaded {
		if stack.CheckText(layer.Text) != nil {
			return &dialect.Loaded{}
		}
		return layer.Format.Load(&tree.File{Name: layer.Name, Text: layer.Text})
	}}
	tool.ListLayers(plan, addScopes, func(p *scoped.Planner) { named = p.Named })
	adoption.Sources = slices.DeleteFunc(slices.Clone(adoption.Sources), func(source stack.Source) bool {
		isInside := func(outer stack.Source) bool {
			_, folder, _ := strings.Cut(outer.Value, "=")
			return outer.Kind == stack.Scope && strings.HasPrefix(source.Value, folder+"/")
		}
		// Spack never opens a platform folder by itself, and the scope around it says so.
		isPlatform := slices.Contains(platforms, path.Base(source.Value)) && slices.Contains(trial.Sources, stack.Source{Kind: source.Kind, Value: path.Dir(source.Value)})
		return source.Kind != stack.Scope && (named[source.Value] || isPlatform || slices.ContainsFunc(trial.Sources, isInside))
	})
	return adoption
}
