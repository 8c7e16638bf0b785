package main

import (
	"strings"
	"testing"
)

func TestNoticesCreditTheToolsWhoseDefaultsAreReproduced(t *testing.T) {
	var b builder
	notices := b.dialectNotices("../../../core/dialect")
	for _, want := range []string{"The dask dialect", "Copyright (c) 2014, Anaconda", "dask-jobqueue", "The ramble dialect", "Ramble Project Developers"} {
		if b.err != nil || !strings.Contains(notices, want) {
			t.Errorf("no %q in the notices (%v)", want, b.err)
		}
	}
}
