package ramble

import (
	"slices"
	"strings"

	"github.com/confblame/confblame/core/tree"
)

// The bounds on an expansion. Past them, a value counts as undecided.
const (
	maxExpandedBytes = 8 << 10
	maxTotalBytes    = 16 << 20
	maxExpandDepth   = 100
)

// expansion is a text with its references filled in. It is decided only where Ramble is sure to give the same.
type expansion struct {
	text    string
	decided bool
}

// expander follows `{name}` as ramble.expander.Expander does. It expands each variable once.
type expander struct {
	// lookup returns a variable's definition, or nil if the files do not decide it.
	lookup func(name string) *tree.Node
	// onReference, if set, sees each name in the outermost text. onCycle sees
	// each variable whose references lead back to it, with the names on the way.
	onReference func(name string)
	onCycle     func(variable *tree.Node, names []string)

	done map[string]expansion
	// open are the variables being expanded, outermost first.
	open  []string
	bytes int
}

func newExpander(lookup func(string) *tree.Node) *expander {
	return &expander{lookup: lookup, done: map[string]expansion{}}
}

// refersTo reports whether a text holds a reference to the name.
func refersTo(text, name string) bool {
	if !strings.Contains(text, "{") || !strings.Contains(text, "{"+name) {
		return false
	}
	found := false
	x := newExpander(func(string) *tree.Node { return nil })
	x.onReference = func(other string) { found = found || other == name }
	x.text(text)
	return found
}

func (x *expander) variable(name string) expansion {
	if result, found := x.done[name]; found {
		return result
	}
	n := x.lookup(name)
	if n == nil || len(x.open) >= maxExpandDepth {
		return expansion{}
	}
	if i := slices.Index(x.open, name); i >= 0 {
		if x.done[name] = (expansion{}); x.onCycle != nil {
			x.onCycle(n, x.open[i:])
		}
		return expansion{}
	}
	x.open = append(x.open, name)
	result := x.value(n)
	x.open = x.open[:len(x.open)-1]
	x.done[name] = result
	return result
}

func (x *expander) value(n *tree.Node) expansion {
	switch n.Kind {
	case tree.String:
		return x.text(n.Text)
	case tree.Int, tree.Float:
		return evaluate(n.Text).expansion
	case tree.Bool:
		return expansion{strings.ToUpper(n.Text[:1]) + n.Text[1:], true}
	case tree.Null:
		return expansion{"None", true}
	case tree.List:
		// Each item is another experiment, so there is no one value.
		for _, item := range n.Children {
			x.value(item)
		}
	default:
	}
	return expansion{}
}

// piece is a text under construction: the whole, or what stands within a pair of braces.
type piece struct {
	text      []byte
	undecided bool
}

func (x *expander) add(p *piece, e expansion) {
	if x.bytes += len(e.text); !e.decided || len(p.text)+len(e.text) > maxExpandedBytes || x.bytes > maxTotalBytes {
		p.undecided = true
	} else {
		p.text = append(p.text, e.text...)
	}
}

func (x *expander) text(text string) expansion {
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
		return expansion{}
	}
	result := evaluate(string(pieces[0].text)).expansion
	result.text = strings.ReplaceAll(strings.ReplaceAll(result.text, `\{`, "{"), `\}`, "}")
	return result
}

// braces returns what a pair of braces stands for: a variable, else arithmetic.
func (x *expander) braces(inner *piece) expansion {
	if inner.undecided {
		return expansion{}
	}
	if len(inner.text) == 0 {
		return expansion{"{}", true}
	}
	name, format, hasFormat := strings.Cut(string(inner.text), ":")
	var result evaluated
	if isDefined := x.lookup(name) != nil; isDefined || isVariableName(name) {
		if x.onReference != nil && len(x.open) == 0 {
			x.onReference(name)
		}
		if value := x.variable(name); value.decided && x.bytes <= maxTotalBytes {
			x.bytes += len(value.text)
			result = evaluate(value.text)
		}
	} else if result = evaluate(name); result.number == nil {
		return expansion{}
	}
	if hasFormat {
		return formatted(result.number, format)
	}
	return result.expansion
}

// isVariableName tells a reference from arithmetic. Names such as `intel-mpi_path` are common.
func isVariableName(text string) bool {
	return isIdentifier(strings.ReplaceAll(strings.ReplaceAll(text, "-", "_"), ".", "_"))
}

func isIdentifier(text string) bool {
	return text != "" && !isDigit(text[0]) && wordLength(text) == len(text)
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// wordLength counts the ASCII letters, digits and underscores that a text starts with.
func wordLength(text string) int {
	for i := range len(text) {
		if c := text[i]; c != '_' && !isDigit(c) && (c|0x20 < 'a' || c|0x20 > 'z') {
			return i
		}
	}
	return len(text)
}
