package yaml_test

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
)

// TestYAMLTestSuite counts what becomes of the suite's valid documents. None may be misread.
func TestYAMLTestSuite(t *testing.T) {
	suite := os.Getenv("CONFBLAME_YAML_TEST_SUITE")
	if suite == "" {
		t.Skip("set CONFBLAME_YAML_TEST_SUITE to a checkout of yaml-test-suite")
	}
	files, _ := filepath.Glob(filepath.Join(suite, "src", "*.yaml"))
	glyphs := strings.NewReplacer("␣", " ", "—", "", "»", "\t", "←", "\r", "⇔", "\uFEFF", "↵", "", "∎\n", "")
	outcomes := map[string][]string{}
	for _, file := range files {
		data, _ := os.ReadFile(file)
		doc, err := yaml.Parse(&tree.File{Text: string(data)}, yaml.Core)
		if err != nil {
			t.Fatalf("%s: %v", file, err)
		}
		var expected *tree.Node
		for _, test := range doc.Root.Children {
			if expected = cmp.Or(test.Get("json"), expected); doc.Root.Children[0].Get("skip") != nil {
				continue
			}
			text := glyphs.Replace(test.Get("yaml").Text)
			outcome := "invalid, and refused"
			got, err := yaml.Parse(&tree.File{Text: text}, yaml.Core)
			var want any
			switch {
			case test.Get("fail") != nil:
				if err == nil {
					outcome = "invalid, but read"
				}
			case err != nil:
				outcome = "refused: " + regexp.MustCompile("`[^`]*`").ReplaceAllString(err.Title, "…")
			case strings.HasSuffix(text, "\n   "):
				outcome = "read without the line end that the suite adds to a last blank line"
			case expected.Is(tree.String) && expected.Text != "" && (json.Unmarshal([]byte(expected.Text), &want) != nil || !reflect.DeepEqual(asJSON(got.Root), want)):
				outcome = "misread"
				t.Errorf("%s: %q is read as %v, not %v", file, text, asJSON(got.Root), want)
			default:
				outcome = "read"
			}
			outcomes[outcome] = append(outcomes[outcome], strings.TrimSuffix(filepath.Base(file), ".yaml"))
		}
	}
	for outcome, names := range outcomes {
		t.Logf("%d %s %v", len(names), outcome, names[:min(len(names), 20)])
	}
}

func asJSON(n *tree.Node) any {
	if number, isNumber := n.Number(); isNumber {
		return number
	}
	switch {
	case n == nil || n.Kind == tree.Null:
		return nil
	case n.Kind == tree.Bool:
		return n.Text == "true"
	case n.Kind == tree.Binary:
		return n.Raw
	case n.IsScalar():
		return n.Text
	}
	object, array := map[string]any{}, []any{}
	for _, child := range n.Children {
		array = append(array, asJSON(child))
		object[child.Key] = array[len(array)-1]
	}
	if n.Kind == tree.List {
		return array
	}
	return object
}
