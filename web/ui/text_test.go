package ui

import (
	"strings"
	"testing"

	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

func TestProse(t *testing.T) {
	for text, want := range map[string]string{
		"Set by `a.b`.":     "Set by <code>a.b</code>.",
		"`<b>` and `c`":     "<code>&lt;b&gt;</code> and <code>c</code>",
		"`a` is left `open": "<code>a</code> is left `open",
	} {
		if got := strings.ReplaceAll(app.HTMLString(Prose(text)), "\n", ""); got != "<span>"+want+"</span>" {
			t.Errorf("Prose(%q) = %s", text, got)
		}
	}
}

func TestCount(t *testing.T) {
	for n, want := range map[int]string{0: "0 keys", 1: "1 key", 999: "999 keys", 1000: "1,000 keys", 1234567: "1,234,567 keys"} {
		if got := Count(n, "key"); got != want {
			t.Errorf("Count(%d) = %q, want %q", n, got, want)
		}
	}
}
