package session

import (
	"strings"
	"testing"

	"github.com/confblame/confblame/core/api"
)

func TestEnvironmentDroppedOnAConfigLayerIsNotStoredInIt(t *testing.T) {
	p := openPage()
	p.dropped("site.yaml", siteYAML)
	p.do(func() { p.ReplaceText(p.layer("site.yaml"), files("env.txt", loginEnv)) })
	p.lacks(t, "hunter2")
	equal(t, "the config", p.text("site.yaml"), siteYAML)
	equal(t, "the environment", p.text("job.env"), "DASK_JOBQUEUE__SLURM__QUEUE=gpu\n")

	const script = "jobqueue:\n  slurm:\n    shebang: |\n      export DASK_A=1\n"
	p.do(func() { p.ReplaceText(p.layer("site.yaml"), files("new.yaml", script)) })
	equal(t, "YAML that holds variables", p.text("site.yaml"), script)
}

func TestRenamingAFileWhoseTextWasNotSavedAsksForIt(t *testing.T) {
	p := openPage()
	p.dropped("dask/a.yaml", siteYAML, "dask/site.yaml.txt", userYAML)
	rename := func() { p.ApplyFix(api.Fix{Title: "Rename", File: "dask/site.yaml.txt", RenameTo: "dask/site.yaml"}) }
	p.do(rename)
	equal(t, "while the file is at hand", p.Toast().Text, "Done: Rename")
	p.do(p.Undo)
	p = p.reloaded()
	p.do(rename)
	equal(t, "after a reload", p.Toast().Text, "Renamed. Only the name of `site.yaml.txt` was saved, so drop the file on its card.")
	p.do(func() { p.ReplaceText(p.layer("dask/site.yaml"), files("site.yaml.txt", userYAML)) })
	equal(t, "problems", p.Summary().Errors+p.Summary().Warnings, 0)
}

func TestWorkspaceFileDroppedOnALayerReplacesItsText(t *testing.T) {
	p := openPage()
	p.dropped("ws/configs/ramble.yaml", "ramble:\n  variables: {a: 1}\n")
	const text = "ramble:\n  variables: {a: 2}\n"
	p.do(func() { p.ReplaceText(p.layer("ws/configs/ramble.yaml"), files("ramble.yaml", text)) })
	equal(t, "text", p.text("ws/configs/ramble.yaml"), text)
}

func TestTypedVariablesStayOutOfStorageWhateverFollows(t *testing.T) {
	const typed = "SECRET=hunter2\n  # DASK_PARKED=1\nDASK_A=1\n"
	for name, follow := range map[string]func(*page){
		"another dialect": func(p *page) { p.do(func() { p.ChooseDialect("generic") }) },
		"an edit under another dialect": func(p *page) {
			p.do(func() { p.ChooseDialect("generic") }, func() { p.typeIn("job.env", "DASK_B=2\n"+typed) })
			equal(t, "the edit is stored", strings.Contains(p.stored(), "DASK_B=2"), true)
		},
		"an undone removal, before its answer": func(p *page) {
			p.do(func() { p.Remove(p.layer("job.env")) })
			p.Undo()
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := openPage()
			p.pasted(loginEnv)
			p.do(func() { p.typeIn("job.env", typed) })
			follow(p)
			p.lacks(t, "hunter2")
			equal(t, "the rest is stored", strings.HasSuffix(*p.Work().Stack.Files["job.env"], "\n  # DASK_PARKED=1\nDASK_A=1\n"), true)
		})
	}
}
