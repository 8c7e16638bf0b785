package templates

import (
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/confblame/confblame/core/api"
)

func TestSiteTemplates(t *testing.T) {
	got := readTemplates(fstest.MapFS{
		"dask-gpu.yaml":     {Data: []byte("\uFEFF#\r\n# GPU nodes.\r\n# More.\r\na: 1\r\n")},
		"dask-gpu-big.yaml": {Data: []byte("a: 1 # no summary\n")},
		"dasklike.yaml":     {},
		"notes.txt":         {},
	})
	want := []api.Template{
		{Name: "dask-gpu", Dialect: "dask", Summary: "GPU nodes.", Text: "#\r\n# GPU nodes.\r\n# More.\r\na: 1\r\n"},
		{Name: "dask-gpu-big", Dialect: "dask", Text: "a: 1 # no summary\n"},
		{Name: "dasklike"},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestExamplesAreComplete(t *testing.T) {
	examples := Examples()
	if examples[0].Name != "dask-slurm" || examples[0].Stack.Files["/etc/dask/site.yaml"] == nil {
		t.Errorf("the first visit shows %+v", examples[0])
	}
	for _, example := range examples {
		if example.Title == "" || example.Summary == "" || example.Key == "" || example.Stack.Files[example.Open] == nil {
			t.Errorf("%s lacks a title, a summary, a key or its open file", example.Name)
		}
	}
}
