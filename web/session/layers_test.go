package session

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/web/content"
)

const (
	siteYAML = "jobqueue:\n  slurm:\n    cores: 36\n"
	userYAML = "jobqueue:\n  slurm:\n    queue: debug\n"
	loginEnv = "HOME=/home/me\nAWS_SECRET_ACCESS_KEY=hunter2\nDASK_JOBQUEUE__SLURM__QUEUE=gpu\nPATH=/bin\n"
)

// openPage returns a page with the real engine behind it, which shows the first example.
func openPage() *page {
	p, engine := &page{queue: make(chan func(), 100)}, core.New()
	p.Session = New(Host{
		Later: func(run func()) { p.queue <- run },
		Ask: func(request api.Request, answer func(api.Reply)) {
			p.waiting = append(p.waiting, func() { answer(engine.Answer(request)) })
		},
	})
	p.Start(func() { p.Load(ExampleWork(p.Catalog().Examples[0])) })
	p.settle()
	return p
}

// do runs each step once the one before it has been answered.
func (p *page) do(steps ...func()) {
	for _, step := range steps {
		step()
		p.settle()
	}
}

func (p *page) pasted(text string)      { p.do(func() { p.Paste(text) }) }
func (p *page) dropped(pairs ...string) { p.do(func() { p.AddFiles(files(pairs...), Target{}) }) }

// own names the layers that are not the tool's defaults.
func (p *page) own() []string {
	return slices.DeleteFunc(p.names(), func(name string) bool { return p.layer(name).Origin == api.FromDefaults })
}

// changes lists what Diff shows.
func (p *page) changes() (found []string) {
	p.settle()
	baseline, _ := p.Baseline()
	query := api.DiffQuery{Against: baseline, Window: api.Window{Count: 100}}
	for _, change := range core.New().Answer(api.Request{Stack: p.Stack(), Diff: &query}).Diff.Changes {
		found = append(found, change.Group+" "+change.Key)
	}
	return found
}

func (p *page) stored() string {
	data, _ := json.Marshal(p.Work())
	return string(data)
}

func (p *page) lacks(t *testing.T, text string) {
	t.Helper()
	if strings.Contains(p.stored(), text) {
		t.Errorf("%q is stored: %s", text, p.stored())
	}
}

// reloaded returns a new page with what this one stores.
func (p *page) reloaded() *page {
	var work content.Work
	_ = json.Unmarshal([]byte(p.stored()), &work) // a failure leaves no stack, and panics below
	next := openPage()
	next.do(func() { next.Load(work, View{}) })
	return next
}

func TestIdentityFollowsTheLayerAndNotItsName(t *testing.T) {
	p := openPage()
	p.pasted(siteYAML)
	first := p.ID(p.layer("pasted.yaml"))
	p.Rename(p.layer("pasted.yaml"), "site.yaml")
	p.pasted(userYAML)
	second := p.ID(p.layer("pasted.yaml"))
	equal(t, "renamed", p.ID(p.layer("site.yaml")), first)
	equal(t, "a new identity", second != first && second != "", true)
	equal(t, "changes", p.changes(), nil)
	equal(t, "after a reload", p.reloaded().ID(p.layer("site.yaml")), first)

	p.Remove(p.layer("pasted.yaml"))
	equal(t, "changes after a removal", p.changes(), nil)
	p.lacks(t, "debug")
	p.pasted("jobqueue:\n  slurm:\n    queue: long\n")
	equal(t, "a third identity", p.ID(p.layer("pasted.yaml")) != second, true)
	equal(t, "changes after the next paste", p.changes(), nil)
	p.do(p.Undo, p.Undo)
	equal(t, "brought back", p.ID(p.layer("pasted.yaml")), second)
}

func TestEditsStayInDiffThroughAddingAndRenaming(t *testing.T) {
	p := openPage()
	p.dropped("site.yaml", siteYAML, "user.yaml", userYAML)
	p.typeIn("site.yaml", strings.Replace(siteYAML, "36", "64", 1))
	p.do(func() { p.Toggle(p.layer("user.yaml")) }, func() { p.Rename(p.layer("site.yaml"), "a.yaml") })
	p.pasted("jobqueue:\n  slurm:\n    memory: 1GB\n")
	equal(t, "changes", slices.Sorted(slices.Values(p.changes())), []string{"changed jobqueue.slurm.cores", "changed jobqueue.slurm.queue"})
}

