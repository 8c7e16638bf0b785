package ramble

import (
	"slices"
	"strings"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/ramble/expand"
	"github.com/confblame/confblame/core/shape"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml/edit"
	"github.com/confblame/confblame/core/yaml/scalar"
)

// checkResult finds what no single layer shows. Without an experiment, its cost
// follows the size of `applications` and never that of `variables`.
func checkResult(r *dialect.Result) []check.Problem {
	e, isChosen := chosen(r)
	loading, building := newChecker(), newChecker()
	building.Building = isChosen
	loading.wipedSections(r.Base)
	loading.blockedSettings(r)
	building.lostBuiltin(r.Base.Get("config"), atBuild, "n_repeats")
	if config := r.Base.Get("config"); config.Get("n_repeats") != nil {
		if loading.lostBuiltin(config, inUse, "shell"); isChosen && setsEnvironment(r.Merged) {
			building.lostBuiltin(config, atBuild, "shell")
		}
	}
	visitLevels(r.Base, nil, loading.idleOverrides, loading.templatesOfExecutables)
	visitLevels(r.Base, nil, building.criteriaNames())
	// An include that could not be followed may define the variables.
	if !slices.ContainsFunc(r.Layers, func(layer dialect.Layer) bool { return layer.Missing }) {
		building.matrices(r.Base)
		if isChosen {
			building.zips(r.Base, e, r.Merged.Get("zips"))
		}
	}
	if isChosen {
		// Ramble builds all experiments at once, so a fault in any of them stops the chosen one too.
		building.Check(r.Base, shapes().sections)
		building.templatesOfExecutables(r.Merged, nil)
		building.shell(r.Merged)
		building.formattedNames(r.Merged)
		building.cycles(r.Merged, e, loading)
	}
	return unwrapPaths(append(building.Problems, loading.Problems...))
}

// visitLevels visits a level, then those below it. The merged sections are the outermost level.
func visitLevels(level *tree.Node, outer []*tree.Node, visits ...func(level *tree.Node, outer []*tree.Node)) {
	for _, visit := range visits {
		visit(level, outer)
	}
	if len(outer) < len(levelLists) {
		below := level.Get(levelLists[len(outer)]).Entries()
		outer = append(slices.Clip(outer), level)
		for _, inner := range below {
			visitLevels(inner, outer, visits...)
		}
	}
}

func (c *checker) wipedSections(root *tree.Node) {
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
			problem := c.Report(never, empty, wipedSection, "An empty "+code(name)+" erases the lower scopes",
				"With nothing under it the section is null, which replaces what "+code(lower.File.Name)+" sets. Write `{}` to change nothing, or `null` if you mean it.")
			problem.Label = "erases lower scopes"
			problem.OfferValue("{}", false)
		}
	}
}

// lostBuiltin reports a `config::` that drops a builtin value which Ramble reads with no fallback.
func (c *checker) lostBuiltin(config *tree.Node, noticed shape.Stage, name string) {
	if config == nil || config.Get(name) != nil {
		return
	}
	definitions := tree.AppendHistory(nil, config, tree.InEffect)
	cut := slices.IndexFunc(definitions, func(d tree.Definition) bool { return d.Node.Has(tree.Override) })
	if cut >= 0 && definitions[len(definitions)-1].Node.File.Name == builtinName {
		problem := c.Report(noticed, definitions[cut].Node, missingKey, "`config::` drops the builtin "+code(name),
			"It drops every builtin and default value. Use one colon, or set them all again.")
		problem.Label = "drops builtin values"
		offerOneColon(problem)
	}
}

// blockedSettings mirrors Configuration.update_config, which refuses to change a
// section that it has read in a former spelling. Settings come before the workspace is read.
func (c *checker) blockedSettings(r *dialect.Result) {
	var blocker *dialect.Layer
	for i, layer := range r.Layers {
		if layer.Loaded == nil || layer.Loaded.Document == nil {
			continue
		}
		switch config := layer.Loaded.Document.Root.Get("config"); {
		case config == nil:
		case layer.Scope == commandLineScope && blocker != nil:
			c.Report(onLoad, config, badSetting, blockedByFormerSpelling,
				code(blocker.Name)+" has the former spelling; change it to `spack`.")
		case config.Get("spack_flags").Is(tree.Map) && (layer.Scope == customScope || slices.Contains(folderScopes, layer.Scope)):
			blocker = &r.Layers[i]
		}
	}
}

// idleOverrides reports a `::` that was meant to drop what the outer levels give.
func (c *checker) idleOverrides(level *tree.Node, outer []*tree.Node) {
	for _, section := range level.Entries() {
		if !section.Has(tree.Override) || len(section.History) > 0 || !slices.Contains(levelSections, section.Key) {
			continue
		}
		if slices.ContainsFunc(outer, func(n *tree.Node) bool { return !isFalsy(n.Get(section.Key)) }) {
			problem := c.Report(never, section, idleOverride, "This `::` has no effect",
				"It drops only the same key of lower scopes. The "+code(section.Key)+" of the outer levels still apply.")
			problem.Label = "no effect"
			offerOneColon(problem)
		}
	}
}

func offerOneColon(problem *check.Problem) {
	n := problem.Node
	problem.Offer("Remove the second colon", false, func() []edit.Edit { return unmarkOverride(n) })
}

func unmarkOverride(n *tree.Node) []edit.Edit {
	start := n.File.Offset(n.At) + len(n.Key)
	if n.Has(tree.Copied) || !strings.HasPrefix(n.File.Text[min(start, len(n.File.Text)):], "::") {
		return nil
	}
	return []edit.Edit{{Start: start, End: start + 1}}
}

