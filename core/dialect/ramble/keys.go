package ramble

import (
	"slices"
	"strings"
	"sync"

	"github.com/confblame/confblame/core/tree"
)

var (
	anything  = &shape{}
	aString   = &shape{kinds: []tree.Kind{tree.String}}
	aBoolean  = &shape{kinds: []tree.Kind{tree.Bool}}
	anInteger = &shape{kinds: []tree.Kind{tree.Int}}
	aText     = &shape{kinds: []tree.Kind{tree.String, tree.Int, tree.Float}}
	aTextList = &shape{kinds: []tree.Kind{tree.List}, item: aText}
	aNameList = &shape{kinds: []tree.Kind{tree.List}, item: aString}
)

// sectionNames are Ramble's sections. The first workspaceSections of them can
// also stand in ramble.yaml and in an included file.
var sectionNames = []string{
	"applications", "config", "env_vars", "formatted_executables", "internals", "licenses", "modifiers",
	"repos", "software", "spack", "success_criteria", "variables", "variants", "zips",
	"mirrors", "modifier_repos", "package_manager_repos", "workflow_manager_repos",
	"base_application_repos", "base_modifier_repos", "base_package_manager_repos", "base_workflow_manager_repos",
}

const workspaceSections = 14

// newerSections came after the version that this package follows.
var newerSections = []string{
	"filter_groups", "tables", "utilities", "platform_repos", "system_repos", "utility_repos",
	"base_class_repos", "base_platform_repos", "base_system_repos", "base_utility_repos",
}

func isSection(name string) bool { return slices.Contains(sectionNames, name) }

// schema holds the top level of each kind of file.
type schema struct {
	// sections takes every section.
	sections *shape
	included *shape
	// workspace is what stands under `ramble` in ramble.yaml.
	workspace *shape
}

// shapes follow ramble.schema and, for what that leaves unchecked, the code that reads each key.
var shapes = sync.OnceValue(func() *schema {
	level := levelKeys()
	described := mapping(onLoad, slices.Concat(level, []key{applicationsKey(level), configKey()}, softwareKeys(), siteKeys())...)
	var all, inFiles []key
	for i, name := range sectionNames {
		section := *described.named(name)
		all = append(all, section)
		if i >= workspaceSections {
			section.shape = anything.with(newerThanReference)
		}
		inFiles = append(inFiles, section)
	}
	for _, name := range newerSections {
		all, inFiles = append(all, newer(name)), append(inFiles, newer(name))
	}
	include := key{includeKey, aNameList, "Files and folders of further sections, highest first. A relative path starts at the workspace's root."}
	return &schema{
		sections:  mapping(onLoad, all...),
		included:  mapping(onLoad, inFiles...),
		workspace: mapping(onLoad, slices.Concat([]key{include}, inFiles)...),
	}
})

const newerAbout = "Only later versions of Ramble know it."

func newer(name string) key { return key{name, anything.with(newerThanReference), newerAbout} }

// variables describes a mapping of variables that may use any name.
func variables() *shape {
	return mapping(never, key{"<name>", anything.with(checkVariable), "A variable, which other values use as `{name}`. A list gives one experiment for each item."}).or(tree.Null)
}

func zipsKey() key {
	return key{"zips", mapping(never, key{"<name>", aNameList, "The list variables that advance together. They must be equally long."}),
		"Groups of list variables that a matrix takes as one."}
}

