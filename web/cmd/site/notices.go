package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const noticesName = "THIRD-PARTY-LICENSES.txt"

// goNotices returns the licences of what a Go program holds when built for a target such as "linux/arm64".
func (b *builder) goNotices(program, target string) string {
	goos, goarch, _ := strings.Cut(target, "/")
	const format = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}"
	list := exec.Command("go", "list", "-deps", "-f", format, program)
	list.Env = append(os.Environ(), "GOOS="+goos, "GOARCH="+goarch, "CGO_ENABLED=0")

	texts := map[string]string{"Go": b.goLicence()}
	for line := range strings.Lines(b.output(list)) {
		if name, dir, found := strings.Cut(strings.TrimSpace(line), "\t"); found {
			texts[name] = b.requiredLicence(dir)
		}
	}
	return formatNotices(texts) + b.dialectNotices("core/dialect")
}

// dialectNotices credits the tools whose default values the dialects reproduce, from the notice in each one's folder.
func (b *builder) dialectNotices(dir string) string {
	texts := map[string]string{}
	entries, _ := os.ReadDir(dir) // goNotices has failed by now if the sources are not there
	for _, entry := range entries {
		if text := b.licences(filepath.Join(dir, entry.Name())); text != "" {
			texts["The "+entry.Name()+" dialect"] = text
		}
	}
	return formatNotices(texts)
}

func (b *builder) goLicence() string {
	// Homebrew and Linux distributions move the toolchain's licence out of GOROOT; x/text has the same one.
	return b.requiredLicence(strings.TrimSpace(b.output(exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "golang.org/x/text"))))
}

// scriptNotices returns the licences of the npm packages that the page bundles.
func (b *builder) scriptNotices() string {
	var lock struct {
		Packages map[string]struct {
			Version, License string
			Dev              bool
		}
	}
	if text := b.read("web/package-lock.json"); b.err == nil {
		b.err = json.Unmarshal([]byte(text), &lock)
	}
	texts := map[string]string{}
	for dir, locked := range lock.Packages {
		if name, installed := strings.CutPrefix(dir, "node_modules/"); installed && !locked.Dev {
			texts[name+" "+locked.Version] = cmp.Or(b.licences(filepath.Join("web", dir)),
				locked.License+" licence. The package has no licence file; its notice is kept in the bundled script.\n")
		}
	}
	return formatNotices(texts)
}

func (b *builder) requiredLicence(dir string) string {
	text := b.licences(dir)
	if text == "" && b.err == nil {
		b.err = fmt.Errorf("found no licence in %s", dir)
	}
	return text
}

func (b *builder) licences(dir string) (text string) {
	isLicence := regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)`).MatchString
	entries, _ := os.ReadDir(dir) // an unreadable folder has none
	for _, entry := range entries {
		if isLicence(entry.Name()) && !entry.IsDir() {
			text += b.read(filepath.Join(dir, entry.Name())) + "\n"
		}
	}
	return text
}

func formatNotices(texts map[string]string) string {
	var out strings.Builder
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		fmt.Fprintf(&out, "\n===== %s =====\n\n%s", name, texts[name])
	}
	return out.String()
}
