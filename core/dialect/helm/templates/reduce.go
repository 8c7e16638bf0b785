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

// takeKeys are the functions in whose arguments the analysis looks at strings.
var takeKeys = []string{"index", "get", "hasKey", "dig", "pick", "dict", "include"}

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
			below = append(below, n.Cmds[i])
		}
	case *parse.CommandNode:
		if written := n.String(); strings.Contains(written, ".Files") || strings.Contains(written, basePath) {
			return
		}
		function := n.Args[0].String()
		for i, argument := range n.Args {
			isKey := slices.Contains(takeKeys, plainName(function)) && (function != "dict" || i%2 == 1)
			if !isKey || argument.Type() != parse.NodeString {
				below = append(below, argument)
			}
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
