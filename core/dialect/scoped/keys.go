package scoped

import (
	"path"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/shape"
	"github.com/confblame/confblame/core/tree"
)

// SectionSuffix ends the name of a section's file, and IncludeKey lists further files and folders.
const (
	SectionSuffix = ".yaml"
	IncludeKey    = "include"
)

// IsSection reports whether the tool has a section of this name.
func (t *Tool) IsSection(name string) bool { return slices.Contains(t.Sections.Names, name) }

// SectionOfFile returns the section that a scope's file of this name holds, or "".
func (t *Tool) SectionOfFile(name string) string {
	if section, found := strings.CutSuffix(path.Base(name), SectionSuffix); found && t.IsSection(section) {
		return section
	}
	return ""
}

// Reads reports whether the tool opens a file of this name.
func (t *Tool) Reads(name string) bool { return t.SectionOfFile(name) != "" || name == t.Project.File }

// KeyOf reads the tool's own way to name a key: `variables:n_nodes`.
func (t *Tool) KeyOf(text string) tree.Path {
	keys := strings.FieldsFunc(text, func(r rune) bool { return r == ':' })
	if len(keys) > 1 && keys[0] == t.Project.Key {
		keys = keys[1:]
	}
	if !strings.Contains(text, ":") || len(keys) == 0 || strings.Contains(keys[0], ".") {
		return nil
	}
	return tree.Keys(keys...)
}

// KeysOf returns the keys that can stand in a file of this name, with their defaults.
func (t *Tool) KeysOf(file string) *shape.Shape {
	shapes := t.withDefaults()
	wrapper := shape.Entry(t.Project.Key, shapes.Project, "Holds the "+t.Project.Noun+"'s sections.")
	switch section := t.SectionOfFile(file); {
	case file == "":
		return shapes.Sections
	case section != "":
		return shape.Mapping(shape.OnLoad, shapes.Sections.Named(section))
	case path.Base(file) != t.Project.File:
		return shape.Mapping(shape.OnLoad, append(slices.Clip(shapes.Sections.Keys), wrapper.Hide())...)
	case t.Project.UncheckedKey == "":
		return shape.Mapping(shape.OnLoad, wrapper)
	}
	return shape.Mapping(shape.OnLoad, wrapper, shape.Entry(t.Project.UncheckedKey, wrapper.Shape, "").Hide())
}
