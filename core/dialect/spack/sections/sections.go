// Package sections describes what Spack's files can hold: the keys, the rules on their values,
// the defaults and the former spellings. export.py writes schema.json and defaults/ from a real Spack.
package sections

import (
	"embed"
	"errors"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect/scoped"
	"github.com/confblame/confblame/core/shape"
	"github.com/confblame/confblame/core/tree"
)

//go:embed defaults
var defaults embed.FS

var names = []string{
	"bootstrap", "cdash", "ci", "compilers", "concretizer", "config", "definitions", "develop", "env_vars",
	scoped.IncludeKey, "mirrors", "modules", "packages", "repos", "toolchains", "upstreams", "view",
}

// V11 is what the files of Spack 1.1 can hold.
var V11 = scoped.Sections{
	Names:     names,
	NotConfig: []string{"specs", "include_concrete", "container"},
	Builtin:   builtin,
	Shipped: func(section string) string {
		text, _ := defaults.ReadFile("defaults/" + section + scoped.SectionSuffix) // most sections have none
		return strings.TrimSuffix(strings.TrimPrefix(string(text), section+":"), "\n")
	},
	Describe: describe,
	Update:   update,
}

// builtin is CONFIG_DEFAULTS without the values that depend on the machine, all of which the defaults scope overrides.
const builtin = `config:
  debug: false
  connect_timeout: 10
  verify_ssl: true
  checksum: true
  dirty: false
  build_stage: $tempdir/spack-stage
concretizer:
  externals:
    completion: default_variants
`

// Environment describes the folder that holds `spack.yaml`.
var Environment = &scoped.Project{
	Noun: "environment", Kind: "environment", File: "spack.yaml", Key: "spack", FileScope: "environment",
	Bookkeeping: []string{"repo.yaml"},
}

func describe() *scoped.Shapes {
	described := top().shape()
	amend(described)
	pick := func(names []string, more ...*shape.Key) *shape.Shape {
		s := shape.Mapping(shape.OnLoad, more...)
		for _, name := range names {
			s.Add(described.Named(name))
		}
		return s
	}
	inEnvironment := *described.Named("config")
	inEnvironment.Shape = withRule(inEnvironment.Shape, refuseEnvironmentsRoot)
	var keys []*shape.Key
	for _, key := range described.Keys {
		if key.Name == inEnvironment.Name {
			key = &inEnvironment
		}
		keys = append(keys, key)
	}
	return &scoped.Shapes{Sections: pick(names), Included: pick(names, described.Named("container")), Project: pick(nil, keys...)}
}

// update returns a layer's sections with former spellings converted, as the update functions
// of spack.schema do before merging.
func update(_ *shape.Checker, root *tree.Node) *tree.Node {
	if config := root.Get("config"); config.Get("shared_linking").Is(tree.String) {
		old := config.Get("shared_linking")
		bind, linking := old.WithKey("bind"), old.WithChildren(nil)
		bind.Kind, bind.Text, bind.Raw, bind.Flags, bind.History = tree.Bool, "false", "false", 0, nil
		linking.Kind, linking.Text, linking.Raw, linking.Children = tree.Map, "", "", []*tree.Node{old.WithKey("type"), bind}
		root = root.With(config.With(linking))
	}
	if packages := root.Get("packages"); slices.ContainsFunc(packages.Entries(), hasNumberAsVersion) {
		entries := slices.Clone(packages.Children)
		for i, entry := range entries {
			if hasNumberAsVersion(entry) {
				entries[i] = entry.With(versionsAsText(entry.Get("version")))
			}
		}
		root = root.With(packages.WithChildren(entries))
	}
	if repos := root.Get("repos"); repos.Is(tree.List) && repos.IsLeaf() {
		repos = repos.Clone()
		repos.Kind = tree.Map
		root = root.With(repos)
	}
	return root
}

func hasNumberAsVersion(entry *tree.Node) bool {
	return slices.ContainsFunc(entry.Get("version").Items(), (*tree.Node).IsNumber)
}

func versionsAsText(list *tree.Node) *tree.Node {
	items := slices.Clone(list.Children)
	for i, item := range items {
		if item.IsNumber() {
			items[i] = item.Clone()
			items[i].Kind, items[i].Text = tree.String, pythonText(item)
		}
	}
	return list.WithChildren(items)
}

func pythonText(number *tree.Node) string { return strings.Replace(number.Text, ".0e", "e", 1) }

// Wraps mirrors get_valid_type, which takes the type from the first fault that null has at the path.
func Wraps(path tree.Path) (bool, error) {
	at := top()
	for _, step := range path {
		if at.Forms != nil {
			break
		}
		if i := slices.IndexFunc(at.Required, func(name string) bool { return name != step.Key }); i >= 0 {
			return false, errors.New("Spack checks each new key of a setting by itself, and then misses " + check.AsCode(at.Required[i]))
		}
		next, isNamed := at.key(step.Key)
		if !isNamed && at.Other != nil {
			next = *at.Other
		}
		at = nodes()[next]
	}
	if at.Forms != nil {
		at = nodes()[at.Forms[0]]
	}
	return at.is("array"), nil
}
