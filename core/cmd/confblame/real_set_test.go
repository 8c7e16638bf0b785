package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/confblame/confblame/core/cmd/confblame/call"
	"github.com/confblame/confblame/core/dialect/dask/dasktest"
)

// typedValue is a value as a user types it, and as JSON what the tool must then read.
type typedValue struct{ typed, read string }

func texts(all ...string) (values []typedValue) {
	for _, text := range all {
		quoted, _ := json.Marshal(text)
		values = append(values, typedValue{text, string(quoted)})
	}
	return values
}

var (
	awkwardTexts = texts("gpu", "no", "y", "On", "0123", "1:30", "4:00:00", "1e3", "1.10", "0x1F", "1_000", "2024-01-02", "a: b", "a #b", "#x",
		"it's", `say "hi"`, `back\slash`, "{name}", "*star", "&amp", "!tag", "@at", "- dash", "a,b", "é😀", "two\nlines", " lead", "~", "=", "<<", "%d")
	counts   = []typedValue{{"1", "1"}, {"48", "48"}, {"100000", "100000"}}
	switches = []typedValue{{"true", "true"}, {"False", "false"}}
	lists    = []typedValue{{"[]", "[]"}, {"[--a, no, 4:00:00]", `["--a","no","4:00:00"]`}, {`["a,b", 'c d']`, `["a,b","c d"]`}}
)

// generatedSet is one call of set, on files in a folder of its own.
type generatedSet struct {
	Files []string
	Key   string
	value typedValue
}

// generateSets writes stacks whose files give some of the keys a value, and sets one key in each.
func generateSets(t *testing.T, keys map[string][]typedValue, flags ...string) (sets []generatedSet) {
	count, err := strconv.Atoi(cmp.Or(os.Getenv("CONFBLAME_SET_STACKS"), "30"))
	if err != nil {
		t.Fatal(err)
	}
	names := slices.Sorted(maps.Keys(keys))
	for seed := range count {
		random := rand.New(rand.NewPCG(uint64(seed), 16))
		set := generatedSet{Key: names[random.IntN(len(names))]}
		set.value = keys[set.Key][random.IntN(len(keys[set.Key]))]
		before := ""
		for i := range 1 + random.IntN(3) {
			values, odds := map[string]any{}, random.IntN(4)
			for _, key := range names {
				if random.IntN(4) < odds {
					put(values, strings.Split(key, "."), json.RawMessage(keys[key][random.IntN(len(keys[key]))].read))
				}
			}
			name, text := fmt.Sprintf("%d-%d.yaml", seed, i), inBlocks(random, values, "", strings.Repeat(" ", 2+2*random.IntN(2)))
			switch random.IntN(7) {
			case 0:
				data, _ := json.MarshalIndent(values, "", "  ")
				name, text = strings.Replace(name, ".yaml", ".json", 1), string(data)
			case 1:
				text = strings.ReplaceAll("# kept\n"+text, "\n", "\r\n")
			case 2:
				text = strings.TrimSuffix(text, "\n")
			case 3:
				text = "---\n" + text + "# kept\n"
			}
			replaceIn(t, name, "", text)
			set.Files, before = append(set.Files, name), before+text
		}
		got, after := confblame(slices.Concat([]string{"set"}, flags, []string{"--", set.Key, set.value.typed}, set.Files)...), ""
		for _, name := range set.Files {
			after += read(t, name)
		}
		if got.status != call.StatusOK || strings.Count(after, "# kept") != strings.Count(before, "# kept") {
			t.Errorf("seed %d: set %s %q: %s\n%s\n----\n%s", seed, set.Key, set.value.typed, got.stderr, before, after)
		}
		sets = append(sets, set)
	}
	return sets
}

func put(values map[string]any, path []string, value any) {
	for _, key := range path[:len(path)-1] {
		if values[key] == nil {
			values[key] = map[string]any{}
		}
		values = values[key].(map[string]any)
	}
	values[path[len(path)-1]] = value
}

