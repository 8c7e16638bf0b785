//go:build linux || darwin

package main

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/confblame/confblame/core/cmd/confblame/call"
)

const (
	mistyped  = slurm + "    procesess: 2\n"
	corrected = "processes: 2"
)

// writers are the commands that write over site.yaml.
var writers = map[string][]string{
	"fix":    {"check", "--fix", "site.yaml"},
	"output": {"merge", "source.yaml", "--output", "site.yaml"},
}

func forEachWriter(t *testing.T, test func(t *testing.T, args []string)) {
	for name, args := range writers {
		t.Run(name, func(t *testing.T) {
			inFolder(t, map[string]string{"site.yaml": mistyped, "source.yaml": slurm + "    " + corrected + "\n"})
			test(t, args)
		})
	}
}

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func TestWritesKeepOwnerGroupAndMode(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("only root can give a file away")
	}
	forEachWriter(t, func(t *testing.T, args []string) {
		must(t, os.Chown("site.yaml", 1234, 2345), os.Chmod("site.yaml", 0o660))
		confblame(args...).expect(t, call.StatusOK)
		var stat syscall.Stat_t
		must(t, syscall.Stat("site.yaml", &stat))
		if stat.Uid != 1234 || stat.Gid != 2345 || stat.Mode&0o7777 != 0o660 || !strings.Contains(read(t, "site.yaml"), corrected) {
			t.Errorf("%d:%d, mode %o:\n%s", stat.Uid, stat.Gid, stat.Mode, read(t, "site.yaml"))
		}
	})
}

func TestWritesKeepHardLinks(t *testing.T) {
	forEachWriter(t, func(t *testing.T, args []string) {
		must(t, os.Link("site.yaml", "twin"))
		confblame(args...).expect(t, call.StatusOK)
		if twin := read(t, "twin"); twin != read(t, "site.yaml") || !strings.Contains(twin, corrected) {
			t.Errorf("the other name has %q", twin)
		}
		if entries, _ := os.ReadDir("."); len(entries) != 3 {
			t.Errorf("left %v", entries)
		}
	})
}

func TestWritesRefuseAReadOnlyFile(t *testing.T) {
	forEachWriter(t, func(t *testing.T, args []string) {
		must(t, os.Chmod("site.yaml", 0o444))
		if got := confblame(args...); got.status == call.StatusOK || !strings.Contains(got.stderr, "read-only") || read(t, "site.yaml") != mistyped {
			t.Errorf("%+v left %q", got, read(t, "site.yaml"))
		}
	})
}

// saver is a standard input that saves a line in site.yaml while the command waits for it.
type saver struct{ *strings.Reader }

func (s saver) Read(p []byte) (int, error) {
	if err := os.WriteFile("site.yaml", []byte(mistyped+"    queue: saved\n"), 0o644); err != nil {
		return 0, err
	}
	return s.Reader.Read(p)
}

func TestWritesRefuseAFileThatHasChanged(t *testing.T) {
	forEachWriter(t, func(t *testing.T, args []string) {
		var out strings.Builder
		status := run(append(args, "-", "--dialect", "dask"), saver{strings.NewReader("{}")}, &out, &out)
		if status == call.StatusOK || !strings.Contains(out.String(), "has changed") || !strings.Contains(read(t, "site.yaml"), "saved") {
			t.Errorf("status %d, %s\nleft %q", status, &out, read(t, "site.yaml"))
		}
	})
}

func TestOutputNeverReplacesWhatADescriptorLeadsTo(t *testing.T) {
	inFolder(t, map[string]string{"a.yaml": "k: 1\n", "job.log": "earlier\n"})
	log, err := os.OpenFile("job.log", os.O_WRONLY|os.O_APPEND, 0)
	must(t, err, os.Symlink("/dev/stdout", "link"))
	t.Cleanup(func() { must(t, log.Close()) })
	confblame("merge", "a.yaml", "-o", fmt.Sprint("/dev/fd/", log.Fd())).expect(t, call.StatusWrongCall, "it is a stream")
	if got := read(t, "job.log"); got != "earlier\n" {
		t.Errorf("left %q", got)
	}
	for _, dest := range []string{"/dev/stdout", "/dev/fd/1", "link", "-"} {
		if got := confblame("merge", "a.yaml", "-o", dest); !strings.HasSuffix(got.stdout, "#   a.yaml\nk: 1\n") || got.status != call.StatusOK {
			t.Errorf("%s gives %+v", dest, got)
		}
	}
}

func TestAPipeIsReadOnceForAllStacks(t *testing.T) {
	inFolder(t, map[string]string{"a.yaml": "k: 1\n", "confblame.yaml": "stacks: {a: {config: a.yaml}, b: {config: a.yaml}}\n"})
	confblameWith("k: 2\n", "diff", "--stack", "a", "--against", "b", "-").expect(t, call.StatusOK, "No effective change.")

	must(t, syscall.Mkfifo("pipe", 0o600))
	written := make(chan error)
	go func() { written <- os.WriteFile("pipe", []byte(asUTF16(slurm)), 0) }()
	confblame("check", "--dialect", "dask", "pipe").expect(t, call.StatusErrors, "saved as UTF-16")
	must(t, <-written)
}

// Nothing writes to the pipe, so a read of it would never end.
func TestTheSearchForARenameOpensNoPipe(t *testing.T) {
	inRepository(t, map[string]string{"conf/a.yaml": "a: 1\n"})
	must(t, os.Rename("conf", "etc"), syscall.Mkfifo("etc/pipe", 0o600))
	confblame("diff", "--rev", "HEAD", "etc").expect(t, call.StatusOK, "No effective change.")
}
