package sections

import (
	"slices"
	"strings"

	"github.com/confblame/confblame/core/dialect/scoped"
	"github.com/confblame/confblame/core/shape"
	"github.com/confblame/confblame/core/tree"
)

// The stages at which Ramble notices a fault, short for the tables.
const (
	onLoad  = shape.OnLoad
	atBuild = shape.AtBuild
	inUse   = shape.InUse
	never   = shape.Never
)

// key is short for the tables below.
var key = shape.Entry

var (
	anything  = shape.Anything
	aString   = shape.OfKind(tree.String)
	aBoolean  = shape.OfKind(tree.Bool)
	anInteger = shape.OfKind(tree.Int)
	aNameList = shape.ListOf(aString)
)

// text takes a string or a number. The booleans of 0.7 keep their spelling, and so pass for numbers.
func (v Version) text() *shape.Shape {
	return shape.OfKind(tree.String, tree.Int, tree.Float).Or(since(v, V07, tree.Bool)...)
}

const newerAbout = "Only later versions of Ramble know it."

func newer(name string) *shape.Key {
	return key(name, anything.With(onlyNewer("")), newerAbout).Hide()
}

// commonVariables are those that Ramble itself gives a meaning.
var commonVariables = [][2]string{
	{"mpi_command", "The launcher put before executables that use MPI. Every experiment needs one."},
	{"batch_submit", "The command that starts an experiment's script. Every experiment needs one."},
	{"n_nodes", "The number of nodes. Ramble derives it from `n_ranks` and `processes_per_node` if it is not set."},
	{"n_ranks", "The number of MPI ranks. Ramble derives it from `n_nodes` and `processes_per_node` if it is not set."},
	{"processes_per_node", "The ranks on each node. Ramble derives it from `n_ranks` and `n_nodes` if it is not set."},
	{"n_threads", "The threads of each rank. Default: 1."},
	{"env_name", "The software environment that the experiment uses. Default: the application's name."},
}

// variables describes a mapping of variables that may use any name.
func variables() *shape.Shape {
	s := shape.Mapping(never, key("<name>", anything.With(checkVariable), "A variable, which other values use as `{name}`. A list gives one experiment for each item."))
	for _, variable := range commonVariables {
		s.Add(key(variable[0], s.Free.Shape, variable[1]))
	}
	s.IsFree = func(*tree.Node) bool { return true } // a name that is like one of those is no typo
	return s.Or(tree.Null)
}

func zipsKey() *shape.Key {
	return key("zips", shape.Mapping(never, key("<name>", aNameList, "The list variables that advance together. They must be equally long.")),
		"Groups of list variables that a matrix takes as one.")
}

