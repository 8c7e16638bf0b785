package dask

import (
	"cmp"
	"path"
	"strings"
	"testing"

	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/stack"
)

func TestDiscoverFollowsPython(t *testing.T) {
	files := &stack.Stack{}
	for name, text := range map[string]string{
		"/conda/bin/python": "", "/conda/lib/python3.11/site-packages/dask-2024.1.0.dist-info/": "",
		"/closed/bin/python": "", "/closed/pyvenv.cfg": "home = /conda/bin\ninclude-system-site-packages = false\n", "/closed/lib/python3.11/": "",
		"/open/bin/python": "", "/open/pyvenv.cfg": "home = /conda/bin\nInclude-System-Site-Packages = TRUE\n", "/open/lib/python3.11/": "",
		"/link/python": "", "/pyenv/shims/python": "", "/extra/dask-2022.2.0-py3.11.egg-info": "", "/extra/dask_jobqueue-0.9.0.dist-info": "",
		"/usr/bin/python3": "", "/usr/lib/python3.11/": "", "/usr/lib/python3/dist-packages/dask-2022.12.1+dfsg.dist-info": "",
		"/ann/.local/lib/python3.11/site-packages/dask-2023.5.0.dist-info": "",
	} {
		files.SetText(name+"/x", "")
		if path.Base(name) == "pyvenv.cfg" {
			files.SetText(name, text)
		}
	}
	links := map[string]string{"/closed/bin/python": "/conda/bin/python", "/open/bin/python": "/conda/bin/python", "/link/python": "/conda/bin/python"}
	for environ, want := range map[string]string{
		"PATH=/none:/conda/bin:/open/bin CONDA_PREFIX=/x":           "2024.1.0 /etc/dask /conda/etc/dask /me/.config/dask",
		"PATH=/closed/bin HOME=/ann":                                " /etc/dask /closed/etc/dask /ann/.config/dask",
		"PATH=/closed/bin PYTHONPATH=/none:/extra":                  "2022.2.0 /etc/dask /closed/etc/dask /me/.config/dask",
		"PATH=/open/bin":                                            "2024.1.0 /etc/dask /open/etc/dask /conda/etc/dask /me/.config/dask",
		"PATH=/link HOME=/ann":                                      "2023.5.0 /etc/dask /conda/etc/dask /ann/.config/dask",
		"PATH=/link HOME=/ann PYTHONNOUSERSITE=1 DASK_ROOT_CONFIG=": "2024.1.0 /conda/etc/dask /ann/.config/dask",
		"PATH=/usr/bin DASK_CONFIG=/etc/dask":                       "2022.12.1+dfsg /usr/etc/dask /me/.config/dask /etc/dask",
		"PATH=/usr/bin PYTHONHOME=/conda":                           "2024.1.0 /etc/dask /conda/etc/dask /me/.config/dask",
		"PATH=/pyenv/shims":                                         " /etc/dask /pyenv/etc/dask /me/.config/dask (a note)",
	} {
		m := dialect.Machine{Environ: strings.Fields(environ), Files: files.FS(), Resolve: func(name string) string { return cmp.Or(links[name], name) }}
		m.Home, m.IsProgram = cmp.Or(m.Getenv("HOME"), "/me"), m.Exists
		found := discover(m, &stack.Stack{})
		got := found.Version
		for _, source := range found.Sources[:len(found.Sources)-1] {
			got += " " + source.Value
		}
		if got += strings.Repeat(" (a note)", len(found.Notes)); got != want {
			t.Errorf("%s: got %q, want %q", environ, got, want)
		}
	}
}
