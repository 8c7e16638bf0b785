package ramble

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect/ramble/sections"
	"github.com/confblame/confblame/core/shape"
)

var update = flag.Bool("update", false, "rewrite the section reference")

const referencePath = "../../../docs/ramble-sections.md"

const referenceIntroduction = `# Ramble's sections

<!-- Generated: go test ./core/dialect/ramble -run TestReference -update -->

The keys that confblame checks and completes, for Ramble 0.7. What 0.7 added to 0.6 was read from its source and not run. [ramble.md](ramble.md) says how the sections merge, and [what differs in 0.6](ramble.md#versions).

` + "`<name>` is a name of your choice, and `[]` an item of a list." + ` A boolean is not a number. "Checked" says when Ramble notices a wrong type:

| Checked | Ramble | confblame |
| --- | --- | --- |
| load | refuses the file | error |
| build | stops when it builds experiments | error with an experiment chosen, else warning |
| use | stops if it comes to use the value | warning |
| never | carries on | warning |
`

func writeRows(out *strings.Builder, prefix string, s *shape.Shape, skip func(*shape.Key) bool) {
	if s.Item != nil {
		writeRows(out, strings.TrimSuffix(prefix, ":")+"[]:", s.Item, skip)
		return
	}
	for _, k := range append(slices.Clip(s.Keys), s.Free) {
		if k == nil || skip(k) {
			continue
		}
		kinds, checked := k.Shape.String(), []string{"load", "build", "use", "never"}[k.Shape.KindStage]
		if k.Shape.Choices != nil {
			kinds, checked = check.CodeSeries(k.Shape.Choices, "or"), []string{"load", "build", "use", "never"}[k.Shape.ChoiceStage]
		}
		if len(k.Shape.Kinds) == 0 {
			checked = ""
		}
		fmt.Fprintf(out, "| `%s%s` | %s | %s | %s |\n", prefix, k.Name, kinds, checked, k.About)
		// These are described once, as sections.
		if !slices.Contains([]string{"variables", "env_vars", "zips"}, k.Name) {
			writeRows(out, prefix+k.Name+":", k.Shape, skip)
		}
	}
}

func isUnread(k *shape.Key) bool { return k.About == sections.UnreadAbout }

func namesOf(s *shape.Shape, wanted func(*shape.Key) bool) string {
	var names []string
	for _, k := range s.Keys {
		if wanted(k) {
			names = append(names, k.Name)
		}
	}
	slices.Sort(names)
	return "`" + strings.Join(names, "`, `") + "`"
}

func reference() string {
	var out strings.Builder
	out.WriteString(referenceIntroduction)
	table := func(s *shape.Shape, skip func(*shape.Key) bool) {
		var rows strings.Builder
		if writeRows(&rows, "", s, skip); rows.Len() > 0 {
			out.WriteString("\n| Key | Value | Checked | Meaning |\n| --- | --- | --- | --- |\n" + rows.String())
		}
	}
	isLevelKey := func(k *shape.Key) bool {
		return slices.ContainsFunc(sections.V07.LevelKeys(), func(other *shape.Key) bool { return other.Name == k.Name && other.About == k.About })
	}
	for _, name := range slices.Sorted(slices.Values(v07.Sections.Names)) {
		section := v07.Shapes().Sections.Named(name)
		if strings.HasSuffix(name, "_repos") {
			continue
		}
		fmt.Fprintf(&out, "\n## %s\n\n%s It is %s.\n", name, section.About, section.Shape)
		table(section.Shape, func(k *shape.Key) bool { return name == "applications" && isLevelKey(k) || isUnread(k) })
		switch name {
		case "config":
			fmt.Fprintf(&out, "\nThese keys come from Spack. Ramble checks their types on loading, but does not read them: %s.\n", namesOf(section.Shape, isUnread))
		case "applications":
			shared := slices.DeleteFunc(slices.Clone(sections.V07.InLevels()), func(name string) bool { return !v07.IsSection(name) })
			fmt.Fprintf(&out, "\nAn application, a workload and an experiment can each also hold the sections %s, and these keys:\n", check.CodeSeries(shared, "and"))
			table(shape.Mapping(shape.OnLoad, sections.V07.LevelKeys()...), func(k *shape.Key) bool { return v07.IsSection(k.Name) && isLevelKey(k) })
		case "repos":
			isAlike := func(k *shape.Key) bool { return strings.HasSuffix(k.Name, "_repos") }
			fmt.Fprintf(&out, "\nThe other kinds of definition have sections of the same form: %s.\n", namesOf(v07.Shapes().Sections, isAlike))
		}
	}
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
