// Package check finds what is wrong in layers and merged trees, and says it as data.
package check

import (
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml/edit"
)

// Severity is how bad a problem is.
type Severity string

const (
	// Error is input that the real tool refuses or fails on, or a key that it does not know.
	Error Severity = "error"
	// Warning is input that the tool accepts, with no effect or a surprising one.
	Warning Severity = "warning"
)

// Code names a kind of problem. The manual's list of codes is made from these.
type Code struct {
	// Name is stable: scripts match on it.
	Name string
	// Meaning is one sentence for the manual.
	Meaning string
}

// Problem is one fault in a stack. In its texts, `backquotes` mark code.
type Problem struct {
	Severity Severity
	Code     *Code
	// Title says what is wrong, in a few words and with no full stop.
	Title string
	// Detail says in full sentences what the real tool does with the line.
	Detail string
	// Label is the two or three words shown beside the line: "read as 14400".
	Label string

	File *tree.File
	At   tree.Pos
	// Path is the key as written.
	Path tree.Path
	// Node is the entry at fault, where there is one.
	Node *tree.Node
	// OnValue says that the fault is in Node's value and not in its key.
	OnValue bool
	// Refused says that the real tool stops here, so allowing the key would not help.
	Refused bool
	// Fails says that the tool fails on the line, which is a warning only because a program may override it.
	Fails bool
	// LacksLayer says that the tool reads config which the stack does not hold.
	LacksLayer bool
	// LeavesNoResult says that the stack asks for something that does not exist, so its empty tree is no answer.
	LeavesNoResult bool
	// NoVersionNote spares the trial of other releases: all of them have the problem, or its text names those that do not.
	NoVersionNote bool

	// Suggestion is what to write instead: a key, a dotted path, a value or a file name.
	Suggestion string
	// Meant is the key that the author probably wanted to set. A layer check sees
	// no other layer, so the engine adds the value that applies there to Detail.
	Meant tree.Path
	// Target is the path in the file to which the first fix takes the entry, where Meant does not say so.
	Target tree.Path
	// Editor makes the edits of the Offer methods. Nil stands for YAML.
	Editor Editor
	// Fixes works out the alternatives, best first, only when somebody asks. It may be nil.
	Fixes func() []Fix
}

// IsError reports whether a problem is more than a warning.
func IsError(p Problem) bool { return p.Severity == Error }

// StopsTool reports whether a problem is an error, or a warning of one that may come.
func (p *Problem) StopsTool() bool { return p.Severity == Error || p.Refused }

// Aim returns the path that the first fix writes, if it writes a key.
func (p *Problem) Aim() tree.Path {
	if p.Target != nil {
		return p.Target
	}
	return p.Meant
}

// At starts a problem about an entry.
func At(n *tree.Node, severity Severity, code *Code, title, detail string) Problem {
	return Problem{
		Severity: severity, Code: code, Title: title, Detail: detail,
		File: n.File, At: n.At, Path: n.WrittenPath(), Node: n.Written(),
	}
}

// Fix is one way to remove a problem: Edits to the problem's file, or a new name or encoding for that file.
type Fix struct {
	// Title is imperative: "Rename to `processes`".
	Title string
	// Safe says that no other reading is plausible, so `check --fix` applies it if a trial shows no harm.
	Safe     bool
	Edits    []edit.Edit
	RenameTo string
	AsUTF8   bool
}

// Offer returns the fixes that do something. An edit that cannot be made
// safely comes back from package edit as nil, and so drops out here.
func Offer(fixes ...Fix) []Fix {
	var possible []Fix
	for _, fix := range fixes {
		if len(fix.Edits) > 0 || fix.RenameTo != "" {
			possible = append(possible, fix)
		}
	}
	return possible
}
