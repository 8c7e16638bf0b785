package tune

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const preamble = "\x00asm\x01\x00\x00\x00"

func TestDataBecomesOneSegment(t *testing.T) {
	const before, after = preamble + "\x07\x02hi", "\x00\x01x"
	split := before + "\x0b\x0e\x02" + "\x00\x41\x05\x0b\x01c" + "\x00\x41\x01\x0b\x02ab" + after
	want := before + "\x0b\x0c\x01" + "\x00\x41\x00\x0b\x06\x00ab\x00\x00c" + after
	if got, err := Module([]byte(split)); string(got) != want || err != nil {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
	for _, damaged := range []string{"", split[:20], strings.Replace(split, "\x41", "\x42", 1)} {
		if _, err := Module([]byte(damaged)); err == nil {
			t.Errorf("accepted %q", damaged)
		}
	}
}

func TestJumps(t *testing.T) {
	// Three places, of which the table lists the second twice.
	const head, end, nop = "\x00\x03\x40\x02\x40\x02\x40\x02\x40\x20\x00\x0e\x03\x00\x01\x01\x02\x0b", "\x0b", "\x01"
	function := func(places [3]string) string { return head + strings.Join(places[:], end) + end + end }
	jump := func(entry, depth byte) string {
		return string([]byte{opConst32, entry, opLocalSet, 0, opBranch, depth})
	}
	when := func(body string) string { return "\x04\x40" + body + end }
	const readsLocal = "\x20\x00\x1a"
	for name, c := range map[string]struct{ from, to [3]string }{
		"over a place":          {[3]string{jump(3, 2)}, [3]string{"\x0c\x01"}},
		"to the next place":     {[3]string{nop + jump(2, 2)}, [3]string{nop}},
		"on a condition":        {[3]string{when(jump(3, 3))}, [3]string{"\x0d\x01"}},
		"after work":            {[3]string{"", when(nop + jump(3, 2))}, [3]string{"", when(nop + "\x0c\x01")}},
		"backward":              {[3]string{"", jump(1, 1), jump(0, 0)}, [3]string{"", jump(1, 1), jump(0, 0)}},
		"to another label":      {[3]string{jump(3, 1)}, [3]string{jump(3, 1)}},
		"where local 0 is read": {[3]string{jump(3, 2), "", readsLocal}, [3]string{jump(3, 2), "", readsLocal}},
	} {
		in := &reader{rest: []byte(function(c.from))}
		if got, want := string(shortenJumps(in)), function(c.to); got != want || in.failed {
			t.Errorf("%s:\ngot  % x\nwant % x", name, got, want)
		}
	}
}

func TestAnUnknownInstructionIsRefused(t *testing.T) {
	if _, err := Module([]byte(preamble + "\x0a\x05\x01\x03\x00\xfd\x0b")); err == nil {
		t.Error("a vector instruction was accepted")
	}
}

// These tests switch goroutines, grow stacks, panic and recover, all of which resume a function through its table.
func TestTunedProgramsPassTheirTests(t *testing.T) {
	for _, name := range []string{"sync", "text/template"} {
		file := filepath.Join(t.TempDir(), "test.wasm")
		build := exec.Command("go", "test", "-trimpath", "-vet=off", "-c", "-o", file, name)
		build.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
		if out, err := build.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		linked, _ := os.ReadFile(file)
		tuned, err := Module(linked)
		if err != nil {
			t.Fatal(err)
		}
		roundTheLoop := []byte{opLocalSet, 0, opBranch}
		if before, after := bytes.Count(linked, roundTheLoop), bytes.Count(tuned, roundTheLoop); after > before/2 {
			t.Errorf("%s: %d of %d jumps still go round the loop", name, after, before)
		}
		if err := os.WriteFile(file, tuned, 0o644); err != nil {
			t.Fatal(err)
		}
		root := goRoot(t)
		run := exec.Command("node", "--stack-size=8192", filepath.Join(root, "lib/wasm/wasm_exec_node.js"), file, "-test.short")
		run.Dir, run.Env = filepath.Join(root, "src", name), []string{}
		if out, err := run.CombinedOutput(); err != nil || !bytes.Contains(out, []byte("PASS")) {
			t.Errorf("%s: %v\n%s", name, err, out)
		}
	}
}

func goRoot(t *testing.T) string {
	out, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(string(out))
}