func inBlocks(random *rand.Rand, values map[string]any, indent, step string) (text string) {
	for _, key := range slices.Sorted(maps.Keys(values)) {
		comment := []string{"", "", "  # kept"}[random.IntN(3)]
		writtenKey := key
		if key == "on" {
			writtenKey = `"on"`
		}
		data, _ := json.Marshal(values[key])
		var items []json.RawMessage
		if inner, isMapping := values[key].(map[string]any); isMapping && random.IntN(5) > 0 {
			text += indent + writtenKey + ":" + comment + "\n" + inBlocks(random, inner, indent+step, step)
		} else if json.Unmarshal(data, &items) == nil && len(items) > 0 && random.IntN(2) == 0 {
			text += indent + writtenKey + ":" + comment + "\n"
			for _, item := range items {
				text += indent + "- " + string(item) + "\n"
			}
		} else {
			text += indent + writtenKey + ": " + strings.ReplaceAll(string(data), `":`, `": `) + comment + "\n"
		}
	}
	return text
}

func (set generatedSet) expectRead(t *testing.T, got any) {
	t.Helper()
	var want any
	if err := json.Unmarshal([]byte(set.value.read), &want); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("%v: after set %s %q, the tool reads %#v (%v)", set.Files, set.Key, set.value.typed, got, err)
	}
}

func TestDaskReadsWhatWasSet(t *testing.T) {
	python := dasktest.Newest(t)
	inFolder(t, nil)
	sets := generateSets(t, map[string][]typedValue{
		"jobqueue.slurm.queue": awkwardTexts, "jobqueue.slurm.account": awkwardTexts, "jobqueue.pbs.name": awkwardTexts,
		"jobqueue.slurm.walltime": texts("4:00:00", "00:30:00", "12:00", "1-00:00:00"), "jobqueue.slurm.cores": counts,
		"jobqueue.slurm.job-extra-directives": lists, "distributed.worker.daemon": switches, "distributed.worker.resources.GPU": counts,
		"distributed.worker.memory.target": {{"0.50", "0.5"}, {"0.55", "0.55"}, {"false", "false"}}, "array.chunk-size": texts("64MiB", "1 GB"),
	}, "--dialect", "dask")
	var values []any
	python.Ask(t, sets, &values, "-c", `
import json, sys, dask, distributed, dask_jobqueue
values = []
for one in json.load(sys.stdin):
    dask.config.refresh(paths=one["Files"], env={})
    values.append(dask.config.get(one["Key"]))
print(json.dumps(values, default=lambda value: {"other": repr(value)}))`)
	if len(values) != len(sets) {
		t.Fatalf("%d answers to %d questions", len(values), len(sets))
	}
	for i, set := range sets {
		set.expectRead(t, values[i])
	}
}

func TestHelmReadsWhatWasSet(t *testing.T) {
	helm := os.Getenv("CONFBLAME_HELM4")
	if helm == "" {
		t.Skip("CONFBLAME_HELM4 is not set")
	}
	inFolder(t, map[string]string{
		"chart/Chart.yaml":            "apiVersion: v2\nname: app\nversion: 1.0.0\n",
		"chart/values.yaml":           "replicas: 1\nimage: {tag: latest}\nargs: [a]\nlabels: {}\ndebug: false\nlimit: 5\nglobal: {zone: a}\n",
		"chart/templates/all.yaml":    "values: {{ toJson .Values }}\n",
		"chart/charts/db/Chart.yaml":  "apiVersion: v2\nname: db\nversion: 1.0.0\n",
		"chart/charts/db/values.yaml": "auth: {user: app}\n",
	})
	for _, set := range generateSets(t, map[string][]typedValue{
		"image.tag": awkwardTexts, "labels.on": awkwardTexts, "db.auth.user": awkwardTexts, "global.zone": awkwardTexts,
		"replicas": counts, "debug": switches, "args": lists, "limit": {{"null", "null"}, {"2.5", "2.5"}, {"-1", "-1"}},
	}, "--chart", "chart") {
		out, err := exec.Command(helm, "template", "chart", "--values", strings.Join(set.Files, ",")).CombinedOutput()
		_, rendered, _ := strings.Cut(string(out), "values: ")
		var value any
		if err != nil || json.Unmarshal([]byte(rendered), &value) != nil {
			t.Fatalf("%v: %v: %s", set.Files, err, out)
		}
		for key := range strings.SplitSeq(set.Key, ".") {
			mapping, _ := value.(map[string]any)
			value = mapping[key]
		}
		set.expectRead(t, value)
	}
}
