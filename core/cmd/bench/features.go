//go:build unix

package main

import (
	"slices"
	"strings"

	"github.com/confblame/confblame/core/api"
)

// feature says how each interface does one thing. The exported fields go to web/bench, whose plan.ts mirrors them.
type feature struct {
	Name string `json:"name"`
	// on lists the subjects on which it tells something new.
	on string
	// cli is the command. The subject's flags follow it, unless it is bare.
	cli  string
	bare bool
	// Whole asks the Go API and WebAssembly for the whole result, from text.
	Whole bool `json:"whole,omitempty"`
	// Ask is their question about a stack that is open, or with Cold about one that they have not seen.
	Ask  *api.Request `json:"ask,omitempty"`
	Cold bool         `json:"cold,omitempty"`
	// With changes a field of the stack for the question, and Against does so for its baseline.
	With    map[string]string `json:"with,omitempty"`
	Against map[string]string `json:"against,omitempty"`
	// Page is what a user does. It starts from the Merged tab, with the top layer in the editor.
	Page []step `json:"page,omitempty"`
}

// step is an action on the element that On selects. One that Shows something is timed until it does.
type step struct {
	Do      string   `json:"do"`
	On      string   `json:"on,omitempty"`
	Text    string   `json:"text,omitempty"`
	Files   []string `json:"files,omitempty"`
	Shows   string   `json:"shows,omitempty"`
	Holding string   `json:"holding,omitempty"`
}

func hook(id string) string       { return "[data-testid=" + id + "]" }
func card(layer string) string    { return hook("layer") + `[data-name="` + layer + `"]` }
func click(on string) step        { return step{Do: "click", On: on} }
func button(name string) step     { return click("button:visible:has-text('" + name + "')") }
func fill(id, text string) step   { return step{Do: "fill", On: hook(id), Text: text} }
func choose(id, what string) step { return step{Do: "choose", On: hook(id), Text: what} }

func (s step) until(shows, holding string) step {
	s.Shows, s.Holding = shows, holding
	return s
}

const oldDask = "2023.12.1"

