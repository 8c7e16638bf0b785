package edit

import (
	"slices"
	"strings"

	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml/scan"
)

// ParentAt returns the path of the mapping in which a key typed at the caret would stand.
// The text need not parse. Keys come back without the extra colon of an override.
func ParentAt(text string, at tree.Pos) tree.Path {
	f := &tree.File{Text: text}
	line := []rune(f.Line(at.Line) + strings.Repeat(" ", max(min(int(at.Column), len(text)+maxVirtualColumn), 0)))
	before := text[:f.LineStart(at.Line)] + string(line[:min(max(int(at.Column)-1, 0), len(line))])
	// The caret's word is completed to a key; a quote that is still open would swallow it.
	const ending = "x: "
	o := scan.NewOutline(before + ending)
	if last := len(o.Tokens) - 1; last >= 0 && o.Tokens[last].Unclosed {
		quote := o.Tokens[last].Start
		o = scan.NewOutline(before[:quote] + "x" + before[quote+1:] + ending)
	}
	entry := o.EntryAt(len(o.Tokens) - 1)
	if entry == scan.None {
		return nil
	}
	// After `key: ` the caret is in a value, which belongs to that key's mapping.
	lineStart := f.LineStart(at.Line)
	for parent := o.Entries[entry].Parent; parent != scan.None && !o.Tokens[o.Entries[entry].First].InFlow; parent = o.Entries[entry].Parent {
		if first := o.Tokens[o.Entries[parent].First]; first.Kind == scan.Dash || first.Start < lineStart {
			break
		}
		entry = parent
	}
	var path tree.Path
	for entry = o.Entries[entry].Parent; entry != scan.None; entry = o.Entries[entry].Parent {
		path = append(path, stepTo(o, entry))
	}
	slices.Reverse(path)
	return path
}

// maxVirtualColumn is how far past the end of the text a caret may stand.
const maxVirtualColumn = 1000

func stepTo(o *scan.Outline, entry int) tree.Step {
	if o.Key(entry) != scan.None {
		return tree.Step{Key: strings.TrimSuffix(o.KeyText(entry), ":")}
	}
	step, parent := tree.Step{InList: true}, o.Entries[entry].Parent
	for _, earlier := range o.Entries[parent+1 : entry] {
		if earlier.Parent == parent {
			step.Index++
		}
	}
	return step
}
