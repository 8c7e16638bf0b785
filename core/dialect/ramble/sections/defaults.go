package sections

import (
	"strings"
)

// builtinText holds the values in Ramble's program, ramble.config.config_defaults.
func (v Version) builtinText() string {
	return `config:
  debug: false
  disable_passthrough: false
  disable_progress_bar: false
  connect_timeout: 10
  n_repeats: '0'
  repeat_success_strict: true
  verify_ssl: true
  checksum: true
  dirty: false
  build_jobs: 16 # or the machine's CPU count, if that is lower
  build_stage: $tempdir/ramble-stage
  concretizer: clingo
  license_dir: $ramble/etc/spack/licenses # Ramble shows this as an absolute path
  shell: bash
  spack:` + from(v, V07, `
    install:
      flags: --fresh
    concretize:
      flags: --fresh`, `
    flags:
      install: --reuse
      concretize: --reuse`) + `
  pip:
    install:
      flags: []
  input_cache: $ramble/var/ramble/cache
  workspace_dirs:` + v.workspaceDirs() + `
  upload:
    push_failed: true
  report_dirs: ~/.ramble/reports
` + from(v, V07, "  enable_strict_versions: true\n", "")
}

func (v Version) workspaceDirs() string {
	return from(v, V07, "\n  - ", " ") + "$ramble/var/ramble/workspaces"
}

// shippedValue returns what stands after a section's key in the defaults scope, or "" if nothing does.
func (v Version) shippedValue(section string) string {
	flags := from(v, V07, "--fresh", "--reuse")
	switch {
	case section == "config":
		return `
  test_stage: ~/.ramble/test
  locks: true
  verify_ssl: true
  connect_timeout: 10
  checksum: true
  shell: bash
  input_cache: $ramble/var/ramble/cache
  workspace_dirs:` + v.workspaceDirs() + `
  report_dirs: ~/.ramble/reports
  include_phase_dependencies: false
  spack:
    install:
      flags: ` + flags + `
    concretize:
      flags: ` + flags + `
    buildcache:
      flags: ''
    env_create:
      flags: ''
    env_view:
      link_type: symlink` + from(v, V07, `
  bootstrap_utilities: true
  resolve_variables_in_subprocesses: false
  stage_method: cp
  aliases:
    zeppelin: data`, "")
	case section == "formatted_executables":
		return `
  command:
    join_separator: '\n'
    commands:
    - '{unformatted_command}'`
	case section == "variants":
		return from(v, V07, "\n  system: user-managed", "\n  package_manager: user-managed\n  workflow_manager: null")
	case section == "mirrors":
		return " {}"
	case section == "filter_groups":
		return `
  success:
    where:
    - '"{experiment_status}" == "SUCCESS"'
  notsuccess:
    where:
    - '"{experiment_status}" != "SUCCESS"'
  failed:
    where:
    - '"{experiment_status}" == "FAILED"'
  notfailed:
    where:
    - '"{experiment_status}" != "FAILED"'
  repeat_base:
    where:
    - '{repeat_index} == 0'
  repeats_only:
    where:
    - '{repeat_index} != 0'`
	case strings.HasSuffix(section, "repos"):
		return "\n- $ramble/var/ramble/repos/builtin"
	}
	return ""
}