func TestRenamedCopyOfATemplateShowsOnlyItsEdits(t *testing.T) {
	p := openPage()
	template := p.Catalog().Templates[0]
	p.do(p.StartEmpty, func() { p.AddTemplate(template) })
	p.do(func() { p.typeIn(template.Name, template.Text+"extra: 1\n") }, func() { p.Rename(p.layer(template.Name), "mine.yaml") })
	equal(t, "changes", p.changes(), []string{"added extra"})
}

func TestOptionsAreNoEditsAndComeBackWithTheirDialect(t *testing.T) {
	p := openPage()
	p.pasted(siteYAML)
	defaults := p.Layer(0)
	equal(t, "lowest layer", defaults.Origin, api.FromDefaults)
	p.Toggle(defaults)
	p.Change("Replace", func(next *stack.Stack) { next.SetOption("replace", true) })
	equal(t, "changes", p.changes(), nil)
	p.pasted(userYAML)
	before := p.Stack()
	equal(t, "defaults after a paste", *before.Defaults, false)
	p.ChooseDialect("generic")
	equal(t, "options of the other dialect", p.Stack().IsOn("replace") || p.Stack().Defaults != nil, false)
	equal(t, "changes under it", p.changes(), nil)
	p = p.reloaded()
	p.ChooseDialect("dask")
	equal(t, "stack", p.Stack(), before)
}

func TestDownloadHoldsUntouchedDefaultsOnlyWithAllKeys(t *testing.T) {
	p := openPage()
	p.pasted(siteYAML)
	for _, all := range []bool{false, true} {
		p.ShowAllKeys(all)
		file := core.New().Answer(api.Request{Stack: p.Exported(), Export: &api.ExportQuery{Format: api.FormatYAML}}).Export
		equal(t, "holds a default", strings.Contains(file.Text, "death-timeout"), all)
	}
}

func TestDefaultsDoNotSwayTheNextGuess(t *testing.T) {
	p := openPage()
	p.do(p.StartEmpty)
	p.pasted("colour: red\n")
	equal(t, "layers", p.names(), []string{"pasted.yaml"})
	equal(t, "dialect", p.Summary().Dialect, "generic")
}

func TestDefaultsOfADialectThatTheEngineChoseAreNoEdit(t *testing.T) {
	p, linked := openPage(), &stack.Stack{Sources: []stack.Source{{Kind: stack.Config, Value: "site.yaml"}}}
	linked.SetText("site.yaml", siteYAML)
	p.Load(content.Work{Stack: linked}, View{})
	loaded := p.Work()
	equal(t, "changes", p.changes(), nil)
	equal(t, "lowest layer", p.Layer(0).Origin, api.FromDefaults)
	equal(t, "unedited", p.Work().Same(loaded), true)
}

func TestOnlyVariablesThatTheToolReadsComeIn(t *testing.T) {
	blank := func(p *page) api.Layer {
		p.do(func() { p.AddBlank(stack.Env, "Environment") })
		return p.layer("Environment")
	}
	for name, act := range map[string]func(p *page){
		"paste":         func(p *page) { p.Paste("[me@login1 ~]$ env\n" + loginEnv) },
		"upload":        func(p *page) { p.AddFiles(files("env.txt", loginEnv), Target{}) },
		"other dialect": func(p *page) { p.ChooseDialect("generic"); p.AddFiles(files("env.txt", loginEnv), Target{}) },
		"blank":         func(p *page) { p.PasteInto(blank(p), loginEnv) },
		"blank YAML": func(p *page) {
			p.do(func() { p.AddBlank(stack.Config, "a.yaml") })
			p.PasteInto(p.layer("a.yaml"), loginEnv)
		},
		"onto a card": func(p *page) { p.ReplaceText(blank(p), files("env.txt", loginEnv)) },
		"saved stack": func(p *page) {
			saved := stack.Stack{Dialect: "dask", Sources: []stack.Source{{Kind: stack.Env, Value: "env"}}}
			saved.SetText("env", loginEnv)
			saved.SetText("keys/account.json", "hunter2")
			p.Paste(string(saved.Marshal(false)))
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := openPage()
			p.pasted(siteYAML)
			p.do(func() { act(p) })
			layer, _ := p.OpenLayer()
			equal(t, "text", strings.TrimSpace(p.text(layer.Name)), "DASK_JOBQUEUE__SLURM__QUEUE=gpu")
			p.lacks(t, "hunter2")
		})
	}
}

