package result

import "testing"

func TestASearchHasFoldsOfItsOwn(t *testing.T) {
	var c choices
	c.setFolded("", "image", true)
	if folds := *c.folds("tag"); len(folds) > 0 {
		t.Errorf("a search starts with %v folded", folds)
	}
	if c.setFolded("tag", "job", true); len(*c.folds("tag")) != 1 || len(*c.folds("tags")) != 0 {
		t.Error("a fold should last as long as its search")
	}
	if folds := *c.folds(""); len(folds) != 1 || folds[0] != "image" {
		t.Errorf("after the search, %v is folded", folds)
	}
}
