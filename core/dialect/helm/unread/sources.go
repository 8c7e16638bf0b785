// Package unread knows the keys of a chart, from its defaults, its schemas and its
// templates, and reports the user's keys that nothing reads.
package unread

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/helm/chart"
	"github.com/confblame/confblame/core/dialect/helm/templates"
	"github.com/confblame/confblame/core/shape"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
)

// source is a template, or a file that a template may take.
type source struct {
	*templates.File
	filesAsked []string
	callsTpl   bool
}

var sourceFormat = &dialect.Format{Language: dialect.TemplateLanguage, Load: func(file *tree.File) *dialect.Loaded {
	return &dialect.Loaded{Own: &source{
		&templates.File{Name: file.Name, Text: file.Text}, templates.FilesAsked(file.Text), strings.Contains(file.Text, "tpl"),
	}}
}}

// A chart whose templates would take the stack near its limits is merged without them.
const (
	mostLayers = stack.MaxFiles * 9 / 10
	mostBytes  = stack.MaxStackBytes / 2
)

// Templates are those of a chart and its subcharts, for one resolve.
type Templates struct {
	top      *chart.Chart
	ofFolder map[*chart.Folder]*templates.Chart
	// incomplete says that a file could not be read, so that no key is known to be unread.
	incomplete bool
	keys       *Keys
}

// Load adds a chart's templates as layers, so that they are shown, stored and sent with it.
func Load(p *dialect.Plan, from int, top *chart.Chart) *Templates {
	t := &Templates{top: top, ofFolder: map[*chart.Folder]*templates.Chart{}}
	var layers []dialect.Layer
	size := 0
	read := func(name string) *source {
		if len(p.Layers)+len(layers) > mostLayers || size > mostBytes {
			t.incomplete, size = true, mostBytes+1
			return nil
		}
		text, err := p.Files.Read(name)
		layer := dialect.Layer{Text: text, Format: sourceFormat, Layer: api.Layer{
			Name: name, Source: from, Member: true, ReadOnly: true, Missing: err != nil, Fixed: "It is a part of the chart.",
		}}
		loaded, isText := p.Load(layer).Own.(*source)
		if size += len(text); isText {
			layers = append(layers, layer)
		}
		t.incomplete = t.incomplete || err != nil || len(text) > stack.MaxFileBytes || !isText && strings.Contains(name, "/templates/")
		return loaded
	}

	asked, callsTpl := map[*chart.Folder][]string{}, false
	var folders []*chart.Chart
	for c := range top.All() {
		if t.ofFolder[c.Folder] != nil {
			continue
		}
		files := &templates.Chart{}
		t.ofFolder[c.Folder], folders = files, append(folders, c)
		for _, name := range c.Files {
			if !isTemplate(name) {
				continue
			}
			if s := read(dialect.Join(c.Dir, name)); s != nil {
				files.Templates, asked[c.Folder], callsTpl = append(files.Templates, s.File), append(asked[c.Folder], s.filesAsked...), callsTpl || s.callsTpl
			}
		}
	}
	for _, c := range folders {
		var starts []string
		for below := range c.All() { // a library chart takes the files of the chart that uses it
			starts = append(starts, asked[below.Folder]...)
		}
		for _, name := range c.Files {
			if !callsTpl || !mayHoldActions(name) || !slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(name, start) }) {
				continue
			}
			if s := read(dialect.Join(c.Dir, name)); s != nil {
				t.ofFolder[c.Folder].Texts = append(t.ofFolder[c.Folder].Texts, s.File)
			}
		}
	}
	if size <= mostBytes {
		first := slices.IndexFunc(p.Layers, func(layer dialect.Layer) bool { return layer.Source == from })
		count := len(p.Layers)
		for _, layer := range slices.Backward(layers) { // a list of layers shows the highest first
			p.Add(layer)
		}
		p.Layers = slices.Concat(p.Layers[:first], p.Layers[count:], p.Layers[first:count])
	}
	return t
}

func isTemplate(name string) bool { return strings.HasPrefix(name, "templates/") }

var (
	// helmsOwn are the files that `.Files` does not have.
	helmsOwn = []string{chart.MetadataName, "Chart.lock", chart.ValuesName, "values.schema.json", "requirements.yaml", "requirements.lock", ".helmignore"}
	binaries = strings.Fields(".png .jpg .jpeg .gif .ico .pdf .gz .tgz .zip .jar .jks .p12 .der .woff .woff2 .ttf .pyc .DS_Store")
)

func mayHoldActions(name string) bool {
	return !isTemplate(name) && !slices.Contains(helmsOwn, name) && !slices.Contains(binaries, path.Ext(name))
}

// memo is what an engine keeps of a chart while the user edits values.
type memo struct {
	// files and described are what the analysis and the shape were made of. The engine gives an unchanged text the same tree.
	files, described []any
	analysis         *templates.Analysis
	shape            func() *shape.Shape
}

// Keys returns the chart's keys in a result. t may be nil, and so are they then.
func (t *Templates) Keys(r *dialect.Result) *Keys {
	if t == nil {
		return nil
	}
	if t.keys != nil {
		return t.keys
	}
	var files, described []any
	var convert func(*chart.Chart) *templates.Chart
	convert = func(c *chart.Chart) *templates.Chart {
		converted := *t.ofFolder[c.Folder]
		converted.Key, files = c.Key, append(files, c.Path.String())
		for _, file := range slices.Concat(converted.Templates, converted.Texts) {
			files = append(files, file)
		}
		described = append(described, c.Defaults.File, c.Schema, c.Named)
		for _, d := range c.Dependencies { // they may stand in requirements.yaml
			described = append(described, d.Node)
		}
		for _, sub := range c.Subcharts {
			converted.Subcharts = append(converted.Subcharts, convert(sub))
		}
		return &converted
	}
	whole := convert(t.top)

	m, _ := (*r.Memo).(*memo)
	if m == nil || !slices.Equal(m.files, files) {
		m = &memo{files: files, analysis: templates.Analyse(whole)}
		*r.Memo = m
	}
	if !slices.Equal(m.described, described) {
		analysis, top := m.analysis, t.top
		m.described, m.shape = described, sync.OnceValue(func() *shape.Shape { return topOf(top, analysis.Own()).shape() })
	}
	var texts []string
	for n := range r.Merged.All() {
		for _, text := range [...]string{n.Key, n.Text} {
			if templates.MayRead(text) {
				texts = append(texts, text)
			}
		}
	}
	t.keys = &Keys{top: topOf(t.top, m.analysis.Reads(texts)), Shape: m.shape, incomplete: t.incomplete}
	return t.keys
}
