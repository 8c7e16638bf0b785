package schema

import (
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/lazy"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
)

// schemaBase is the folder in which the library takes the schemas to lie.
const schemaBase = "confblame:///"

// schemaFile is a given schema in the form that the library takes: each `$ref` to
// another document names the address of a given file, or unknownAddress.
type schemaFile struct {
	*yaml.Document
	address string
	value   any
	// location is the file's path as a URL, and id its root's `$id` or else the same.
	location *url.URL
	id       string
	// inner holds every `$id` in the file. The library resolves those itself.
	inner map[string]bool
	// strays holds each `$ref` whose target the library does not know for a schema beforehand.
	strays map[string]bool

	references []*tree.Node
	links      []schemaLink
	refersTo   []*schemaFile
	subschemas int
}

// schemaLink is a `$ref` or a `$schema` that names a document, with the mapping that holds it.
type schemaLink struct {
	node   *tree.Node
	holder map[string]any
	target *url.URL
}

// draftAddress matches the documents that the library has built in.
var draftAddress = lazy.Pattern(`^https?://json-schema\.org/((draft-0[467]/|draft/(2019-09|2020-12)/)?schema|draft/(2019-09|2020-12)/meta/[a-z-]+)$`)

// linkSchemas points the documents' references at each other, and warns of those that lead elsewhere.
func linkSchemas(docs []*yaml.Document) (files []*schemaFile, problems []check.Problem) {
	for i, doc := range docs {
		f := &schemaFile{Document: doc, address: schemaBase + strconv.Itoa(i) + "/schema", value: true}
		f.inner, f.strays = map[string]bool{}, map[string]bool{}
		f.location = &url.URL{Scheme: "file", Path: path.Join("/", doc.File.Name)}
		if f.id = f.location.String(); doc.Root != nil {
			f.value = instance{}.update(doc.Root).value
			f.survey(doc.Root, f.value, f.location, false)
		}
		files = append(files, f)
	}
	warned := map[string]bool{}
	for _, f := range files {
		for _, link := range f.links {
			if !f.resolve(link, files) && !warned[link.target.String()] {
				warned[link.target.String()], problems = true, append(problems, missingSchema(link.node))
			}
		}
	}
	return files, problems
}

// survey collects the ids and links in a value. named says that its keys are the author's names, not keywords.
func (f *schemaFile) survey(n *tree.Node, value any, base *url.URL, named bool) {
	if items, isList := value.([]any); isList {
		for i, item := range n.Children {
			f.survey(item, items[i], base, false)
		}
	}
	mapping, isMapping := value.(map[string]any)
	if isMapping && !named || n.Kind == tree.Bool && (n.Parent.Kind == tree.List || slices.Contains(namingKeywords, n.Parent.Key)) {
		f.subschemas++
	}
	if !isMapping {
		return
	}
	idKey := "$id"
	if draft := f.Root.Get("$schema"); draft != nil && strings.Contains(draft.Text, "draft-04") {
		idKey = "id"
	}
	if id := documentOf(n.Get(idKey), base); id != nil {
		if base, f.inner[id.String()] = id, true; n == f.Root {
			f.id = id.String()
		}
	}
	for _, child := range n.Children {
		switch key := child.Key; {
		case n.Get(key) != child: // the value has only the first of `1` and "1"
		case named:
			f.survey(child, mapping[key], base, false)
		case child.Kind == tree.String && (key == "$ref" || key == "$schema"):
			f.references = append(f.references, child)
			if _, pointer, found := strings.Cut(child.Text, "#/"); found && !slices.Contains(namingKeywords, strings.Split(pointer, "/")[0]) {
				f.strays[child.Text] = true
			}
			if target := documentOf(child, base); target != nil {
				f.links = append(f.links, schemaLink{child, mapping, target})
			}
		case key != "const" && key != "enum" && key != "default" && key != "examples":
			f.survey(child, mapping[key], base, slices.Contains(namingKeywords, key))
		}
	}
}

var namingKeywords = []string{"properties", "patternProperties", "definitions", "$defs", "dependencies", "dependentSchemas"}

// documentOf returns the document that a reference names, or nil if it names none.
func documentOf(reference *tree.Node, base *url.URL) *url.URL {
	if !reference.Is(tree.String) {
		return nil
	}
	name, _, _ := strings.Cut(reference.Text, "#")
	document, err := base.Parse(name)
	if name == "" || err != nil {
		return nil
	}
	return document
}

// resolve rewrites a link for the library, and reports whether its document is at hand.
func (f *schemaFile) resolve(link schemaLink, files []*schemaFile) bool {
	key, target := link.node.Key, link.target.String()
	if draftAddress().MatchString(target) || key == "$ref" && f.inner[target] {
		return true
	}
	if key == "$schema" && link.node.Parent != f.Root {
		return true // it counts only at the top
	}
	other := f.fileFor(link.target, files)
	switch {
	case other != nil && key == "$ref":
		_, fragment, _ := strings.Cut(link.node.Text, "#")
		link.holder[key] = other.address + "#" + fragment
	case key == "$ref":
		link.holder[key] = unknownAddress
	case other != nil && other != f:
		link.holder[key] = other.address
	default:
		delete(link.holder, key)
	}
	if other != nil && other != f && !slices.Contains(f.refersTo, other) {
		f.refersTo = append(f.refersTo, other)
	}
	return other != nil
}

// fileFor returns the file with this id or path, else the other file whose path ends most like it.
func (f *schemaFile) fileFor(target *url.URL, files []*schemaFile) (best *schemaFile) {
	steps := func(u *url.URL) []string {
		steps := strings.Split(strings.TrimSuffix(u.Path, ".json"), "/")
		slices.Reverse(steps)
		return steps
	}
	wanted, most := steps(target), 0
	for _, other := range files {
		if other.id == target.String() || other.location.String() == target.String() {
			return other
		}
		theirs, alike := steps(other.location), 0
		for alike < min(len(wanted), len(theirs)) && wanted[alike] == theirs[alike] {
			alike++
		}
		if alike > most && other != f {
			best, most = other, alike
		}
	}
	return best
}

func missingSchema(reference *tree.Node) check.Problem {
	name, _, _ := strings.Cut(reference.Text, "#")
	effect := "any value passes where the schema refers to it"
	if reference.Key == "$schema" {
		effect = "the schema is read as draft 2020-12"
	}
	problem := check.At(reference, check.Warning, check.Schema, "`"+name+"` is not among the given schemas",
		"A schema is never fetched, so "+effect+". The rest is checked. Add that file as another schema.")
	problem.OnValue, problem.Label = true, "not given"
	return problem
}

// outermost returns the files that are no part of another. Of files that refer to each other, that is the first.
func outermost(files []*schemaFile) []*schemaFile {
	var roots []*schemaFile
	reached := map[*schemaFile]bool{}
	for _, root := range files {
		if reached[root] {
			continue
		}
		parts := map[*schemaFile]bool{}
		var reach func(*schemaFile)
		reach = func(f *schemaFile) {
			if !parts[f] {
				parts[f], reached[f] = true, true
				for _, other := range f.refersTo {
					reach(other)
				}
			}
		}
		reach(root)
		roots = append(slices.DeleteFunc(roots, func(f *schemaFile) bool { return parts[f] }), root)
	}
	return roots
}