// levelKeys can stand in an application, a workload and an experiment. Most are sections too.
func levelKeys() []key {
	aVariable := anything.with(checkVariable)
	return []key{
		{"variables", variables().with(checkVariableNames), "The values that `{name}` stands for in experiments."},
		{"variants", mapping(never,
			key{"package_manager", aVariable, "The package manager that installs the software, such as `spack`, or null for none."},
			key{"workflow_manager", aVariable, "The workflow manager that submits the experiments, such as `slurm`, or null for none."},
			key{"<name>", aVariable, "A variant that an application defines."},
		).or(tree.Null), "Choices in how experiments are made."},
		{"env_vars", envVars(), "Changes to each experiment's environment variables."},
		{"internals", internals(), "Changes to the commands that an application runs."},
		{"modifiers", listOf(mapping(onLoad,
			key{"name", aString, "The modifier. Required."},
			key{"mode", aString, "One of the modifier's modes; `disabled` switches it off."},
			key{"on_executable", aNameList, "Glob patterns for the executables that it applies to. Default: all."},
		).with(requires(atBuild, "name"))), "The modifiers applied to experiments, such as profilers."},
		{"success_criteria", listOf(successCriterion()), "The tests that an experiment's output must pass."},
		zipsKey(),
		{"formatted_executables", mapping(never, key{"<name>", mapping(onLoad,
			key{"prefix", aString, "Text put before each line, after the indentation."},
			key{"indentation", of(tree.Int, tree.Float), "Spaces put before each line."},
			key{"join_separator", aString, "Text put between lines. Default: a line break."},
			key{"commands", aNameList, "The commands to format. Default: all of the experiment's."},
		), "Defines the variable of this name, so no other variable may have it."}), "Variables that hold an experiment's commands, laid out for a script."},
		{"template", aBoolean, "Makes the experiments run only where another one chains them."},
		{"tags", aNameList, "Labels by which commands select experiments."},
		{"chained_experiments", listOf(mapping(onLoad,
			key{"name", aString, "The experiments to chain, as a glob pattern for `application.workload.experiment`."},
			key{"command", aString, "The command that runs the chained experiment."},
			key{"order", oneOf(inUse, "before_chain", "before_root", "after_root", "after_chain"), "Where it runs. Default: `after_root`."},
			key{"inherit_variables", aNameList, "Variables that it takes from this experiment."},
			key{"variables", variables(), "Variables that replace its own."},
		).with(requires(inUse, "name", "command"))), "Other experiments that run as part of this one."},
		newer("tables"),
	}
}

// actions describes changes to environment variables.
func actions(value, directory, unset *shape, strayPrepend stage) *shape {
	paths := mapping(never, key{"<name>", directory, "The directory to add to this environment variable."})
	return mapping(onLoad,
		key{"set", mapping(never, key{"<name>", value, "The value of this environment variable."}), "Environment variables to set."},
		key{"unset", unset, "Environment variables to remove."},
		key{"append", listOf(mapping(never,
			key{"var-separator", aString, "What goes between the old value and the new. Default: a space."},
			key{"vars", mapping(never, key{"<name>", value, "The text to add to this environment variable."}), "Texts to append."},
			key{"paths", paths, "Directories to append."},
		)).surviving(isEmptyButNotNull), "Additions to the end of environment variables."},
		key{"prepend", listOf(mapping(strayPrepend, key{"paths", paths, "Directories to prepend."})).surviving(isEmptyButNotNull),
			"Additions to the start of search paths."},
	)
}

func envVars() *shape {
	unset := listOf(aText.noticed(never)).surviving(func(n *tree.Node) bool { return n.Is(tree.String) || n.Is(tree.Map) })
	return actions(aText.or(tree.Bool).noticed(never), aString, unset, atBuild).noticed(atBuild).or(tree.Null).surviving(isFalsy)
}

func internals() *shape {
	return mapping(onLoad,
		key{"custom_executables", mapping(never, key{"<name>", mapping(never,
			key{"template", aTextList.or(tree.String, tree.Int, tree.Float), "The command, or a list of commands. Required."},
			key{"use_mpi", aBoolean, "Puts `{mpi_command}` before each command."},
			key{"mpi", aBoolean.noticed(never), "Another name for `use_mpi`."},
			key{"redirect", aText, "Where the output goes. Default: `{log_file}`."},
			key{"output_capture", anything, "The shell operator that redirects the output."},
			key{"run_in_background", aBoolean.noticed(never), "Lets the next executable start at once."},
			key{"variables", variables(), "Variables that apply to this executable alone."},
		), "An executable. The application must have none of this name."}), "Executables beyond the application's own."},
		key{"executables", aTextList, "The executables to run, in order, instead of the workload's."},
		key{"executable_injection", listOf(mapping(never,
			key{"name", aString, "The executable to add. Required."},
			key{"order", oneOf(atBuild, "before", "after"), "On which side it goes. Default: `before`."},
			key{"relative_to", anything, "The executable that it goes beside. Default: all of them."},
		).with(requires(atBuild, "name"))), "Executables to add to those that run."},
	)
}

