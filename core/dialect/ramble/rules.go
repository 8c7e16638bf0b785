package ramble

import (
	"slices"
	"strings"
	"unicode"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect/ramble/expand"
	"github.com/confblame/confblame/core/shape"
	"github.com/confblame/confblame/core/tree"
)

// This file holds the rules that shapes name.

func requires(noticed shape.Stage, names ...string) shape.Rule {
	return func(c *shape.Checker, n *tree.Node) { require(c, noticed, n, names...) }
}

func require(c *shape.Checker, noticed shape.Stage, n *tree.Node, names ...string) {
	if !n.Is(tree.Map) {
		return
	}
	var absent []string
	for _, name := range names {
		if n.Get(name) == nil && !isMisspeltIn(n, name) {
			absent = append(absent, name)
		}
	}
	if absent == nil {
		return
	}
	var detail string
	if noticed == onLoad {
		detail = "It checks each file alone, so another scope cannot supply the rest."
	}
	c.Report(noticed, n, missingKey, check.Subject(n)+" needs "+check.CodeSeries(absent, "and"), detail).Label = "no " + absent[0]
}

// isMisspeltIn tells that the lack of a key only follows from a typo that Ramble refuses.
func isMisspeltIn(n *tree.Node, name string) bool {
	return n.Written().Parent.Is(tree.List) && n.Written().Parent.Key != "executable_injection" &&
		slices.ContainsFunc(n.Children, func(entry *tree.Node) bool { return check.Distance(entry.Key, name, 1) <= 1 })
}

func newerThanReference(c *shape.Checker, n *tree.Node) {
	detail := "Ramble 0.6.0-dev refuses it, and later versions accept it. It is merged here, but not checked."
	if isSection(n.Key) {
		detail += " Every version reads it from " + code("configs/"+n.Key+sectionSuffix) + "."
	}
	c.Report(never, n, newerKey, code(n.Key)+" needs a newer Ramble here", detail).Label = "newer Ramble only"
}

func checkCriterion(c *shape.Checker, n *tree.Node) {
	require(c, atBuild, n, "name", "mode")
	switch mode := n.Get("mode"); {
	case mode == nil:
	case mode.Text == "fom_comparison":
		require(c, atBuild, n, "fom_name", "formula")
	case mode.Text == "string" && n.Get("anti_match") == nil:
		require(c, atBuild, n, "match")
	case mode.Text == "string" && n.Get("match") != nil:
		c.Report(atBuild, n.Get("anti_match"), check.BadValue, "A criterion takes `match` or `anti_match`, not both", "Write two criteria.")
	}
}

// checkRepeatCount reports what Python's int() refuses.
func checkRepeatCount(c *shape.Checker, n *tree.Node) {
	switch n.Kind {
	case tree.Int, tree.Bool:
		return
	case tree.Float:
		if strings.HasPrefix(n.Text, "-.") == strings.HasPrefix(n.Text, ".") {
			return
		}
	case tree.String:
		digits := strings.TrimLeft(strings.TrimSpace(n.Text), "+-")
		if expand.IsDigits(strings.ReplaceAll(digits, "_", "")) {
			return
		}
	default:
	}
	c.Report(atBuild, n, check.BadValue, "`n_repeats` must be a whole number", "It does not expand variables here.").OnValue = true
}

func checkMirrorNames(c *shape.Checker, n *tree.Node) {
	isWord := func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsNumber(r) }
	for _, mirror := range n.Children {
		if mirror.KeyKind != tree.String || !strings.ContainsFunc(mirror.Key, isWord) {
			c.Report(onLoad, mirror, check.BadValue, code(mirror.Key)+" cannot name a mirror", "A name is a string with a letter, a digit or `_` in it.")
		}
	}
}

func checkPackage(c *shape.Checker, n *tree.Node) {
	if spec := n.Get("spack_spec"); spec != nil {
		c.Report(atBuild, spec, check.RenamedKey, "`spack_spec` is now `pkg_spec`", "").OfferRename("pkg_spec", true)
	}
}

func checkSpackSection(c *shape.Checker, n *tree.Node) {
	if n.IsLeaf() {
		return
	}
	problem := c.Report(atBuild, n, check.RenamedKey, "The section `spack` is now `software`", "")
	problem.Suggestion = "software"
	// In spack.yaml, the file's name must change with the key.
	if sectionOfFile(n.File.Name) == "" {
		problem.OfferRename("software", false)
	}
}

