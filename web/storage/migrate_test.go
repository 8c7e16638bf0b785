package storage

import (
	"fmt"
	"strings"
	"testing"
)

// storeOld puts a record into the store as version 1 did.
func (w *world) storeOld(id, head string, texts map[string]string) {
	w.entries[headers+id] = head
	for name, text := range texts {
		w.entries[textsOf(id)+name] = text
	}
}

const frozenText = "jobqueue:\r\n  slurm:\r\n    cores: 64\r\nDASK_JOBQUEUE__SLURM__QUEUE=gpu\n"

func TestVersion1IsMigrated(t *testing.T) {
	w := newWorld(t)
	head, texts := frozen(t)
	w.storeOld("old", head, texts)
	w.openTab().expectShown(frozenText)
	w.expectStored(frozenText)
	for _, record := range w.stored() {
		if record.revision != 1 || record.Saved.UnixMilli() != 1798761600000 || !strings.Contains(textOf(record.Work.Baseline), "cores: 36") {
			t.Errorf("the record is %+v", record)
		}
	}
}

func TestVersion1OpensWhereItCannotBeRewritten(t *testing.T) {
	w := newWorld(t)
	head, texts := frozen(t)
	w.storeOld("old", head, texts)
	w.refusal = errFull
	p := w.openTab()
	p.expectShown(frozenText)
	w.refusal = nil
	p.edit("a: 1\n")
	w.expectStored("a: 1\nDASK_JOBQUEUE__SLURM__QUEUE=gpu\n")
}

func oldHeader(saved int, more, stack, baseline string) string {
	return fmt.Sprintf(`{"version":1,"saved":%d,%s"stack":%s,"baseline":%s}`, saved, more, stack, baseline)
}

func TestATabOfVersion1FindsItsWorkAgain(t *testing.T) {
	w := newWorld(t)
	const one = `{"dialect":"generic","sources":[{"kind":"config","value":"a.yaml"}],"files":{"a.yaml":""}}`
	w.storeOld("own", oldHeader(1000, "", one, one), map[string]string{"text:a.yaml": "a: own"})
	w.storeOld("newer", oldHeader(2000, "", one, one), map[string]string{"text:a.yaml": "a: newer"})
	w.storeOld("draft", oldHeader(3000, `"fromLink":true,`, one, one), map[string]string{"text:a.yaml": "a: draft"})
	w.openTab().expectShown("a: newer")
	p := w.start(fmt.Sprintf(`{"work":"own","released":true,"draft":"draft","link":%d}`, checksum("a: link")), "a: link")
	p.expectShown("a: draft")
	p.visit("")
	p.expectShown("a: own")
}

func TestMigrationKeepsOnlyTheUsersLayers(t *testing.T) {
	const (
		folder = `{"kind":"config","value":"conf"}`
		files  = `"conf/site.yaml":"","conf/off.yaml":"","conf/keys/account.json":"","conf/old/typed.yaml":""`
	)
	w := newWorld(t)
	w.storeOld("old", oldHeader(1000, "",
		`{"dialect":"dask","sources":[`+folder+`],"files":{`+files+`},"off":["conf/off.yaml"]}`,
		`{"dialect":"dask","sources":[`+folder+`,{"kind":"config","value":"removed.yaml"}],"files":{`+files+`,"removed.yaml":""}}`,
	), map[string]string{
		"text:conf/site.yaml": "# site\n", "text:conf/off.yaml": "# off\n", "text:conf/keys/account.json": `{"key": "stray"}`,
		"text:conf/old/typed.yaml": "# typed\n", "loaded:conf/old/typed.yaml": "", "loaded:removed.yaml": "a: gone",
	})
	w.openTab()
	w.expectStored("# off\n# typed\n# site\n")
	for _, left := range []string{"stray", "account", "gone", "removed"} {
		if all := fmt.Sprint(w.entries); strings.Contains(all, left) {
			t.Errorf("%q is still stored: %s", left, all)
		}
	}
}

func TestMigrationKeepsAnEnvironmentButNotWhatWasDeletedFromIt(t *testing.T) {
	const env = `{"dialect":"dask","sources":[{"kind":"env","value":"job.env"}],"files":{"job.env":""}}`
	w := newWorld(t)
	w.storeOld("old", oldHeader(1000, "", env, env), map[string]string{
		"text:job.env": "DASK_A=2\nMINE=1\n", "loaded:job.env": "DASK_A=1\nMINE=1\nTOKEN=deleted\n",
	})
	w.openTab()
	w.expectStored("DASK_A=2\nMINE=1\n")
	if all := fmt.Sprint(w.entries); strings.Contains(all, "deleted") || !strings.Contains(all, "DASK_A=1") {
		t.Errorf("stored is %s", all)
	}
}

func TestMigrationDropsTheOtherVariablesOfAnUploadedEnvironment(t *testing.T) {
	const env = `{"dialect":"dask","sources":[{"kind":"env","value":"env.txt"}],"files":{"env.txt":""}}`
	w := newWorld(t)
	w.storeOld("old", oldHeader(1000, "", env, env), map[string]string{"text:env.txt": "DASK_A=1\nTOKEN=hunter2\n"})
	w.openTab()
	if all := fmt.Sprint(w.entries); strings.Contains(all, "hunter2") || !strings.Contains(all, "DASK_A=1") {
		t.Errorf("stored is %s", all)
	}
}
