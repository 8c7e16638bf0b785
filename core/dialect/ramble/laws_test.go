package ramble_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect/ramble"
	"github.com/confblame/confblame/core/livetest"
	"github.com/confblame/confblame/core/report"
	"github.com/confblame/confblame/core/stack"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
)

func TestEffectiveConfigReadsBack(t *testing.T) {
	compared := 0
	for seed := range 200 {
		s := generate(seed)
		s.SetOption("experiment", "")
		r := core.Resolve(s)
		if firstError(r) != "" {
			continue
		}
		export, err := r.Export(api.ExportQuery{Format: api.FormatYAML})
		livetest.Must(t, err)
		again := stackOf("effective.yaml=" + export.Text)
		again.Defaults = new(false)
		if back := core.Resolve(again); firstError(back) != "" || !tree.Equal(back.Merged, r.Merged) {
			t.Errorf("seed %d reads back otherwise: %s\n%s", seed, firstError(back), export.Text)
		}
		compared++
	}
	if compared < 100 {
		t.Errorf("only %d stacks were valid", compared)
	}
}

// leavesOutside lists a file's values, but for those at, above or below the paths.
func leavesOutside(t *testing.T, text string, paths ...tree.Path) []string {
	doc, err := yaml.Parse(&tree.File{Text: text}, ramble.Syntax)
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	var leaves []string
	var visit func(*tree.Node)
	visit = func(n *tree.Node) {
		at := n.WrittenPath().Dotted() + "."
		if n.IsLeaf() && n.Parent != nil && !slices.ContainsFunc(paths, func(path tree.Path) bool {
			return strings.HasPrefix(at, path.Dotted()+".") || strings.HasPrefix(path.Dotted(), at)
		}) {
			leaves = append(leaves, at+string(report.AppendJSON(nil, n)))
		}
		for _, child := range n.Children {
			visit(child)
		}
	}
	if doc.Root != nil {
		visit(doc.Root)
	}
	slices.Sort(leaves)
	return leaves
}

func TestFixRemovesItsProblemAndNothingElse(t *testing.T) {
	applied := 0
	for seed := 3; seed < 600; seed += 4 {
		s := generate(seed)
		r := core.Resolve(s)
		alike := func(r *core.Result, p check.Problem) int {
			return len(slices.DeleteFunc(slices.Clone(r.Problems), func(other check.Problem) bool {
				return other.File == nil || other.File.Name != p.File.Name || other.Title != p.Title
			}))
		}
		for _, p := range r.Problems {
			if p.Fixes == nil || p.Node == nil || r.LayerOf(p.Node).Origin == api.FromSettings || p.Code == check.DuplicateKey || r.Broken != nil {
				continue
			}
			for _, fix := range p.Fixes() {
				applied++
				fixed := withFix(s, p, fix)
				after := *fixed.Files[stack.Clean(p.File.Name)]
				// Renaming a repeated key uncovers the earlier one.
				if len(p.Node.History) > 0 {
					continue
				}
				if alike(core.Resolve(fixed), p) >= alike(r, p) {
					t.Errorf("seed %d: %q leaves %q in\n%s", seed, fix.Title, p.Title, after)
				}
				// The key may go to a sibling's name, or to the path that the problem names.
				own := p.Node.WrittenPath()
				touched := []tree.Path{own, own[:len(own)-1].With(tree.Step{Key: p.Suggestion})}
				if p.Target != nil {
					touched = append(touched, p.Target)
				}
				if !slices.Equal(leavesOutside(t, p.File.Text, touched...), leavesOutside(t, after, touched...)) {
					t.Errorf("seed %d: %q changes more than %s:\n%s\nto\n%s", seed, fix.Title, own, p.File.Text, after)
				}
			}
		}
	}
	if applied < 100 {
		t.Errorf("only %d fixes were applied", applied)
	}
}
