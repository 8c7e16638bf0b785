package main

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"encoding/json"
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
	Packing, Notices          string
	Example, Version          string
}

func (p page) html() string {
	var out strings.Builder
	check(template.Must(template.New("page").Parse(pageTemplate)).Execute(&out, p))
	return out.String()
}

func encode64(content string) string { return base64.StdEncoding.EncodeToString([]byte(content)) }

func buildSite(dir, version string, dev bool) error {
	b := newBuilder()
	defer b.close()
	b.provideGoRuntime()
	b.provide("worker-source", ".txt", b.script("web/scripts/worker.ts"))
	b.provide("unpacker-source", ".txt", b.script("web/scripts/unpacker.ts"))
	boot, script, style := b.script("web/scripts/boot.ts"), b.all("web/*/main.ts", "js"), b.all("public/css/*.css", "css")
	module := b.read(".cache/app.wasm")
	index := page{Policy: hosting.Policy(), Icon: "data:image/svg+xml;base64," + encode64(b.read("public/favicon.svg"))}
	index.Example = b.read(".cache/example.html")
	if !dev {
		module, index.Packing, index.SingleFile = b.packModule(module), "xz", singleFileName
	}
	index.ModuleBytes = len(module)

	site := files{}
	index.Style, index.Module = site.addAsset("page", ".css", style), site.addAsset("app", ".wasm.bin", module)
	index.Boot, index.Page = site.addAsset("boot", ".js", boot), site.addAsset("page", ".js", script)
	index.Version = shortHash(index.html())
	precache, _ := json.Marshal(map[string]any{ // strings cannot fail
		"version": index.Version,
		"module":  index.Module,
		"packing": index.Packing,
		"files":   append(slices.Sorted(maps.Keys(site)), "./"),
	})
	b.provide("precache", ".json", string(precache))
	site["sw.js"], site["index.html"] = b.script("web/scripts/service-worker/main.ts"), index.html()

	if !dev {
		site[noticesName], site["LICENSE"] = b.goNotices("./wasm/app", "js/wasm")+b.scriptNotices(), b.read("LICENSE")
		for name, content := range enginePackage(b, version) {
			site["engine/"+name] = content
		}
		single := index
		single.Notices = site["LICENSE"] + site[noticesName]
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
