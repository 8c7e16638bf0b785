package session

import (
	"testing"

	"github.com/confblame/confblame/core/api"
)

func TestAFileStaysUTF16UntilItIsFixed(t *testing.T) {
	const utf16 = "\xff\xfea\x00:\x00"
	p := newPage(t, "a.yaml", "")
	p.AddFiles(files("b.yaml", utf16), Target{})
	p.settle()
	equal(t, "text", p.text("b.yaml"), "a:")
	p.ApplyFix(api.Fix{File: "b.yaml", RenameTo: "c.yaml"})
	p.ReplaceText(p.layer("a.yaml"), files("new.yaml", utf16))
	p.settle()
	equal(t, "marked files", p.Stack().UTF16, []string{"a.yaml", "c.yaml"})
	p.ApplyFix(api.Fix{File: "c.yaml", AsUTF8: true})
	equal(t, "after the fix", p.Stack().UTF16, []string{"a.yaml"})
}
