package release

import (
	"fmt"
	"testing"

	"github.com/confblame/confblame/core/dialect/dask/python"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
)

// A new release may bring a form of YAML that ReadDefaults does not know.
func TestDefaultsAreReadAsTheParserReadsThem(t *testing.T) {
	spell := func(n *tree.Node) string {
		return fmt.Sprintf("%s %v %v %q %q at %v %v, index %d, flags %d, %d children",
			n.WrittenPath(), n.KeyKind, n.Kind, n.Text, n.Raw, n.At, n.ValueAt, n.Index, n.Flags, len(n.Children))
	}
	var compare func(got, want *tree.Node)
	compare = func(got, want *tree.Node) {
		if spell(got) != spell(want) || got.File != want.File {
			t.Fatalf("%s\n got %s\nwant %s", want.File.Line(1), spell(got), spell(want))
		}
		for i, child := range got.Children {
			compare(child, want.Children[i])
		}
	}
	for _, version := range Versions {
		for _, root := range At(version).DefaultRoots() {
			document, err := yaml.Parse(root.File, python.YAML)
			if err != nil {
				t.Fatal(version, err)
			}
			compare(root, document.Root)
		}
	}
}

// BenchmarkKeys is what a run pays for each release that it asks about.
func BenchmarkKeys(b *testing.B) {
	for b.Loop() {
		At(Newest.Version).Keys()
	}
}
