package dask_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect/dask/dasktest"
	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/tree"
)

// writtenValues returns a layer's values as it spells them out, by dotted key with hyphens.
func writtenValues(result *core.Result, name string) map[string][]string {
	values := map[string][]string{}
	for _, layer := range result.Layers {
		if layer.Name == name && layer.Loaded.Document != nil && layer.Loaded.Document.Root != nil {
			merge.Leaves(layer.Loaded.Document.Root, func(_ tree.Path, c merge.Cursor) {
				if c.Node.Kind != tree.Map && c.Node.Kind != tree.Null && !c.Node.Has(tree.Copied|tree.Alias) {
					values[folded(c.Node.WrittenPath())] = append(values[folded(c.Node.WrittenPath())], inline(c.Node))
				}
			})
		}
	}
	return values
}

func folded(path tree.Path) string { return strings.ReplaceAll(path.Dotted(), "_", "-") + "." }

func count(problems []check.Problem, like check.Problem) int {
	return len(slices.DeleteFunc(slices.Clone(problems), func(p check.Problem) bool {
		return p.Code != like.Code || p.File.Name != like.File.Name || p.Title != like.Title || !slices.Equal(p.Path, like.Path)
	}))
}

// A fix removes its problem, stops no layer from loading, and leaves every value outside its key as it was.
func TestFixesChangeNothingElse(t *testing.T) {
	tried := 0
	for seed := range dasktest.Count() / 10 {
		s := newGenerator(seed).stack().Stack
		before := resolve(s)
		for _, problem := range before.Problems {
			for _, fix := range fixesOf(problem) {
				if fix.Edits == nil {
					continue
				}
				tried++
				name, fixed := problem.File.Name, withEdits(s, problem.File, fix.Edits)
				after := resolve(fixed)
				fail := func(what string) {
					t.Errorf("%q for %q at line %d %s:\n%s\nbecomes\n%s", fix.Title, problem.Title, problem.At.Line, what, problem.File.Text, *fixed.Files[name])
				}
				if count(after.Problems, problem) >= count(before.Problems, problem) {
					fail("leaves the problem")
				}
				if fix.Safe && refuses(after) && !refuses(before) {
					fail("stops Dask")
				}
				now := writtenValues(after, name)
				for key, value := range writtenValues(before, name) {
					lost := slices.ContainsFunc(value, func(v string) bool { return !slices.Contains(now[key], v) })
					if lost && !strings.HasPrefix(key, folded(problem.Path)) {
						fail("changes " + key)
					}
				}
			}
		}
	}
	t.Logf("%d fixes", tried)
	if tried == 0 {
		t.Error("no stack had a fix")
	}
}

func TestAutomaticFixesKeepTheValuesInEffect(t *testing.T) {
	connect := nested("distributed.comm.timeouts.connect", "9")
	for name, c := range map[string]struct {
		texts []string
		left  int
	}{
		"old key below a new one":   {[]string{"connect-timeout: 3\n", connect}, 1},
		"old key above a new one":   {[]string{connect, "connect-timeout: 3\n"}, 0},
		"old key in two layers":     {[]string{"connect-timeout: 3\n", "connect-timeout: 4\n"}, 0},
		"old key that lsf inherits": {[]string{"jobqueue:\n  pbs: &base\n    project: x\n  lsf: *base\n"}, 1},
	} {
		before := resolve(stackOf(c.texts...))
		after, _ := before.Fix(func(api.Layer) bool { return true })
		if !tree.Equal(before.Merged, after.Merged) || len(after.Problems) != c.left {
			t.Errorf("%s: %s became %s, with %v", name, inline(before.Merged), inline(after.Merged), summaries(after.Problems))
		}
	}
}

func TestFixesThatNeedOneParentWriteItOnce(t *testing.T) {
	for text, want := range map[string]string{
		"connect-timeout: 3\ntcp-timeout: 30\n":                          "distributed: {comm: {timeouts: {connect: 3, tcp: 30}}}",
		"scheduler:\n  work-stealing: false\nworker:\n  daemon: false\n": "distributed: {scheduler: {work-stealing: false}, worker: {daemon: false}}",
	} {
		after, _ := resolve(stackOf(text)).Fix(func(api.Layer) bool { return true })
		if !tree.Equal(after.Merged, resolve(stackOf(want)).Merged) || len(after.Problems) > 0 {
			t.Errorf("%q became %q", text, after.Layers[0].Text)
		}
	}
}
