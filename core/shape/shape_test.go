package shape

import (
	"fmt"
	"strings"
	"testing"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml"
	"github.com/confblame/confblame/core/yaml/edit"
)

func keysRoot(t testing.TB, text string) *tree.Node {
	document, problems := check.Parse(&tree.File{Text: text}, yaml.Core)
	if document == nil {
		t.Fatal(problems[0].Title)
	}
	return document.Root
}

const keysReference = `
server: {host: a, timeout: 1, max_size: 1, tls: {cert: a, key: a}}
client: {timeout: 1, retries: 1}
labels: {}
steps: [a]
`

func TestKeys(t *testing.T) {
	keys := Of(keysRoot(t, keysReference))
	for text, want := range map[string]string{
		"{server: {max_size: 1, host: {a: 1}}, labels: {a: {b: 1}}, steps: [{a: 1}], client: 5}": "",

		"{server: {timout: 1}}":               "unknown-key timeout, safely {server: {timeout: 1}}",
		"{Server: {nothing: 1}}":              "unknown-key server, {server: {nothing: 1}}",
		"{Server: {host: 1}}":                 "unknown-key server, {server: {host: 1}}",
		"{server: {timout: 1, timeout: 2}}":   "unknown-key timeout, {server: {timeout: 2}}",
		"{server: {timout: 1, timeot: 2}}":    "unknown-key timeout, safely {server: {timeout: 1, timeot: 2}}unknown-key timeout, safely {server: {timout: 1, timeout: 2}}",
		"{server: {max-size: 1}}":             "unknown-key max_size, {server: {max_size: 1}}",
		"{colour: 1}":                         "unknown-key ",
		"{tls: {cert: 1}}":                    "misplaced-key server.tls, safely {server: {tls: {cert: 1}}}",
		"{tls: {colour: 1}}":                  "unknown-key ",
		"{timeout: 1, client: {retries: 1}}":  "misplaced-key client.timeout, {client: {retries: 1, timeout: 1}}",
		"{server: {tls: {key: 1, host: 1}}}":  "misplaced-key server.host, safely {server: {tls: {key: 1}, host: 1}}",
		"{server: {retries: 1}}":              "misplaced-key client.retries, {client: {retries: 1}}",
		"{server: {tls: {retries: 1}}}":       "unknown-key ",
		"{server.tls.key: 1}":                 "dotted-key server.tls.key, safely {server: {tls: {key: 1}}}",
		"{server.colour: 1}":                  "dotted-key server.colour, {server: {colour: 1}}",
		"{example.org: 1, labels: {a.b.c: }}": "unknown-key ",
	} {
		var got string
		for _, problem := range OfReference(yaml.Core, merge.Plain).Check(keysRoot(t, text), keys) {
			got += problem.Code.Name + " " + problem.Suggestion
			if problem.Fixes != nil {
				fix := problem.Fixes()[0]
				got += ", " + map[bool]string{true: "safely "}[fix.Safe] + edit.Apply(text, fix.Edits)
			}
		}
		if got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

// wideKeys returns a reference and a layer that misspells each of its keys, at either end in turn.
func wideKeys(t testing.TB, count int) (*Shape, *tree.Node) {
	var reference, layer strings.Builder
	for i := range count {
		fmt.Fprintf(&reference, "service-%06d-timeout: {port: 1}\n", i)
		fmt.Fprintf(&layer, []string{"servce-%06d-timeout: {port: 1}\n", "service-%06d-timeot: {port: 1}\n"}[i%2], i)
	}
	return Of(keysRoot(t, reference.String())), keysRoot(t, layer.String())
}

func TestKeysSuggestInWideMappings(t *testing.T) {
	keys, layer := wideKeys(t, 1000)
	problems := OfReference(yaml.Core, merge.Plain).Check(layer, keys)
	if len(problems) != 1000 {
		t.Fatalf("%d problems", len(problems))
	}
	for i, problem := range problems {
		if want := fmt.Sprintf("service-%06d-timeout", i); problem.Suggestion != want {
			t.Fatalf("%s: suggested %q", problem.Path, problem.Suggestion)
		}
	}
}

func BenchmarkKeys(b *testing.B) {
	for _, count := range []int{1000, 10000} {
		keys, layer := wideKeys(b, count)
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for b.Loop() {
				OfReference(yaml.Core, merge.Plain).Check(layer, keys)
			}
		})
	}
}
