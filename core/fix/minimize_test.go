package fix_test

import (
	"testing"

	"github.com/confblame/confblame/core"
	"github.com/confblame/confblame/core/stack"
)

func TestMinimizeKeepsWhatOnlySeemsRepeated(t *testing.T) {
	const base = "mode: 0644\nversions: [1.10]\nswitch: \"on\"\nname: a\nc: {d: 3}\nl: [1]\n"
	for text, want := range map[string]string{
		"mode: 644\nversions: [1.1]\nswitch: on\nname: 'a'\n": "mode: 644\nversions: [1.1]\nswitch: on\n",
		"mode: 0644\nversions:\n- 1.10\nz: 1\n":               "z: 1\n",
		"c:\n  d: 3\n  # e: 9\nname: a\nz: 1\n":               "c:\n  d: 3\n  # e: 9\nz: 1\n",
		"l:\n  - 1\n  # - 2\nz: 1\n":                          "l:\n  - 1\n  # - 2\nz: 1\n",
		"c:\n  d: 3\n# about z\nz: 1\n":                       "# about z\nz: 1\n",
	} {
		s := &stack.Stack{Dialect: "generic", Sources: []stack.Source{{Kind: stack.Config, Value: "base.yaml"}, {Kind: stack.Config, Value: "site.yaml"}}}
		s.SetText("base.yaml", base)
		s.SetText("site.yaml", text)
		if got, err := core.Resolve(s).Minimize("site.yaml"); err != nil || got.Text != want {
			t.Errorf("%q became %+v, %v", text, got, err)
		}
	}
}
