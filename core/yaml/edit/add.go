package edit

import (
	"path"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml/scan"
)

// Add writes new keys, one below the other, with one line of YAML as the value of the last. They go
// at the end of host, which is a mapping of the file or a null. It is nil for a file without a value.
func Add(f *tree.File, host *tree.Node, keys tree.Path, yamlText string) []Edit {
	own := *layoutOf(f).Layout
	own.JSON = own.JSON || strings.EqualFold(path.Ext(f.Name), ".json") && (host == nil || host.Parent == nil && host.IsLeaf())
	l := layout{&own}
	switch {
	case slices.ContainsFunc(keys, func(step tree.Step) bool { return step.InList }):
		return nil
	case host == nil:
		return l.addToEmpty(f, keys, yamlText)
	case host.Has(tree.Alias) || host.Kind != tree.Map && host.Kind != tree.Null:
		return nil
	}
	entry, last, ok := l.extentOf(host)
	if !ok {
		return nil
	}
	if host.Has(tree.Flow) || entry != scan.None && l.Tokens[l.Entries[entry].First].InFlow {
		text, ok := l.inFlowForm(keys, yamlText)
		switch {
		case !ok:
			return nil
		case host.Kind == tree.Null:
			return SetValue(host, "{"+text+"}")
		}
		return l.appendInFlow(entry, last, text)
	}
	if host.Kind == tree.Map {
		return l.appendLines(last, l.inBlockForm(keys, yamlText, l.Column(l.firstChild(entry, host))))
	}
	edits := l.appendLines(last, l.inBlockForm(keys, yamlText, l.Column(entry)+l.Step))
	if start, end := ValueSpan(host); start < end && edits != nil {
		edits = append(edits, Edit{len(strings.TrimRight(l.Text[:start], " ")), end, ""})
	}
	return edits
}

// extentOf returns a collection's entry, which is scan.None for a root, and its last token.
func (l layout) extentOf(host *tree.Node) (entry, last int, ok bool) {
	if host.Parent != nil {
		p, ok := editable(host)
		return p.entry, p.Last, ok && (host.Kind == tree.Null || !p.inFlow() || p.isBracketed())
	}
	_, end := host.File.Extent()
	for last = len(l.Tokens) - 1; last >= 0 && (l.Tokens[last].Start >= end || l.Is(last, scan.DocumentEnd)); {
		last--
	}
	// Between a root's brackets, the layout knows the last entry of the whole file only.
	return scan.None, last, last >= 0 && (!host.Has(tree.Flow) || host.File.Whole() == host.File)
}

// firstChild returns the first entry in a collection that has one. Each document has its own top level.
func (l layout) firstChild(entry int, host *tree.Node) int {
	start, _ := host.File.Extent()
	for entry++; l.Tokens[l.Entries[entry].First].Start < start; {
		entry++
	}
	return entry
}

func (l layout) addToEmpty(f *tree.File, keys tree.Path, yamlText string) []Edit {
	text := l.inBlockForm(keys, yamlText, 0)
	if l.JSON {
		entry, ok := l.inFlowForm(keys, yamlText)
		if text = "{" + entry + "}"; !ok {
			return nil
		}
	}
	if above := strings.TrimPrefix(l.Text, "\uFEFF"); above != "" && !strings.HasSuffix(above, "\n") && !strings.HasSuffix(above, "\r") {
		text = l.Newline + text
	}
	return insert(len(f.Text), text+l.Newline)
}

func (l layout) inBlockForm(keys tree.Path, yamlText string, column int) string {
	lines := make([]string, len(keys))
	for i, step := range keys {
		lines[i] = strings.Repeat(" ", column+i*l.Step) + l.newKey(step.Key, false) + ":"
	}
	return strings.Join(lines, l.Newline) + " " + yamlText
}

func (l layout) inFlowForm(keys tree.Path, yamlText string) (string, bool) {
	value, ok := l.forFlow(yamlText)
	names := make([]string, len(keys))
	for i, step := range keys {
		names[i] = l.newKey(step.Key, true) + ": "
	}
	return strings.Join(names, "{") + value + strings.Repeat("}", len(keys)-1), ok
}
