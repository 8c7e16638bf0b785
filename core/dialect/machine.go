package dialect

import (
	"path"
	"strings"

	"github.com/confblame/confblame/core/stack"
)

// Machine is all that a dialect may look at to find its tool. Nothing in it runs a program.
type Machine struct {
	// Environ holds the variables as NAME=value, in the process's order.
	Environ []string
	Files   stack.FS
	// Home is $HOME, or else the account's home folder. Folder is the working one.
	Home, Folder string
	// Resolve returns a path without links. IsProgram reports whether a path is a file that can be run.
	Resolve   func(path string) string
	IsProgram func(path string) bool
}

// Lookup returns a variable's value, and whether it is set.
func (m Machine) Lookup(name string) (string, bool) {
	for _, variable := range m.Environ {
		if value, found := strings.CutPrefix(variable, name+"="); found {
			return value, true
		}
	}
	return "", false
}

// Getenv returns a variable's value, or "".
func (m Machine) Getenv(name string) string {
	value, _ := m.Lookup(name)
	return value
}

// Variables returns the whole environment, for Found.Vars. Those that the answer does not use never leave.
func (m Machine) Variables() map[string]string {
	variables := map[string]string{}
	for _, variable := range m.Environ {
		name, value, _ := strings.Cut(variable, "=")
		variables[name] = value
	}
	return variables
}

// Exists reports whether a path is a file or a folder.
func (m Machine) Exists(name string) bool { return stack.Exists(m.Files, name) }

// Abs returns a path that does not depend on the working folder.
func (m Machine) Abs(name string) string {
	if path.IsAbs(name) {
		return path.Clean(name)
	}
	return path.Join(m.Folder, name)
}

// Which returns the first program on PATH that has one of the names, with its links unresolved; else "".
func (m Machine) Which(names ...string) string {
	for folder := range strings.SplitSeq(m.Getenv("PATH"), ":") {
		for _, name := range names {
			if program := m.Abs(path.Join(folder, name)); m.IsProgram(program) {
				return program
			}
		}
	}
	return ""
}

// Found is what a tool would read on a machine.
type Found struct {
	// Program is the installed tool, or what runs it. It is empty if the tool is not installed.
	Program string
	// Version is the installed release, if that can be told.
	Version string
	// Sources are the places where it looks, lowest first. Those that may be absent are Optional.
	Sources []stack.Source
	// Texts holds the sources that are no file, such as the environment, by their values. Nothing writes them.
	Texts map[string]string
	// Vars go into Stack.Vars.
	Vars map[string]string
	// Notes are sentences on what could not be told.
	Notes []string
}
