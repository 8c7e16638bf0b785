package chart

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/archive"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
)

// The files of a chart that decide its values.
const (
	MetadataName     = "Chart.yaml"
	ValuesName       = "values.yaml"
	schemaName       = "values.schema.json"
	requirementsName = "requirements.yaml"
)

// The limits on a chart. They also end a circle of symbolic links.
const (
	mostEntries = 20 * stack.MaxFiles
	mostCharts  = stack.MaxFiles
)

type loader struct {
	*dialect.Plan
	source  int
	values  *dialect.Format
	entries int
}

// Load adds the layers of the chart at a path, subcharts first, and returns it. It returns nil, with a
// problem, for what is no chart. values reads values.yaml.
func Load(p *dialect.Plan, source int, values *dialect.Format) *Chart {
	l := &loader{Plan: p, source: source, values: values}
	name := p.Stack.Sources[source].Value
	if _, err := p.Files.Stat(name); err != nil {
		reported := len(p.Problems)
		if p.AddFile(l.layer(name, nil)); errors.Is(err, fs.ErrNotExist) && len(p.Problems) > reported {
			p.Problems[reported].Detail = "Check the path. Nothing is fetched, so get a repository's chart with `helm pull` first."
		}
		return nil
	}
	folder := l.open(name, "", nil)
	if folder == nil {
		return nil
	}
	top, room := &Chart{Folder: folder, Key: folder.Name, Chooses: folder.Dependencies != nil}, mostCharts
	if top.mount(&room); room < 0 || l.entries > mostEntries {
		p.Report(dialect.FileProblem(name, check.Error, check.Limit, "The chart is too large",
			fmt.Sprintf("The limit is %d files and %d subcharts.", mostEntries, mostCharts)))
		return nil
	}
	l.checkTop(folder)
	l.addValues(top)
	return top
}

func (l *loader) layer(name string, format *dialect.Format) dialect.Layer {
	return dialect.Layer{Format: format, Layer: api.Layer{Name: name, Source: l.source, Member: true, ReadOnly: true, Fixed: "A chart lies below every values file."}}
}

// read adds a file that holds no values as a layer, and returns what its format makes of it, or nil.
func (l *loader) read(dir, name string, format *dialect.Format) any {
	layer := l.AddFile(l.layer(dialect.Join(dir, name), format))
	if layer.Missing || layer.Off {
		return nil
	}
	return l.Plan.Load(layer).Own
}

func (l *loader) refuse(name, title, advice string) {
	l.Report(refusal(&tree.Node{File: &tree.File{Name: name}}, title, advice))
}

// open reads a chart's folder or archive. within is its path below the top chart, whose patterns apply.
func (l *loader) open(dir, within string, patterns *ignored) *Folder {
	entries, err := l.Files.List(dir)
	has := func(name string) bool { return slices.Contains(entries, stack.Entry{Name: name}) }
	if archive.Named(dir) {
		within, patterns = "packed/", &ignored{} // Helm loads all that was packed
	}
	switch {
	case archive.Named(dir) && err != nil:
		l.refuse(dir, "`"+dir+"` cannot be read", "The reason: "+err.Error()+".")
		return nil
	case !has(MetadataName):
		l.refuse(dir, "`"+dir+"` is not a chart", "A chart is a folder with a Chart.yaml, or a `.tgz` of one.")
		return nil
	case patterns == nil:
		patterns = &ignored{}
		if has(ignoreName) {
			*patterns, _ = l.read(dir, ignoreName, ignoreFormat).(ignored)
		}
	}

	f := &Folder{Dir: dir}
	subcharts := l.list(f, "", within, *patterns)
	if !slices.Contains(f.Files, MetadataName) {
		l.refuse(dir, "`"+ignoreName+"` hides Chart.yaml", "Remove the pattern that matches it. Note that `!x` hides all but x.")
		return nil
	}
	if f.Metadata, _ = l.read(dir, MetadataName, metadataFormat).(*Metadata); f.Metadata == nil {
		return nil
	}
	if slices.Contains(f.Files, requirementsName) {
		if listed, _ := l.read(dir, requirementsName, metadataFormat).(*Metadata); listed != nil && listed.Dependencies != nil {
			f.Metadata = new(*f.Metadata)
			f.Dependencies = listed.Dependencies
		}
	}
	if slices.Contains(f.Files, schemaName) {
		f.Schema, _ = l.read(dir, schemaName, schemaFormat).(*Schema)
	}
	for _, name := range subcharts {
		if child := l.open(dialect.Join(dir, name), within+name+"/", patterns); child != nil {
			f.children = append(f.children, child)
		}
	}
	return f
}

