package sections

import (
	"strings"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/shape"
	"github.com/confblame/confblame/core/tree"
)

// The faults in the names and references of variables.
var (
	ReservedVariable = &check.Code{Name: "reserved-variable", Meaning: "A variable has a name that only Ramble may define."}
	CircularVariable = &check.Code{Name: "circular-variable", Meaning: "A variable refers to itself, directly or through others."}
	NameClash        = &check.Code{Name: "name-clash", Meaning: "Two success criteria, or a variable and a formatted executable, share a name."}
)

// IsReserved reports whether only Ramble may define the variable.
func (v Version) IsReserved(name string) bool {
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
	case "application_spec", "workload_group", "workload_template_name", "is_repeat_parent", "is_repeat_child", "RAMBLE_STATUS":
		return v >= V07
	}
	return v >= V07 && (Workspace.Variables[name] != "" || isOfObject(name))
}

// isOfObject reports whether a name starts like those that hold an object's version or variants.
func isOfObject(name string) bool {
	for _, kind := range []string{"application", "modifier", "system", "platform"} {
		if rest, found := strings.CutPrefix(name, kind); found {
			parts := strings.Split(rest, "::")
			return strings.HasPrefix(rest, "_version") ||
				len(parts) > 2 && parts[0] == "" && (parts[1] == "variant" || strings.HasPrefix(parts[2], "version"))
		}
	}
	return false
}

// checkVariableNames checks the variables that go straight into experiments.
func (v Version) checkVariableNames(c *shape.Checker, n *tree.Node) {
	for _, variable := range n.Children {
		switch {
		case v.IsReserved(variable.Key):
			c.Report(atBuild, variable, ReservedVariable, check.AsCode(variable.Key)+" is reserved",
				"Only Ramble may define it, so give yours another name.").Label = "reserved"
		case variable.Key == "command":
			ReportClash(c, inUse, variable)
		case variable.Kind == tree.String && v.Grammar().RefersTo(variable.Text, variable.Key):
			ReportCycle(c, inUse, variable, []string{variable.Key})
		case !variable.IsLeaf() && isIndentedTooFar(variable):
			problem := c.Report(never, variable, check.MisplacedKey, check.AsCode(variable.Key)+" is indented under `variables`",
				"Ramble takes it for a variable of that name.")
			problem.Label = "just a variable"
			if outer, s := c.Enclosing(); s.Named(variable.Key) != nil {
				to := outer.WrittenPath().With(tree.Step{Key: variable.Key})
				problem.Suggestion = Workspace.Unwrapped(to).Dotted()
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

// ReportClash reports a variable that has the name of a formatted executable.
func ReportClash(c *shape.Checker, noticed shape.Stage, variable *tree.Node) {
	c.Report(noticed, variable, NameClash, check.AsCode(variable.Key)+" is also a formatted executable",
		"A formatted executable defines the variable of its name, so give yours another.").Label = "name taken"
}

// ReportCycle reports the variable from which the references in names lead back to it.
func ReportCycle(c *shape.Checker, noticed shape.Stage, variable *tree.Node, names []string) {
	detail := "A reference sees only the winning definition, never a lower one."
	if len(names) > 1 {
		detail = "The references run from " + check.AsCode(strings.Join(names, "` to `")) + " and back."
	}
	problem := c.Report(noticed, variable, CircularVariable, check.AsCode(variable.Key)+" refers to itself", detail)
	problem.OnValue, problem.Label = true, "circular"
}
