//go:build unix

package main

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
)

func row(cells ...string) string { return "| " + strings.Join(cells, " | ") + " |\n" }

func heading(cells ...string) string {
	return row(cells...) + strings.Repeat("| --- ", len(cells)) + "|\n"
}

// of returns a figure, or NaN for one that was not measured, so that what follows from it is skipped too.
func (f figures) of(name string) float64 {
	if value, measured := f[name]; measured {
		return value
	}
	return math.NaN()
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

func featureTable(f figures, subjects []subject) string {
	names := []string{"interface", "feature"}
	for _, s := range subjects {
		names = append(names, s.name)
	}
	table := heading(names...)
	for _, face := range []string{"api", "cli", "wasm", "page"} {
		listed := slices.Clone(features)
		for _, name := range slices.Sorted(maps.Keys(f)) {
			if parts := strings.Split(name, "/"); len(parts) == 3 && parts[0] == face && !slices.Contains(listed, parts[1]) {
				listed = append(listed, parts[1])
			}
		}
		for _, feature := range listed {
			var cells []string
			for _, s := range subjects {
				cells = append(cells, number(f.of(face+"/"+feature+"/"+s.name)))
			}
			if strings.Join(cells, "") != "" {
				table += row(append([]string{face, feature}, cells...)...)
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

func targetTable(f figures) string {
	const ms, mb, frame = " ms", " MB", 16
	firstScreen, peak := f.of("wasm/first-screen/large"), f.of("peak/cli/blame/large")
	targets := []target{
		{"CLI blame against yq, small", f.of("cli/blame/small"), f.of("yq/small"), ms, true, 3},
		{"CLI blame against Dask, small", f.of("cli/blame/small"), f.of("dask/small"), ms, true, 3},
		{"CLI blame against yq, large", f.of("cli/blame/large"), f.of("yq/large"), ms, true, 20},
		{"CLI blame against Dask, large", f.of("cli/blame/large"), f.of("dask/large"), ms, true, 20},
		{"CLI blame against Ramble, small", f.of("cli/blame/ramble-small"), f.of("ramble/ramble-small"), ms, true, 20},
		{"CLI blame against Spack, one site", f.of("site/confblame"), f.of("site/spack"), ms, true, 30},
		{"CLI blame of a chart, with all checks, against helm lint", f.of("chart/blame"), f.of("chart/helm-lint"), ms, true, 3},
		{"CLI peak memory against yq, large", peak, f.of("peak/yq/large"), mb, false, 0.25},
		{"CLI peak memory against Dask, large", peak, f.of("peak/dask/large"), mb, false, 1},
		{"WebAssembly first screen against native yq, large", firstScreen, f.of("yq/large"), ms, true, 5},
		{"The same against yaml.v3's bare parse in WebAssembly", firstScreen, f.of("parse/yaml.v3-wasm/large"), ms, false, 1.25},
		{"The same against npm yaml, parse only", firstScreen, f.of("parse/npm-yaml/large"), ms, false, 0},
		{"The same against js-yaml, parse only", firstScreen, f.of("parse/js-yaml/large"), ms, false, 0},
		{"Key press to result against a frame, small", f.of("page/keypress/small"), frame, ms, false, 1},
		{"Key press in the large stack's top layer against small", f.of("page/keypress/large"), f.of("page/keypress/small"), ms, false, 2},
		{"Longest block while typing in a file that is being parsed, against a long task", f.of("page/block-while-typing/large"), 50, ms, false, 1},
		{"First visit against its budget", f.of("page/first-visit") / 1e6, 3, mb, false, 1},
	}
	for _, growth := range growths {
		for _, cost := range []string{"time", "memory"} {
			targets = append(targets, target{"10x the " + growth.name + ": " + cost, f.of("growth/" + cost + "/" + growth.name), 1, "", false, 12})
		}
	}
	table := heading("what", "ours", "theirs", "ratio", "target", "verdict")
	for _, t := range targets {
		table += t.row()
	}
	verdict := "skipped"
	if painted, measured := f["page/frame-before-wasm"]; measured {
		verdict = map[float64]string{0: "missed", 1: "met"}[painted]
	}
	return table + row("The frame is painted before any WebAssembly arrives", "", "", "", "", verdict)
}
