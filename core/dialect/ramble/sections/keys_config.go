package sections

import (
	"slices"

	"github.com/confblame/confblame/core/dialect/scoped"
	"github.com/confblame/confblame/core/shape"
	"github.com/confblame/confblame/core/tree"
)

// UnreadAbout describes the keys that Ramble took over from Spack and only checks.
const UnreadAbout = "Inherited from Spack: Ramble checks its type but does not read it."

// Shells are those that Ramble can write scripts for.
var Shells = []string{"sh", "bash", "csh", "tcsh", "fish"}

func configKey() *shape.Key {
	return key("config", shape.Mapping(never, slices.Concat(ownConfigKeys(), checkedConfigKeys(), newerConfigKeys())...), "How Ramble itself behaves.")
}

// ownConfigKeys are read by Ramble but missing from its schema, so any value loads.
func ownConfigKeys() []*shape.Key {
	text, flag := aString.Or(tree.Null).Noticed(never), aBoolean.Noticed(never)
	flags := key("flags", text, "Arguments to add.")
	prefix := key("prefix", text, "A command to run it under.")
	group := func(keys ...*shape.Key) *shape.Shape { return shape.Mapping(never, keys...).Noticed(never) }
	return []*shape.Key{
		key("shell", shape.OneOf(inUse, Shells...).Noticed(inUse), "The shell that experiment scripts are written for."),
		key("n_repeats", anything.With(checkRepeatCount), "How often to repeat each experiment; an integer, or a string that holds one."),
		key("repeat_success_strict", flag, "Whether a set of repeats succeeds only if every repeat does."),
		key("disable_passthrough", flag, "Makes an undefined `{name}` an error."),
		key("disable_progress_bar", flag, "Hides progress bars."),
		key("disable_logger", flag, "Switches off Ramble's log files."),
		key("include_phase_dependencies", flag, "Whether choosing phases also runs the phases that they depend on."),
		key("workspace_dirs", aNameList.Or(tree.String).Noticed(never), "Where named workspaces live. Only later versions take a list."),
		key("input_cache", text, "Where downloaded input files are kept."),
		key("report_dirs", text, "Where reports are written."),
		key("archive_url", text, "Where workspace archives are uploaded."),
		key("user", text, "The name that uploaded results are credited to."),
		key("aliases", group(key("<name>", anything, "The command that this name stands for.")), "Short names for Ramble's commands."),
		key("variables", variables().Noticed(atBuild).Surviving(scoped.IsFalsy), "Variables below all others, those of the `variables` section included."),
		key("env_vars", envVars(), "Changes to the environment that come before all others."),
		key("upload", group(
			key("type", shape.OneOf(inUse, "BigQuery", "PrintOnly", "SQLite"), "The kind of store. Only later versions know `SQLite`."),
			key("uri", text, "The store's address."),
			key("push_failed", flag, "Whether failed experiments are uploaded too."),
		), "Where results are uploaded."),
		key("spack", group(
			key("global", group(flags), "For `spack` itself, before any subcommand."),
			key("install", group(flags, prefix), "For `spack install`."),
			key("concretize", group(flags, prefix), "For `spack concretize`."),
			key("buildcache", group(flags), "For `spack buildcache`."),
			key("compiler_find", group(flags), "For `spack compiler find`."),
			key("env_create", group(flags), "For `spack env create`."),
			key("env_view", group(key("link_type", text, "How a view links its files, such as `symlink`.")), "For the views of environments."),
			key("flags", anything, "Among the builtin values, but never read."),
		), "How Ramble runs Spack."),
		key("spack_flags", group(
			key("install", text, "Loads as `spack:install:flags`."),
			key("concretize", text, "Loads as `spack:concretize:flags`."),
			key("global_args", text, "Loads as `spack:global:flags`."),
		).With(checkSpackFlags), "The former spelling of `spack`.").Hide(),
		key("pip", group(key("install", group(key("flags", aNameList, "Arguments to add.")), "For `pip install`.")), "How Ramble runs pip."),
		key("module_roots", anything.With(checkModuleRoots), "Ignored, with a warning.").Hide(),
	}
}

// IsFromSpack reports whether a key of `config` comes from Spack's schema.
func IsFromSpack(name string) bool {
	return slices.ContainsFunc(checkedConfigKeys(), func(k *shape.Key) bool { return k.Name == name })
}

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

// newerConfigKeys raise no problem: a version that does not know them ignores them.
func newerConfigKeys() []*shape.Key {
	var keys []*shape.Key
	for _, name := range []string{
		"aggregate_warnings", "bootstrap_utilities", "enable_strict_versions", "enable_workspace_prompt",
		"generate_file_editing_scripts", "include_workspace_comments", "overwrite_inventories",
		"resolve_variables_in_subprocesses", "stage_method", "suppress_warnings", "upload_threads",
	} {
		keys = append(keys, key(name, anything, newerAbout).Hide())
	}
	return keys
}
