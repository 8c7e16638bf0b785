package core

import (
	"cmp"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/share"
	"github.com/confblame/confblame/core/tree"
)

// collectProblems gathers what the plan, the layers and the final tree show, in a stable order.
func (r *Result) collectProblems(ofPlan []check.Problem, entries []*entry, ofFinish []check.Problem) {
	var refusals []check.Problem
	for _, problem := range ofPlan {
		if problem.File != nil && r.LayerIndex(problem.File) == api.NoLayer {
			if layer := r.Named(problem.File.Name); layer != nil {
				problem.File = layer.File
			}
		}
		refusals = append(refusals, problem)
	}
	incomplete := slices.ContainsFunc(refusals, check.IsError)
	for i, layer := range r.Layers {
		if layer.Loaded == nil {
			continue
		}
		refusals = append(refusals, layer.Loaded.Problems...)
		if first := slices.IndexFunc(layer.Loaded.Problems, check.IsError); first >= 0 && layer.Loaded.Root == nil && r.Broken == nil {
			at := layer.Loaded.Problems[first].At
			r.Broken, incomplete = &api.Place{Layer: i, File: layer.Name, Line: int(at.Line), Column: int(at.Column)}, true
		}
	}
	// With a layer missing, only a fault in a value that is there is sure to be one.
	sure := func(problems []check.Problem) []check.Problem {
		return slices.DeleteFunc(problems, func(p check.Problem) bool {
			return incomplete && (p.Node == nil || p.Node.Kind == tree.Map && !p.Code.IsUnknown())
		})
	}
	r.Problems = slices.Concat(refusals, r.encodingProblems(), sure(ofFinish))

	if r.Stack.Validates() {
		findings := append(r.layerFindings(entries), sure(r.stackFindings(entries))...)
		r.Problems = append(r.Problems, withoutAllowed(findings, r.Stack.Allow)...)
		for i := range r.Layers {
			if isActiveCheck(&r.Layers[i]) {
				r.Problems = append(r.Problems, entries[i].load().Problems...)
			}
		}
		r.Problems = append(r.Problems, r.engine.cache.schemaFaults...)
	} else {
		r.Problems = slices.DeleteFunc(r.Problems, func(p check.Problem) bool { return !check.IsError(p) })
	}
	share.ApplyVerdicts(r.View)
	r.orderProblems()
}

func (r *Result) layerFindings(entries []*entry) []check.Problem {
	var references []*entry
	for i := range r.Layers {
		if isActiveCheck(&r.Layers[i]) && r.Layers[i].Format != schemaFormat {
			references = append(references, entries[i])
		}
	}
	cache := &r.engine.cache
	cache.useReferences(references, r.Dialect.Syntax, r.Rules)
	r.reference = cache.keys

	var findings []check.Problem
	for i, layer := range r.Layers {
		if layer.Loaded == nil {
			continue
		}
		// A reference takes the place of the dialect's own keys, except where the tool itself refuses one.
		for _, problem := range entries[i].check() {
			if cache.keys == nil || !problem.Code.IsUnknown() || problem.Refused {
				findings = append(findings, problem)
			}
		}
		if cache.keys != nil && layer.Origin != api.FromDefaults {
			findings = append(findings, entries[i].unknownTo(cache.keys, cache.keysTool)...)
		}
	}
	return findings
}

func (r *Result) stackFindings(entries []*entry) []check.Problem {
	var findings []check.Problem
	if r.Dialect.Check != nil {
		findings = r.Dialect.Check(&r.Result)
	}
	var schemas []*entry
	for i := range r.Layers {
		if isActiveCheck(&r.Layers[i]) && r.Layers[i].Format == schemaFormat {
			schemas = append(schemas, entries[i])
		}
	}
	r.engine.cache.useSchemas(schemas)
	return append(findings, r.engine.cache.schema.Check(r.Merged)...)
}

