//go:build unix

package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"syscall"
)

func measureCLI(b *bench) error {
	for _, s := range b.subjects {
		if err := repeat(func() error { return b.cliRound(s) }); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) cliRound(s *subject) error {
	for _, f := range s.features() {
		if f.cli == "" {
			continue
		}
		c := command{name: figureName("cli", f, s), args: strings.Fields("confblame " + f.cli)}
		c.mayFail = c.args[1] == "check" || s.name == "faults" || s.name == "chart"
		if slices.Contains(c.args, "--here") {
			c.env = []string{"PATH=" + s.folder + "/bin", "DASK_ROOT_CONFIG=etc/dask", "RAMBLE_WORKSPACE=workspace", "SPACK_ENV=environment"}
		}
		if !f.bare {
			c.args = append(c.args, s.flags()...)
		}
		if err := b.process(c, s.folder); err != nil {
			return err
		}
		// `set` and `--fix` have edited it.
		if err := s.restore(s.top); err != nil {
			return err
		}
	}
	return nil
}

// command is a process whose figures have this name.
type command struct {
	name      string
	args, env []string
	// mayFail accepts the exit status 1, which reports problems.
	mayFail bool
}

// process adds a sample of a whole process's time and memory.
func (f figures) process(c command, folder string) error {
	return f.time(c.name, func() error {
		peak, err := c.run(folder)
		f.add("peak/"+c.name, peak)
		return err
	})
}

// run discards the output. The folder is also the home, which keeps the user's config out and the peers' caches in.
func (c command) run(folder string) (peakMB float64, err error) {
	program := c.args[0]
	if program == "confblame" {
		program = absolute(".cache/bin/confblame")
	}
	var complaint bytes.Buffer
	process := exec.Command(program, c.args[1:]...)
	process.Dir, process.Stderr = folder, &complaint
	process.Env = append([]string{"HOME=" + folder, "PATH=" + os.Getenv("PATH")}, c.env...)
	if err := process.Run(); err != nil && (!c.mayFail || process.ProcessState.ExitCode() != 1) {
		return 0, fmt.Errorf("%s: %w\n%.1000s", strings.Join(c.args, " "), err, &complaint)
	}
	peak := float64(process.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS != "darwin" { // which alone counts in bytes
		peak *= 1024
	}
	return peak / 1e6, nil
}