// features is the table of all that is timed. In the page, a feature sees what those above it changed.
func (s *subject) features() []feature {
	const dialects, stacks = "dask ramble spack helm", "generic large dask ramble spack helm"
	screen := api.Window{Count: 50}
	view := &api.Request{Summary: true, Problems: &screen, Rows: &api.RowsQuery{View: api.ViewBlame, Window: screen}}
	export := func(format, on string) feature {
		return feature{Name: "export " + format, on: on, cli: "blame --format " + format, Ask: &api.Request{Export: &api.ExportQuery{Format: format}},
			Page: []step{click(hook("download-menu")), {Do: "download", On: hook("download-" + format)}}}
	}
	context := func(option, on string) feature {
		return feature{Name: "choose " + option, on: on, cli: "blame --" + option + " " + s.context, Ask: view, With: map[string]string{option: s.context},
			Page: []step{choose(option, s.context).until(hook("merged"), "")}}
	}
	blameTab, diffTab, row := click(hook("tab-blame")), click(hook("tab-diff")), hook("blame-row")+`[data-path="`+s.key+`"]`
	baseline := func(item string) step { return click(":popover-open button:has-text('" + item + "')") }
	find, history := fill("filter", s.key), click(row+" .cell-key")
	typing := func(indent, key string) []step {
		return []step{{Do: "append", Text: "\n" + indent + key + ": v."}, {Do: "press", Text: "ArrowLeft"}, {Do: "type", Text: key + ": v"}}
	}
	old := map[string]string{"tool-version": oldDask}
	open := []step{{Do: "add", Files: s.upload, Shows: card(s.top)}}

	return slices.DeleteFunc([]feature{
		{Name: "whole result", on: stacks + " chart", cli: "blame --json", Whole: true},
		{Name: "open and check", on: stacks + " faults chart", cli: "check", Ask: view, Cold: true, Page: open},
		{Name: "open and check", on: "repo", cli: "check", Ask: &api.Request{Stacks: true}, Cold: true, Page: open},
		{Name: "blame", on: stacks, cli: "blame", Page: []step{blameTab.until(hook("blame-row"), "")}},
		{Name: "find", on: "generic large helm", Ask: &api.Request{Rows: &api.RowsQuery{View: api.ViewBlame, Window: screen, Find: s.key}},
			Page: []step{blameTab, find.until(row, "")}},
		{Name: "explain", on: stacks + " faults", cli: "explain " + s.key, Ask: &api.Request{Why: s.key, OtherVersions: true},
			Page: []step{blameTab, find, history.until(hook("why"), s.key[strings.LastIndex(s.key, ".")+1:])}},
		{Name: "get", on: "dask helm", cli: "get " + s.key},
		{Name: "diff", on: stacks, cli: "diff", Ask: &api.Request{Diff: &api.DiffQuery{Without: s.top, Window: screen}},
			Page: []step{diffTab, click(hook("baseline")), baseline("Without").until(hook("diff-row"), "")}},
		{Name: "minimize", on: stacks, cli: "minimize --layer " + s.top, Ask: &api.Request{Minimize: s.top},
			Page: []step{button("Minimize").until("#minimize-apply", "")}},
		{Name: "link", on: stacks, cli: "link --base https://docs.example/", Ask: &api.Request{Share: &api.ShareQuery{Base: "https://docs.example/", LinkOnly: true}},
			Page: []step{click(hook("share")).until(hook("share-url"), "#v1=")}},
		export("yaml", "generic large"), export("annotated", "large"), export("json", "large"), export("csv", "large"),
		export("markdown", "large "+dialects), export("stack", "large helm"), export("env", "dask"),
		{Name: "--here", on: "dask ramble spack", cli: "explain " + s.key + " --here --dialect " + s.stack.Dialect, bare: true},
		{Name: "chart as archive", on: "helm", cli: "check --chart hub.tgz -f " + s.top, bare: true},
		{Name: "complete", on: dialects, Ask: &api.Request{Complete: &api.CompleteQuery{File: s.top, Line: 2, Column: 3}}},
		{Name: "job script", on: "dask", cli: "script --blame --cluster slurm", Ask: &api.Request{Script: true},
			Page: []step{click(hook("tab-script")).until(hook("script-line"), "#SBATCH")}},
		{Name: "fix all", on: "faults", cli: "check --fix", Ask: &api.Request{Review: &api.ReviewQuery{}},
			Page: []step{button("Review all fixes").until("dialog[open] [type=checkbox]", "")}},
		{Name: "upgrade report", on: "dask", cli: "diff --against-version " + oldDask, Ask: &api.Request{Diff: &api.DiffQuery{Window: screen}}, Against: old,
			Page: []step{diffTab, click(hook("baseline")), baseline("Another release"),
				choose("baseline-version", oldDask).until(hook("diff-row"), "came in Dask 2024.1.0")}},
		{Name: "check changed files", on: "repo", cli: "check --changed base.yaml"},
		{Name: "diff --rev", on: "repo", cli: "diff --rev HEAD"},
		{Name: "diff --rev as Markdown", on: "repo", cli: "diff --rev HEAD --format markdown"},
		{Name: "set", on: "repo", cli: "set jobqueue.slurm.cores 7 --stack cluster-0"},
		{Name: "compare stacks", on: "repo", cli: "diff --stack cluster-0 --against cluster-1",
			Page: []step{diffTab, click(hook("baseline")), baseline("Stack cluster-1").until(hook("diff-row"), "queue-1")}},
		{Name: "choose stack", on: "repo", Page: []step{choose("stack", "cluster-2").until(card("cluster-2.yaml"), "")}},
		{Name: "key press", on: stacks + " faults chart", Page: typing(s.indent, "probe")},
		{Name: "key press, lowest layer", on: "large", Page: append([]step{click(card(layerName(0)))}, typing("", "lowest")...)},
		{Name: "set", on: stacks, cli: "set " + s.key + " 4321", Ask: &api.Request{Set: &api.SetQuery{Key: s.key, Value: "4321"}},
			Page: []step{blameTab, find, history, button("Change value"), fill("new-value", "4321"), click(hook("why")+" button:text-is('Set')").until(row, "4321")}},
		{Name: "choose release", on: "dask", cli: "check --tool-version " + oldDask, Ask: view, With: old,
			Page: []step{choose("tool-version", oldDask).until(hook("problem"), "came in Dask")}},
		context("experiment", "ramble"), context("package", "spack"),
		{Name: "key press, unfinished key", on: "generic helm chart",
			Page: []step{{Do: "append", Text: "\nunfinished"}, step{Do: "press", Text: "x"}.until(hook("out-of-date"), "")}},
		{Name: "complete while typing", on: "dask",
			Page: []step{{Do: "append", Text: "\ndistributed:\n  "}, step{Do: "press", Text: "w"}.until("[role=listbox] [role=option]", "worker")}},
	}, func(f feature) bool { return !slices.Contains(strings.Fields(f.on), s.name) })
}