// withoutAllowed drops the problems at or below an allowed key, and those about
// an unknown parent that holds nothing else. What the tool refuses or fails on stays.
func withoutAllowed(problems []check.Problem, allow []string) []check.Problem {
	if len(allow) == 0 {
		return problems
	}
	spell := func(path tree.Path) string { return check.Hyphenated(path.Dotted()) }
	allowed := map[string]bool{}
	for _, key := range allow {
		if path, err := tree.ParsePath(key); err == nil {
			allowed[spell(path)] = true
		}
	}
	var covered func(path tree.Path, n *tree.Node) bool
	covered = func(path tree.Path, n *tree.Node) bool {
		for depth := range path {
			if allowed[spell(path[:depth+1])] {
				return true
			}
		}
		return n.Is(tree.Map) && !n.IsLeaf() &&
			!slices.ContainsFunc(n.Children, func(child *tree.Node) bool { return !covered(path.With(tree.Step{Key: child.Key}), child) })
	}
	return slices.DeleteFunc(problems, func(p check.Problem) bool {
		if p.Code.IsUnknown() {
			return !p.Refused && covered(p.Path, p.Node)
		}
		return !p.StopsTool() && covered(p.Path, nil)
	})
}

// orderProblems sorts errors before warnings, then by layer and line. Of the
// problems with one code at one place, as aliases make them, only the first stays.
func (r *Result) orderProblems() {
	slices.SortStableFunc(r.Problems, func(a, b check.Problem) int {
		return cmp.Or(cmp.Compare(a.Severity, b.Severity), r.LayerIndex(a.File)-r.LayerIndex(b.File), a.At.Compare(b.At))
	})
	type spot struct {
		code *check.Code
		file *tree.File
		at   tree.Pos
	}
	type finding struct {
		spot
		title string
	}
	errorAt, seen := map[spot]bool{}, make(map[finding]bool, len(r.Problems))
	r.Problems = slices.DeleteFunc(r.Problems, func(p check.Problem) bool {
		this := finding{spot{p.Code, p.File, p.At}, p.Title}
		if seen[this] || !check.IsError(p) && errorAt[this.spot] {
			return true
		}
		seen[this], errorAt[this.spot] = true, check.IsError(p)
		return false
	})
}

// encodingProblems reports the files that are read here, but whose encoding stops the tool.
func (r *Result) encodingProblems() (problems []check.Problem) {
	syntax := r.Dialect.Syntax
	for _, layer := range r.Layers {
		reader, isScript := syntax.Tool, !layer.IsYAML() && strings.HasPrefix(layer.Text, "#!")
		if isScript {
			reader = "A shell"
		}
		if (isScript || syntax.RefusesUTF16 && layer.IsYAML()) && layer.Loaded != nil && layer.Path != "" && r.Stack.IsUTF16(layer.Path) {
			problems = append(problems, check.Problem{
				Severity: check.Error, Code: check.Encoding, File: layer.File, Refused: true, Title: "The file is saved as UTF-16",
				Detail: reader + " cannot decode it, and stops. The result shows what it will read once the file is saved as UTF-8.",
				Fixes:  func() []check.Fix { return []check.Fix{{Title: "Save as UTF-8", Safe: true, AsUTF8: true}} },
			})
		}
	}
	return problems
}

// RequireScript adds an error for each reason why the tool would write no job script. Other
// commands leave those to warnings or to silence, as a program may pass what the files lack.
func (r *Result) RequireScript() {
	r.requiresScript = true
	script := r.DerivedScript()
	if script == nil || r.Broken != nil {
		return
	}
	hasError := map[*tree.Node]bool{}
	for _, problem := range r.Problems {
		if problem.Node != nil && check.IsError(problem) {
			hasError[problem.Node] = true
		}
	}
	for _, fault := range script.Faults {
		if !hasError[fault.Node] {
			r.Problems = append(r.Problems, fault)
		}
	}
	r.orderProblems()
}
