package dask

import (
	"slices"
	"strings"
	"testing"
)

// A new version of Dask may drop a key that a rule or a description is kept for.
func TestListedKeysExist(t *testing.T) {
	var keys []string
	for _, r := range valueRules() {
		keys = append(keys, r.dotted)
	}
	for line := range strings.Lines(aboutText) {
		key, _, _ := strings.Cut(line, ": ")
		keys = append(keys, strings.Replace(key, "*", "named", 1))
	}
	for _, key := range keys {
		if !isKnown(pathOf(key)) && !slices.Contains(tolerated, key) {
			t.Errorf("Dask has no key %s", key)
		}
	}
	for _, key := range slices.Concat(inEachSection(withoutDefault), removed) {
		if lookUp(defaults(), key) != nil {
			t.Errorf("%s has a default", key)
		}
	}
}

func TestEachDefaultsFileHasItsPackage(t *testing.T) {
	for key, want := range map[string]string{"array": "dask", "distributed": "distributed", "jobqueue": "jobqueue"} {
		if got := defaults().Get(key).File.Name; got != "defaults/"+want+".yaml" {
			t.Errorf("%s is in %s", key, got)
		}
	}
}
