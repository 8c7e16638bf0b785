package checks

import "github.com/confblame/confblame/core/check"

// The codes that only these checks report.
var (
	NoEffect      = &check.Code{Name: "no-effect", Meaning: "Dask reads the line, but another definition applies although this one is not below it."}
	TwinSpelling  = &check.Code{Name: "twin-spelling", Meaning: "A mapping has a key with `-` and with `_`, and only one of the two counts."}
	EmptyHeading  = &check.Code{Name: "empty-heading", Meaning: "A key with nothing below it is null, which before Dask 2026.3.0 drops the mapping of lower layers."}
	OutOfOrder    = &check.Code{Name: "out-of-order", Meaning: "Two values contradict each other: memory thresholds that do not rise, or more processes than cores."}
	LowerCased    = &check.Code{Name: "lower-cased", Meaning: "A `DASK_` variable is meant for a key with capitals, which no variable's name can reach."}
	LayerNotGiven = &check.Code{Name: "layer-not-given", Meaning: "`DASK_CONFIG` or `DASK_ROOT_CONFIG` makes Dask read a file or folder that the stack lacks."}
)

// The codes of what the job script shows.
var (
	BadDirective     = &check.Code{Name: "bad-directive", Meaning: "The batch system refuses or ignores a line of the job script."}
	BadWalltime      = &check.Code{Name: "bad-walltime", Meaning: "The batch system refuses the wall time, or reads it in another unit than it looks."}
	WorkerOption     = &check.Code{Name: "worker-option", Meaning: "The worker refuses an item of `worker-extra-args`, so each job ends at once."}
	DroppedDirective = &check.Code{Name: "dropped-directive", Meaning: "A list of directives replaces a lower layer's, and lacks one of its options."}
	UnsetVariable    = &check.Code{Name: "unset-variable", Meaning: "The dashboard's link names a variable that the environment does not have."}
)
