package chart

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/helm/values"
	"github.com/confblame/confblame/core/lazy"
	"github.com/confblame/confblame/core/lazy/library"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
)

// BadChart is the code of whatever keeps Helm from loading a chart.
var BadChart = &check.Code{Name: "bad-chart", Meaning: "Helm refuses the chart: its Chart.yaml, its `.helmignore`, or what it has or lacks in `charts/`."}

// metadataFormat reads Chart.yaml and requirements.yaml. Neither adds values, so there is no Root.
var metadataFormat = &dialect.Format{Language: "yaml", NamesKeys: true, Load: loadMetadata}

var (
	metadataSyntax = values.NewSyntax(false)
	aliasForm      = lazy.Pattern(`^[\w-]+$`)
)

func loadMetadata(file *tree.File) *dialect.Loaded {
	library.StartSemver()
	first := file
	if documents := yaml.Split(file); documents != nil {
		first = documents[0] // Helm reads no other
	}
	loaded := dialect.LoadYAML(metadataSyntax)(first)
	// The layer is the whole file, and is known by its File.
	for n := range loaded.Root.All() {
		n.File = file
	}
	for i := range loaded.Problems {
		loaded.Problems[i].File = file
	}
	root := cmp.Or(loaded.Root, &tree.Node{File: file})
	if loaded.Root = nil; loaded.Document == nil {
		return loaded
	}
	refuse := func(n *tree.Node, title, advice string) {
		loaded.Problems = append(loaded.Problems, refusal(cmp.Or(n, root), title, advice))
	}
	m := &Metadata{Name: textOf(root.Get("name")), Named: root.Get("name")}
	if path.Base(file.Name) == MetadataName {
		if m.Name == "" || strings.Contains(m.Name, "/") {
			refuse(m.Named, "The chart has no valid `name`", "Give it one without a slash.")
		}
		if m.version, _ = semver.NewVersion(textOf(root.Get("version"))); m.version == nil {
			refuse(root.Get("version"), "The chart has no valid `version`", "Give it one such as `1.0.0`.")
		}
		if kind := textOf(root.Get("type")); !slices.Contains([]string{"", "application", "library"}, kind) {
			refuse(root.Get("type"), "There is no chart type `"+kind+"`", "It is `application` or `library`.")
		}
	}
	wantLists := func(mapping *tree.Node, keys ...string) {
		for _, key := range keys {
			if list := mapping.Get(key); list != nil && list.Kind != tree.List && list.Kind != tree.Null {
				refuse(list, "`"+key+"` is not a list", "Start each entry with a dash.")
			}
		}
	}
	wantLists(root, "dependencies", "keywords", "sources", "maintainers")
	for _, n := range root.Get("maintainers").Items() {
		if n.Kind != tree.Map {
			refuse(n, "The maintainer is not a mapping", "Give it a `name`.")
		}
	}
	if root.Get("dependencies").Is(tree.List) {
		m.Dependencies = []Dependency{}
	}
	keys := map[string]bool{}
	for _, n := range root.Get("dependencies").Items() {
		wantLists(n, "tags", "import-values")
		switch d := dependencyOf(n); {
		case n.Kind != tree.Map:
			refuse(n, "The dependency is not a mapping", "Give it a `name` and a `version`.")
		case keys[d.Key]:
			refuse(n, "Two dependencies are called `"+d.Key+"`", "Give one of them an `alias`.")
		case d.Key != d.Name && !aliasForm().MatchString(d.Key):
			refuse(n.Get("alias"), "`"+d.Key+"` cannot be an alias", "Use only letters, digits, `_` and `-`.")
		default:
			keys[d.Key], m.Dependencies = true, append(m.Dependencies, d)
		}
	}
	if loaded.Problems == nil {
		loaded.Own = m
	}
	return loaded
}

func dependencyOf(n *tree.Node) Dependency {
	d := Dependency{Name: textOf(n.Get("name")), Node: n}
	d.Key = cmp.Or(textOf(n.Get("alias")), d.Name)
	d.versions, _ = semver.NewConstraint(textOf(n.Get("version"))) // a range that does not parse admits nothing
	for condition := range strings.SplitSeq(strings.TrimSpace(textOf(n.Get("condition"))), ",") {
		if condition != "" {
			d.Conditions = append(d.Conditions, dotted(condition))
		}
	}
	for _, tag := range n.Get("tags").Items() {
		d.Tags = append(d.Tags, tag.Text)
	}
	for _, item := range n.Get("import-values").Items() {
		switch child, parent := textOf(item.Get("child")), textOf(item.Get("parent")); {
		case item.Kind == tree.String:
			d.Imports = append(d.Imports, Import{Child: dotted("exports." + item.Text)})
		case parent == ".":
			d.Imports = append(d.Imports, Import{Child: dotted(child)})
		case item.Kind == tree.Map:
			d.Imports = append(d.Imports, Import{dotted(child), dotted(parent)})
		}
	}
	return d
}

func dotted(text string) tree.Path { return tree.Keys(strings.Split(text, ".")...) }

func textOf(n *tree.Node) string {
	if n == nil || n.Kind == tree.Null {
		return ""
	}
	return n.Text
}

func refusal(n *tree.Node, title, advice string) check.Problem {
	return check.Problem{Severity: check.Error, Code: BadChart, File: n.File, At: n.At, Refused: true, Title: title, Detail: "Helm refuses the chart. " + advice}
}