// LevelKeys can stand in an application, a workload and an experiment. Most are sections too.
func (v Version) LevelKeys() []*shape.Key {
	aVariable := anything.With(checkVariable)
	return []*shape.Key{
		key("variables", variables().With(v.checkVariableNames), "The values that `{name}` stands for in experiments."),
		key("variants", shape.Mapping(never, append([]*shape.Key{
			key("package_manager", aVariable, "The package manager that installs the software, such as `spack`, or null for none."),
			key("workflow_manager", aVariable, "The workflow manager that submits the experiments, such as `slurm`, or null for none."),
			key("<name>", aVariable, "A variant that an application defines."),
		}, since(v, V07,
			key("system", aVariable, "The system that the experiments run on."),
			key("platform", aVariable, "The kind of node that they run on."),
		)...)...).Or(tree.Null), "Choices in how experiments are made."),
		key("env_vars", v.envVars(), "Changes to each experiment's environment variables."),
		key("internals", v.internals(), "Changes to the commands that an application runs."),
		key("modifiers", shape.ListOf(shape.Mapping(onLoad,
			key("name", aString, "The modifier. Required."),
			key("mode", aString, "One of the modifier's modes; `disabled` switches it off."),
			key("on_executable", aNameList, "Glob patterns for the executables that it applies to. Default: all."),
		).With(requires(atBuild, "name"))), "The modifiers applied to experiments, such as profilers."),
		key("success_criteria", shape.ListOf(successCriterion()), "The tests that an experiment's output must pass."),
		zipsKey(),
		key("formatted_executables", shape.Mapping(never, key("<name>", shape.Mapping(onLoad,
			key("prefix", aString, "Text put before each line, after the indentation."),
			key("indentation", shape.OfKind(tree.Int, tree.Float), "Spaces put before each line."),
			key("join_separator", aString, "Text put between lines. Default: a line break."),
			key("commands", aNameList, "The commands to format. Default: all of the experiment's."),
		), "Defines the variable of this name, so no other variable may have it.")), "Variables that hold an experiment's commands, laid out for a script."),
		key("template", aBoolean, "Makes the experiments run only where another one chains them."),
		key("tags", aNameList, "Labels by which commands select experiments."),
		key("chained_experiments", shape.ListOf(shape.Mapping(onLoad,
			key("name", aString, "The experiments to chain, as a glob pattern for `application.workload.experiment`."),
			key("command", aString, "The command that runs the chained experiment."),
			key("order", shape.OneOf(inUse, "before_chain", "before_root", "after_root", "after_chain"), "Where it runs. Default: `after_root`."),
			key("inherit_variables", aNameList, "Variables that it takes from this experiment."),
			key("variables", variables(), "Variables that replace its own."),
		).With(requires(inUse, "name", "command"))), "Other experiments that run as part of this one."),
		from(v, V07, tablesKey(), newer("tables")),
	}
}

// actions describes changes to environment variables.
func actions(value, directory, unset *shape.Shape, strayPrepend shape.Stage) *shape.Shape {
	paths := shape.Mapping(never, key("<name>", directory, "The directory to add to this environment variable."))
	prepend := shape.Mapping(strayPrepend, key("paths", paths, "Directories to prepend."),
		key("<other>", shape.OfKind(tree.Map), "Passed over if it is empty, as Benchpark's `vars: {}` is.").Hide())
	prepend.IsFree = func(n *tree.Node) bool { return n.Kind == tree.Map && n.IsLeaf() }
	return shape.Mapping(onLoad,
		key("set", shape.Mapping(never, key("<name>", value, "The value of this environment variable.")), "Environment variables to set."),
		key("unset", unset, "Environment variables to remove."),
		key("append", shape.ListOf(shape.Mapping(never,
			key("var-separator", aString, "What goes between the old value and the new. Default: a space."),
			key("vars", shape.Mapping(never, key("<name>", value, "The text to add to this environment variable.")), "Texts to append."),
			key("paths", paths, "Directories to append."),
		)).Surviving(isEmptyButNotNull), "Additions to the end of environment variables."),
		key("prepend", shape.ListOf(prepend).Surviving(isEmptyButNotNull),
			"Additions to the start of search paths."),
	)
}

func (v Version) envVars() *shape.Shape {
	unset := shape.ListOf(v.text().Noticed(never)).Surviving(func(n *tree.Node) bool { return n.Is(tree.String) || n.Is(tree.Map) })
	return actions(V07.text().Noticed(never), aString, unset, atBuild).Noticed(atBuild).Or(tree.Null).Surviving(scoped.IsFalsy)
}

