package experiment

import (
	"slices"
	"strings"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/ramble/sections"
	"github.com/confblame/confblame/core/dialect/scoped"
	"github.com/confblame/confblame/core/shape"
	"github.com/confblame/confblame/core/tree"
	"github.com/confblame/confblame/core/yaml/edit"
	"github.com/confblame/confblame/core/yaml/scalar"
)

// checker collects the problems of building experiments.
type checker struct {
	*shape.Checker
	Rules
	zipIndexes map[*tree.Node]map[string][]*tree.Node
}

// Check finds the faults in experiments that no single layer shows. Without a chosen one,
// its cost follows the size of `applications` and never that of `variables`.
func (rules Rules) Check(tool *scoped.Tool, r *dialect.Result) []check.Problem {
	e := rules.chosen(r).levels
	loading := &checker{Checker: tool.NewChecker(), Rules: rules}
	building := &checker{tool.NewChecker(), rules, map[*tree.Node]map[string][]*tree.Node{}}
	building.Building = e != nil
	building.lostBuiltin(r.Base.Get("config"), shape.AtBuild, "n_repeats")
	if config := r.Base.Get("config"); config.Get("n_repeats") != nil {
		if loading.lostBuiltin(config, shape.InUse, "shell"); e != nil && setsEnvironment(r.Merged) {
			building.lostBuiltin(config, shape.AtBuild, "shell")
		}
	}
	// An include that could not be followed may define the variables of a matrix or a zip.
	isComplete := !slices.ContainsFunc(r.Layers, func(layer dialect.Layer) bool { return layer.Missing })
	checkCriteria, checkOrder := repeats(criteriaNames, building.criterionTwice), repeats(executableNames, building.executableTwice)
	hasTemplate := rules.givenTemplates(r.Base)
	for l := range topOf(r.Base).all {
		loading.idleOverrides(l)
		loading.templatesOfExecutables(l.last(), hasTemplate)
		checkCriteria(l)
		checkOrder(l)
		if l.depth() == Own && isComplete {
			building.matrices(l)
		}
	}
	if e != nil && isComplete {
		building.zips(e, r.Merged.Get("zips"))
	}
	if e != nil {
		// Ramble builds all experiments at once, so a fault in any of them stops the chosen one too.
		building.Checker.Check(r.Base, tool.Shapes().Sections)
		building.templatesOfExecutables(r.Merged, nil)
		building.shell(r.Merged)
		building.formattedNames(r.Merged)
		building.cycles(r.Merged, e, loading)
	}
	return append(building.Problems, loading.Problems...)
}

// lostBuiltin reports a `config::` that drops a builtin value which Ramble reads with no fallback.
func (c *checker) lostBuiltin(config *tree.Node, noticed shape.Stage, name string) {
	if config == nil || config.Get(name) != nil {
		return
	}
	definitions := tree.AppendHistory(nil, config, tree.InEffect)
	cut := slices.IndexFunc(definitions, func(d tree.Definition) bool { return d.Node.Has(tree.Override) })
	if cut >= 0 && definitions[len(definitions)-1].Node.File.Name == scoped.BuiltinName {
		problem := c.Report(noticed, definitions[cut].Node, scoped.MissingKey, "`config::` drops the builtin "+check.AsCode(name),
			"It drops every builtin and default value. Use one colon, or set them all again.")
		problem.Label = "drops builtin values"
		offerOneColon(problem)
	}
}