func checkSpackFlags(c *shape.Checker, n *tree.Node) {
	problem := c.Report(never, n, check.RenamedKey, "`spack_flags` is now `spack`",
		"Ramble still converts it on loading: `install: X` replaces this file's `spack:install` with `flags: X`.")
	problem.Suggestion, problem.Label = "spack", "former spelling"
}

func checkModuleRoots(c *shape.Checker, n *tree.Node) {
	c.Report(never, n, check.RemovedKey, "`module_roots` is no longer read", "Ramble prints a warning and ignores it.").OfferRemoval(true)
}

// isReserved reports whether only Ramble may define the variable.
func isReserved(name string) bool {
	switch name {
	case "workspace_name", "application_name", "workload_name", "experiment_name",
		"application_namespace", "workload_namespace", "experiment_namespace",
		"simplified_application_namespace", "simplified_workload_namespace", "simplified_experiment_namespace",
		"application_run_dir", "workload_run_dir", "experiment_run_dir",
		"application_input_dir", "workload_input_dir", "license_input_dir",
		"experiment_hash", "experiment_index", "experiment_status", "experiment_template_name", "experiments_file",
		"log_dir", "log_file", "err_file", "env_path", "input_name", "repeat_index",
		"unformatted_command", "unformatted_command_without_logs":
		return true
	}
	return false
}

// checkVariableNames checks the variables that go straight into experiments.
func checkVariableNames(c *shape.Checker, n *tree.Node) {
	for _, variable := range n.Children {
		switch {
		case isReserved(variable.Key):
			c.Report(atBuild, variable, reservedVariable, code(variable.Key)+" is reserved",
				"Only Ramble may define it, so give yours another name.").Label = "reserved"
		case variable.Key == "command":
			variableClash(c, inUse, variable)
		case variable.Kind == tree.String && expand.RefersTo(variable.Text, variable.Key):
			cycle(c, inUse, variable, []string{variable.Key})
		case !variable.IsLeaf() && isIndentedTooFar(variable):
			problem := c.Report(never, variable, check.MisplacedKey, code(variable.Key)+" is indented under `variables`",
				"Ramble takes it for a variable of that name.")
			problem.Label = "just a variable"
			if outer, s := c.Enclosing(); s.Named(variable.Key) != nil {
				to := outer.WrittenPath().With(tree.Step{Key: variable.Key})
				problem.Suggestion = unwrapped(to).Dotted()
				problem.OfferMove("Move it out of `variables`", to, false)
			}
		}
	}
}

// isIndentedTooFar reports whether a variable has the name and the content of a key that belongs beside `variables`.
func isIndentedTooFar(variable *tree.Node) bool {
	switch variable.Key {
	case "variables", "env_vars", "internals", "formatted_executables", "applications", "workloads", "experiments", "software", "zips":
		return variable.Kind == tree.Map && !shape.IsBareReference(variable)
	case "modifiers", "success_criteria", "chained_experiments":
		return variable.Children[0].Get("name") != nil
	case "matrix":
		return variable.Kind == tree.List && variable.Written().Parent.Get(variable.Children[0].Text).Is(tree.List)
	}
	return false
}

func checkVariable(c *shape.Checker, n *tree.Node) {
	if shape.IsBareReference(n) {
		c.BareReference(never, n)
	}
	if n.Kind == tree.List {
		for _, item := range n.Children {
			checkVariable(c, item)
		}
	}
}

func variableClash(c *shape.Checker, noticed shape.Stage, variable *tree.Node) {
	c.Report(noticed, variable, nameClash, code(variable.Key)+" is also a formatted executable",
		"A formatted executable defines the variable of its name, so give yours another.").Label = "name taken"
}

// cycle reports the variable from which the references in names lead back to it.
func cycle(c *shape.Checker, noticed shape.Stage, variable *tree.Node, names []string) {
	detail := "A reference sees only the winning definition, never a lower one."
	if len(names) > 1 {
		detail = "The references run from " + code(strings.Join(names, "` to `")) + " and back."
	}
	problem := c.Report(noticed, variable, circularVariable, code(variable.Key)+" refers to itself", detail)
	problem.OnValue, problem.Label = true, "circular"
}
