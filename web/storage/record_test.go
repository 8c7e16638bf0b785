package storage

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/confblame/confblame/web/content"
	"github.com/confblame/confblame/web/session"
)

// frozen is a record as version 1 stored it. It must open in every later release.
func frozen(t *testing.T) (head string, texts map[string]string) {
	t.Helper()
	data, err := os.ReadFile("testdata/v1.json")
	if err != nil {
		t.Fatal(err)
	}
	var stored struct {
		Header json.RawMessage
		Texts  map[string]string
	}
	if err := json.Unmarshal(data, &stored); err != nil {
		t.Fatal(err)
	}
	return string(stored.Header), stored.Texts
}

func open(head string, texts map[string]string) (Record, error) {
	record, err := decodeHeader("id", head)
	if err == nil {
		err = record.fill(texts)
	}
	return record, err
}

func TestVersion1Opens(t *testing.T) {
	record, err := open(frozen(t))
	if err != nil {
		t.Fatal(err)
	}
	now, loaded := record.Work.Stack, record.Work.Baseline
	got := []any{*now.Files["dask/site.yaml"], *loaded.Files["dask/site.yaml"], *loaded.Files["job.env"], now.Files["dask/notes.txt"] == nil,
		now.Sources[1].Off, record.Work.Layers["job.env"].Colour, record.View}
	want := []any{"jobqueue:\r\n  slurm:\r\n    cores: 64\r\n", "jobqueue:\r\n  slurm:\r\n    cores: 36\r\n", "DASK_JOBQUEUE__SLURM__QUEUE=gpu\n", true,
		true, 1, session.View{Open: "dask/site.yaml", Key: "jobqueue.slurm.cores", Why: true, Tab: "blame"}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

// TestVersion2Opens starts a page on a whole store as version 2 left it. That must work in every later release.
func TestVersion2Opens(t *testing.T) {
	w := newWorld(t)
	data, err := os.ReadFile("testdata/v2.json")
	if err == nil {
		err = json.Unmarshal(data, &w.entries)
	}
	if err != nil {
		t.Fatal(err)
	}
	p := w.openTab()
	p.expectShown(frozenText)
	work, record := p.Work(), p.list()[0]
	got := []any{
		record.Name, record.Dialect, record.Saved.Unix(), *work.Baseline.Files["dask/site.yaml"], work.Stack.Sources[1].Off, work.Chosen,
		work.Layers["job.env"], strings.Contains(work.Layers["dask/latin.yaml"].Refusal, "Latin-1"), work.Parked["generic"].IsOn("replace"), placeOf(p.View()),
	}
	want := []any{
		"Our cluster", "dask", int64(1800000007), "jobqueue:\r\n  slurm:\r\n    cores: 36\r\n", true, true,
		content.Identity{ID: "2nzd9jza5q644", Colour: 2, Pasted: true}, true, true, place{"dask/site.yaml", "jobqueue.slurm.cores", true, "blame"},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	p.edit("a: 1\n")
	w.expectStored("a: 1\nDASK_JOBQUEUE__SLURM__QUEUE=gpu\n")
}

func TestUnreadableRecordsSayWhy(t *testing.T) {
	head, texts := frozen(t)
	for _, test := range []struct {
		head  string
		texts map[string]string
		says  string
	}{
		{`{"version":3,"stack":[]}`, texts, "a newer confblame"},
		{head[:40], texts, "damaged"},
		{head, nil, "damaged"},
	} {
		if _, err := open(test.head, test.texts); err == nil || !strings.Contains(err.Error(), test.says) {
			t.Errorf("%.20s: got %v, want %q", test.head, err, test.says)
		}
	}
}