// templatesOfExecutables needs the merge, since a lower scope may give the template.
func (c *checker) templatesOfExecutables(level *tree.Node, _ []*tree.Node) {
	for _, executable := range level.Get("internals").Get("custom_executables").Entries() {
		require(&c.Checker, atBuild, executable, "template")
		if template := executable.Get("template"); template.Is(tree.Int) || template.Is(tree.Float) {
			problem := c.Report(atBuild, template, check.WrongType, "`template` must be a string or a list", "")
			problem.OnValue = true
			problem.OfferValue(scalar.SingleQuoted(template.Raw), true)
		}
	}
}

// criteriaNames returns a visit that reports a criterion whose name this or an outer level has used.
func (c *checker) criteriaNames() func(*tree.Node, []*tree.Node) {
	var byDepth [len(levelLists) + 1]map[string]*tree.Node
	return func(level *tree.Node, outer []*tree.Node) {
		depth := len(outer)
		byDepth[depth] = nil
		for _, criterion := range level.Get("success_criteria").Items() {
			name := criterion.Get("name")
			if !name.Is(tree.String) {
				continue
			}
			if i := slices.IndexFunc(byDepth[:depth+1], func(names map[string]*tree.Node) bool { return names[name.Text] != nil }); i >= 0 {
				problem := c.Report(atBuild, name, nameClash, "Two success criteria are called "+code(name.Text),
					"A criterion does not override its namesake, here the one at "+placeOf(byDepth[i][name.Text])+".")
				problem.OnValue, problem.Label = true, "name taken"
				continue
			}
			if byDepth[depth] == nil {
				byDepth[depth] = map[string]*tree.Node{}
			}
			byDepth[depth][name.Text] = name
		}
	}
}

// shell reports a shell that Ramble has no commands for, once it must set an environment variable.
func (c *checker) shell(final *tree.Node) {
	shell := final.Get("config").Get("shell")
	if shell.Is(tree.String) && !slices.Contains(shells, shell.Text) && shell.Text != "bat" && setsEnvironment(final) {
		c.WrongChoice(shell, atBuild, shells)
	}
}

// setsEnvironment reports whether an experiment's blocks of env_vars make Ramble write a shell command.
func setsEnvironment(final *tree.Node) bool {
	blocks := final.Get("env_vars").Items()
	return slices.ContainsFunc(slices.Concat(entriesNamed(blocks, "set"), entriesNamed(blocks, "unset")), func(action *tree.Node) bool { return !action.IsLeaf() })
}

func (c *checker) formattedNames(final *tree.Node) {
	formatted := final.Get("formatted_executables")
	for _, variable := range final.Get("variables").Entries() {
		if formatted.Get(variable.Key) != nil {
			variableClash(&c.Checker, atBuild, variable)
		}
	}
	for _, entry := range formatted.Entries() {
		if isReserved(entry.Key) {
			c.Report(atBuild, entry, reservedVariable, code(entry.Key)+" is reserved", "A formatted executable defines the variable of its name.")
		}
	}
}

// alwaysExpanded returns the values that Ramble expands in an experiment, whatever its application.
func alwaysExpanded(final *tree.Node) []*tree.Node {
	blocks, variants, internals := final.Get("env_vars").Items(), final.Get("variants"), final.Get("internals")
	values := slices.Concat(entriesNamed(blocks, "set"), entriesNamed(blocks, "prepend"),
		entriesNamed(final.Get("formatted_executables").Entries(), "commands"), entriesNamed(final.Get("modifiers").Items(), "mode"),
		[]*tree.Node{variants.Get("package_manager"), variants.Get("workflow_manager")})
	for _, additions := range entriesNamed(blocks, "append") {
		values = slices.Concat(values, entriesNamed(additions.Items(), "vars"), entriesNamed(additions.Items(), "paths"))
	}
	for _, name := range slices.Concat(internals.Get("executables").Items(), entriesNamed(internals.Get("executable_injection").Items(), "name")) {
		if executable := internals.Get("custom_executables").Get(name.Text); isFalsy(executable.Get("variables")) {
			values = append(values, executable.Get("template"))
		}
	}
	return slices.DeleteFunc(values, isFalsy)
}

// cycles reports circular variables: as errors where Ramble is sure to expand
// them, and to others where only the application can tell.
func (c *checker) cycles(final *tree.Node, e experiment, others *checker) {
	x := expand.New(final.Get("variables").Get)
	x.OnCycle = func(variable *tree.Node, names []string) { cycle(&c.Checker, atBuild, variable, names) }
	x.Text(e[2].Key)
	for _, name := range []string{"mpi_command", "batch_submit", "n_ranks", "n_nodes", "processes_per_node", "n_threads", "env_name"} {
		x.Variable(name)
	}
	var expandAll func(*tree.Node)
	expandAll = func(n *tree.Node) {
		if n.IsScalar() {
			x.Value(n)
		}
		for _, child := range n.Children {
			expandAll(child)
		}
	}
	for _, n := range alwaysExpanded(final) {
		expandAll(n)
	}

	x.OnCycle = func(variable *tree.Node, names []string) { cycle(&others.Checker, inUse, variable, names) }
	for _, variable := range final.Get("variables").Entries() {
		if strings.Contains(variable.Text, "{") {
			x.Variable(variable.Key)
		}
	}
}
