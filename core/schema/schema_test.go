package schema_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/confblame/confblame/core/check/checktest"
	"github.com/confblame/confblame/core/schema"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
)

func TestSchemaViolations(t *testing.T) {
	for _, c := range []struct{ schema, config, want string }{
		{"", "a: 1", ""},
		{"properties: {a: {type: number, minimum: 5}}", "a: .inf", ""},
		{"properties: {a: {type: integer, maximum: 5}, b: {type: string}}", "a: 6\nb: 1.10",
			"c:1 schema `a` is out of range\nc:2 wrong-type `b` is a float => \"a: 6\\nb: \\\"1.10\\\"\""},
		{"properties: {a: {type: integer}}", `a: "4"`, "c:1 wrong-type `a` is a string => \"a: 4\""},
		{"{additionalProperties: false, properties: {port: {}}}", "prot: 1", "c:1 unknown-key Unknown key `prot` => \"port: 1\""},
		{"{unevaluatedProperties: false, properties: {port: {}}}", "prot: 1", "c:1 unknown-key Unknown key `prot` => \"port: 1\""},
		{"properties: {a: {enum: [http, 1]}}", "a: htp", "c:1 bad-value `a` has a value that is not allowed => \"a: http\""},
		{"type: object\nrequired: [x]", "a: 1", "s:2 schema The top level lacks `x`"},
		{"properties: {a: {required: [x, y]}}", "z: 1\na: {}", "c:2 schema `a` lacks `x` and `y`"},
		{"properties: {a: {items: {$ref: '#/$defs/n'}}}\n$defs: {n: {pattern: ^a}}", "a:\n- a\n- b", "c:3 schema An item of `a` does not match its pattern"},
		{"properties: {a: {anyOf: [{type: 'null'}, {properties: {b: {minimum: 2}}}]}}", "a:\n  b: 1", "c:2 schema `b` is out of range"},
		{"properties: {a: {oneOf: [{type: 'null'}, {type: array}]}}", "a: x", "c:1 wrong-type `a` is a string"},
		{"properties: {a: {anyOf: [{const: 1}, {const: 2}]}}", "a: 3", "c:1 schema `a` fits none of its alternatives"},
		{"properties: {a: {minItems: 2}}", "a: [1]", "c:1 schema `a` breaks the schema"},
		{"properties: {a: {propertyNames: {maxLength: 1}}, b: {}}", "a:\n  long: 1\nb: 1", "c:2 schema `long` is not an allowed name"},
	} {
		schema, problems := schema.Compile(checktest.Document(t, "s", c.schema, yaml.Core))
		if len(problems) > 0 {
			t.Fatalf("%s: %s", c.schema, checktest.Summarize(problems))
		}
		merged := &tree.Node{Kind: tree.Map, Children: checktest.Document(t, "c", c.config, yaml.Core).Root.Children}
		if got := checktest.Summarize(schema.Check(merged)); got != c.want {
			t.Errorf("%s on %q:\ngot  %s\nwant %s", c.schema, c.config, got, c.want)
		}
	}
}

func TestBadSchemas(t *testing.T) {
	onDisk := filepath.Join(t.TempDir(), "other.json")
	if err := os.WriteFile(onDisk, []byte("{}"), 0o600); err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{
		"title: x\n$ref: file://" + filepath.ToSlash(onDisk): "s:2 schema `file://" + filepath.ToSlash(onDisk) + "` is not among the given schemas",
		"title: x\n$ref: other.json#/a":                      "s:2 schema `other.json` is not among the given schemas",
		"title: x\n$ref: '#/$defs/none'":                     "s:2 schema The schema is not valid",
		"properties:\n  a:\n    minimum: low":                "s:3 schema The schema is not valid: `minimum` is a string",
		"properties:\n  a:\n    pattern: ^(?!x":              "s:3 schema The schema is not valid: `pattern` has a pattern that cannot be used",
	} {
		_, problems := schema.Compile(checktest.Document(t, "s", text, yaml.Core))
		if got := checktest.Summarize(problems); got != want {
			t.Errorf("%q:\ngot  %s\nwant %s", text, got, want)
		}
	}
}

func TestWrongValuesAmongManyChoicesTakeLinearWork(t *testing.T) {
	allocations := func(count int) float64 {
		set, _ := schema.Compile(checktest.Document(t, "s", "additionalProperties:\n  enum:\n"+numbered("  - %d\n", count), yaml.Core))
		config := checktest.Document(t, "c", numbered("key-%d: wrong\n", count), yaml.Core).Root
		return testing.AllocsPerRun(1, func() {
			if got := set.Check(config); len(got) != count {
				t.Errorf("%d problems for %d values", len(got), count)
			}
		})
	}
	if few, many := allocations(100), allocations(400); many > 5*few {
		t.Errorf("100 values take %v allocations, and 400 take %v", few, many)
	}
}