func (v Version) internals() *shape.Shape {
	texts := shape.ListOf(v.text()).Or(v.text().Kinds...)
	return shape.Mapping(onLoad, append([]*shape.Key{
		key("custom_executables", shape.Mapping(never, key("<name>", shape.Mapping(never, append([]*shape.Key{
			key("template", texts, "The command, or a list of commands. Required."),
			key("use_mpi", aBoolean, "Puts `{mpi_command}` before each command."),
			key("mpi", aBoolean.Noticed(never), "Another name for `use_mpi`."),
			key("redirect", v.text(), "Where the output goes. Default: `{log_file}`."),
			key("output_capture", anything, "The shell operator that redirects the output."),
			key("run_in_background", aBoolean.Noticed(never), "Lets the next executable start at once."),
			key("variables", variables(), "Variables that apply to this executable alone."),
		}, since(v, V07,
			key("force", aBoolean, "Lets it replace the application's own executable of this name."),
			key("when", anything, "The variants under which it is defined."),
			key("allow_extension", anything, "Read by Ramble; its meaning is not documented here."),
		)...)...), "An executable, under a name that the application does not use.")), "Executables beyond the application's own."),
		key("executables", shape.ListOf(v.text()), "The executables to run, in order, instead of the workload's."),
		key("executable_injection", shape.ListOf(shape.Mapping(never,
			key("name", aString, "The executable to add. Required."),
			key("order", shape.OneOf(atBuild, "before", "after"), "On which side it goes. Default: `before`."),
			key("relative_to", anything, "The executable that it goes beside. Default: all of them."),
		).With(requires(atBuild, "name"))), "Executables to add to those that run."),
	}, since(v, V07,
		key("custom_inputs", shape.Mapping(never, key("<name>", shape.Mapping(onLoad,
			key("url", aString, "Where it is downloaded from. Required in every definition."),
			key("sha256", aString.Or(tree.Null), "Its checksum."),
			key("target_dir", aString, "The folder that it goes to."),
			key("extension", aString, "The kind of archive, where the URL does not tell."),
			key("description", aString, "What it is."),
			key("expand", aBoolean, "Whether it is unpacked."),
		).With(requires(onLoad, "url")), "An input file.")), "Inputs beyond the application's own."),
		key("custom_workloads", shape.Mapping(never, key("<name>", shape.Mapping(onLoad,
			key("executables", texts, "The executables that it runs, in order."),
			key("inputs", texts, "The inputs that it needs."),
			key("tags", texts, "Labels by which commands select its experiments."),
		), "A workload.")), "Workloads beyond the application's own."),
	)...)...)
}

func successCriterion() *shape.Shape {
	return shape.Mapping(onLoad,
		key("name", aString, "A name that no other criterion of the experiment has. Required."),
		key("mode", shape.OneOf(atBuild, "string", "fom_comparison", "application_function"), "How it is tested. Required."),
		key("match", aString, "In mode `string`, a regular expression that some line must match."),
		key("anti_match", aString, "In mode `string`, instead of `match`: one that no line may match."),
		key("file", aString, "In mode `string`, the file to search. Default: `{log_file}`."),
		key("fom_name", aString, "In mode `fom_comparison`, a glob pattern for the figures of merit to test. Required there."),
		key("fom_context", aString, "In mode `fom_comparison`, a glob pattern for their context."),
		key("formula", aString, "In mode `fom_comparison`, a condition on `{value}`. Required there."),
	).With(checkCriterion)
}

func (v Version) applicationsKey(level []*shape.Key) *shape.Key {
	matrices := []*shape.Key{
		key("matrix", aNameList, "List variables or zips. Each combination of their items is an experiment."),
		key("matrices", shape.ListOf(&shape.Shape{Kinds: []tree.Kind{tree.List, tree.Map}, Item: aString, Free: key("<name>", aNameList, "A matrix with a name.")}),
			"Several matrices of equal size, which advance together."),
	}
	experiment := shape.Mapping(onLoad, slices.Concat(level, matrices, []*shape.Key{
		key("n_repeats", v.text().With(checkRepeatCount), "How often to repeat the experiment. Unless it is 0, it beats `config:n_repeats`."),
		key("exclude", shape.Mapping(onLoad, slices.Concat([]*shape.Key{
			key("variables", variables(), "Values whose experiments are left out."),
			zipsKey(),
			key("where", aNameList, "Conditions. An experiment that meets one is left out."),
		}, matrices)...), "Combinations to leave out."),
	})...)
	workload := shape.Mapping(onLoad, slices.Concat(level, []*shape.Key{key("experiments",
		shape.Mapping(never, key("<experiment>", experiment, "An experiment. With `{variables}` in its name it can stand for many.")), "The workload's experiments.")})...)
	application := shape.Mapping(onLoad, slices.Concat(level, []*shape.Key{key("workloads",
		shape.Mapping(never, key("<workload>", workload, "A workload that the application defines.")), "The application's workloads to run.")})...)
	return key("applications", shape.Mapping(never, key("<application>", application, "An application, as `ramble list` names it.")),
		"The experiments to make, by application and workload.")
}

