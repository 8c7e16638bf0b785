package schema_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/confblame/confblame/core/check/checktest"
	"github.com/confblame/confblame/core/schema"
	"github.com/confblame/confblame/core/yaml"
)

func TestALaterCheckEqualsAFirstOne(t *testing.T) {
	values := []any{"1", "x", "[1, x]", "[1, 1]", "[!Ref a, !Ref a]", "!Ref a", "{n: 1}", "{n: x}", "{n: !Ref a}", "{n: [1]}", "{1: 1, '1': x}"}
	for _, text := range []string{
		"additionalProperties: {uniqueItems: true, items: {type: integer}, additionalProperties: {type: integer}}",
		"{if: {properties: {a: {properties: {n: {const: 1}}}}}, then: {properties: {b: {items: {type: string}}}}, else: {properties: {b: {maxItems: 1}}}}",
		"{not: {properties: {a: {required: [n], properties: {n: {type: string}}}}}, oneOf: [{properties: {b: {type: array}}}, {properties: {c: {type: object}}}]}",
		`{if: {properties: {a: {type: object}}}, then: {$ref: numbers}, else: {$ref: texts}, $defs: {
			any: {$id: any, properties: {b: {items: {$dynamicRef: '#item'}, additionalProperties: {$dynamicRef: '#item'}}}, $defs: {i: {$dynamicAnchor: item}}},
			numbers: {$id: numbers, $ref: any, $defs: {i: {$dynamicAnchor: item, type: integer}}},
			texts: {$id: texts, $ref: any, $defs: {i: {$dynamicAnchor: item, type: string}}}}}`,
	} {
		document := checktest.Document(t, "s", text, yaml.Core)
		used, faults := schema.Compile(document)
		if faults != nil {
			t.Fatal(checktest.Summarize(faults))
		}
		random, chosen := rand.New(rand.NewPCG(1, 2)), []any{1, 1, 1}
		for range 150 {
			chosen[random.IntN(len(chosen))] = values[random.IntN(len(values))]
			config := checktest.Document(t, "c", fmt.Sprintf("a: %v\nb: %v\nc: %v\n", chosen...), yaml.Core).Root
			fresh, _ := schema.Compile(document)
			if got, want := checktest.Summarize(used.Check(config)), checktest.Summarize(fresh.Check(config)); got != want {
				t.Fatalf("%s on %v:\ngot  %s\nwant %s", text, chosen, got, want)
			}
		}
	}
}

func TestUnchangedValuesAreNotCheckedAgain(t *testing.T) {
	set, _ := schema.Compile(checktest.Document(t, "s", "properties: {list: {items: {required: [name]}}}", yaml.Core))
	list, edits := "list:\n"+numbered("- name: %d\n", 1000), 0
	configs := []*yaml.Document{checktest.Document(t, "c", "a: 1\n"+list, yaml.Core), checktest.Document(t, "c", "a: 2\n"+list, yaml.Core)}
	allocations := testing.AllocsPerRun(3, func() {
		edits++
		set.Check(configs[edits%2].Root)
	})
	if allocations > 100 {
		t.Errorf("a check after an edit makes %v allocations", allocations)
	}
}
