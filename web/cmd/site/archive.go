package main

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"io"
	"maps"
	"slices"
	"strings"
	"time"
)

// programName is the one file that is executable.
const programName = "confblame"

// archive is a folder of files. Its bytes depend on these fields alone.
type archive struct {
	folder   string
	content  files
	modified time.Time
}

func (a archive) tarGzip() string {
	var out strings.Builder
	writer := tar.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(a.content)) {
		header := tar.Header{Name: a.folder + "/" + name, Size: int64(len(a.content[name])), Mode: 0o644, ModTime: a.modified}
		if name == programName {
			header.Mode = 0o755
		}
		check(writer.WriteHeader(&header))
		must(io.WriteString(writer, a.content[name]))
	}
	check(writer.Close())
	return gzipped(out.String())
}

func (a archive) zip() string {
	var out strings.Builder
	writer := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(a.content)) {
		file := must(writer.CreateHeader(&zip.FileHeader{Name: a.folder + "/" + name, Method: zip.Deflate, Modified: a.modified}))
		must(io.WriteString(file, a.content[name]))
	}
	check(writer.Close())
	return out.String()
}

func gzipped(content string) string {
	var out strings.Builder
	writer := must(gzip.NewWriterLevel(&out, gzip.BestCompression))
	must(io.WriteString(writer, content))
	check(writer.Close())
	return out.String()
}

// check and must are for writes to memory, where an error is a bug.
func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
