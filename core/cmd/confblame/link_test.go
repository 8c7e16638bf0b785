package main

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/confblame/confblame/core/api"
)

func TestTheSharedCommandNeedsNoFiles(t *testing.T) {
	var long strings.Builder
	for i := range 3000 {
		fmt.Fprintf(&long, "k%d: %d\n", i, i*i*7919)
	}
	for name, text := range map[string]string{"short": "port: 1\n", "long": long.String()} {
		t.Run(name, func(t *testing.T) {
			inFolder(t, map[string]string{"site.yaml": text})
			want := confblame("blame", "site.yaml").stdout
			var share api.Share
			if err := json.Unmarshal([]byte(confblame("link", "--json", "site.yaml").stdout), &share); err != nil {
				t.Fatal(err)
			}
			t.Chdir(t.TempDir())
			line, rest, _ := strings.Cut(share.Command, " <<'END'\n")
			if (rest != "") != (name == "long") {
				t.Errorf("only a long stack goes through standard input, got %.60s", share.Command)
			}
			var stdout, stderr strings.Builder
			run(strings.Fields(strings.ReplaceAll(line, "'", ""))[1:], strings.NewReader(strings.TrimSuffix(rest, "END")), &stdout, &stderr)
			if stdout.String() != want {
				t.Errorf("got %.200s%s", stdout.String(), stderr.String())
			}
		})
	}
}
