package sections

import (
	"slices"
	"sync"

	"github.com/confblame/confblame/core/dialect/scoped"
	"github.com/confblame/confblame/core/shape"
	"github.com/confblame/confblame/core/tree"
)

// UnreadAbout describes the keys that Ramble took over from Spack and only checks.
const UnreadAbout = "Inherited from Spack: Ramble checks its type but does not read it."

// Shells are those that Ramble can write scripts for.
var Shells = []string{"sh", "bash", "csh", "tcsh", "fish"}

func (v Version) configKey() *shape.Key {
	return key("config", shape.Mapping(never, slices.Concat(v.ownConfigKeys(), checkedConfigKeys(), v.newerConfigKeys(), benchparkKeys())...), "How Ramble itself behaves.")
}

// ownConfigKeys are missing from the schema of 0.6, so there any value loads.
func (v Version) ownConfigKeys() []*shape.Key {
	checked, used := from(v, V07, onLoad, never), from(v, V07, onLoad, inUse)
	text, flag := from(v, V07, aString, aString.Or(tree.Null)).Noticed(checked), aBoolean.Noticed(checked)
	// Whether 0.7 takes a null for these is not known.
	argument := aString.Or(tree.Null).Noticed(checked)
	flags := key("flags", argument, "Arguments to add.")
	prefix := key("prefix", argument, "A command to run it under.")
	group := func(keys ...*shape.Key) *shape.Shape { return shape.Mapping(checked, keys...).Noticed(checked) }
	open := func(keys ...*shape.Key) *shape.Shape { return shape.Mapping(never, keys...).Noticed(checked) }
	return []*shape.Key{
		key("shell", shape.OneOf(used, Shells...).Noticed(used), "The shell that experiment scripts are written for."),
		key("n_repeats", from(v, V07, anInteger.Or(tree.String, tree.Bool), anything).With(checkRepeatCount), "How often to repeat each experiment; an integer, or a string that holds one."),
		key("repeat_success_strict", flag, "Whether a set of repeats succeeds only if every repeat does."),
		key("disable_passthrough", flag, "Makes an undefined `{name}` an error."),
		key("disable_progress_bar", flag, "Hides progress bars."),
		key("disable_logger", flag, "Switches off Ramble's log files."),
		key("include_phase_dependencies", flag, "Whether choosing phases also runs the phases that they depend on."),
		key("workspace_dirs", aNameList.Or(tree.String).Noticed(checked), "Where named workspaces live. Only 0.7 takes a list."),
		key("input_cache", text, "Where downloaded input files are kept."),
		key("report_dirs", text, "Where reports are written."),
		key("archive_url", text, "Where workspace archives are uploaded."),
		key("user", text, "The name that uploaded results are credited to."),
		key("aliases", group(key("<name>", from(v, V07, aString, anything), "The command that this name stands for.")), "Short names for Ramble's commands."),
		key("variables", variables().Noticed(atBuild).Surviving(scoped.IsFalsy), "Variables below all others, those of the `variables` section included."),
		key("env_vars", v.envVars(), "Changes to the environment that come before all others."),
		key("upload", group(
			key("type", shape.OneOf(used, "BigQuery", "PrintOnly", "SQLite"), "The kind of store. Only 0.7 knows `SQLite`."),
			key("uri", argument, "The store's address."),
			key("push_failed", flag, "Whether failed experiments are uploaded too."),
		), "Where results are uploaded."),
		key("spack", group(
			key("global", group(flags), "For `spack` itself, before any subcommand."),
			key("install", group(flags, prefix), "For `spack install`."),
			key("concretize", group(flags, prefix), "For `spack concretize`."),
			key("buildcache", group(append([]*shape.Key{flags}, since(v, V07, prefix)...)...), "For `spack buildcache`."),
			key("compiler_find", open(flags), "For `spack compiler find`."),
			key("env_create", group(flags), "For `spack env create`."),
			key("env_view", group(key("link_type", argument, "How a view links its files, such as `symlink`.")), "For the views of environments."),
			key("flags", anything, "Accepted, and never read."),
		), "How Ramble runs Spack."),
		key("spack_flags", open(
			key("install", argument, "Loads as `spack:install:flags`."),
			key("concretize", argument, "Loads as `spack:concretize:flags`."),
			key("global_args", argument, "Loads as `spack:global:flags`."),
		).Noticed(never).With(checkSpackFlags), "The former spelling of `spack`.").Hide(),
		key("pip", group(key("install", group(key("flags", aNameList, "Arguments to add.")), "For `pip install`.")), "How Ramble runs pip."),
		key("module_roots", anything.With(checkModuleRoots), "Ignored, with a warning.").Hide(),
	}
}

