package main

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/cmd/confblame/call"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
	"github.com/confblame/confblame/web/content"
	"github.com/confblame/confblame/web/rail"
	"github.com/confblame/confblame/web/session"
)

// The toy is a whole dialect that nothing else knows of. It leaves every function nil that it can.
var toy1, toy2 = newToy("1.0"), newToy("2.0")

func newToy(version string) *dialect.Dialect {
	format := &dialect.Format{Language: "yaml", Load: dialect.LoadYAML(yaml.Core), Check: func(l *dialect.Loaded) []check.Problem {
		return check.Lookalikes(l.Document)
	}}
	settings := &dialect.Format{Language: "settings", Load: loadToySettings}
	return &dialect.Dialect{
		Dialect: api.Dialect{
			Name: "toy", Title: "Toy", Versions: []string{"1.0", "2.0"}, Version: version, Rules: "toy " + version, OutputName: "toy.yaml",
			SourceKinds: []api.SourceKind{
				{Flag: api.Flag{Name: "kit", Short: "k", Help: "read the kit in `DIR`"}, Title: "Kit", Folder: true, ReadOnly: true},
				{Flag: api.Flag{Name: stack.Set, Help: "set `KEY=VALUE`"}, Title: "Settings"},
				{Flag: api.Flag{Name: "set-text", Help: "set `KEY=TEXT`"}},
			},
			Options: []api.Option{{Flag: api.Flag{Name: "sturdy", Help: "keep lower mappings"}, Type: api.Switch, Title: "Keep lower mappings"}},
			Context: &api.Context{Flag: api.Flag{Name: "room", Help: "show the room `NAME`"}, Noun: "room", None: "the house"},
		},
		FirstVersion: "1.0",
		Syntax:       yaml.Core,
		Layers: func(p *dialect.Plan) {
			p.Add(dialect.Layer{Layer: api.Layer{Name: "builtin", Origin: api.FromDefaults, Source: -1}, Text: "release: v" + version + "\n", Format: format})
			for i, source := range p.Stack.Sources {
				if source.Kind == stack.Config || source.Kind == "kit" {
					p.AddConfig(i, format)
				}
			}
			p.AddSettings(dialect.Layer{Layer: api.Layer{Name: "settings"}, Format: settings})
		},
		Rules: func(s *stack.Stack) *merge.Rules {
			if s.IsOn("sturdy") {
				return sturdyRules
			}
			return merge.Plain
		},
		Finish: func(r *dialect.Result) (*tree.Node, []check.Problem) {
			if room := r.Merged.Get(r.Stack.Option("room")); room != nil {
				return &tree.Node{Kind: tree.Map, Children: room.Children}, nil
			}
			return r.Merged, nil
		},
	}
}

var sturdyRules = &merge.Rules{MappingsWin: true}

func loadToySettings(file *tree.File) *dialect.Loaded {
	root := &tree.Node{Kind: tree.Map, File: file}
	for i, setting := range stack.ParseSettings(file.Text) {
		key, value, _ := strings.Cut(setting.Value, "=")
		at := tree.Pos{Line: int32(i + 1), Column: 1}
		entry := &tree.Node{Key: key, KeyKind: tree.String, Kind: tree.Int, Text: value, File: file, At: at}
		if setting.Kind == "set-text" {
			entry.Kind = tree.String
		}
		root.Children = append(root.Children, entry)
	}
	return &dialect.Loaded{Root: root}
}

// withToy adds the one line to the list of dialects, in a folder with some files.
func withToy(t *testing.T) {
	listed := core.Dialects
	t.Cleanup(func() { core.Dialects = listed })
	toy2.At = func(string) *dialect.Dialect { return toy1 }
	core.Dialects = append(slices.Clip(listed), toy2)
	inFolder(t, map[string]string{"kit/a.yaml": "hall: {lamps: 1}\n", "kit/b.yaml": "mode: 0644\nlit: yes\n", "flat.yaml": "hall: 2\n"})
}

