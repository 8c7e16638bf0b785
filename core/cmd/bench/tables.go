//go:build unix

package main

import (
	"fmt"
	"math"
	"strings"
)

func row(cells ...string) string { return "| " + strings.Join(cells, " | ") + " |\n" }

func heading(cells ...string) string {
	return row(cells...) + strings.Repeat("| --- ", len(cells)) + "|\n"
}

func number(value float64) string {
	switch {
	case math.IsNaN(value):
		return ""
	case value < 5:
		return fmt.Sprintf("%.2f", value)
	case value < 20:
		return fmt.Sprintf("%.1f", value)
	}
	return fmt.Sprintf("%.0f", value)
}

func figureName(face string, f feature, s *subject) string { return face + "/" + f.Name + "/" + s.id() }

func (b *bench) featureTable() string {
	table := "Milliseconds at the usual size / at ten times that.\n\n" +
		heading("input", "feature", "Go API", "CLI", "WebAssembly", "page", "page's longest block")
	for _, s := range b.subjects {
		if s.times != 1 {
			continue
		}
		tenfold := &subject{name: s.name, times: 10}
		for _, f := range s.features() {
			var cells []string
			for _, face := range []string{"api", "cli", "wasm", "page", "block"} {
				both := number(b.of(figureName(face, f, s))) + " / " + number(b.of(figureName(face, f, tenfold)))
				cells = append(cells, strings.TrimSuffix(both, " / "))
			}
			if strings.Join(cells, "") != "" {
				table += row(append([]string{s.name, f.Name}, cells...)...)
			}
		}
	}
	return table
}

// target is one line of the verdict: ours against theirs, and the bound on the ratio.
type target struct {
	what         string
	ours, theirs float64
	unit         string
	// With faster, the ratio is theirs to ours and must reach the bound; else it is
	// ours to theirs and must stay within it. A bound of 0 only reports.
	faster bool
	bound  float64
}

func (t target) row() string {
	ratio, words, met := t.ours/t.theirs, "at most %gx", t.ours/t.theirs <= t.bound
	if t.faster {
		ratio, words, met = t.theirs/t.ours, "at least %gx faster", t.theirs/t.ours >= t.bound
	}
	goal, verdict := fmt.Sprintf(words, t.bound), "missed"
	switch {
	case math.IsNaN(ratio):
		return row(t.what, "", "", "", "", "skipped")
	case t.bound == 0:
		goal, verdict = "", ""
	case met:
		verdict = "met"
	}
	measured := number(ratio) + "x"
	if t.faster {
		measured += " faster"
	}
	return row(t.what, number(t.ours)+t.unit, number(t.theirs)+t.unit, measured, goal, verdict)
}

func (b *bench) targetTable() string {
	const ms, mb, frame, longTask = " ms", " MB", 16, 50
	faster := func(what, contest, peer string, bound float64) target {
		return target{what, b.of(contest + "/blame"), b.of(contest + "/" + peer), ms, true, bound}
	}
	within := func(what, ours, theirs, unit string, bound float64) target {
		return target{what, b.of(ours), b.of(theirs), unit, false, bound}
	}
	budget := func(what, ours string, limit float64) target { return target{what, b.of(ours), limit, ms, false, 1} }
	const firstScreen, peak = "wasm/open and check/large/10x", "peak/large/10x/blame"
	targets := []target{
		{"First visit until ready, against the earlier site", b.of("visit/first/ready/ours"), b.of("visit/first/ready/earlier"), ms, true, 2},
		within("Its download against the earlier site's", "visit/first/megabytes/ours", "visit/first/megabytes/earlier", mb, 0),
		within("Its example is there, against the module's arrival", "visit/first/result/ours", "visit/first/module/ours", ms, 1),
		within("Return visit until ready, against the earlier site", "visit/return/ready/ours", "visit/return/ready/earlier", ms, 1),
		budget("Keydown until the DOM shows the result, small stack, against a frame", "page/key press/generic/1x", frame),
		budget("Key press in a values file with its chart, against its budget", "page/key press/"+b.chartID(10), 100),
		budget("Longest block while typing there, against a long task", "block/key press/"+b.chartID(10), longTask),
		budget("Longest block while typing in a file of 3 MB, against a long task", "block/key press, lowest layer/large/10x", longTask),
		within("Key press in the large stack's top layer against small", "page/key press/large/10x", "page/key press/generic/1x", ms, 2),
		faster("CLI blame on three Dask files against yq", "three files", "yq", 2),
		faster("CLI blame against yq, small", "generic/1x", "yq", 3),
		faster("CLI blame against Dask, small", "generic/1x", "dask", 3),
		faster("CLI blame against yq, 100,000 values", "large/10x", "yq", 30),
		faster("CLI blame against Dask, 100,000 values", "large/10x", "dask", 20),
		faster("CLI blame against Ramble, one scope", "ramble/1x", "ramble", 20),
		faster("CLI blame against Spack, one site", "spack/1x", "spack", 30),
		faster("CLI blame of a chart, with all checks, against helm lint", b.chartID(1), "helm", 3),
		within("CLI link against blame, 100,000 values", "large/10x/link", "large/10x/blame", ms, 1.3),
		within("CLI Markdown against blame, 100,000 values", "large/10x/markdown", "large/10x/blame", ms, 1.3),
		within("Peak memory of explain against merge, a million items", "peak/million/explain", "peak/million/merge", mb, 2),
		within("Peak memory of blame against yq, 100,000 values", peak, "peak/large/10x/yq", mb, 0.25),
		within("Peak memory of blame against Dask, 100,000 values", peak, "peak/large/10x/dask", mb, 1),
		{"WebAssembly first screen against native yq, 100,000 values", b.of(firstScreen), b.of("large/10x/yq"), ms, true, 5},
		within("The same against yaml.v3's bare parse in WebAssembly", firstScreen, "parse/yaml.v3", ms, 1.25),
		within("The same against npm yaml, parse only", firstScreen, "parse/npm yaml", ms, 0),
		within("The same against js-yaml, parse only", firstScreen, "parse/js-yaml", ms, 0),
	}
	for _, growth := range growths {
		usual, tenfold := growthName(growth.name, 1), growthName(growth.name, 10)
		targets = append(targets,
			within("10x the "+growth.name+": time", tenfold, usual, ms, 12),
			within("10x the "+growth.name+": memory", "allocated/"+tenfold, "allocated/"+usual, mb, 12))
	}
	table := heading("what", "ours", "theirs", "ratio", "target", "verdict")
	for _, t := range targets {
		// With -only, most rows would say nothing.
		if b.only == nil || !math.IsNaN(t.ours/t.theirs) {
			table += t.row()
		}
	}
	return table
}
