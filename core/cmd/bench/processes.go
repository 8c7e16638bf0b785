//go:build unix

package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
)

const cliPath = ".cache/bin/confblame"

// features are in the order of the table.
var features = []string{
	"merge", "blame", "check", "explain", "diff", "minimize", "link",
	"export-yaml", "export-annotated", "export-json", "export-csv", "export-markdown", "export-stack", "export-env",
}

func command(feature, key string) []string {
	if format, isExport := strings.CutPrefix(feature, "export-"); isExport {
		return []string{"blame", "--format", format}
	}
	if feature == "explain" {
		return []string{feature, key}
	}
	return []string{feature}
}

func measureProcesses(measured figures, folder string, subjects []subject) error {
	for _, s := range subjects {
		key, err := firstKey(s)
		if err != nil {
			return err
		}
		for _, feature := range s.features() {
			args := slices.Concat([]string{cliPath}, command(feature, key), []string{"--dialect", s.dialect}, s.configs)
			if err := measured.process("cli/"+feature+"/"+s.name, nil, args...); err != nil {
				return err
			}
		}
	}
	return errors.Join(measurePeers(measured, folder, subjects), measureSpack(measured, folder))
}

// measureSpack times one section of the site that CONFBLAME_SPACK_SITE names, or else of the example's.
func measureSpack(measured figures, folder string) error {
	root := os.Getenv("CONFBLAME_SPACK")
	if root == "" {
		log.Print("skipping spack: CONFBLAME_SPACK names none")
		return nil
	}
	site := cmp.Or(os.Getenv("CONFBLAME_SPACK_SITE"), "templates/examples/32-spack-silent-faults/_root/opt/spack/etc/spack/site")
	spack := []string{cmp.Or(os.Getenv("CONFBLAME_SPACK_PYTHON"), "python3"), filepath.Join(root, "bin", "spack")}
	return errors.Join(
		measured.process("site/confblame", nil, cliPath, "blame", "--dialect", "spack", "-C", site, "--section", "packages"),
		measured.process("site/spack", append(os.Environ(), "HOME="+folder), append(spack, "-C", site, "config", "blame", "packages")...),
	)
}

// firstKey returns a key to explain, without loading the stack into this process.
func firstKey(s subject) (string, error) {
	table, _ := exec.Command(cliPath, "blame", "--dialect", s.dialect, s.configs[len(s.configs)-1]).Output() // errors in a given config are no obstacle
	rows := bytes.Split(bytes.TrimSpace(table), []byte("\n"))
	if len(rows) < 2 {
		return "", fmt.Errorf("%s blames nothing in %s; build it with make bench", cliPath, s.name)
	}
	return string(bytes.Fields(rows[1])[0]), nil
}

func measurePeers(measured figures, folder string, subjects []subject) error {
	python := cmp.Or(os.Getenv("CONFBLAME_DASK_PYTHON"), "python3")
	ramble := []string{"ramble"}
	if root := os.Getenv("CONFBLAME_RAMBLE"); root != "" {
		ramble = []string{cmp.Or(os.Getenv("CONFBLAME_RAMBLE_PYTHON"), "python3"), filepath.Join(root, "bin", "ramble")}
	}
	const collect = "import sys, dask.config; dask.config.collect(paths=sys.argv[1:], env={})"
	var errs []error
	for _, peer := range []struct {
		name     string
		probe    []string
		subjects []string
		command  func(configs []string) []string
	}{
		{"yq", []string{"yq", "eval-all", "--null-input", "1"}, []string{"small", "large"}, func(configs []string) []string {
			return append([]string{"yq", "eval-all", ". as $layer ireduce ({}; . * $layer)"}, configs...)
		}},
		{"dask", []string{python, "-c", "import dask"}, []string{"small", "large"}, func(configs []string) []string {
			return append([]string{python, "-c", collect}, configs...)
		}},
		{"ramble", append(ramble, "--version"), []string{"ramble-small"}, func(configs []string) []string {
			args := slices.Clone(ramble)
			for _, scope := range configs {
				args = append(args, "-C", scope)
			}
			return append(args, "config", "blame", "variables")
		}},
	} {
		// A home of its own keeps the user's config out, and the peer's caches out of the user's home.
		env := append(os.Environ(), "HOME="+folder)
		if _, err := runProcess(env, peer.probe); err != nil {
			log.Printf("skipping %s: it is not installed", peer.name)
			continue
		}
		for _, s := range subjects {
			if slices.Contains(peer.subjects, s.name) {
				errs = append(errs, measured.process(peer.name+"/"+s.name, env, peer.command(s.configs)...))
			}
		}
	}
	return errors.Join(errs...)
}

// measureChart times a chart, which may be followed by its values files after commas.
func measureChart(given string) func(figures, string, []subject) error {
	return func(measured figures, folder string, _ []subject) error {
		helm, env := cmp.Or(os.Getenv("CONFBLAME_HELM4"), "helm"), append(os.Environ(), "HOME="+folder)
		if _, err := runProcess(env, []string{helm, "version"}); err != nil {
			log.Print("skipping helm: it is not installed")
			return nil
		}
		chart, files, hasFiles := strings.Cut(cmp.Or(given, "templates/examples/35-helm-chart/dask-cluster"), ",")
		args := []string{chart}
		if hasFiles {
			args = append(args, "-f", files)
		}
		return errors.Join(
			measured.process("chart/blame", nil, append([]string{cliPath, "blame", "--chart"}, args...)...),
			measured.process("chart/helm-lint", env, append([]string{helm, "lint"}, args...)...))
	}
}

// process records a whole process's time, and under "peak/" its memory in MB.
func (f figures) process(name string, env []string, args ...string) (err error) {
	f[name], err = median(func() error {
		peak, err := runProcess(env, args)
		f["peak/"+name] = max(f["peak/"+name], peak)
		return err
	})
	return err
}

func runProcess(env, args []string) (peakMB float64, err error) {
	process := exec.Command(args[0], args[1:]...)
	process.Env = env
	reportsProblems := args[0] == cliPath || slices.Contains(args, "lint")
	if err := process.Run(); err != nil && (!reportsProblems || process.ProcessState.ExitCode() != 1) {
		return 0, fmt.Errorf("%v: %w", args, err)
	}
	peak := float64(process.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS != "darwin" { // which alone counts in bytes
		peak *= 1024
	}
	return peak / 1e6, nil
}
