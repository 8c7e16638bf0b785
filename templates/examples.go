package templates

import (
	"embed"
	"encoding/json"
	"io/fs"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/stack"
)

//go:embed all:examples
var exampleFiles embed.FS

// manifest is an api.Example as JSON, without its name and without its stack's files.
const manifest = "example.json"

// Examples returns the examples, starting with the one for a first visit. The caller owns them.
//
// Each is a folder examples/ORDER-NAME with a manifest. Its other files are the
// stack's; a first folder `_root` stands for `/`, and `_home` for `~`.
func Examples() []api.Example {
	var all []api.Example
	for _, entry := range must(exampleFiles.ReadDir("examples")) {
		example := must(readExample(must(fs.Sub(exampleFiles, "examples/"+entry.Name()))))
		_, example.Name, _ = strings.Cut(entry.Name(), "-")
		all = append(all, example)
	}
	return all
}

func readExample(folder fs.FS) (api.Example, error) {
	var example api.Example
	if err := json.Unmarshal([]byte(readText(folder, manifest)), &example); err != nil {
		return example, err
	}
	err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && name != manifest {
			example.Stack.SetText(pathInStack(name), readText(folder, name))
		}
		return err
	})
	return example, err
}

func pathInStack(name string) string {
	switch first, rest, _ := strings.Cut(name, "/"); first {
	case "_root":
		return "/" + rest
	case "_home":
		return "~/" + rest
	}
	return name
}

func readText(files fs.FS, name string) string { return stack.Decode(must(fs.ReadFile(files, name))) }

// must is for reads of embedded files, which fail only in a broken build.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
