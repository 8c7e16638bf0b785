package templates

import (
	"slices"
	"strings"
	"text/template/parse"
)

// Reduce returns only what the analysis uses of a template: its actions, on their own lines. The text
// between them, comments, and strings that are no key or name are gone, and with them any secret.
func Reduce(text string) string {
	top, defines, ok := parseText(text, nil)
	if !ok {
		if !MayRead(text) {
			return ""
		}
		return "{{% " + strings.Replace(strings.Join(mentions(text), " ")+" ", ". ", "include x . ", 1) + "}}"
	}
	var idle []*parse.StringNode
	findIdle(top.root, &idle)
	for _, define := range defines {
		findIdle(define.root, &idle)
	}
	slices.SortFunc(idle, func(a, b *parse.StringNode) int { return int(a.Pos - b.Pos) })

	var kept strings.Builder
	at := 0
	skipTo := func(end int) {
		kept.WriteString(strings.Repeat("\n", strings.Count(text[at:end], "\n")))
		at = end
	}
	for span := range actions(text) {
		if strings.HasPrefix(strings.TrimLeft(text[span.start:span.end], "{- \t\r\n"), "/*") {
			continue
		}
		for skipTo(span.start); len(idle) > 0 && int(idle[0].Pos) < span.end; idle = idle[1:] {
			kept.WriteString(text[at:idle[0].Pos] + `"…"`)
			at = int(idle[0].Pos)
			skipTo(at + len(idle[0].Quoted))
		}
		kept.WriteString(text[at:span.end])
		at = span.end
	}
	return kept.String()
}

// plainWords returns the words of a command but for the strings that the analysis takes for a key, a name or a path.
func plainWords(command *parse.CommandNode, isPiped bool) (words []parse.Node) {
	if written := command.String(); strings.Contains(written, ".Files") || strings.Contains(written, basePath) {
		return nil
	}
	last := len(command.Args) - 1
	if isPiped {
		last++
	}
	for i, word := range command.Args {
		if word.Type() != parse.NodeString || !isKey(command.Args[0].String(), i, last) {
			words = append(words, word)
		}
	}
	return words
}

// isKey reports whether a function's argument, counted from 1 to last, is a key or a name.
func isKey(function string, position, last int) bool {
	switch plainName(function) {
	case "index", "get", "hasKey", "pick":
		return true
	case "dig":
		return position < last-1
	case "dict":
		return position%2 == 1
	case "include":
		return position == 1
	}
	return false
}

// findIdle adds the strings below a node whose text does not matter to the analysis.
func findIdle(node parse.Node, idle *[]*parse.StringNode) {
	var below []parse.Node
	branch := func(n *parse.BranchNode) { below = []parse.Node{n.Pipe, n.List, n.ElseList} }
	switch n := node.(type) {
	case *parse.ListNode:
		if n != nil {
			below = n.Nodes
		}
	case *parse.IfNode:
		branch(&n.BranchNode)
	case *parse.WithNode:
		branch(&n.BranchNode)
	case *parse.RangeNode:
		branch(&n.BranchNode)
	case *parse.ActionNode:
		below = []parse.Node{n.Pipe}
	case *parse.TemplateNode:
		below = []parse.Node{n.Pipe}
	case *parse.ChainNode:
		below = []parse.Node{n.Node}
	case *parse.PipeNode:
		for i := 0; n != nil && i < len(n.Cmds); i++ {
			below = append(below, plainWords(n.Cmds[i], i > 0)...)
		}
	case *parse.StringNode:
		if n.Text != "" && !MayRead(n.Text) {
			*idle = append(*idle, n)
		}
	}
	for _, child := range below {
		findIdle(child, idle)
	}
}
