package ramble

import (
	"slices"

	"github.com/confblame/confblame/core/tree"
)

// unreadAbout describes the keys that Ramble took over from Spack and only checks.
const unreadAbout = "Inherited from Spack: Ramble checks its type but does not read it."

var shells = []string{"sh", "bash", "csh", "tcsh", "fish"}

func configKey() key {
	return key{"config", mapping(never, slices.Concat(ownConfigKeys(), checkedConfigKeys(), newerConfigKeys())...), "How Ramble itself behaves."}
}

// ownConfigKeys are read by Ramble but missing from its schema, so any value loads.
func ownConfigKeys() []key {
	text, flag := aString.or(tree.Null).noticed(never), aBoolean.noticed(never)
	flags := key{"flags", text, "Arguments to add."}
	prefix := key{"prefix", text, "A command to run it under."}
	group := func(keys ...key) *shape { return mapping(never, keys...).noticed(never) }
	return []key{
		{"shell", oneOf(inUse, shells...).noticed(inUse), "The shell that experiment scripts are written for."},
		{"n_repeats", anything.with(checkRepeatCount), "How often to repeat each experiment; an integer, or a string that holds one."},
		{"repeat_success_strict", flag, "Whether a set of repeats succeeds only if every repeat does."},
		{"disable_passthrough", flag, "Makes an undefined `{name}` an error."},
		{"disable_progress_bar", flag, "Hides progress bars."},
		{"disable_logger", flag, "Switches off Ramble's log files."},
		{"include_phase_dependencies", flag, "Whether choosing phases also runs the phases that they depend on."},
		{"workspace_dirs", aNameList.or(tree.String).noticed(never), "Where named workspaces live. Only later versions take a list."},
		{"input_cache", text, "Where downloaded input files are kept."},
		{"report_dirs", text, "Where reports are written."},
		{"archive_url", text, "Where workspace archives are uploaded."},
		{"user", text, "The name that uploaded results are credited to."},
		{"aliases", group(key{"<name>", anything, "The command that this name stands for."}), "Short names for Ramble's commands."},
		{"variables", variables().noticed(atBuild).surviving(isFalsy), "Variables below all others, those of the `variables` section included."},
		{"env_vars", envVars(), "Changes to the environment that come before all others."},
		{"upload", group(
			key{"type", oneOf(inUse, "BigQuery", "PrintOnly", "SQLite"), "The kind of store. Only later versions know `SQLite`."},
			key{"uri", text, "The store's address."},
			key{"push_failed", flag, "Whether failed experiments are uploaded too."},
		), "Where results are uploaded."},
		{"spack", group(
			key{"global", group(flags), "For `spack` itself, before any subcommand."},
			key{"install", group(flags, prefix), "For `spack install`."},
			key{"concretize", group(flags, prefix), "For `spack concretize`."},
			key{"buildcache", group(flags), "For `spack buildcache`."},
			key{"compiler_find", group(flags), "For `spack compiler find`."},
			key{"env_create", group(flags), "For `spack env create`."},
			key{"env_view", group(key{"link_type", text, "How a view links its files, such as `symlink`."}), "For the views of environments."},
			key{"flags", anything, "Among the builtin values, but never read."},
		), "How Ramble runs Spack."},
		{"spack_flags", group(
			key{"install", text, "Loads as `spack:install:flags`."},
			key{"concretize", text, "Loads as `spack:concretize:flags`."},
			key{"global_args", text, "Loads as `spack:global:flags`."},
		).with(checkSpackFlags), "The former spelling of `spack`."},
		{"pip", group(key{"install", group(key{"flags", aNameList, "Arguments to add."}), "For `pip install`."}), "How Ramble runs pip."},
		{"module_roots", anything.with(checkModuleRoots), "Ignored, with a warning."},
	}
}

// checkedConfigKeys come from Spack's schema.
func checkedConfigKeys() []key {
	keys := []key{
		{"verify_ssl", aBoolean, "Whether downloads check certificates."},
		{"checksum", aBoolean, "Whether downloads are compared with their checksums."},
		{"connect_timeout", anInteger.with(atLeast(0)), "Seconds to wait for a connection; 0 is no limit."},
		{"url_fetch_method", oneOf(onLoad, "urllib", "curl"), "What downloads files."},
		{"misc_cache", aString, "Where indexes of repositories are kept."},
		{"locks", aBoolean, "Whether Ramble locks the files that it changes."},
		{"debug", aBoolean, "Prints debugging output."},
	}
	unread := func(s *shape, names ...string) {
		for _, name := range names {
			keys = append(keys, key{name, s, unreadAbout})
		}
	}
	unread(aBoolean, "allow_sgid", "ccache", "deprecated", "dirty", "install_missing_compilers", "suppress_gpg_warnings")
	unread(anInteger.with(atLeast(1)), "build_jobs", "db_lock_timeout", "install_hash_length")
	unread(anInteger.or(tree.Null).with(atLeast(1)), "package_lock_timeout")
	unread(aString, "binary_index_root", "build_language", "install_path_scheme", "license_dir", "source_cache", "test_stage")
	unread(oneOf(onLoad, "original", "clingo"), "concretizer")
	unread(oneOf(onLoad, "rpath", "runpath"), "shared_linking")
	unread(aNameList, "additional_external_search_paths", "extensions", "template_dirs")
	unread(aNameList.or(tree.String), "build_stage")
	unread(mapping(never,
		key{"root", aString, unreadAbout},
		key{"padded_length", anInteger.or(tree.Bool).with(atLeast(0)), unreadAbout},
		key{"projections", mapping(never, key{"<name>", aString, unreadAbout}), unreadAbout},
	).or(tree.String), "install_tree")
	return keys
}

// newerConfigKeys raise no problem: a version that does not know them ignores them.
func newerConfigKeys() []key {
	var keys []key
	for _, name := range []string{
		"aggregate_warnings", "bootstrap_utilities", "enable_strict_versions", "enable_workspace_prompt",
		"generate_file_editing_scripts", "include_workspace_comments", "overwrite_inventories",
		"resolve_variables_in_subprocesses", "stage_method", "suppress_warnings", "upload_threads",
	} {
		keys = append(keys, key{name, anything, newerAbout})
	}
	return keys
}
