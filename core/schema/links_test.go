package schema_test

import (
	"testing"

	"github.com/confblame/confblame/core/check/checktest"
	"github.com/confblame/confblame/core/schema"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
)

// findings checks a config against schemas, given as names and texts in turn.
func findings(t *testing.T, config string, schemas ...string) string {
	t.Helper()
	var docs []*yaml.Document
	for i := 0; i < len(schemas); i += 2 {
		docs = append(docs, checktest.Document(t, schemas[i], schemas[i+1], yaml.Core))
	}
	schema, problems := schema.Compile(docs...)
	return checktest.Summarize(append(problems, schema.Check(&tree.Node{Kind: tree.Map, Children: checktest.Document(t, "c", config, yaml.Core).Root.Children})...))
}

func TestSchemasReferToEachOther(t *testing.T) {
	const config, tooSmall = "a: 1\nb: {}", "c:1 schema `a` is out of range"
	const part = "required: [x]\n$defs: {n: {minimum: 2}}"
	for name, c := range map[string]struct {
		schemas []string
		want    string
	}{
		"by path, and a part does not apply by itself": {[]string{
			"v1/part.json", "$defs: {n: true}\nminProperties: 1", "v2/part.json", part,
			"v2/s", "properties: {a: {$ref: 'part.json#/$defs/n'}}"}, tooSmall},
		"by id": {[]string{
			"s", "properties: {a: {$ref: 'https://example.com/p#/$defs/n'}}", "copy", "$id: https://example.com/p\n" + part}, tooSmall},
		"by name, from an address": {[]string{
			"s", "$id: https://example.com/s\nproperties: {a: {$ref: 'lib/part#/$defs/n'}}", "my part/part.json", part}, tooSmall},
		"by its own name": {[]string{"s", "properties: {a: {$ref: 's#/$defs/n'}}\n$defs: {n: {minimum: 2}}"}, tooSmall},
		"by an inner id":  {[]string{"s", "properties: {a: {$ref: n}}\n$defs: {n: {$id: n, minimum: 2}}"}, tooSmall},
		"in a ring": {[]string{
			"s", "properties: {b: {$ref: t}}", "t", "required: [x]\nproperties: {y: {$ref: s}}"}, "c:2 schema `b` lacks `x`"},
		"a rule is blamed in its own file": {[]string{"s", "$ref: t", "t", "title: t\nrequired: [x]"}, "t:2 schema The top level lacks `x`"},
		"a fault is blamed in its own file": {[]string{
			"s", "$ref: t", "t", "title: t\nminimum: low"}, "t:2 schema The schema is not valid: `minimum` is a string"},
		"unrelated ones both apply": {[]string{
			"s", "properties: {a: {minimum: 2}}", "t", "required: [x]"}, tooSmall + "\nt:1 schema The top level lacks `x`"},
		"a missing one leaves the rest": {[]string{
			"s", "properties:\n  a: {minimum: 2}\n  b: {$ref: 'gone.json#/a/0'}"}, "s:3 schema `gone.json` is not among the given schemas\n" + tooSmall},
		"a missing one raises no alarm": {[]string{
			"s", "{allOf: [{$ref: g}], unevaluatedProperties: false, not: {$ref: g}, oneOf: [{$ref: g}, {$ref: g}]}"},
			"s:1 schema `g` is not among the given schemas"},
		"a missing draft": {[]string{
			"s", "$schema: https://example.com/m\nproperties: {a: {minimum: 2}}"}, "s:1 schema `https://example.com/m` is not among the given schemas\n" + tooSmall},
		"a draft, and data that looks like a reference": {[]string{
			"s", "examples: [{$ref: g}]\nproperties: {b: {$ref: 'http://json-schema.org/draft-07/schema#'}}"}, ""},
	} {
		if got := findings(t, config, c.schemas...); got != c.want {
			t.Errorf("%s:\ngot  %s\nwant %s", name, got, c.want)
		}
	}
}
