package main

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/template"

	"github.com/confblame/confblame/web/hosting"
)

//go:embed index.html.tmpl
var pageTemplate string

const singleFileName = "confblame.html"

// page fills the template. Style, Boot, Page and Module are addresses, or content if Inline.
type page struct {
	Inline                    bool
	Policy, Icon, SingleFile  string
	Style, Boot, Page, Module string
	ModuleBytes               int
	Packing                   string
}

func (p page) html() string {
	var out strings.Builder
	// The template and its data are ours, so an error is a bug.
	if err := template.Must(template.New("page").Parse(pageTemplate)).Execute(&out, p); err != nil {
		panic(err)
	}
	return out.String()
}

// files maps slash paths to content.
type files map[string]string

// addAsset names a file after its content, so that it can be cached for ever.
func (f files) addAsset(name, extension, content string) (path string) {
	path = "assets/" + name + "-" + shortHash(content) + extension
	f[path] = content
	return path
}

func (f files) write(dir string) error {
	for name, content := range f {
		file := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(file, []byte(content), 0o644); err != nil {
			return err
		}
	}
	return nil
}

func shortHash(content string) string { return fmt.Sprintf("%.6x", sha256.Sum256([]byte(content))) }

func encode64(content string) string { return base64.StdEncoding.EncodeToString([]byte(content)) }

func buildSite(dir, moduleFile string, dev bool) error {
	b := newBundler()
	defer b.close()
	b.provide("worker-source", ".txt", b.script("web/scripts/worker.ts"))
	boot, script, style := b.script("web/scripts/boot.ts"), b.all("web/*/main.ts", "js"), b.all("public/css/*.css", "css")
	module := b.read(moduleFile)
	index := page{Policy: hosting.Policy(), Icon: "data:image/svg+xml;base64," + encode64(b.read("public/favicon.svg"))}
	if !dev {
		module, index.Packing, index.SingleFile = compress(module), "gzip", singleFileName
	}
	index.ModuleBytes = len(module)

	site := files{}
	index.Style, index.Module = site.addAsset("page", ".css", style), site.addAsset("app", ".bin", module)
	index.Boot, index.Page = site.addAsset("boot", ".js", boot), site.addAsset("page", ".js", script)
	precache, _ := json.Marshal(map[string]any{ // strings cannot fail
		"version": shortHash(index.html()),
		"files":   append(slices.Sorted(maps.Keys(site)), "./"),
	})
	b.provide("precache", ".json", string(precache))
	site["sw.js"], site["index.html"] = b.script("web/scripts/service-worker/main.ts"), index.html()

	if !dev {
		single := index
		single.Inline, single.Style, single.Boot, single.Module = true, style, boot+script, encode64(module)
		hash := sha256.Sum256([]byte(single.Boot))
		single.Policy = hosting.SingleFilePolicy(encode64(string(hash[:])))
		site[singleFileName] = single.html()
	}
	if b.err != nil {
		return b.err
	}
	if err := os.RemoveAll(filepath.Join(dir, "assets")); err != nil {
		return err
	}
	return site.write(dir)
}

// compress packs the module ourselves, because most static hosts send WebAssembly as it is.
func compress(module string) string {
	var packed bytes.Buffer
	// A valid level and a buffer cannot fail.
	writer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	_, _ = writer.Write([]byte(module))
	_ = writer.Close()
	return packed.String()
}
