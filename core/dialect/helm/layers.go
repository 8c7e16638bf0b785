package helm

import (
	"slices"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/helm/chart"
	"github.com/confblame/confblame/core/dialect/helm/coalesce"
	"github.com/confblame/confblame/core/dialect/helm/unread"
	"github.com/confblame/confblame/core/dialect/helm/values"
	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
)

const settingsName = "command_line"

// model is what one resolve knows beside its layers.
type model struct {
	// chart is nil if the stack has none.
	chart *chart.Chart
	// templates is nil with it.
	templates *unread.Templates
	// texts holds the files that `--set-file` names.
	texts map[string]string

	// user is what the user's layers add up to, before the chart fills it. It and all below are set by finish.
	user        *tree.Node
	assignments []values.Assignment
	passedOver  []coalesce.Switch
}

func modelOf(r *dialect.Result) *model { return r.Model.(*model) }

func (v *version) layers(p *dialect.Plan) {
	m := &model{texts: map[string]string{}}
	p.Model = m
	chosen := chartSource(p)
	for i, source := range p.Stack.Sources {
		switch layer := (dialect.Layer{Layer: api.Layer{Name: source.Value, Source: i}}); {
		case i == chosen:
			if m.chart = chart.Load(p, i, v.chartFormat); m.chart != nil {
				if m.templates = unread.Load(p, i, m.chart); v.checksAPIVersion {
					p.Problems = append(p.Problems, m.chart.CheckAPIVersion()...)
				}
			}
		case source.Kind == chartKind:
			if layer.Skipped = "Only one chart applies."; !source.Off {
				p.Report(dialect.FileProblem(source.Value, check.Error, check.BadStack, "`"+source.Value+"` is a second chart", "Helm installs one chart at a time."))
			}
			p.Add(layer)
		}
	}
	for i, source := range p.Stack.Sources {
		if i != chosen && isValues(source) {
			v.addFiles(p, i)
		}
	}
	count := len(p.Layers)
	p.AddSettings(dialect.Layer{Layer: api.Layer{Name: settingsName, Fixed: "Settings lie above every file."}, Format: v.settingsFormat})
	if len(p.Layers) > count && !p.Layers[count].Off {
		m.addTexts(p, p.Layers[count])
	}
}

// chartSource returns the first `--chart` that is on, else a bare argument that is a chart's folder, else -1.
func chartSource(p *dialect.Plan) int {
	if slices.ContainsFunc(p.Stack.Sources, func(s stack.Source) bool { return s.Kind == chartKind }) {
		return slices.IndexFunc(p.Stack.Sources, func(s stack.Source) bool { return s.Kind == chartKind && !s.Off })
	}
	return slices.IndexFunc(p.Stack.Sources, func(s stack.Source) bool {
		entries, _ := p.Files.List(s.Value)
		return s.Kind == stack.Config && !s.Off && slices.Contains(entries, stack.Entry{Name: chart.MetadataName})
	})
}

// addFiles adds the file that a source names. As in Helm, `a,b` is two.
func (v *version) addFiles(p *dialect.Plan, source int) {
	names := []string{p.Stack.Sources[source].Value}
	if !stack.Exists(p.Files, names[0]) {
		names = strings.Split(names[0], ",")
	}
	for _, name := range names {
		layer := dialect.Layer{Layer: api.Layer{Name: name, Source: source, Member: len(names) > 1}, Format: v.userFormat}
		if layer.Missing = p.IsFolder(name); !layer.Missing {
			p.AddFile(layer)
		} else if p.Add(layer); !p.Stack.Sources[source].Off {
			p.Report(dialect.FileProblem(name, check.Error, check.MissingSource, "`"+name+"` is a folder", "Helm takes values only from files. Name each one, or give a chart to `--chart`."))
		}
	}
}

var textFormat = &dialect.Format{Language: "text", Load: func(*tree.File) *dialect.Loaded { return &dialect.Loaded{} }}

