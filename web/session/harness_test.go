package session

import (
	"maps"
	"path"
	"slices"
	"testing"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/web/content"
)

// page stands in for go-app and the engine, and lets a test decide when an answer comes.
type page struct {
	*Session
	queue    chan func()
	requests []api.Request
	waiting  []func()
}

func newPage(t *testing.T, files ...string) *page {
	t.Helper()
	p := &page{queue: make(chan func(), 100)}
	p.Session = New(Host{
		Later: func(run func()) { p.queue <- run },
		Ask: func(request api.Request, answer func(api.Reply)) {
			p.requests = append(p.requests, request)
			p.waiting = append(p.waiting, func() { answer(reply(request)) })
		},
	})
	loaded := &stack.Stack{Dialect: "plain"}
	for pair := range slices.Chunk(files, 2) {
		loaded.SetText(pair[0], pair[1])
		loaded.Sources = append(loaded.Sources, stack.Source{Kind: stack.Config, Value: pair[0]})
	}
	p.Start(func() { p.Load(content.Work{Stack: loaded}, View{}) })
	p.settle()
	p.requests = nil
	return p
}

// reply treats a source as a file, a template, or a folder whose own .yaml files are layers.
func reply(request api.Request) api.Reply {
	if request.Catalog {
		return api.Reply{Catalog: &api.Catalog{Templates: []api.Template{{Name: "starter", Text: "a: 1\n"}}}}
	}
	in := request.Stack
	if request.Add != nil {
		added := &api.Added{Dialect: "plain", Sources: slices.Clone(in.Sources)}
		for _, name := range request.Add.Paths {
			added.Sources, added.Open = append(added.Sources, stack.Source{Kind: stack.Config, Value: name}), name
		}
		return api.Reply{Added: added}
	}
	summary := &api.Summary{Dialect: in.Dialect}
	for i, source := range in.Sources {
		add := func(name string, origin api.Origin) {
			summary.Layers = append(summary.Layers, api.Layer{
				Name: name, Path: name, Label: path.Base(name), Origin: origin, Source: i, Number: len(summary.Layers) + 1,
				Member: name != source.Value, Missing: origin == api.FromFile && in.Files[name] == nil, Off: source.Off || slices.Contains(in.Off, name),
			})
		}
		if !content.Taken(in, source.Value) {
			add(source.Value, api.FromTemplate)
		}
		for _, name := range slices.Sorted(maps.Keys(in.Files)) {
			if name == source.Value || path.Dir(name) == source.Value && path.Ext(name) == ".yaml" {
				add(name, api.FromFile)
			}
		}
	}
	return api.Reply{Summary: summary}
}

// run does what is queued on the UI goroutine.
func (p *page) run() {
	for len(p.queue) > 0 {
		(<-p.queue)()
	}
}

func (p *page) answer() {
	next := p.waiting[0]
	p.waiting = p.waiting[1:]
	next()
	p.run()
}

func (p *page) settle() {
	for p.run(); p.State() != Ready; p.run() {
		if len(p.waiting) > 0 {
			p.answer()
		} else {
			(<-p.queue)()
		}
	}
}

func (p *page) layer(name string) api.Layer {
	layer, _ := p.LayerNamed(name)
	return layer
}

func (p *page) text(name string) string {
	text, _ := p.Text(p.layer(name))
	return text
}

func (p *page) names() (names []string) {
	p.settle()
	for _, layer := range p.Summary().Layers {
		names = append(names, layer.Name)
	}
	return names
}

func (p *page) typeIn(name, text string) { p.Typed(name, func() string { return text }) }

// pane records the text of a.yaml in each stack that it is answered about.
type pane struct{ seen []string }

func (*pane) Mounted() bool              { return true }
func (*pane) Update()                    {}
func (*pane) Query(request *api.Request) { request.Why = "a" }
func (p *pane) Receive(asked *api.Request, _ *api.Reply) {
	p.seen = append(p.seen, *asked.Stack.Files["a.yaml"])
}