// list adds the files in one of a chart's folders to it, and returns the paths of the subcharts.
func (l *loader) list(f *Folder, below, within string, patterns ignored) (subcharts []string) {
	entries, _ := l.Files.List(path.Join(f.Dir, below))
	for _, entry := range entries {
		name := below + entry.Name
		switch l.entries++; {
		case l.entries > mostEntries || entry.Name == ".git" || patterns.hides(within+name, entry.Folder):
		case below == "charts/":
			isEmpty := entry.Folder && !l.holdsFile(f, name+"/", within, patterns)
			if !isEmpty && strings.IndexAny(entry.Name, "_.") != 0 && path.Ext(name) != ".prov" {
				subcharts = append(subcharts, name)
			}
		case entry.Folder:
			subcharts = append(subcharts, l.list(f, name+"/", within, patterns)...)
		default:
			f.Files = append(f.Files, name)
		}
	}
	return subcharts
}

// holdsFile reports whether Helm finds a file in a folder. It knows of folders only through their files.
func (l *loader) holdsFile(f *Folder, below, within string, patterns ignored) bool {
	entries, _ := l.Files.List(path.Join(f.Dir, below))
	return slices.ContainsFunc(entries, func(entry stack.Entry) bool {
		l.entries++
		return l.entries <= mostEntries && !patterns.hides(within+below+entry.Name, entry.Folder) &&
			(!entry.Folder || l.holdsFile(f, below+entry.Name+"/", within, patterns))
	})
}

// CheckAPIVersion returns Helm 4's refusal of a top chart whose format it does not know.
func (f *Folder) CheckAPIVersion() []check.Problem {
	if n := f.Named.Parent.Get("apiVersion"); !slices.Contains([]string{"", "v1", "v2"}, textOf(n)) {
		return []check.Problem{refusal(n, "Helm 4 knows no `apiVersion` called `"+n.Text+"`", "Write `v2`.")}
	}
	return nil
}

// checkTop reports what Helm refuses only in the top chart.
func (l *loader) checkTop(f *Folder) {
	if kind := f.Named.Parent.Get("type"); textOf(kind) == "library" {
		l.Report(refusal(kind, "A library chart cannot be installed", "Name a chart that uses it."))
	}
	for _, d := range f.Dependencies {
		if !slices.ContainsFunc(f.children, func(child *Folder) bool { return child.Name == d.Name }) {
			problem := refusal(d.Node, "The dependency `"+d.Name+"` is not in `charts/`", "It needs even those that are disabled. Run `helm dependency build`.")
			problem.LacksLayer = true
			l.Report(problem)
		}
	}
}

func (l *loader) addValues(c *Chart) {
	for _, sub := range c.Subcharts {
		l.addValues(sub)
	}
	if slices.Contains(c.Files, ValuesName) {
		layer := l.layer(dialect.Join(c.Dir, ValuesName), l.values)
		layer.Under = c.Path
		l.AddFile(layer)
	}
}

// Owns reports whether a layer is the chart's values.yaml, or a document of it.
func (c *Chart) Owns(layer *dialect.Layer) bool {
	return layer.ReadOnly && slices.Equal(layer.Under, c.Path) && layer.Name == dialect.Join(c.Dir, ValuesName)
}
