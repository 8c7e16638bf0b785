package web

import (
	"cmp"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/web/client"
	"github.com/confblame/confblame/web/content"
	"github.com/confblame/confblame/web/session"
	"github.com/confblame/confblame/web/storage"
	"github.com/confblame/confblame/web/ui"
)

// linkedWork gives a link's stack, with the files of its `config=` parts on top.
func (o *opener) linkedWork(link *stack.Link, load func(*storage.Record)) {
	linked := cmp.Or(link.Stack, &stack.Stack{})
	var refusals, fetched []string
	var next func(configs []string)
	next = func(configs []string) {
		if len(configs) == 0 {
			if len(refusals) > 0 {
				o.refuse(strings.Join(refusals, " "))
			}
			o.chooseKinds(linked, fetched, func() {
				view := session.View{Key: link.Key, Why: link.Key != "", Tab: link.Tab}
				if baseline := link.Baseline; baseline != nil && baseline.Dialect == linked.Dialect && baseline.ToolVersion != linked.ToolVersion {
					view.BaselineVersion = baseline.ToolVersion
				}
				work := content.Work{Stack: linked, Baseline: link.Baseline, Chosen: linked.Dialect != ""}
				load(&storage.Record{FromLink: true, Work: work, View: view})
			})
			return
		}
		name := configs[0]
		// A file that cannot be had stays a source, so that the result is never called free of problems.
		linked.Sources = append(linked.Sources, stack.Source{Kind: stack.Config, Value: name})
		if _, bundled := o.session.Template(name); bundled {
			next(configs[1:])
			return
		}
		client.FetchConfig(name, func(data []byte, err error) {
			if text := stack.Decode(data); err != nil {
				refusals = append(refusals, strings.TrimSuffix(err.Error(), ".")+".")
			} else if notText := stack.CheckText(text); notText != nil {
				refusals = append(refusals, "`"+name+"` "+notText.Reason+".")
			} else {
				linked.SetText(name, text)
				linked.SetUTF16(name, stack.IsUTF16(data))
				fetched = append(fetched, name)
			}
			o.session.Later(func() { next(configs[1:]) })
		})
	}
	if len(link.Configs) > stack.MaxFiles {
		refusals, link.Configs = []string{"The link names more than the limit of " + ui.Count(stack.MaxFiles, "file") + "."}, nil
	}
	next(link.Configs)
}

// chooseKinds gives each fetched file the kind of source that it would get if it were dropped.
func (o *opener) chooseKinds(linked *stack.Stack, fetched []string, done func()) {
	if len(fetched) == 0 {
		done()
		return
	}
	isFetched := func(source stack.Source) bool { return slices.Contains(fetched, source.Value) }
	asked := linked.Clone()
	asked.Sources = slices.DeleteFunc(asked.Sources, isFetched)
	o.session.AskAside(api.Request{Stack: asked, Add: &api.AddQuery{Paths: fetched}}, func(reply api.Reply) {
		defer done()
		if reply.Added == nil {
			return
		}
		for _, source := range reply.Added.Sources {
			at := slices.Index(linked.Sources, stack.Source{Kind: stack.Config, Value: source.Value})
			if at < 0 || source.Kind == stack.Config {
				continue
			}
			linked.Sources[at] = source
			if kept, cut := reply.Added.Texts[stack.Clean(source.Value)]; cut {
				linked.SetText(source.Value, kept)
			}
		}
	})
}