func TestToyFlags(t *testing.T) {
	withToy(t)
	for line, want := range map[string]string{
		"blame --help":                           "-k, --kit DIR",
		"check --help":                           "; toy: set KEY=VALUE",
		"merge -k kit":                           "Dialect toy: toy 2.0.",
		"merge -k kit flat.yaml":                 "hall: 2\n",
		"merge -k kit flat.yaml --sturdy":        "hall:\n  lamps: 1\n",
		"merge flat.yaml --sturdy":               "release: v2.0",
		"blame -k kit --room hall":               "lamps",
		"merge --set a=1 --set-text b=2":         "a: 1\nb: \"2\"\n",
		"merge -c variables:a:1":                 "Dialect ramble.",
		"merge --dialect toy":                    "release: v2.0",
		"merge --sturdy flat.yaml -o out":        "wrote out",
		"merge -k kit -o kit/out.yaml":           "where it would be read as a layer",
		"merge -k kit --tool-version 1.4.2":      "release: v1.0",
		"merge -k kit --tool-version v2":         "release: v2.0",
		"merge -k kit --tool-version 3.1":        "Toy 3.1 is newer than this confblame, so the rules of 2.0 apply",
		"diff -k kit flat.yaml --tool-version 1": "hall",
		"minimize kit/a.yaml -k kit":             "not a YAML file of yours",
		"merge -k kit --replace":                 "--kit belongs to the toy dialect, but --replace to dask",
		"merge --dialect dask --set a=1":         " or toy dialect, not to dask",
	} {
		if got := confblame(strings.Fields(line)...); !strings.Contains(got.stdout+got.stderr, want) {
			t.Errorf("%s: want %q in %+v", line, want, got)
		}
	}
	if confblame("check", "--fix", "-k", "kit"); read(t, "kit/b.yaml") != "mode: 0644\nlit: yes\n" {
		t.Error("--fix edited the kit")
	}
	if got := confblame("check", "-k", "kit").stdout; !strings.Contains(got, "read-as") || strings.Contains(got, "fix:") {
		t.Errorf("the kit's problem should have no fix:\n%s", got)
	}
	for _, command := range []string{"merge", "blame", "check", "explain hall", "diff", "link", "minimize flat.yaml"} {
		for _, flags := range []string{"-k kit --tool-version 0.9", "-k kit --tool-version new", "--dialect generic --tool-version 1"} {
			if got := confblame(strings.Fields(command + " flat.yaml " + flags)...); got.status != call.StatusWrongCall {
				t.Errorf("%s %s: %+v", command, flags, got)
			}
		}
	}
}

func TestToyLinksKeepEverything(t *testing.T) {
	withToy(t)
	const secret = "Zx81kQp0vLm3Tt7w"
	flags := strings.Fields("-k kit flat.yaml --sturdy --room hall --tool-version 1 --set a=1 --set-text password=" + secret)
	var share api.Share
	if err := json.Unmarshal([]byte(confblame(append([]string{"link", "--json"}, flags...)...).stdout), &share); err != nil {
		t.Fatal(err)
	}
	link, err := stack.ParseLink(share.URL)
	if err != nil {
		t.Fatal(err)
	}
	if s := link.Stack; s.ToolVersion != "1.0" || !s.IsOn("sturdy") || s.Option("room") != "hall" || strings.Contains(string(s.Marshal(false)), secret) {
		t.Errorf("the link holds %s", s.Marshal(true))
	}
	shared := strings.Fields(strings.ReplaceAll(share.Command, "'", ""))[1:]
	if got, want := confblame(shared...).stdout, confblame(append([]string{"blame"}, flags...)...).stdout; got != want || !strings.Contains(got, "kit/a.yaml:1") {
		t.Errorf("the shared command prints\n%s, want\n%s", got, want)
	}
}

func TestToyVersionOfAStack(t *testing.T) {
	withToy(t)
	for document, want := range map[string]string{
		`{"dialect": "toy"}`:                           "1.0",
		`{"dialect": "toy", "tool-version": "newest"}`: "2.0",
		`{"dialect": "toy", "tool-version": "7"}`:      "7",
		`{"sturdy": true, "unknown": "x"}`:             "2.0",
	} {
		var s stack.Stack
		if err := json.Unmarshal([]byte(document), &s); err != nil {
			t.Fatal(err)
		}
		link, err := stack.ParseLink(core.Resolve(&s).Link(api.ShareQuery{}).URL)
		if err != nil || link.Stack.ToolVersion != want || link.Stack.Option("unknown") != "" {
			t.Errorf("%s: want a link with %s, got %+v, %v", document, want, link, err)
		}
	}
}

