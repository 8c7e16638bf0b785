package main

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// release packs the built site and the CLI for each target, such as "linux-arm64", into dir/release.
func release(dir, version string, epoch int64, targets []string) error {
	out := filepath.Join(dir, "release")
	if err := os.RemoveAll(out); err != nil {
		return err
	}
	site, err := readFiles(dir)
	if err != nil {
		return err
	}
	engine, err := readFiles(filepath.Join(dir, "engine"))
	if err != nil {
		return err
	}

	b := newBuilder()
	defer b.close()
	modified, prefix := time.Unix(epoch, 0).UTC(), "confblame-"+version+"-"
	packed := files{
		prefix + "site.tar.gz": archive{prefix + "site", site, modified}.tarGzip(),
		prefix + "engine.tgz":  archive{"package", engine, modified}.tarGzip(),
	}
	for _, target := range targets {
		cli := archive{prefix + target, files{
			"LICENSE":   b.read("LICENSE"),
			"README.md": b.read("README.md"),
			noticesName: b.goNotices("./core/cmd/confblame", strings.Replace(target, "-", "/", 1)),
		}, modified}
		program := b.read(filepath.Join(".cache", "cli", target))
		if strings.HasPrefix(target, "windows-") {
			cli.content[programName+".exe"] = program
			packed[cli.folder+".zip"] = cli.zip()
		} else {
			cli.content[programName] = program
			packed[cli.folder+".tar.gz"] = cli.tarGzip()
		}
	}
	if b.err != nil {
		return b.err
	}

	var sums strings.Builder
	for _, name := range slices.Sorted(maps.Keys(packed)) {
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256([]byte(packed[name])), name)
	}
	packed["SHA256SUMS"] = sums.String()
	return packed.write(out)
}
