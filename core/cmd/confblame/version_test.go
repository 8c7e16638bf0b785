package main

import (
	"runtime/debug"
	"testing"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/cmd/confblame/call"
)

func TestVersionOfAnInstalledTag(t *testing.T) {
	for _, c := range []struct{ module, linked, want string }{
		{"v1.2.3", core.Version, "v1.2.3"}, {"(devel)", core.Version, "dev"}, {"v1.2.3+dirty", "v1.2.4", "v1.2.4"},
	} {
		if got := versionOf(&debug.BuildInfo{Main: debug.Module{Version: c.module}}, c.linked); got != c.want {
			t.Errorf("%+v gives %s", c, got)
		}
	}
}

func TestVersionNamesConfblameAndEachTool(t *testing.T) {
	confblame("--version").expect(t, call.StatusOK, "confblame dev\n", "\ndask: dask 20", "\nhelm: ")
}
