package result

import (
	"slices"
	"strings"
	"testing"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/web/session"
)

// outline makes a merged list from "a", "a.b=1" and so on. A key with no value is a parent.
func outline(rows ...string) list {
	l := list{tab: session.TabMerged, total: len(rows)}
	for _, row := range rows {
		key, value, leaf := strings.Cut(row, "=")
		l.lines = append(l.lines, &line{key: key, depth: strings.Count(key, ".") + 1, parent: !leaf, sourced: sourced{Value: value}})
	}
	return l
}

func TestPinnedParentsEncloseTheRowsBelowThem(t *testing.T) {
	l := outline("a", "a.b", "a.b.x=1", "a.b.y=1", "a.b.z=1", "a.c=1", "d", "d.x=1", "d.y=1")
	for first, want := range []string{"", "a a.b", "a a.b", "a a.b", "a", "a", "", "d", "d"} {
		var keys []string
		for _, line := range l.pinnedAt(first) {
			keys = append(keys, line.key)
		}
		if got := strings.Join(keys, " "); got != want {
			t.Errorf("from row %d: pinned %q, want %q", first, got, want)
		}
	}
}

func TestOnlyEditedRowsCountAsChanged(t *testing.T) {
	before := outline("a=1", "b=1", "c=1")
	if got := outline("a=2", "new=1", "b=1", "c=1", "last=1").changedSince(before); !slices.Equal(got, []int{0, 1, 4}) {
		t.Errorf("changed rows %v", got)
	}
	before.total = 100
	if got := outline("b=1", "c=1", "d=1").changedSince(before); got != nil {
		t.Errorf("a row that only moved into the window counts as changed: %v", got)
	}
}

func TestDiffRowsKeepTheirIndexInEveryWindow(t *testing.T) {
	changes := []api.Change{
		{Group: api.GroupChanged, Key: "a"}, {Group: api.GroupChanged, Key: "b"},
		{Group: api.GroupRemoved, Key: "c"}, {Group: api.GroupMasked, Key: "d"},
	}
	counts := map[string]int{api.GroupChanged: 2, api.GroupRemoved: 1, api.GroupMasked: 1}
	want := []string{"changed+", "changed=a", "changed=b", "removed+", "removed=c", "masked+", "masked=d"}
	for from := range changes {
		for to := from + 1; to <= len(changes); to++ {
			l := diffList(nil, &api.DiffQuery{}, &api.Diff{Total: len(changes), From: from, Counts: counts, Changes: changes[from:to]})
			if l.total != len(want) || l.indexOfKey(changes[to-1].Key) == none {
				t.Fatalf("changes %d to %d: %d rows in all, %d drawn", from, to, l.total, len(l.lines))
			}
			for i, line := range l.lines {
				if line.id() != want[l.from+i] {
					t.Errorf("changes %d to %d: row %d is %q, want %q", from, to, l.from+i, line.id(), want[l.from+i])
				}
			}
		}
	}
}