// idleOverrides reports a `::` that was meant to drop what the outer levels give.
func (c *checker) idleOverrides(l levels) {
	for _, section := range l.last().Entries() {
		if !section.Has(tree.Override) || len(section.History) > 0 || !slices.Contains(c.InLevels(), section.Key) {
			continue
		}
		if slices.ContainsFunc(l[Top:l.depth()], func(n *tree.Node) bool { return !scoped.IsFalsy(n.Get(section.Key)) }) {
			problem := c.Report(shape.Never, section, scoped.IdleOverride, "This `::` has no effect",
				"It drops only the same key of lower scopes. The "+check.AsCode(section.Key)+" of the outer levels still apply.")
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

// givenTemplates returns the executables whose template one level may give to another.
func (rules Rules) givenTemplates(root *tree.Node) map[string]bool {
	if !rules.MergesFields() {
		return nil
	}
	names := map[string]bool{}
	for l := range topOf(root).all {
		for _, executable := range l.last().Get("internals").Get("custom_executables").Entries() {
			if executable.Get("template") != nil {
				names[executable.Key] = true
			}
		}
	}
	return names
}

// templatesOfExecutables needs the merge, since a lower scope may give the template.
func (c *checker) templatesOfExecutables(level *tree.Node, givenElsewhere map[string]bool) {
	for _, executable := range level.Get("internals").Get("custom_executables").Entries() {
		if !givenElsewhere[executable.Key] {
			sections.Require(c.Checker, shape.AtBuild, executable, "template")
		}
		if template := executable.Get("template"); template.IsNumber() {
			problem := c.Report(shape.AtBuild, template, check.WrongType, "`template` must be a string or a list", "")
			problem.OnValue = true
			problem.OfferValue(scalar.SingleQuoted(template.Raw), true)
		}
	}
}

// shell reports a shell that Ramble has no commands for, once it must set an environment variable.
func (c *checker) shell(final *tree.Node) {
	shell := final.Get("config").Get("shell")
	if shell.Is(tree.String) && !slices.Contains(sections.Shells, shell.Text) && shell.Text != "bat" && setsEnvironment(final) {
		c.WrongChoice(shell, shape.AtBuild, sections.Shells)
	}
}

// setsEnvironment reports whether an experiment's blocks of env_vars make Ramble write a shell command.
func setsEnvironment(final *tree.Node) bool {
	blocks := final.Get("env_vars").Items()
	return slices.ContainsFunc(slices.Concat(scoped.EntriesNamed(blocks, "set"), scoped.EntriesNamed(blocks, "unset")), func(action *tree.Node) bool { return !action.IsLeaf() })
}

func (c *checker) formattedNames(final *tree.Node) {
	formatted := final.Get("formatted_executables")
	for _, variable := range final.Get("variables").Entries() {
		if formatted.Get(variable.Key) != nil {
			sections.ReportClash(c.Checker, shape.AtBuild, variable)
		}
	}
	for _, entry := range formatted.Entries() {
		if c.IsReserved(entry.Key) {
			c.Report(shape.AtBuild, entry, sections.ReservedVariable, check.AsCode(entry.Key)+" is reserved", "A formatted executable defines the variable of its name.")
		}
	}
}

// alwaysExpanded returns the values that Ramble expands in an experiment, whatever its application.
func alwaysExpanded(final *tree.Node) []*tree.Node {
	blocks, variants, internals := final.Get("env_vars").Items(), final.Get("variants"), final.Get("internals")
	values := slices.Concat(scoped.EntriesNamed(blocks, "set"), scoped.EntriesNamed(blocks, "prepend"),
		scoped.EntriesNamed(final.Get("formatted_executables").Entries(), "commands"), scoped.EntriesNamed(final.Get("modifiers").Items(), "mode"),
		[]*tree.Node{variants.Get("package_manager"), variants.Get("workflow_manager")})
	for _, additions := range scoped.EntriesNamed(blocks, "append") {
		values = slices.Concat(values, scoped.EntriesNamed(additions.Items(), "vars"), scoped.EntriesNamed(additions.Items(), "paths"))
	}
	for _, name := range slices.Concat(internals.Get("executables").Items(), scoped.EntriesNamed(internals.Get("executable_injection").Items(), "name")) {
		if executable := internals.Get("custom_executables").Get(name.Text); scoped.IsFalsy(executable.Get("variables")) {
			values = append(values, executable.Get("template"))
		}
	}
	return slices.DeleteFunc(values, scoped.IsFalsy)
}

// cycles reports circular variables: as errors where Ramble is sure to expand
// them, and to others where only the application can tell.
func (c *checker) cycles(final *tree.Node, e levels, others *checker) {
	x := c.Grammar().New(final.Get("variables").Get)
	x.OnCycle = func(variable *tree.Node, names []string) {
		sections.ReportCycle(c.Checker, shape.AtBuild, variable, names)
	}
	x.Text(e[Own].Key)
	for _, name := range []string{"mpi_command", "batch_submit", "n_ranks", "n_nodes", "processes_per_node", "n_threads", "env_name"} {
		x.Variable(name)
	}
	for _, value := range alwaysExpanded(final) {
		for n := range value.All() {
			if n.IsScalar() {
				x.Value(n)
			}
		}
	}

	x.OnCycle = func(variable *tree.Node, names []string) {
		sections.ReportCycle(others.Checker, shape.InUse, variable, names)
	}
	for _, variable := range final.Get("variables").Entries() {
		if strings.Contains(variable.Text, "{") {
			x.Variable(variable.Key)
		}
	}
}
