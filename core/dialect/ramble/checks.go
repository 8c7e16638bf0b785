package ramble

import (
	"cmp"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/ramble/expand"
	"github.com/confblame/confblame/core/dialect/scoped"
	"github.com/confblame/confblame/core/shape"
	"github.com/confblame/confblame/core/tree"
)

var wipedSection = &check.Code{Name: "wiped-section", Meaning: "A section with nothing under it erases what the lower scopes set."}

// check finds what no single layer shows.
func (v version) check(r *dialect.Result) []check.Problem {
	c := v.NewChecker()
	wipedSections(c, r.Base)
	v.checkSettings(c, r)
	return v.Project.UnwrapPaths(append(v.experiments.Check(v.Tool, r), c.Problems...))
}

func wipedSections(c *shape.Checker, root *tree.Node) {
	for _, name := range []string{"variables", "variants", "env_vars"} {
		section := root.Get(name)
		if section == nil {
			continue
		}
		definitions := tree.AppendHistory(nil, section, tree.InEffect)
		// Only the highest definition that is no mapping erases anything that would have counted.
		i := slices.IndexFunc(definitions, func(d tree.Definition) bool { return d.Node.Kind != tree.Map || d.Node.Has(tree.Override) })
		if i < 0 || i+1 == len(definitions) {
			continue
		}
		empty, lower := definitions[i].Node, definitions[i+1].Node
		if empty.Is(tree.Null) && empty.Raw == "" && !empty.Has(tree.Override) && !lower.IsLeaf() && lower.File != empty.File {
			problem := c.Report(shape.Never, empty, wipedSection, "An empty "+check.AsCode(name)+" erases the lower scopes",
				"With nothing under it the section is null, which replaces what "+check.AsCode(lower.File.Name)+" sets. Write `{}` to change nothing, or `null` if you mean it.")
			problem.Label = "erases lower scopes"
			problem.OfferValue("{}", false)
		}
	}
}

// checkSettings mirrors Configuration.update_config, which refuses to change a
// section that it has read in a former spelling. Settings come before the workspace is read.
func (v version) checkSettings(c *shape.Checker, r *dialect.Result) {
	var former *tree.Node
	for _, layer := range r.Layers {
		areSettings := layer.Scope == scoped.CommandLine
		if layer.Loaded == nil || layer.Loaded.Document == nil || !areSettings && layer.Scope != scoped.Custom && !slices.Contains(v.FolderScopes, layer.Scope) {
			continue
		}
		for _, section := range layer.Loaded.Document.Root.Entries() {
			switch {
			case areSettings && section.Key == "variables":
				splitValue(c, section)
			case section.Key != "config":
			case areSettings && former != nil:
				c.Report(shape.OnLoad, section, scoped.BadSetting, "`spack_flags` blocks settings in `config`",
					scoped.PlaceOf(former)+" has the former spelling; change it to `spack`.")
			case section.Get("spack_flags").Is(tree.Map):
				former = section.Get("spack_flags")
			}
		}
	}
}

// splitValue warns of a setting whose value, such as a URL or a time, has colons that Ramble takes for keys.
func splitValue(c *shape.Checker, variables *tree.Node) {
	for _, variable := range variables.Entries() {
		if !variable.Is(tree.Map) || variable.Has(tree.Flow) || variable.IsLeaf() {
			continue
		}
		isSplit := expand.IsDigits(variable.Children[0].Key)
		for part := range variable.All() {
			isSplit = isSplit || strings.HasPrefix(cmp.Or(part.Text, part.Key), "//")
		}
		if isSplit {
			c.Report(shape.Never, variable, check.ReadAs, check.AsCode(variable.Key)+" becomes a mapping",
				"Ramble splits a setting at every colon. Put the value in double quotes, with `\\x3a` for each colon.").Label = "read as a mapping"
		}
	}
}
