// Package expand fills in the `{name}` references of Ramble's values, and works out their arithmetic.
package expand

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/confblame/confblame/core/tree"
)

// The bounds on an expansion. Past them, a value counts as undecided.
const (
	maxExpandedBytes = 8 << 10
	maxTotalBytes    = 16 << 20
	maxExpandDepth   = 100
)

// Result is a text with its references filled in. It is decided only where Ramble is sure to give the same.
type Result struct {
	Text    string
	Decided bool
}

// Grammar is what differs between releases.
type Grammar struct {
	// Namespaces makes `::` part of a name, as in `{utility::spack::path}`.
	Namespaces bool
	// KeepsSpelling leaves `TRUE`, `'1.10'` and `4_8` as they are, which else become Python's True, 1.1 and 48.
	KeepsSpelling bool
}

// Expander follows `{name}` as ramble.expander.Expander does. It expands each variable once.
type Expander struct {
	Grammar
	// Lookup returns a variable's definition, or nil if the files do not decide it.
	Lookup func(name string) *tree.Node
	// OnReference, if set, sees each name in the outermost text. OnCycle sees
	// each variable whose references lead back to it, with the names on the way.
	OnReference func(name string)
	OnCycle     func(variable *tree.Node, names []string)

	done map[string]Result
	// open are the variables being expanded, outermost first.
	open  []string
	bytes int
}

// New returns an Expander of the variables that lookup knows.
func (g Grammar) New(lookup func(string) *tree.Node) *Expander {
	return &Expander{Grammar: g, Lookup: lookup, done: map[string]Result{}}
}

// RefersTo reports whether a text holds a reference to the name.
func (g Grammar) RefersTo(text, name string) bool {
	if !strings.Contains(text, "{") || !strings.Contains(text, "{"+name) {
		return false
	}
	found := false
	x := g.New(func(string) *tree.Node { return nil })
	x.OnReference = func(other string) { found = found || other == name }
	x.Text(text)
	return found
}

// Variable expands the variable of this name.
func (x *Expander) Variable(name string) Result {
	if result, found := x.done[name]; found {
		return result
	}
	n := x.Lookup(name)
	if n == nil || len(x.open) >= maxExpandDepth {
		return Result{}
	}
	if i := slices.Index(x.open, name); i >= 0 {
		if x.done[name] = (Result{}); x.OnCycle != nil {
			x.OnCycle(n, x.open[i:])
		}
		return Result{}
	}
	x.open = append(x.open, name)
	result := x.Value(n)
	x.open = x.open[:len(x.open)-1]
	x.done[name] = result
	return result
}

// Value expands a value from a file.
func (x *Expander) Value(n *tree.Node) Result {
	switch n.Kind {
	case tree.String:
		return x.Text(n.Text)
	case tree.Int, tree.Float:
		return evaluate(n.Text).Result
	case tree.Bool:
		if x.KeepsSpelling {
			return Result{n.Raw, true}
		}
		return Result{strings.ToUpper(n.Text[:1]) + n.Text[1:], true}
	case tree.Null:
		return Result{"None", true}
	case tree.List:
		// Each item is another experiment, so there is no one value.
		for _, item := range n.Children {
			x.Value(item)
		}
	default:
	}
	return Result{}
}

// piece is a text under construction: the whole, or what stands within a pair of braces.
type piece struct {
	text      []byte
	undecided bool
}

func (x *Expander) add(p *piece, e Result) {
	if x.bytes += len(e.Text); !e.Decided || len(p.text)+len(e.Text) > maxExpandedBytes || x.bytes > maxTotalBytes {
		p.undecided = true
	} else {
		p.text = append(p.text, e.Text...)
	}
}

// Text expands a text.
func (x *Expander) Text(text string) Result {
	result := x.substitute(text)
	if result.Decided {
		result = x.evaluate(result.Text).Result
		result.Text = strings.ReplaceAll(strings.ReplaceAll(result.Text, `\{`, "{"), `\}`, "}")
	}
	return result
}

// substitute fills in the braces of a text.
func (x *Expander) substitute(text string) Result {
	pieces := []piece{{}}
	for i := range len(text) {
		top := &pieces[len(pieces)-1]
		switch c, escaped := text[i], i > 0 && text[i-1] == '\\'; {
		case c == '{' && !escaped:
			pieces = append(pieces, piece{})
		case c == '}' && !escaped && len(pieces) > 1:
			pieces = pieces[:len(pieces)-1]
			x.add(&pieces[len(pieces)-1], x.braces(top))
		case c == '\n' && len(pieces) > 1:
			// No reference spans lines.
			pieces = pieces[:1]
			pieces[0].undecided = true
		default:
			top.text = append(top.text, c)
		}
	}
	if len(pieces) > 1 || pieces[0].undecided {
		return Result{}
	}
	return Result{string(pieces[0].text), true}
}

// braces returns what a pair of braces stands for: a variable, else arithmetic.
func (x *Expander) braces(inner *piece) Result {
	if inner.undecided {
		return Result{}
	}
	if len(inner.text) == 0 {
		return Result{"{}", true}
	}
	name, format, hasFormat := x.cutFormat(string(inner.text))
	var result evaluated
	if isDefined := x.Lookup(name) != nil; isDefined || IsVariableName(strings.ReplaceAll(name, "::", "_")) {
		if x.OnReference != nil && len(x.open) == 0 {
			x.OnReference(name)
		}
		if value := x.Variable(name); value.Decided && x.bytes <= maxTotalBytes {
			x.bytes += len(value.Text)
			result = x.evaluate(value.Text)
		}
	} else if result = evaluate(name); result.number == nil {
		return Result{}
	}
	if hasFormat {
		return formatted(result.number, format)
	}
	return result.Result
}

// cutFormat splits what stands in braces into a name and its format.
func (x *Expander) cutFormat(text string) (name, format string, found bool) {
	if !x.Namespaces {
		return strings.Cut(text, ":")
	}
	colon := strings.LastIndex(strings.ReplaceAll(text, "::", "__"), ":")
	if colon < 0 || x.Lookup(text) != nil {
		return text, "", false
	}
	return text[:colon], text[colon+1:], true
}

// IsVariableName tells a reference from arithmetic. Names such as `intel-mpi_path` are common.
func IsVariableName(text string) bool {
	return IsIdentifier(strings.ReplaceAll(strings.ReplaceAll(text, "-", "_"), ".", "_"))
}

// IsIdentifier reports whether a text is an ASCII name in Python.
func IsIdentifier(text string) bool {
	return text != "" && !IsDigits(text[:1]) && wordLength(text) == len(text)
}

// IsDigits reports whether a text is one or more decimal digits.
func IsDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// wordLength counts the ASCII letters, digits and underscores that a text starts with.
func wordLength(text string) int {
	for i := range len(text) {
		if c := rune(text[i]); c >= utf8.RuneSelf || c != '_' && !unicode.IsDigit(c) && !unicode.IsLetter(c) {
			return i
		}
	}
	return len(text)
}