func softwareKeys() []*shape.Key {
	specs := []*shape.Key{
		key("pkg_spec", aString, "What the package manager installs."),
		key("compiler_spec", aString, "The spec under which it serves as a compiler, where that differs."),
		key("compiler", aString, "The package that compiles it."),
	}
	contents := []*shape.Key{
		key("packages", aNameList, "The packages in it."),
		key("external_env", aString, "The name or path of an existing environment to use instead."),
	}
	section := func(aPackage, anEnvironment *shape.Shape) *shape.Shape {
		return shape.Mapping(onLoad,
			key("packages", shape.Mapping(never, key("<package>", aPackage, "A package, under a name of your choice.")), "The packages that environments can hold."),
			key("environments", shape.Mapping(never, key("<environment>", anEnvironment, "An environment. An experiment uses the one that `{env_name}` names.")),
				"Groups of packages that are installed together."),
		)
	}
	return []*shape.Key{
		key("software", section(
			shape.Mapping(never, append(specs, key("<other>", anything, "A form for one package manager, such as `spack_pkg_spec`."))...).With(checkPackage),
			shape.Mapping(never, append(contents, key("<other>", aString, "Accepted, and not read."))...),
		), "The software that experiments need."),
		key("spack", section(
			shape.Mapping(never, append(specs, key("<other>", aString, "`spack_spec` loads as `pkg_spec`."))...),
			shape.Mapping(onLoad, append(contents, key("external_spack_env", aString, "Loads as `external_env`."))...),
		).With(checkSpackSection), "The former name of `software`. It loads, but Ramble stops unless it is empty.").Hide(),
	}
}

func (v Version) siteKeys(sectionNames []string) []*shape.Key {
	address := shape.OfKind(tree.String, tree.Map)
	keys := []*shape.Key{
		key("licenses", shape.Mapping(never, key("<application>", actions(v.text(), v.text(), shape.ListOf(v.text()), inUse), "Changes to the environment of this application's experiments.")),
			"Environment variables that licensed applications need."),
		key("mirrors", shape.Mapping(never, key("<name>", shape.Mapping(never,
			key("fetch", address, "The URL to download from. Required."),
			key("push", address, "The URL to upload to. Required."),
		).Or(tree.String).With(requires(onLoad, "fetch", "push")), "A URL, or one for each direction.")).With(checkMirrorNames),
			"Places that Ramble tries before an input file's own URL."),
		key("repos", aNameList, "The repositories of applications, first searched first."),
	}
	keys = append(keys, since(v, V07, filterGroupsKey(), key("utilities", shape.Mapping(never, key("<name>",
		shape.OfKind(tree.Map), "A utility's settings, usually its `version`.")), "The tools that Ramble sets up for itself."))...)
	for _, name := range sectionNames {
		if kind, found := strings.CutSuffix(name, "_repos"); found {
			keys = append(keys, key(name, aNameList, "The repositories of "+strings.ReplaceAll(kind, "_", " ")+" definitions, first searched first."))
		}
	}
	return keys
}

func isEmptyButNotNull(n *tree.Node) bool { return n.Kind != tree.Null && n.Text == "" && n.IsLeaf() }