func TestTypedVariablesThatTheToolDoesNotReadAreNotStored(t *testing.T) {
	p := openPage()
	p.do(func() { p.AddBlank(stack.Env, "Environment") })
	typed := "SECRET=hunter2\n# DASK_A=1\nDASK_B=2\n"
	p.typeIn("Environment", typed)
	p.lacks(t, "hunter2")
	early := p.Work()
	p.settle()
	equal(t, "nothing more to save", p.Work().Same(early), false)
	equal(t, "on screen", p.text("Environment"), typed)
	equal(t, "after a reload", p.reloaded().text("Environment"), "\n# DASK_A=1\nDASK_B=2\n")
}

func TestSecondPasteOfAnEnvironmentReplacesTheFirst(t *testing.T) {
	p := openPage()
	p.dropped("job.sh", "#!/bin/bash\nexport DASK_A=1\n")
	p.pasted(loginEnv)
	p.Rename(p.layer("job.env"), "login.env")
	p.pasted("DASK_B=2\n")
	equal(t, "layers", p.own(), []string{"job.sh", "login.env"})
	equal(t, "text", p.text("login.env"), "DASK_B=2\n")
	p.do(p.Toast().Actions[0].Do)
	equal(t, "after Undo", p.text("login.env"), "DASK_JOBQUEUE__SLURM__QUEUE=gpu\n")
}

func TestAPastedCommandMaySwitchTheChecksOff(t *testing.T) {
	for flag, want := range map[string]bool{"": true, "--skip-schema-validation": false, "--skip-schema-validation=false": true} {
		p := openPage()
		p.pasted("helm upgrade a ./c --set a=1 " + flag)
		equal(t, "checks with "+flag, p.Stack().Validates(), want)
	}
}

func TestEachAwaitedPasteIsALayer(t *testing.T) {
	p := openPage()
	p.do(p.StartEmpty, func() { p.AwaitPastes("layer.yaml") })
	for _, text := range []string{siteYAML, userYAML} {
		layer, _ := p.OpenLayer()
		equal(t, "awaited", p.AwaitsPaste(layer), true)
		p.do(func() { p.PasteInto(layer, text) })
	}
	equal(t, "layers", p.own(), []string{"layer.yaml", "pasted.yaml"})
	equal(t, "texts", p.text("layer.yaml")+p.text("pasted.yaml"), siteYAML+userYAML)
	equal(t, "changes", p.changes(), nil)
	p.typeIn("pasted.yaml", "a")
	equal(t, "awaited after typing", p.AwaitsPaste(p.layer("pasted.yaml")), false)
}

func TestSchemaAddedToTheExampleChecksTheFirstPaste(t *testing.T) {
	p := openPage()
	p.do(func() { p.AddFiles(files("schema.json", `{"required": ["name"]}`), Target{Kind: stack.Schema}) })
	p = p.reloaded()
	p.pasted("colour: red\n")
	equal(t, "layers", p.own(), []string{"pasted.yaml", "schema.json"})
	equal(t, "errors", p.Summary().Errors, 1)
	equal(t, "changes", p.changes(), nil)
}

func TestFolderGivesTheTextOfItsLayersOnly(t *testing.T) {
	p := openPage()
	p.dropped("dask/a.yaml", siteYAML, "dask/site.yaml.txt", userYAML, "dask/keys/account.json", `{"key": "hunter2"}`, "dask/conf.d/zz.yaml", "z: 1\n")
	equal(t, "layers", p.own(), []string{"dask/a.yaml", "dask/conf.d", "dask/keys", "dask/site.yaml.txt"})
	equal(t, "conf.d", p.layer("dask/conf.d").Skipped, "Sub-folders are not read.")
	p.lacks(t, "hunter2")
	p.lacks(t, "debug")

	p.do(func() { p.ApplyFix(api.Fix{File: "dask/site.yaml.txt", RenameTo: "dask/site.yaml"}) })
	equal(t, "text", p.text("dask/site.yaml"), userYAML)
	equal(t, "problems", p.Summary().Errors+p.Summary().Warnings, 0)
	equal(t, "changes", p.changes(), []string{"changed jobqueue.slurm.queue"})
	p.do(p.Undo, p.Redo, func() { p.Remove(p.layer("dask/site.yaml")) })
	equal(t, "changes after its removal", p.changes(), nil)
	p.lacks(t, "site.yaml")
}

func TestOneFileOfASwitchedOffFolderComesOnAlone(t *testing.T) {
	p := openPage()
	p.dropped("dask/a.yaml", siteYAML, "dask/b.yaml", userYAML)
	p.do(func() { p.ToggleFolder(p.layer("dask/a.yaml")) }, func() { p.Toggle(p.layer("dask/b.yaml")) })
	equal(t, "off", []bool{p.layer("dask/a.yaml").Off, p.layer("dask/b.yaml").Off}, []bool{true, false})
}

