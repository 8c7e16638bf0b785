package main

import (
	"strings"
	"testing"

	"github.com/confblame/confblame/core/cmd/confblame/call"
)

func asUTF16(text string) string {
	return "\xff\xfe" + strings.Join(strings.Split(text, ""), "\x00") + "\x00"
}

func TestUTF16IsAnErrorWhereItStopsTheTool(t *testing.T) {
	const text, title = "variables:\n  a: b\n", "saved as UTF-16"
	for _, args := range [][]string{{"--dialect", "dask", "--no-validate", "conf"}, {"--dialect", "ramble", "-C", "conf"}} {
		inFolder(t, map[string]string{"conf/variables.yaml": asUTF16(text)})
		confblame(append([]string{"blame"}, args...)...).expect(t, call.StatusErrors, "variables.a", title)
		link := strings.TrimSpace(confblame(append([]string{"link"}, args...)...).stdout)
		confblame("check", "--stack", link).expect(t, call.StatusErrors, title)

		confblame(append([]string{"check", "--fix"}, args...)...).expect(t, call.StatusOK, "fixed: Save as UTF-8")
		if got := read(t, "conf/variables.yaml"); got != text {
			t.Errorf("%v left %q", args, got)
		}
	}
}

func TestUTF16IsAnErrorInAJobScript(t *testing.T) {
	const script = "#!/bin/bash\nexport DASK_NUM_WORKERS=3\n"
	inFolder(t, map[string]string{"job.sh": asUTF16(script), "listing.txt": asUTF16("DASK_NUM_WORKERS=3\n")})
	confblame("check", "--env", "listing.txt").expect(t, call.StatusOK)
	confblame("check", "--env", "job.sh").expect(t, call.StatusErrors, "saved as UTF-16")
	confblame("check", "--fix", "--env", "job.sh").expect(t, call.StatusOK, "fixed: Save as UTF-8")
	if got := read(t, "job.sh"); got != script {
		t.Errorf("left %q", got)
	}
}

func TestUTF16IsAnErrorOnStandardInput(t *testing.T) {
	confblameWith(asUTF16(slurm+"    cores: 4\n"), "check", "-").expect(t, call.StatusErrors, "saved as UTF-16")
}

func TestOtherToolsKeepUTF16(t *testing.T) {
	inFolder(t, map[string]string{"a.yaml": asUTF16("version: 1.10\n")})
	confblame("check", "--fix", "--strict", "a.yaml").expect(t, call.StatusOK)
	if got := read(t, "a.yaml"); got != asUTF16("version: \"1.10\"\n") {
		t.Errorf("left %q", got)
	}
}
