package release

import (
	"strings"
	"testing"

	"github.com/confblame/confblame/core/shape"
)

// A new version of Dask may drop a key that a rule or a description is kept for.
func TestListedKeysExist(t *testing.T) {
	var keys []string
	note := func(_ shape.Rule, prefix string, names ...string) {
		for _, name := range names {
			keys = append(keys, strings.Replace(prefix+name, "*", "slurm", 1))
		}
	}
	Newest.valueRules(note)
	jobqueueRules(note)
	for line := range strings.Lines(aboutText) {
		key, _, _ := strings.Cut(line, ": ")
		keys = append(keys, strings.Replace(key, "*", "named", 1))
	}
	for _, key := range keys {
		if !Newest.IsKnown(PathOf(key)) && !Newest.IsTolerated(key) {
			t.Errorf("Dask has no key %s", key)
		}
	}
	for _, key := range append(withoutDefault, "jobqueue.slurm.job-script-epilogue") {
		if LookUp(Newest.Defaults(), key) != nil {
			t.Errorf("%s has a default", key)
		}
	}
}

func TestEachDefaultsFileHasItsPackage(t *testing.T) {
	for key, want := range map[string]string{"array": "dask", "distributed": "distributed", "jobqueue": "jobqueue"} {
		if got := Newest.Defaults().Get(key).File.Name; got != "defaults/"+want+".yaml" {
			t.Errorf("%s is in %s", key, got)
		}
	}
}

func TestAnOldNameIsFollowedInEitherSpelling(t *testing.T) {
	if got := Newest.CurrentName("fuse_ave_width"); got != "optimization.fuse.ave-width" {
		t.Errorf("got %s", got)
	}
}

func TestEveryReleaseIsWhole(t *testing.T) {
	for _, version := range Versions {
		r := At(version)
		for _, key := range []string{"array.chunk-size", "distributed.worker.memory.target", "jobqueue.slurm.cores"} {
			if !r.IsKnown(PathOf(key)) {
				t.Errorf("%s has no key %s", version, key)
			}
		}
		for dotted := range readers() {
			if other, _ := r.OtherReader(dotted); other != "" && LookUp(r.Defaults(), dotted) != nil {
				t.Errorf("%s has a default for %s, which only %s is said to read", version, dotted, other)
			}
		}
		for _, moved := range r.LateRenames {
			if !r.IsKnown(PathOf(moved.New)) && !r.IsTolerated(moved.New) {
				t.Errorf("%s renames %s to the unknown %s", version, moved.Old, moved.New)
			}
		}
	}
}
