package env

import (
	"slices"
	"strings"

	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/dask/python"
	"github.com/confblame/confblame/core/dialect/dask/release"
	"github.com/confblame/confblame/core/tree"
)

// Reduce cuts an environment down to what the answer uses. r may be nil.
func Reduce(dask *release.Release, layer dialect.Layer, r *dialect.Result) string {
	return scanLayer(layer).reduced(dask, linkNames(r))
}

// scanLayer scans a layer's text, unless Load has done so.
func scanLayer(layer dialect.Layer) envFile {
	if editor := EditorOf(layer.Loaded); editor != nil && editor.file.Text == layer.Text {
		return editor.envFile
	}
	return scanEnv(&tree.File{Text: layer.Text})
}

// remnant is what a reduced file keeps of the text at an offset.
type remnant struct {
	at int
	// command stands before the text, and may be empty.
	command, text string
	// open says that a shell would take a CR after it for a part of a value, although the original has none there.
	open bool
}

// remnants lists what gives the file's values and problems, in the order of the text.
func (e envFile) remnants(dask *release.Release, onlyNamed map[string]bool) []remnant {
	var kept []remnant
	first, isYAML := firstLine(e.file)
	if isYAML {
		kept = append(kept, remnant{at: first.start, text: "---"})
	}
	firstKept := map[string]int{}
	for _, v := range e.variables {
		if _, seen := firstKept[v.name]; !seen && v.reach != undone {
			firstKept[v.name] = v.start
		}
		if command, text := e.remnantOf(dask, v, onlyNamed); text != "" {
			kept = append(kept, remnant{v.start, command, text, v.shell && !strings.HasPrefix(e.file.Text[v.end:], "\r\n")})
		}
	}
	present := e.presence()
	if path, isSet := present.set["PATH"]; isSet {
		if text := present.pathRemnant(onlyNamed); text != "" && path.shell {
			kept = append(kept, remnant{at: path.start, command: "export ", text: text})
		} else if text != "" {
			kept = append(kept, remnant{at: path.start, text: text})
		}
	}
	for _, unset := range e.unset {
		if at, found := firstKept[unset.name]; found && at < unset.at {
			continue // a function above it runs after it
		}
		// The text may be added to another, which sets the variable.
		if strings.HasPrefix(unset.name, variablePrefix) && python.NameLength(unset.name) == len(unset.name) {
			kept = append(kept, remnant{at: unset.at, command: "unset ", text: unset.name})
		}
	}
	for _, miss := range e.misses {
		if miss.at != first.start || !isYAML {
			kept = append(kept, remnant{at: miss.at, text: miss.name + " = ..."})
		}
	}
	if e.fault != nil {
		kept = append(kept, remnant{at: e.fault.at, command: "export ", text: ") # A shell could not read this line."})
	}
	slices.SortStableFunc(kept, func(a, b remnant) int { return a.at - b.at })
	return kept
}

// remnantOf returns a line that has the same effect and the same warning as an assignment, if it has any.
func (e envFile) remnantOf(dask *release.Release, v variable, onlyNamed map[string]bool) (command, text string) {
	text = e.asWritten(v)
	switch {
	case v.isDask() && v.reach == notExported:
		return "declare ", v.name + "="
	case v.isDask() && v.reach == confined:
		return "(export ", v.name + "=)"
	case !v.isPassed():
		return "", ""
	case v.isDask() || v.name == AccountVariable:
	case v.name == "PATH":
		return "", "" // remnants has it
	case onlyNamed[v.name] || isMiscased(dask, v):
		text = v.name + "="
	default:
		return "", ""
	}
	switch {
	case v.reach == conditional && v.isDask():
		return "[ ... ] && export ", text
	case v.shell:
		return "export ", text
	}
	return "", text
}

// reduced returns the file with only its remnants and its line ends. Each keeps its line and, where there is room, its column.
func (e envFile) reduced(dask *release.Release, onlyNamed map[string]bool) string {
	var out strings.Builder
	at, open := tree.Pos{Line: 1, Column: 1}, false
	endLinesBefore := func(line int32) {
		for ; at.Line < line; at, open = (tree.Pos{Line: at.Line + 1, Column: 1}), false {
			lineEnd := e.file.Text[e.file.LineStart(at.Line)+len(e.file.Line(at.Line)) : e.file.LineStart(at.Line+1)]
			if open && lineEnd == "\r\n" {
				out.WriteString(" #")
			}
			out.WriteString(lineEnd)
		}
	}
	for _, kept := range e.remnants(dask, onlyNamed) {
		place, separator := e.file.Pos(kept.at), ""
		if endLinesBefore(place.Line); at.Column > 1 {
			separator = "; "
		}
		gap := max(0, int(place.Column-at.Column)-len(separator)-len(kept.command))
		part := &tree.File{Text: separator + strings.Repeat(" ", gap) + kept.command + kept.text}
		out.WriteString(part.Text)
		end := part.Pos(len(part.Text))
		if end.Line == 1 {
			end.Column += at.Column - 1
		}
		at, open = tree.Pos{Line: at.Line + end.Line - 1, Column: end.Column}, kept.open
	}
	endLinesBefore(e.file.LineCount())
	return out.String()
}
