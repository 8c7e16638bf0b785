package check_test

import (
	"testing"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/check/checktest"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
	"github.com/confblame/confblame/core/yaml/scalar"
)

var yaml11 = &yaml.Syntax{Tool: "Tool", Resolve: scalar.Python{}.Resolve, RefusesTabs: true}

func TestParseProblems(t *testing.T) {
	for _, c := range []struct {
		syntax     *yaml.Syntax
		text, want string
	}{
		{yaml.Core, "# nothing\n", ""},
		{yaml.Core, "a:\t1\n", ""},
		{yaml11, "a:\t1\nb: 2\t# c\n", `f:1 syntax A tab stands where only spaces may => "a: 1\nb: 2 # c\n"`},
		{yaml.Core, "\n- a\n", "f:2 not-a-mapping The top level is a list, not a mapping"},
		{yaml.Core, "a: &a [*a]\n", "f:1 limit `*a` is part of its own value"},
		{yaml.Core, "a: 1\na: 2\n", "f:2 duplicate-key `a` is set twice => \"a: 2\\n\""},
		{yaml11, "a: 1\na: 2\n", ""},
	} {
		doc, problems := check.Parse(&tree.File{Name: "f", Text: c.text}, c.syntax)
		if got := checktest.Summarize(problems); got != c.want || (doc == nil) != (c.want != "") {
			t.Errorf("%q:\ngot  %s\nwant %s", c.text, got, c.want)
		}
	}
}

func TestRepeatsReportEachLaterKeyOnce(t *testing.T) {
	got := checktest.Summarize(check.Repeats(checktest.Document(t, "f", "a: 1\na: 2\na: 3\n", yaml11)))
	want := "f:3 duplicate-key `a` is set twice => \"a: 1\\na: 3\\n\"\nf:2 duplicate-key `a` is set twice => \"a: 2\\na: 3\\n\""
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if copied := check.Repeats(checktest.Document(t, "f", "x: &x {a: 1, a: 2}\ny: *x\nz: {<<: *x, a: 3}\n", yaml11)); len(copied) != 1 {
		t.Errorf("copies and inherited keys are no repeats: %s", checktest.Summarize(copied))
	}
}

func TestLookalikes(t *testing.T) {
	for text, want := range map[string]string{
		"walltime: 4:00:00":          "f:1 read-as `4:00:00` is read as 14400 => \"walltime: \\\"4:00:00\\\"\"",
		"account: 0123":              "f:1 read-as `0123` is read as 83 => \"account: \\\"0123\\\"\"",
		"python: [3.9, 3.10]":        "f:1 read-as `3.10` is read as 3.1 => \"python: [3.9, \\\"3.10\\\"]\"",
		"appVersion: 1.10":           "f:1 read-as `1.10` is read as 1.1 => \"appVersion: \\\"1.10\\\"\"",
		"country: NO":                "f:1 read-as `NO` is read as false => \"country: \\\"NO\\\"\"",
		"MY_FLAG: on":                "f:1 read-as `on` is read as true => \"MY_FLAG: \\\"on\\\"\"",
		"a:\n\u00a0b: 1\n\u00a0c: 2": "f:2 read-as The line is indented with no-break spaces => \"a:\\n b: 1\\n c: 2\"",
		"queue: “debug”":             "f:1 read-as The curly quotes are part of the value => \"queue: \\\"debug\\\"\"",
		"{target: 0.60, n: 1_000, daemon: yes, umask: 0022, cores: 04, version: 1.0, t: '4:00', h: 0x10, s: “a” or “b”}": "",
	} {
		if got := checktest.Summarize(check.Lookalikes(checktest.Document(t, "f", text, yaml11))); got != want {
			t.Errorf("%q:\ngot  %s\nwant %s", text, got, want)
		}
	}
}
