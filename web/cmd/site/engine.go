package main

import (
	"regexp"
	"strings"
)

// enginePackage returns the files of the npm package.
func enginePackage(b *builder, version string) files {
	types := b.read("web/engine/types.d.ts")
	return files{
		// Without its white space the loader would lose the comments that guide users' bundlers.
		"confblame.mjs":  b.script("web/engine/confblame.ts", "--format=esm", "--minify-whitespace=false"),
		"confblame.wasm": b.read(".cache/engine.wasm"),
		"confblame.d.ts": types,
		// TypeScript looks here when confblame.mjs is imported by its path.
		"confblame.d.mts": types,
		"package.json":    strings.Replace(b.read("web/engine/manifest.json"), "0.0.0", npmVersion(version), 1),
		"README.md":       b.read("docs/engine.md"),
		"LICENSE":         b.read("LICENSE"),
		noticesName:       b.goNotices("./wasm/engine", "js/wasm"),
	}
}

// npmVersion turns a tag or a commit into a semantic version.
func npmVersion(version string) string {
	if match := regexp.MustCompile(`^v?(\d+\.\d+\.\d+(-[\w.-]+)?)$`).FindStringSubmatch(version); match != nil {
		return match[1]
	}
	return "0.0.0-g" + regexp.MustCompile(`[^0-9A-Za-z]+`).ReplaceAllString(version, "-")
}