func TestReasonWhyAFileIsUnreadableIsStored(t *testing.T) {
	p := openPage()
	p.dropped("dask/a.yaml", siteYAML, "dask/b.yaml", "# caf\xe9\n")
	p = p.reloaded()
	equal(t, "reason", strings.Contains(p.Refusal(p.layer("dask/b.yaml")), "Latin-1"), true)
	p.Remove(p.layer("dask/b.yaml"))
	equal(t, "layers", p.own(), []string{"dask/a.yaml"})
}

func TestTemplateIsALayerOnce(t *testing.T) {
	p := openPage()
	template := p.Catalog().Templates[0]
	add := func() { p.AddTemplate(template) }
	p.do(p.StartEmpty, add, add)
	equal(t, "sources", len(p.Stack().Sources), 1)
	p.do(func() {
		p.Change("As once stored", func(next *stack.Stack) { next.Sources = slices.Repeat(next.Sources, 2) })
	})
	p.Remove(p.layer(template.Name))
	equal(t, "layers", p.own(), []string{})
}

func workspaceIncluding(include string, more ...string) *page {
	p := openPage()
	p.dropped(append(more, "ws/configs/ramble.yaml", "ramble:\n  include: ["+include+"]\n")...)
	return p
}

const variablesYAML = "variables:\n  n_nodes: 3\n"

func TestSuppliedIncludeStays(t *testing.T) {
	p := workspaceIncluding("~/mine.yaml")
	p.do(func() { p.ReplaceText(p.layer("~/mine.yaml"), files("copy.yaml", variablesYAML)) })
	equal(t, "changes", p.changes(), nil)
	p.dropped(".ramble/config.yaml", "config:\n  shell: csh\n")
	p.do(func() { p.Rename(p.layer("~/mine.yaml"), "other.yaml") })
	equal(t, "layers", p.own(), []string{".ramble/config.yaml", "~/mine.yaml", "ws/configs/ramble.yaml"})
	equal(t, "text", p.text("~/mine.yaml"), variablesYAML)
	equal(t, "said", strings.Contains(p.Toast().Text, "keeps its name"), true)

	p.do(func() { p.RemoveFolder(p.layer("ws/configs/ramble.yaml")) })
	equal(t, "files", slices.Collect(maps.Keys(p.Stack().Files)), []string{".ramble/config.yaml"})
}

func TestFileThatALaterEditIncludesIsRead(t *testing.T) {
	p := workspaceIncluding("", "ws/extra/variables.yaml", variablesYAML)
	p.lacks(t, "n_nodes")
	p.do(func() { p.typeIn("ws/configs/ramble.yaml", "ramble:\n  include: [extra/variables.yaml]\n") })
	equal(t, "text", p.text("ws/extra/variables.yaml"), variablesYAML)
}

func TestSeveralFilesOnAMissingInclude(t *testing.T) {
	for _, dropped := range [][]string{{"copy/variables.yaml", variablesYAML}, {"variables.yaml", variablesYAML, "config.yaml", "config: {}\n"}} {
		p := workspaceIncluding("/opt/site")
		p.do(func() { p.ReplaceText(p.layer("/opt/site"), files(dropped...)) })
		equal(t, "text in the folder", p.text("/opt/site/variables.yaml"), variablesYAML)
		equal(t, "sources", len(p.Stack().Sources), 1)

		p = workspaceIncluding("/opt/site.yaml")
		p.do(func() { p.ReplaceText(p.layer("/opt/site.yaml"), files(dropped...)) })
		equal(t, "said", strings.Contains(p.Toast().Text, "still missing"), true)
	}
}

func TestSwitchingTheCommandLineKeepsItsText(t *testing.T) {
	p := workspaceIncluding("")
	p.do(p.AddSettings)
	name, text := p.View().Open, "variables:a:1\n# variables:b:2\n"
	p.do(func() { p.typeIn(name, text) })
	for _, off := range []bool{true, false} {
		p.do(func() { p.Toggle(p.layer(name)) })
		equal(t, "off", p.layer(name).Off, off)
		equal(t, "text", p.text(name), text)
		equal(t, "off in a link", core.Resolve(linked(t, p.Stack())).Named(name).Off, off)
	}
}

func linked(t *testing.T, in *stack.Stack) *stack.Stack {
	t.Helper()
	link, err := stack.ParseLink(core.New().Answer(api.Request{Stack: in, Share: &api.ShareQuery{}}).Share.URL)
	if err != nil {
		t.Fatal(err)
	}
	return link.Stack
}
