package ramble

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the section reference")

const referencePath = "../../../docs/ramble-sections.md"

const referenceIntroduction = `# Ramble's sections

<!-- Generated: go test ./core/dialect/ramble -run TestReference -update -->

The keys that confblame checks and completes, for Ramble 0.6.0-dev. [ramble.md](ramble.md) says how the sections merge.

` + "`<name>` is a name of your choice, and `[]` an item of a list." + ` A boolean is not a number. "Checked" says when Ramble notices a wrong type:

| Checked | Ramble | confblame |
| --- | --- | --- |
| load | refuses the file | error |
| build | stops when it builds experiments | error with an experiment chosen, else warning |
| use | stops if it comes to use the value | warning |
| never | carries on | warning |
`

func writeRows(out *strings.Builder, prefix string, s *shape, skip func(key) bool) {
	if s.item != nil {
		writeRows(out, strings.TrimSuffix(prefix, ":")+"[]:", s.item, skip)
		return
	}
	for _, k := range s.allKeys() {
		if skip(k) {
			continue
		}
		kinds, checked := k.shape.String(), []string{"load", "build", "use", "never"}[k.shape.stage]
		if k.shape.choices != nil {
			kinds, checked = series(codes(k.shape.choices), "or"), []string{"load", "build", "use", "never"}[k.shape.choiceStage]
		}
		if len(k.shape.kinds) == 0 {
			checked = ""
		}
		fmt.Fprintf(out, "| `%s%s` | %s | %s | %s |\n", prefix, k.name, kinds, checked, k.about)
		// These are described once, as sections.
		if !slices.Contains([]string{"variables", "env_vars", "zips", "install_tree"}, k.name) {
			writeRows(out, prefix+k.name+":", k.shape, skip)
		}
	}
}

func reference() string {
	var out strings.Builder
	out.WriteString(referenceIntroduction)
	table := func(s *shape, skip func(key) bool) {
		var rows strings.Builder
		if writeRows(&rows, "", s, skip); rows.Len() > 0 {
			out.WriteString("\n| Key | Value | Checked | Meaning |\n| --- | --- | --- | --- |\n" + rows.String())
		}
	}
	isLevelKey := func(k key) bool {
		return slices.ContainsFunc(levelKeys(), func(other key) bool { return other.name == k.name && other.about == k.about })
	}
	for _, name := range slices.Sorted(slices.Values(sectionNames)) {
		section := shapes().sections.named(name)
		if strings.HasSuffix(name, "_repos") {
			continue
		}
		fmt.Fprintf(&out, "\n## %s\n\n%s It is %s.\n", name, section.about, section.shape)
		table(section.shape, func(k key) bool { return name == "applications" && isLevelKey(k) })
		switch name {
		case "applications":
			sections := slices.DeleteFunc(slices.Clone(levelSections), func(name string) bool { return !isSection(name) })
			fmt.Fprintf(&out, "\nAn application, a workload and an experiment can each also hold the sections %s, and these keys:\n", series(codes(sections), "and"))
			table(mapping(onLoad, levelKeys()...), func(k key) bool { return isSection(k.name) && isLevelKey(k) })
		case "repos":
			out.WriteString("\nThese are alike, but cannot stand in `ramble.yaml` or in an included file:\n")
			table(shapes().sections, func(k key) bool { return !strings.HasSuffix(k.name, "_repos") || !isSection(k.name) })
		}
	}
	fmt.Fprintf(&out, "\n## Sections of later versions\n\nThese are merged without checks, and with a warning: %s.\n", series(codes(newerSections), "and"))
	return out.String()
}

func TestReferenceIsCurrent(t *testing.T) {
	if *update {
		if err := os.WriteFile(referencePath, []byte(reference()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if text, err := os.ReadFile(referencePath); err != nil || string(text) != reference() {
		t.Errorf("%s is out of date (%v); run this test with -update", referencePath, err)
	}
}
