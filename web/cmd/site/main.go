// Command site builds the static site and serves it. The Makefile runs it from the
// root of the checkout, once the WebAssembly modules are built.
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

var errUsage = errors.New("usage: site build|serve [flags]")

func run(args []string) error {
	if len(args) == 0 {
		return errUsage
	}
	flags := flag.NewFlagSet(args[0], flag.ExitOnError)
	dir := flags.String("dir", "dist", "the site's folder")
	module := flags.String("module", "", "build: the WebAssembly module")
	dev := flags.Bool("dev", false, "build: skip compression and the one-file edition")
	port := flags.Int("port", 8000, "serve: the port on localhost; 0 picks a free one")
	path := flags.String("path", "/", "serve: the site's path, ending in a slash")
	if err := flags.Parse(args[1:]); err != nil {
		return err
	}
	switch args[0] {
	case "build":
		return buildSite(*dir, *module, *dev)
	case "serve":
		return serve(*dir, *port, *path)
	}
	return errUsage
}
