// Command site builds, serves and packs what is shipped. The Makefile runs it from the
// root of the checkout, once the Go programs are built into .cache.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "site:", err)
		os.Exit(1)
	}
}

var errUsage = errors.New("usage: site build|tune|serve|bench|overlay|release [flags]")

func run(args []string) error {
	if len(args) == 0 {
		return errUsage
	}
	flags := flag.NewFlagSet(args[0], flag.ExitOnError)
	dir := flags.String("dir", "dist", "the site's folder; for overlay, the folder of templates")
	version := flags.String("version", "dev", "build, release: the product's version")
	dev := flags.Bool("dev", false, "build: only the page, uncompressed")
	port := flags.Int("port", 8000, "serve: the port on localhost; 0 picks a free one")
	path := flags.String("path", "/", "serve: the site's path, ending in a slash")
	epoch := flags.Int64("epoch", 0, "release: the files' time, in seconds since 1970")
	if err := flags.Parse(args[1:]); err != nil {
		return err
	}
	switch args[0] {
	case "build":
		return buildSite(*dir, *version, *dev)
	case "tune":
		return tuneFile(flags.Arg(0), flags.Arg(1))
	case "serve":
		return serve(*dir, *port, *path)
	case "bench":
		return bundleBench()
	case "overlay":
		return writeOverlay(os.Stdout, *dir)
	case "release":
		return release(*dir, *version, *epoch, flags.Args())
	}
	return errUsage
}