func TestToyNeedsNoOptionalFunction(t *testing.T) {
	withToy(t)
	bare := *toy2
	bare.Finish, bare.At, bare.Formats = nil, nil, []api.Format{{Name: "own"}}
	core.Dialects[len(core.Dialects)-1] = &bare
	s, all := &stack.Stack{Dialect: "toy", Sources: []stack.Source{{Kind: stack.Config, Value: "a.yaml"}}}, api.Window{Count: 100}
	s.SetText("a.yaml", "hall: {lamps: 1}\n")
	for _, key := range []string{"hall.lamps", "absent"} {
		reply := core.New().Answer(api.Request{
			Stack: s, Catalog: true, Summary: true, Why: key, Minimize: "a.yaml", Rows: &api.RowsQuery{Window: all}, Diff: &api.DiffQuery{Window: all},
			Marks: &api.MarksQuery{File: "a.yaml", ToLine: 9}, Complete: &api.CompleteQuery{File: "a.yaml", Line: 1, Column: 1}, Review: &api.ReviewQuery{},
			Export: &api.ExportQuery{Format: "own"}, Share: &api.ShareQuery{Key: key}, Add: &api.AddQuery{Paste: "b: 1\n"},
		})
		if reply.Summary.Set != 1 || !strings.Contains(reply.Error, `no format "own"`) {
			t.Errorf("%s: %+v", key, reply)
		}
	}
}

func TestToyInThePage(t *testing.T) {
	withToy(t)
	engine, queue := core.New(), make(chan func(), 100)
	page := session.New(session.Host{
		Later: func(run func()) { queue <- run },
		Ask:   func(request api.Request, answer func(api.Reply)) { queue <- func() { answer(engine.Answer(request)) } },
	})
	do := func(action func()) {
		for action(); len(queue) > 0 || page.State() != session.Ready; {
			(<-queue)()
		}
	}
	s := &stack.Stack{Sources: []stack.Source{{Kind: "kit", Value: "kit"}, {Kind: stack.Config, Value: "flat.yaml"}}}
	for _, name := range []string{"kit/a.yaml", "kit/b.yaml", "flat.yaml"} {
		s.SetText(name, read(t, name))
	}
	do(func() { page.Start(func() { page.Load(content.Work{Stack: s}, session.View{}) }) })
	if got := page.Stack(); got.Dialect != "toy" || got.ToolVersion != "2.0" {
		t.Errorf("new work records %s %s", got.Dialect, got.ToolVersion)
	}

	var menu []string
	for _, item := range rail.DialectItems(page) {
		menu = append(menu, item.Text)
	}
	if !slices.Equal(menu, []string{"Kit…", "Settings"}) {
		t.Errorf("Add layer offers %q", menu)
	}
	if html := app.HTMLString(&rail.OptionsDialog{Session: page}); !strings.Contains(html, "Keep lower mappings") {
		t.Errorf("Options lacks the toy's:\n%s", html)
	}
	kit, _ := page.LayerNamed("kit/a.yaml")
	if html := app.HTMLString(&rail.Pane{Session: page}); page.Editable(kit) || page.CanRename(kit) || strings.Contains(html, "a.yaml") || !strings.Contains(html, "Use kit") {
		t.Errorf("the kit is not one read-only card:\n%s", html)
	}

	do(func() { page.ChooseVersion("1.0") })
	do(func() { page.ChooseContext("hall") })
	do(func() { page.ChooseDialect("generic") })
	if got := page.Stack(); got.ToolVersion != "" || len(got.Options) > 0 {
		t.Errorf("another dialect has %s", got.Marshal(false))
	}
	do(func() { page.ChooseDialect("toy") })
	if got := page.Dialect(); got.Rules != "toy 1.0" || got.ContextOf(page.Stack()) != "hall" {
		t.Errorf("back in the toy, the stack is %s", page.Stack().Marshal(false))
	}
}
