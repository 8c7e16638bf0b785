package web

import (
	"cmp"
	"strings"

	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/web/client"
	"github.com/confblame/confblame/web/session"
	"github.com/confblame/confblame/web/storage"
	"github.com/confblame/confblame/web/ui"
)

// linkedWork gives a link's stack, with the files of its `config=` parts on top.
func (o *opener) linkedWork(link *stack.Link, load func(*storage.Record)) {
	linked := cmp.Or(link.Stack, &stack.Stack{})
	var refusals []string
	var next func(configs []string)
	next = func(configs []string) {
		if len(configs) == 0 {
			if len(refusals) > 0 {
				o.refuse(strings.Join(refusals, " "))
			}
			view := session.View{Key: link.Key, Why: link.Key != "", Tab: link.Tab}
			load(&storage.Record{FromLink: true, Work: session.Work{Stack: linked, Chosen: linked.Dialect != ""}, View: view})
			return
		}
		name := configs[0]
		source := stack.Source{Kind: stack.Config, Value: name}
		if _, bundled := o.session.Template(name); bundled {
			linked.Sources = append(linked.Sources, source)
			next(configs[1:])
			return
		}
		client.FetchConfig(name, func(text string, err error) {
			if err != nil {
				refusals = append(refusals, strings.TrimSuffix(err.Error(), ".")+".")
			} else if notText := stack.CheckText(text); notText != nil {
				refusals = append(refusals, "`"+name+"` "+notText.Reason+".")
			} else {
				linked.SetText(name, text)
				linked.Sources = append(linked.Sources, source)
			}
			o.session.Later(func() { next(configs[1:]) })
		})
	}
	if len(link.Configs) > stack.MaxFiles {
		refusals, link.Configs = []string{"The link names more than the limit of " + ui.Count(stack.MaxFiles, "file") + "."}, nil
	}
	next(link.Configs)
}