// addTexts reads the files that `--set-file` names. Each is a layer, so that it is stored and masked like one.
func (m *model) addTexts(p *dialect.Plan, settings dialect.Layer) {
	for _, a := range values.Assignments(p.Load(settings)) {
		for n := range a.Value.All() {
			if _, known := m.texts[n.Text]; a.Kind == values.SetFile && n.Kind == tree.String && n.Text != "" && !known {
				m.texts[n.Text] = p.AddFile(dialect.Layer{Format: textFormat, Under: a.Path, Layer: api.Layer{
					Name: n.Text, Source: settings.Source, Member: true, Fixed: "`--set-file` gives its text to `" + a.Path.Dotted() + "`.",
				}}).Text
				if p.Stack.IsUTF16(n.Text) {
					p.Report(dialect.FileProblem(n.Text, check.Warning, check.Encoding, "`"+n.Text+"` is saved as UTF-16",
						"Helm does not decode it, so the templates get its raw bytes and not the text that is shown. Save it as UTF-8."))
				}
			}
		}
	}
}

// unpackText shows the text of a `--set-file` under its key, which may be all that tells it for a secret.
func unpackText(layer dialect.Layer) *dialect.Packed {
	if layer.Format != textFormat {
		return nil
	}
	keys := slices.DeleteFunc(slices.Clone(layer.Under), func(step tree.Step) bool { return step.InList })
	return &dialect.Packed{
		Name: keys.Dotted(), Text: yaml.Core.Write((&tree.Node{Text: layer.Text}).Under(keys)),
		Pack: func(_, text string) string {
			if doc, err := yaml.Parse(&tree.File{Text: text}, yaml.Core); err == nil && doc.Root.Find(keys) != nil {
				return doc.Root.Find(keys).Text
			}
			return ""
		},
	}
}

// finish merges as Helm does: the user's layers first, and then the chart below them.
func (v *version) finish(r *dialect.Result) (*tree.Node, []check.Problem) {
	m := modelOf(r)
	var files []*tree.Node
	for i, layer := range r.Layers {
		switch {
		case layer.Loaded == nil || layer.ReadOnly || layer.Document > 1:
		case layer.Origin == api.FromSettings:
			m.assignments = values.Assignments(layer.Loaded)
		default:
			files = append(files, wholeFile(r.Layers[i:]))
		}
	}
	var problems []check.Problem
	if m.user, problems = values.Assign(merge.Layers(merge.Plain, files...), m.assignments, m.texts); m.chart == nil {
		return m.user, problems
	}
	for c := range m.chart.All() {
		c.Defaults = &tree.Node{Kind: tree.Map}
		if i := slices.IndexFunc(r.Layers, func(layer dialect.Layer) bool { return c.Owns(&layer) }); i >= 0 {
			c.Defaults = wholeFile(r.Layers[i:])
		}
	}
	filled := v.Fill(m.chart, m.user)
	r.Deleted, m.passedOver = filled.Deleted, filled.PassedOver
	for c := range m.chart.All() {
		for i := range r.Layers {
			if c.Disabled && c.Owns(&r.Layers[i]) {
				r.Layers[i].Unused = "The subchart `" + c.Path.Dotted() + "` is disabled."
			}
		}
	}
	return filled.Values, append(problems, filled.Problems...)
}

// wholeFile merges the documents of the first layer's file, as Helm does before the file meets
// any other. The result has a File unless none of them has values.
func wholeFile(layers []dialect.Layer) *tree.Node {
	var documents []*tree.Node
	for i, layer := range layers {
		if i > 0 && layer.Document <= 1 {
			break
		}
		if layer.Loaded != nil && layer.Loaded.Root != nil {
			documents = append(documents, layer.Loaded.Root)
		}
	}
	switch len(documents) {
	case 0:
		return &tree.Node{Kind: tree.Map}
	case 1:
		return documents[0]
	}
	merged := documents[len(documents)-1].WithChildren(merge.Layers(merge.Plain, documents...).Children)
	for _, lower := range slices.Backward(documents[:len(documents)-1]) {
		merged = merged.Over(lower, tree.Merged)
	}
	return merged
}
