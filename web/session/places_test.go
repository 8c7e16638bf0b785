package session

import (
	"testing"

	"github.com/confblame/confblame/core/stack"
)

func TestDasksPlacesAreFoundInADroppedTree(t *testing.T) {
	const text = "jobqueue:\n  slurm:\n    queue: a\n"
	p := openPage()
	p.dropped("t/home/ann/.config/dask/a.yaml", text, "t/opt/conda/etc/dask/a.yaml", text, "t/etc/dask/a.yaml", text, "t/home/ann/run/b.yaml", "b: 1")
	var want []stack.Source
	for _, folder := range []string{"t/etc/dask", "t/opt/conda/etc/dask", "t/home/ann/.config/dask"} {
		want = append(want, stack.Source{Kind: stack.Config, Value: folder})
	}
	equal(t, "sources", p.Stack().Sources, want)
	equal(t, "the user's text", p.text("t/home/ann/.config/dask/a.yaml"), text)
	equal(t, "another file's text is kept", p.Stack().Files["t/home/ann/run/b.yaml"] != nil, false)

	p = openPage()
	p.dropped("home/ann/.config/dask/a.yaml", text, "home/bob/.config/dask/a.yaml", text)
	equal(t, "sources of two homes", len(p.Stack().Sources), 0)
}

func TestAnIncludeOutlivesTheFolderThatToldWhereHomeIs(t *testing.T) {
	for _, include := range []string{"~/mine.yaml", "$HOME/mine.yaml"} {
		p := workspaceIncluding(include)
		p.dropped(".ramble/config.yaml", "config: {}\n")
		p.do(func() { p.ReplaceText(p.layer("mine.yaml"), files("copy.yaml", variablesYAML)) })
		p.do(func() { p.RemoveFolder(p.layer(".ramble/config.yaml")) })
		equal(t, "layers", p.own(), []string{"mine.yaml", "ws/configs/ramble.yaml"})
		equal(t, "text", p.text("mine.yaml"), variablesYAML)
		p.do(p.Undo)
		equal(t, "layers and names after one undo", []int{len(p.own()), len(p.Stack().Vars)}, []int{3, 0})
	}

	p := workspaceIncluding("~/mine.yaml")
	p.dropped(".ramble/config.yaml", "config: {}\n")
	p.do(func() { p.RemoveFolder(p.layer(".ramble/config.yaml")) })
	equal(t, "names where no file depends on one", len(p.Stack().Vars), 0)
}
