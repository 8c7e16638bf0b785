// Package api defines the engine's results and the messages between a page and
// the engine, as plain structs.
//
// A Key in these structs is a path as text that reads back unambiguously; pass
// it on as it is. A Layer number is an index into Summary.Layers, or NoLayer.
// In titles, details and other sentences, `backquotes` mark code. Lines and
// columns count from 1, columns in code points.
package api

import "github.com/confblame/confblame/core/stack"

// NoLayer stands where nothing, or no single layer, is the source.
const NoLayer = -1

// Request asks any number of questions about one stack, so that one round trip
// answers a key press. The engine caches by text: an unchanged stack costs
// nothing, and a changed one costs what changed.
type Request struct {
	// Stack is what the questions are about. Only Catalog needs none.
	Stack *stack.Stack `json:"stack,omitempty"`

	Catalog bool `json:"catalog,omitempty"`
	Summary bool `json:"summary,omitempty"`
	// Problems asks for part of the list: errors, then warnings, by layer and line.
	Problems *Window     `json:"problems,omitempty"`
	Rows     *RowsQuery  `json:"rows,omitempty"`
	Marks    *MarksQuery `json:"marks,omitempty"`
	// Why is a key, or a variable or setting that the dialect can turn into one.
	Why string `json:"why,omitempty"`
	// OtherVersions adds to Why and to each problem what other releases of the tool make of it. That
	// resolves the stack several times, so leave it off while typing: a problem keeps the note that it has.
	OtherVersions bool `json:"otherVersions,omitempty"`
	// InFull asks for a Why that is not Cut.
	InFull   bool           `json:"inFull,omitempty"`
	Diff     *DiffQuery     `json:"diff,omitempty"`
	Complete *CompleteQuery `json:"complete,omitempty"`
	Script   bool           `json:"script,omitempty"`
	// Minimize names the layer to cut down.
	Minimize string       `json:"minimize,omitempty"`
	Review   *ReviewQuery `json:"review,omitempty"`
	Export   *ExportQuery `json:"export,omitempty"`
	Share    *ShareQuery  `json:"share,omitempty"`
	Add      *AddQuery    `json:"add,omitempty"`
	Set      *SetQuery    `json:"set,omitempty"`
	// Stacks asks for those that the StacksFile among the stack's files names, and for nothing else.
	Stacks bool `json:"stacks,omitempty"`
}

// Reply holds an answer for each question of a Request.
type Reply struct {
	// Error says why a question has no answer. A fault in the config is a Problem instead.
	Error string `json:"error,omitempty"`

	Catalog  *Catalog  `json:"catalog,omitempty"`
	Summary  *Summary  `json:"summary,omitempty"`
	Problems []Problem `json:"problems,omitempty"`
	Rows     *Rows     `json:"rows,omitempty"`
	Marks    *Marks    `json:"marks,omitempty"`
	// Why is nil if no layer defines the key.
	Why         *Why         `json:"why,omitempty"`
	Diff        *Diff        `json:"diff,omitempty"`
	Script      *Script      `json:"script,omitempty"`
	Completions []Completion `json:"completions,omitempty"`
	Minimized   *Minimized   `json:"minimized,omitempty"`
	Review      *Review      `json:"review,omitempty"`
	Export      *Export      `json:"export,omitempty"`
	Share       *Share       `json:"share,omitempty"`
	Added       *Added       `json:"added,omitempty"`
	// Set has no Edits if the key has the value already.
	Set    *Fix    `json:"set,omitempty"`
	Stacks *Stacks `json:"stacks,omitempty"`
}

// Window is the part of a long list that is in view. From counts from 0.
type Window struct {
	From  int `json:"from"`
	Count int `json:"count"`
}

// Clip returns the bounds of the window on a list of this length.
func (w Window) Clip(length int) (from, to int) {
	from = min(max(w.From, 0), length)
	return from, from + min(max(w.Count, 0), length-from)
}

// Place is a position in a layer. Line is 0 for the whole file.
type Place struct {
	Layer  int    `json:"layer"`
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
	// Variable names the line, where File is a listing of variables that nobody can open.
	Variable string `json:"variable,omitempty"`
}
