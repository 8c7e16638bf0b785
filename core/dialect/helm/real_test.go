package helm_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect/helm/chart"
	"github.com/confblame/confblame/core/livetest"
	"github.com/confblame/confblame/core/tree"
)

// TestAgainstHelm compares generated stacks with what `helm template` gives its templates.
func TestAgainstHelm(t *testing.T) {
	count := livetest.Count("CONFBLAME_HELM_STACKS", 30)
	for _, version := range []string{"3", "4"} {
		t.Run(version, func(t *testing.T) {
			program := livetest.Named(t, "CONFBLAME_HELM"+version)
			refused, varying, doubted := 0, 0, 0
			for seed := range uint64(count) {
				t.Run(fmt.Sprint(seed), func(t *testing.T) {
					g := generate(seed)
					got, problems, mayDiffer := ours(g, version)
					if mayDiffer {
						doubted++
						return
					}
					dir := t.TempDir()
					want, log := theirs(t, program, dir, g)
					// Helm takes undeclared subcharts in a random order, which decides whose globals leak first.
					for tries := 0; tries < 12 && want != nil && got != nil && !gocmp.Equal(want, got); tries++ {
						if want, log = theirs(t, program, dir, g); gocmp.Equal(want, got) {
							varying++
						}
					}
					if diff := gocmp.Diff(want, got); diff != "" {
						t.Errorf("-Helm +ours:\n%s\nHelm: %s\nours: %v\n%s", diff, log, problems, g)
					} else if want == nil {
						refused++
					}
				})
			}
			t.Logf("of %d stacks, %d get the warning that Helm may differ, both refuse %d, and Helm's own answer varies for %d", count, doubted, refused, varying)
			if refused+doubted > count*2/3 {
				t.Error("too few stacks have values to compare")
			}
		})
	}
}

func (g *generator) String() string {
	text := fmt.Sprintln(g.sources)
	for name, content := range g.files {
		text += "-- " + name + " --\n" + content
	}
	return text
}

// ours returns nil values for a stack with an error.
func ours(g *generator, version string) (values any, errors []string, mayDiffer bool) {
	r := core.Resolve(g.stack(version))
	for _, problem := range r.Problems {
		mayDiffer = mayDiffer || problem.Code == chart.UsedTwice
		if problem.Severity == check.Error {
			errors = append(errors, problem.Title+": "+problem.Detail)
		}
	}
	if errors != nil {
		return nil, errors, mayDiffer
	}
	return asJSON(r.Merged), nil, mayDiffer
}

func asJSON(n *tree.Node) any {
	switch n.Kind {
	case tree.Map:
		object := map[string]any{}
		for _, child := range n.Children {
			object[child.Key] = asJSON(child)
		}
		return object
	case tree.List:
		array := []any{}
		for _, child := range n.Children {
			array = append(array, asJSON(child))
		}
		return array
	case tree.Int, tree.Float:
		number, _ := n.Number()
		return number
	case tree.Bool:
		return n.Text == "true"
	case tree.Null:
		return nil
	default:
		return n.Text
	}
}

// theirs returns nil values for a stack that Helm refuses.
func theirs(t *testing.T, program, dir string, g *generator) (values any, log string) {
	for name, text := range g.files {
		name = filepath.Join(dir, name)
		livetest.Must(t, cmp.Or(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(text), 0o600)))
	}
	args := []string{"template", "release", "./chart"}
	for _, source := range g.sources[1:] {
		args = append(args, "--"+source.Kind, source.Value)
	}
	var stderr bytes.Buffer
	command := exec.Command(program, args...)
	command.Dir, command.Env, command.Stderr = dir, []string{"HOME=" + dir}, &stderr
	output, err := command.Output()
	if err != nil && command.ProcessState != nil {
		return nil, stderr.String()
	}
	_, printed, _ := strings.Cut(string(output), "# VALUES ")
	livetest.Must(t, cmp.Or(err, json.Unmarshal([]byte(printed), &values)))
	return values, stderr.String()
}