// IsFromSpack reports whether a key of `config` comes from Spack's schema.
func IsFromSpack(name string) bool {
	return slices.ContainsFunc(fromSpack(), func(k *shape.Key) bool { return k.Name == name })
}

var fromSpack = sync.OnceValue(checkedConfigKeys)

// checkedConfigKeys come from Spack's schema.
func checkedConfigKeys() []*shape.Key {
	keys := []*shape.Key{
		key("verify_ssl", aBoolean, "Whether downloads check certificates."),
		key("checksum", aBoolean, "Whether downloads are compared with their checksums."),
		key("connect_timeout", anInteger.With(shape.AtLeast(0)), "Seconds to wait for a connection; 0 is no limit."),
		key("url_fetch_method", shape.OneOf(onLoad, "urllib", "curl"), "What downloads files."),
		key("misc_cache", aString, "Where indexes of repositories are kept."),
		key("locks", aBoolean, "Whether Ramble locks the files that it changes."),
		key("debug", aBoolean, "Prints debugging output."),
	}
	unread := func(s *shape.Shape, names ...string) {
		for _, name := range names {
			keys = append(keys, key(name, s, UnreadAbout).Hide())
		}
	}
	unread(aBoolean, "allow_sgid", "ccache", "deprecated", "dirty", "install_missing_compilers", "suppress_gpg_warnings")
	unread(anInteger.With(shape.AtLeast(1)), "build_jobs", "db_lock_timeout", "install_hash_length")
	unread(anInteger.Or(tree.Null).With(shape.AtLeast(1)), "package_lock_timeout")
	unread(aString, "binary_index_root", "build_language", "install_path_scheme", "license_dir", "source_cache", "test_stage")
	unread(shape.OneOf(onLoad, "original", "clingo"), "concretizer")
	unread(shape.OneOf(onLoad, "rpath", "runpath"), "shared_linking")
	unread(aNameList, "additional_external_search_paths", "extensions", "template_dirs")
	unread(aNameList.Or(tree.String), "build_stage")
	unread(shape.Mapping(never,
		key("root", aString, UnreadAbout),
		key("padded_length", anInteger.Or(tree.Bool).With(shape.AtLeast(0)), UnreadAbout),
		key("projections", shape.Mapping(never, key("<name>", aString, UnreadAbout)), UnreadAbout),
	).Or(tree.String), "install_tree")
	return keys
}

// newerConfigKeys came with 0.7. They raise no problem in 0.6, which ignores them.
func (v Version) newerConfigKeys() []*shape.Key {
	keys := []*shape.Key{
		key("aggregate_warnings", aBoolean, "Prints the warnings together."),
		key("bootstrap_utilities", aBoolean, "Whether Ramble sets up the utilities that it needs."),
		key("enable_strict_versions", aBoolean, "Takes only the versions that a definition lists."),
		key("enable_workspace_prompt", aBoolean, "Shows the active workspace in the shell's prompt."),
		key("generate_file_editing_scripts", aBoolean, "Whether Ramble writes the scripts that edit files."),
		key("include_workspace_comments", aBoolean, "Whether a new workspace file has comments."),
		key("overwrite_inventories", aBoolean, "Whether existing inventories are written again."),
		key("resolve_variables_in_subprocesses", aBoolean, "Whether environment variables are resolved in the commands that Ramble runs."),
		key("stage_method", shape.OneOf(onLoad, "cp", "rsync", "symbolic_link", "hard_link"), "How files are put in an experiment's folder."),
		key("suppress_warnings", aBoolean, "Hides warnings."),
		key("upload_threads", anything, "The threads that upload results. Default: one for each CPU."),
	}
	for i, known := range keys {
		keys[i] = from(v, V07, known, key(known.Name, anything, newerAbout).Hide())
	}
	return keys
}

func benchparkKeys() []*shape.Key {
	var keys []*shape.Key
	for _, name := range []string{"benchpark_command", "benchpark_experiment_command", "spec", "system"} {
		keys = append(keys, key(name, anything, "A note that Benchpark keeps. Ramble does not read it.").Hide())
	}
	return keys
}
