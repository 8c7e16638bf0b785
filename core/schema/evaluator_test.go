package schema_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/check/checktest"
	"github.com/confblame/confblame/core/schema"
	"github.com/confblame/confblame/core/yaml"
)

func TestATaggedValueRaisesNoAlarm(t *testing.T) {
	// Each rule is broken by `a: {k: 1}`.
	for _, rule := range []string{
		"{properties: {k: {type: string}}}",
		"{additionalProperties: {enum: [2]}}",
		"{anyOf: [{type: array}, {patternProperties: {k: {minimum: 2}}}]}",
		"{oneOf: [{properties: {k: {minimum: 0}}}, {properties: {k: {maximum: 2}}}]}",
		"{not: {properties: {k: {const: 1}}}}",
		"{if: {properties: {k: {const: 1}}}, then: {required: [x]}}",
		"{if: {properties: {k: {const: 2}}}, else: {required: [x]}}",
	} {
		schema := "properties: {a: " + rule + "}"
		if findings(t, "a: {k: 1}", "s", schema) == "" {
			t.Errorf("%s passes without a tag", rule)
		}
		for _, config := range []string{"a: {k: !Ref x}", "a: {k: !If [x]}", "a: !reset {k: 1}"} {
			if got := findings(t, config, "s", schema); got != "" {
				t.Errorf("%s on %s: %s", rule, config, got)
			}
		}
	}
	if got := findings(t, "a: [!Ref x, 1]", "s", "properties: {a: {items: {minimum: 2}}}"); got != "c:1 schema An item of `a` is out of range" {
		t.Errorf("beside a tag: %s", got)
	}
}

func TestECMAScriptPatterns(t *testing.T) {
	for _, c := range [][3]string{
		{`^(?!tmp-)[a-z-]+$`, "pool", "tmp-pool"},
		{`(?<=a)b$`, "ab", `"ab\n"`},
		{`^a\u0020\d$`, "a 1", "a ١"},
		{`^.{2,2048}$`, "ab", "a"},
		{`^(a|b)\1$`, "bb", "ab"},
		{`^(?=.)\p{L}\u{1F600}$`, "é😀", "1😀"},
	} {
		schema := "additionalProperties: {pattern: '" + c[0] + "'}"
		if got := findings(t, "a: "+c[1]+"\nb: "+c[2], "s", schema); got != "c:2 schema `b` does not match its pattern" {
			t.Errorf("%s: %s", c[0], got)
		}
	}
}

// Without their limits, the first two of these would run for years.
func TestSchemaLimits(t *testing.T) {
	doubling := "$ref: '#/$defs/0'\n$defs:\n  60: {}\n"
	for i := range 60 {
		doubling += fmt.Sprintf("  %d: {allOf: [{$ref: '#/$defs/%d'}, {$ref: '#/$defs/%[2]d'}]}\n", i, i+1)
	}
	for schema, want := range map[string]string{
		"additionalProperties: {pattern: '^(?!x)(a+)+$'}": "s:0 limit The schema takes too long to check",
		doubling: "s:0 limit The schema takes too long to check",
		"allOf: [" + strings.Repeat("{}, ", schema.MaxSubschemas) + "]":    "s:0 limit The schema is too large",
		"allOf:\n" + numbered("- $id: s%d\n", schema.MaxResources+1):       "s:0 limit The schema is too large",
		"allOf:\n" + numbered("- $ref: '#/x/%d'\n", schema.MaxResources+1): "s:0 limit The schema is too large",
	} {
		if got := findings(t, "a: "+strings.Repeat("a", 80)+"!", "s", schema); got != want {
			t.Errorf("%.60s: %s", schema, got)
		}
	}
}

func TestRecursiveAlternativesTakeLinearWork(t *testing.T) {
	const branch = "{type: object, properties: {a: {$ref: '#'}}}"
	for _, keyword := range []string{"anyOf", "oneOf", "allOf"} {
		schema, _ := schema.Compile(checktest.Document(t, "s", keyword+": ["+branch+", "+branch+"]", yaml.Core))
		allocations := func(depth int) float64 {
			config := checktest.Document(t, "c", strings.Repeat("{a: ", depth)+"1"+strings.Repeat("}", depth), yaml.Core).Root
			return testing.AllocsPerRun(1, func() {
				if got := schema.Check(config); len(got) != 1 || got[0].Code == check.Limit {
					t.Errorf("%s: %s", keyword, checktest.Summarize(got))
				}
			})
		}
		if shallow, deep := allocations(8), allocations(16); deep > 2.5*shallow {
			t.Errorf("%s: %v allocations at depth 8, and %v at 16", keyword, shallow, deep)
		}
	}
}

func TestATypoIsFoundAmongManyProperties(t *testing.T) {
	if got := findings(t, "setitng-1234: 1", "s", wideSchema(2000)); got != "c:1 unknown-key Unknown key `setitng-1234` => \"setting-1234: 1\"" {
		t.Error(got)
	}
}

func wideSchema(properties int) string {
	return "additionalProperties: false\nproperties:\n" + numbered("  setting-%d: {type: integer}\n", properties)
}

func numbered(format string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func BenchmarkSchema(b *testing.B) {
	for _, count := range []int{1000, 4000, schema.MaxSubschemas - 2} {
		source, typos := checktest.Document(b, "s", wideSchema(count), yaml.Core), checktest.Document(b, "c", numbered("setitng-%d: 1\n", count), yaml.Core)
		b.Run(fmt.Sprint("compile/", count), func(b *testing.B) {
			for b.Loop() {
				schema.Compile(source)
			}
		})
		b.Run(fmt.Sprint("typos/", count), func(b *testing.B) {
			schema, _ := schema.Compile(source)
			for b.Loop() {
				schema.Check(typos.Root)
			}
		})
	}
}

func TestOddSchemasGetAPlainAnswer(t *testing.T) {
	for _, c := range [][3]string{
		{`x: {1: [a, b], "1": [a]}`, "a: 1", ""},
		{"additionalProperties: {additionalProperties: false}", `{1: {x: 1}, "1": {y: 1}}`, "c:1 unknown-key Unknown key `x`"},
		{"properties: {a: {enum: []}}", "a: 1", "c:1 schema `a` is not allowed"},
	} {
		if got, _, _ := strings.Cut(findings(t, c[1], "s", c[0]), " =>"); got != c[2] {
			t.Errorf("%s on %s: got %q, want %q", c[0], c[1], got, c[2])
		}
	}
}