func successCriterion() *shape {
	return mapping(onLoad,
		key{"name", aString, "A name that no other criterion of the experiment has. Required."},
		key{"mode", oneOf(atBuild, "string", "fom_comparison", "application_function"), "How it is tested. Required."},
		key{"match", aString, "In mode `string`, a regular expression that some line must match."},
		key{"anti_match", aString, "In mode `string`, instead of `match`: one that no line may match."},
		key{"file", aString, "In mode `string`, the file to search. Default: `{log_file}`."},
		key{"fom_name", aString, "In mode `fom_comparison`, a glob pattern for the figures of merit to test. Required there."},
		key{"fom_context", aString, "In mode `fom_comparison`, a glob pattern for their context."},
		key{"formula", aString, "In mode `fom_comparison`, a condition on `{value}`. Required there."},
	).with(checkCriterion)
}

func applicationsKey(level []key) key {
	matrices := []key{
		{"matrix", aNameList, "List variables or zips. Each combination of their items is an experiment."},
		{"matrices", listOf(&shape{kinds: []tree.Kind{tree.List, tree.Map}, item: aString, free: &key{"<name>", aNameList, "A matrix with a name."}}),
			"Several matrices of equal size, which advance together."},
	}
	experiment := mapping(onLoad, slices.Concat(level, matrices, []key{
		{"n_repeats", aText.with(checkRepeatCount), "How often to repeat the experiment. Unless it is the integer 0, it beats `config:n_repeats`."},
		{"exclude", mapping(onLoad, slices.Concat([]key{
			{"variables", variables(), "Values whose experiments are left out."},
			zipsKey(),
			{"where", aNameList, "Conditions. An experiment that meets one is left out."},
		}, matrices)...), "Combinations to leave out."},
	})...)
	workload := mapping(onLoad, slices.Concat(level, []key{{"experiments",
		mapping(never, key{"<experiment>", experiment, "An experiment. With `{variables}` in its name it can stand for many."}), "The workload's experiments."}})...)
	application := mapping(onLoad, slices.Concat(level, []key{{"workloads",
		mapping(never, key{"<workload>", workload, "A workload that the application defines."}), "The application's workloads to run."}})...)
	return key{"applications", mapping(never, key{"<application>", application, "An application, as `ramble list` names it."}),
		"The experiments to make, by application and workload."}
}

func softwareKeys() []key {
	specs := []key{
		{"pkg_spec", aString, "What the package manager installs."},
		{"compiler_spec", aString, "The spec under which it serves as a compiler, where that differs."},
		{"compiler", aString, "The package that compiles it."},
	}
	contents := []key{
		{"packages", aNameList, "The packages in it."},
		{"external_env", aString, "The name or path of an existing environment to use instead."},
	}
	section := func(aPackage, anEnvironment *shape) *shape {
		return mapping(onLoad,
			key{"packages", mapping(never, key{"<package>", aPackage, "A package, under a name of your choice."}), "The packages that environments can hold."},
			key{"environments", mapping(never, key{"<environment>", anEnvironment, "An environment. An experiment uses the one that `{env_name}` names."}),
				"Groups of packages that are installed together."},
		)
	}
	return []key{
		{"software", section(
			mapping(never, append(specs, key{"<other>", anything, "A form for one package manager, such as `spack_pkg_spec`."})...).with(checkPackage),
			mapping(never, append(contents, key{"<other>", aString, "Accepted, and not read."})...),
		), "The software that experiments need."},
		{"spack", section(
			mapping(never, append(specs, key{"<other>", aString, "`spack_spec` loads as `pkg_spec`."})...),
			mapping(onLoad, append(contents, key{"external_spack_env", aString, "Loads as `external_env`."})...),
		).with(checkSpackSection), "The former name of `software`. It loads, but Ramble stops unless it is empty."},
	}
}

func siteKeys() []key {
	address := of(tree.String, tree.Map)
	keys := []key{
		{"licenses", mapping(never, key{"<application>", actions(aText, aText, aTextList, inUse), "Changes to the environment of this application's experiments."}),
			"Environment variables that licensed applications need."},
		{"mirrors", mapping(never, key{"<name>", mapping(never,
			key{"fetch", address, "The URL to download from. Required."},
			key{"push", address, "The URL to upload to. Required."},
		).or(tree.String).with(requires(onLoad, "fetch", "push")), "A URL, or one for each direction."}).with(checkMirrorNames),
			"Places that Ramble tries before an input file's own URL."},
		{"repos", aNameList, "The repositories of applications, first searched first."},
	}
	for _, name := range sectionNames {
		if kind, found := strings.CutSuffix(name, "_repos"); found {
			keys = append(keys, key{name, aNameList, "The repositories of " + strings.ReplaceAll(kind, "_", " ") + "s, first searched first."})
		}
	}
	return keys
}
