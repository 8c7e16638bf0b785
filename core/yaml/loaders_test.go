package yaml_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/confblame/confblame/core/dialect/dask"
	"github.com/confblame/confblame/core/dialect/ramble"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
	"github.com/confblame/confblame/core/yaml/yamltest"
)

func TestAgainstPyYAML(t *testing.T) {
	python := os.Getenv("CONFBLAME_DASK_PYTHON")
	if python == "" {
		t.Skip("set CONFBLAME_DASK_PYTHON to a Python that has PyYAML")
	}
	compareWithLoader(t, dask.Syntax, exec.Command(python, "testdata/loader.py"))
}

func TestAgainstRamble(t *testing.T) {
	root := os.Getenv("CONFBLAME_RAMBLE")
	if root == "" {
		t.Skip("set CONFBLAME_RAMBLE to a checkout of Ramble")
	}
	compareWithLoader(t, ramble.Syntax, exec.Command(cmp.Or(os.Getenv("CONFBLAME_RAMBLE_PYTHON"), "python3"), "-B", "testdata/loader.py", root))
}

// compareWithLoader gives odd and damaged documents, and what we write for them, to both loaders.
func compareWithLoader(t *testing.T, syntax *yaml.Syntax, loader *exec.Cmd) {
	count, _ := strconv.Atoi(os.Getenv("CONFBLAME_YAML_DOCUMENTS"))
	var texts []string
	for seed := range cmp.Or(count, 1000) {
		g := yamltest.New(uint64(seed))
		g.Odd = seed%3 > 0
		text := g.Document()
		if seed%3 != 1 {
			text = g.Damage(text)
		}
		texts = append(texts, text)
		if doc, err := yaml.Parse(&tree.File{Text: text}, syntax); err == nil && doc.Root != nil && seed%3 == 1 {
			texts = append(texts, syntax.Write(doc.Root))
		}
	}
	input, _ := json.Marshal(texts)
	loader.Stdin, loader.Stderr = bytes.NewReader(input), os.Stderr
	output, err := loader.Output()
	var answers []string
	if err = cmp.Or(err, json.Unmarshal(output, &answers)); err != nil {
		t.Fatal(err)
	}
	accepted, unforeseen := 0, 0
	for i, text := range texts {
		got, want := read(text, syntax), answers[i]
		if !strings.HasPrefix(want, refused) {
			accepted++
		} else if strings.HasPrefix(got, refused) {
			continue
		}
		// Ramble's loader has more ways to trip over comments than the ones that we know for sure.
		if !strings.HasPrefix(got, refused) && (strings.Contains(want, "format string") || strings.Contains(want, "'NoneType'")) {
			unforeseen++
		} else if got != want && !strings.Contains(got, "cannot be a key") { // Ramble takes a list for a key
			t.Errorf("%q\ngot  %q\nwant %q", text, got, want)
		}
	}
	t.Logf("%d documents, of which the loader accepts %d and crashes unforeseen on %d", len(texts), accepted, unforeseen)
}

const refused = "refused: "

func read(text string, syntax *yaml.Syntax) string {
	doc, err := yaml.Parse(&tree.File{Text: text}, syntax)
	if err != nil {
		return refused + err.Title + " at " + strconv.Itoa(int(err.At.Line))
	}
	return yamltest.Dump(doc.Root)
}
