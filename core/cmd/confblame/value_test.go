package main

import (
	"errors"
	"os"
	"testing"

	"github.com/confblame/confblame/core/cmd/confblame/call"
)

func TestSetMakesTheSmallestEdit(t *testing.T) {
	const shared = "base: &b\n  port: 80\nprod:\n  <<: *b\nsame: *b\n"
	for name, c := range map[string]struct{ before, key, value, after string }{
		"a comment and quotes stay":  {"a: 'x'  # why\n", "a", "y z", "a: 'y z'  # why\n"},
		"line ends and indentation":  {"a:\r\n    b: 1\r\nz: 1\r\n", "a.c.d", "2", "a:\r\n    b: 1\r\n    c:\r\n        d: 2\r\nz: 1\r\n"},
		"below a null":               {"a: ~ # why\n", "a.b", "1", "a: # why\n  b: 1\n"},
		"between brackets":           {"a: {b: 1}\n", "a.c", "x,y", "a: {b: 1, c: \"x,y\"}\n"},
		"after a list in brackets":   {"a: [1]", "b", "true", "a: [1]\nb: true"},
		"only comments":              {"# none", "a", "", "# none\na: \"\"\n"},
		"the last document":          {"a: 1\n---\nb: 1\n...\n", "c", "2", "a: 1\n---\nb: 1\nc: 2\n...\n"},
		"an item":                    {"a:\n- {x: 1}\n", "a.0.x", "2", "a:\n- {x: 2}\n"},
		"a version stays text":       {"tag: \"1.9\"\n", "tag", "2.1", "tag: \"2.1\"\n"},
		"a number stays one":         {"share: 0.5\n", "share", "0.80", "share: 0.80\n"},
		"a switch stays one":         {"debug: true\n", "debug", "no", "debug: false\n"},
		"the value is there already": {"a:   1\n", "a", "1", "a:   1\n"},
		"an inherited key":           {shared, "prod.port", "443", "base: &b\n  port: 80\nprod:\n  <<: *b\n  port: 443\nsame: *b\n"},
		"a value that others share":  {shared, "base.port", "81", ""},
		"below an alias":             {shared, "same.port", "81", ""},
		"past the end of a list":     {"a: [1]\n", "a.5", "3", ""},
		"text that looks commented":  {"a: x\n", "a", "[b] # [c]", "a: \"[b] # [c]\"\n"},
		"text that looks tagged":     {"a: x\n", "a", "[!b c]", "a: \"[!b c]\"\n"},
		"a slip of the fingers":      {"port: 1\n", "prot", "2", ""},
	} {
		t.Run(name, func(t *testing.T) {
			inFolder(t, map[string]string{"f.yaml": c.before})
			got, status := confblame("set", c.key, c.value, "f.yaml"), call.StatusOK
			if c.after == "" {
				c.after, status = c.before, call.StatusErrors
			}
			if got.expect(t, status); read(t, "f.yaml") != c.after {
				t.Errorf("got %q, want %q", read(t, "f.yaml"), c.after)
			}
		})
	}
}

func TestSetKeepsANumberOne(t *testing.T) {
	for value, want := range map[string]string{"1000680000": "user: 1000680000\n", "2.0": "user: 2.0\n"} {
		inFolder(t, map[string]string{
			"chart/Chart.yaml": "apiVersion: v2\nname: c\nversion: 1.0.0\n", "chart/values.yaml": "user: 472\n",
			"chart/templates/a.yaml": "a: chown {{ .Values.user }}\n", "f.yaml": "",
		})
		if confblame("set", "user", value, "--chart", "chart", "-f", "f.yaml").expect(t, call.StatusOK); read(t, "f.yaml") != want {
			t.Errorf("got %q, want %q", read(t, "f.yaml"), want)
		}
	}
}

func TestSetNamesAReadOnlyFile(t *testing.T) {
	inFolder(t, map[string]string{"low.yaml": "a: 1\n", "high.yaml": "a: 2\n", "s/config.yaml": "config: {build_jobs: 1}\n", "s/packages.yaml": "packages: {}\n"})
	if err := errors.Join(os.Chmod("high.yaml", 0o444), os.Chmod("s/config.yaml", 0o444)); err != nil {
		t.Fatal(err)
	}
	confblame("set", "a", "3", "low.yaml", "high.yaml").expect(t, call.StatusErrors, "high.yaml:1 would still win", "high.yaml cannot be written: it is read-only")
	confblame("set", "config:build_jobs", "3", "--dialect", "spack", "--scope", "site=s").expect(t, call.StatusErrors, "s/config.yaml cannot be written")
}
