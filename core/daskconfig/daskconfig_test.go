package daskconfig

import (
	"errors"
	"io/fs"
	"math"
	"math/big"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

type object = map[string]any

func inFolderWith(t *testing.T, files map[string]string) {
	t.Chdir(t.TempDir())
	for name, text := range files {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func TestResolveConfig(t *testing.T) {
	inFolderWith(t, map[string]string{"dask-local.yaml": "num_workers: 2"})
	merged, resolved, err := LoadConfig([]string{"dask-local.yaml"}, Options{})
	if err != nil || resolved[0] != "dask-local.yaml" || !cmp.Equal(merged, object{"num_workers": 2}) {
		t.Errorf("a file does not shadow a template: %v %v %v", merged, resolved, err)
	}
	if _, err := ResolveConfig("dask-lcoal"); !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), "dask-pbs-example") {
		t.Errorf("got %v", err)
	}
	if names := BundledConfigs(); !slices.IsSorted(names) || len(names) < 5 {
		t.Errorf("got %v", names)
	}
}

func TestDeepMergeSharesNothing(t *testing.T) {
	base := func() object {
		return object{"kept": object{"list": []any{object{"a": 1}}}, "spill": false, "gone": object{"a": 1}, "a-b": 1}
	}
	overlay := func() object { return object{"spill": 0.7, "gone": nil, "a_b": []string{"x"}} }
	low, high := base(), overlay()
	merged := DeepMerge(low, high)
	want := object{"kept": base()["kept"], "spill": 0.7, "gone": nil, "a-b": 1, "a_b": []string{"x"}}
	if diff := cmp.Diff(want, merged); diff != "" {
		t.Fatal(diff)
	}
	merged["kept"].(object)["list"].([]any)[0].(object)["a"] = 2
	merged["kept"].(object)["new"] = 2
	merged["a_b"].([]string)[0] = "y"
	if !cmp.Equal(low, base()) || !cmp.Equal(high, overlay()) {
		t.Errorf("the arguments changed: %v %v", low, high)
	}
	if got := DeepMerge(nil, nil); got == nil || len(got) > 0 {
		t.Errorf("got %#v", got)
	}
}

func TestUnknownKeysWithReference(t *testing.T) {
	reference := object{"log-directory": nil, "free": object{}, "list": []int{1}, "fixed": object{"a": 1}}
	doc := object{"log_directory": object{"x": 1}, "free": object{"x": 1}, "list": object{"x": 1}, "fixed": object{"b": object{"c": 1}}, "array": 1}
	if got := UnknownKeys(doc, reference); !slices.Equal(got, []string{"array", "fixed.b"}) {
		t.Errorf("got %v", got)
	}
}

func TestLoadConfig(t *testing.T) {
	inFolderWith(t, map[string]string{
		"low.yaml": "yarn: {a: 1}\nnum-workers: 1\n", "high.yaml": "yarn: null\nnum_workers: 2\n",
		"typo.yaml": "yran: 1", "list.yaml": "- 1", "empty.yaml": "",
	})
	merged, _, err := LoadConfig([]string{"low.yaml", "empty.yaml", "high.yaml"}, Options{})
	if err != nil || !cmp.Equal(merged, object{"yarn": nil, "num_workers": 2}) {
		t.Errorf("got %v, %v", merged, err)
	}
	var keyError *ConfigKeyError
	if _, _, err := LoadConfig([]string{"typo.yaml", "high.yaml"}, Options{}); !errors.As(err, &keyError) || keyError.File != "typo.yaml" {
		t.Errorf("got %v", err)
	}
	if merged, _, err := LoadConfig([]string{"typo.yaml"}, Options{NoValidate: true}); err != nil || merged["yran"] != 1 {
		t.Errorf("got %v, %v", merged, err)
	}
	for want, sources := range map[string][]string{"no config": nil, "list.yaml:1:1": {"list.yaml"}, "neither": {"absent.yaml"}} {
		if _, _, err := LoadConfig(sources, Options{NoValidate: true}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v gives %v", sources, err)
		}
	}
}

func TestWrittenConfigReadsBack(t *testing.T) {
	inFolderWith(t, nil)
	merged := object{"yarn": object{
		"strings": []any{"4:00:00", "no", "010", "", "a: b\n#c"}, "on": nil, "numbers": []any{1, 1e21, math.Inf(1), new(big.Int).Lsh(big.NewInt(1), 70)},
		"empty": object{}, "bytes": []byte{0, 255}, "dates": []any{time.Date(2024, 1, 2, 0, 0, 0, 0, time.UTC), time.Date(2024, 1, 2, 3, 4, 5, 0, time.UTC)},
	}}
	path, err := WriteEffectiveConfig("out.yaml", merged, []string{"a\ninjected: 1"})
	if err != nil {
		t.Fatal(err)
	}
	got, _, err := LoadConfig([]string{path}, Options{})
	if diff := cmp.Diff(merged, got, cmp.Comparer(func(a, b *big.Int) bool { return a.Cmp(b) == 0 })); diff != "" || err != nil {
		t.Error(diff, err)
	}

	if _, err := WriteEffectiveConfig(path, object{"a": object{"b": func() {}}}, nil); err == nil || !strings.Contains(err.Error(), "a: b: a func()") {
		t.Errorf("got %v", err)
	}
	if _, err := WriteEffectiveConfig(path, object{}, []string{"./" + path}); err == nil {
		t.Error("a source was overwritten")
	}
	if kept, _, _ := LoadConfig([]string{path}, Options{}); len(kept) == 0 {
		t.Error("a failed write changed the file")
	}
}

func TestFloat32IsWrittenAsTyped(t *testing.T) {
	dest, err := WriteEffectiveConfig(t.TempDir(), map[string]any{"target": float32(0.6)}, nil)
	if text, _ := os.ReadFile(dest); err != nil || !strings.HasSuffix(string(text), "target: 0.6\n") {
		t.Errorf("got %q, %v", text, err)
	}
}
