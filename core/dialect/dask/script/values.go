package script

import (
	"math"
	"slices"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect/dask/python"
	"github.com/confblame/confblame/core/dialect/dask/release"
	"github.com/confblame/confblame/core/dialect/dask/units"
	"github.com/confblame/confblame/core/tree"
)

// MissingKey is the problem of a key without which no cluster can be made.
var MissingKey = &check.Code{Name: "missing-key", Meaning: "`script` needs a key that no layer sets. `check` is silent, as a program may pass the value."}

// Value returns the section's entry for a key, or a null from nowhere.
func (j *Job) Value(key string) *tree.Node {
	if n := j.Section.Entry(key); n != nil {
		return n
	}
	return &tree.Node{Key: key, Kind: tree.Null}
}

// List returns the entry that counts for a list which has an old name too.
func (j *Job) List(key string) *tree.Node {
	// An absent `job-extra` counts as an empty list, which then takes the place of an empty successor.
	if n := j.Section.InUse(key); n != nil && (key != Directives || j.Section.Old(key) != nil || !python.IsEmpty(n)) {
		return n
	}
	return &tree.Node{Key: key, Kind: tree.List}
}

// optional are the keys that dask-jobqueue can do without.
var optional = []string{"job-extra", Directives, Skips, "scheduler-options", "submit-command-extra", "cancel-command-extra"}

// lacks reports the keys that the batch system's class looks up in vain, or finds null and needs.
func (j *Job) lacks() (problems []check.Problem) {
	for _, needed := range release.JobDefaults(j.System).Entries() {
		switch n := j.Section.Entry(needed.Key); {
		case n == nil && !slices.Contains(optional, needed.Key):
			problems = append(problems, j.lack(j.Section.Node, needed.Key, "The section inherits nothing from `"+j.System+"`, so dask-jobqueue fails with a KeyError. "+
				"The default there is `"+needed.Key+": "+python.YAML.Write(needed)+"`."))
		case n.Is(tree.Null) && slices.Contains([]string{"cores", "memory", "disk"}, needed.Key):
			problems = append(problems, j.lack(n, needed.Key, "dask-jobqueue makes no cluster without it. Set it in a layer, unless the program passes it."))
		}
	}
	return problems
}

func (j *Job) lack(at *tree.Node, key, detail string) check.Problem {
	problem := check.Problem{
		Severity: check.Error, Code: MissingKey, Refused: true, Path: j.path.With(tree.Step{Key: key}),
		Title: "`" + j.path.Dotted() + "` has no `" + key + "`", Detail: detail,
	}
	for _, n := range []*tree.Node{j.Section.Node, at} {
		if j.config.isSet(n) {
			problem.File, problem.At = n.File, n.At
		}
	}
	return problem
}

// fail records a value on which dask-jobqueue raises an exception. The result is valid until the next one.
func (j *Job) fail(n *tree.Node, code *check.Code, title, detail string) *check.Problem {
	problem := check.At(n, check.Error, code, title, detail)
	problem.Label, problem.OnValue, problem.Refused = "stops the cluster", n.IsScalar(), true
	if n.File == nil { // it stands in for a key that is reported as lacking
		return &problem
	}
	j.Faults = append(j.Faults, problem)
	return &j.Faults[len(j.Faults)-1]
}

// refuse records a value of the wrong sort. wanted completes "must be".
func (j *Job) refuse(n *tree.Node, wanted string) *check.Problem {
	subject := check.AsCode(n.Key)
	if n.File != nil {
		subject = check.Subject(n)
	}
	return j.fail(n, check.BadValue, subject+" must be "+wanted+", not "+check.Describe(n.Kind, n.Text), "dask-jobqueue fails on it, and makes no cluster.")
}

// number returns a value that Python can compute with. For any other it records a fault, and returns 1.
func (j *Job) number(n *tree.Node, wanted string) float64 {
	number, isNumber := n.Number()
	switch {
	case python.IsFalse(n):
		return 0
	case isNumber && !math.IsInf(number, 0) && !math.IsNaN(number):
		return number
	case n.Kind != tree.Bool && n.Kind != tree.Null: // a null is reported as lacking
		j.refuse(n, wanted)
	}
	return 1
}

// size returns a number of bytes. For a value that is none it records a fault, and returns an ordinary size.
func (j *Job) size(n *tree.Node) float64 {
	const wanted = "a size such as `16GB`"
	if n.IsNumber() || n.Kind == tree.Bool {
		return math.Trunc(j.number(n, wanted))
	}
	if bytes, isSize := units.Bytes(n.Text); isSize && n.Kind == tree.String {
		return bytes
	}
	if n.Kind != tree.Null {
		j.refuse(n, wanted)
	}
	return gibibyte
}

// items returns what Python's loop over a value yields: a list's items, a mapping's keys or a text's characters.
func (j *Job) items(n *tree.Node) (items []*tree.Node) {
	switch n.Kind {
	case tree.List:
		return n.Children
	case tree.Map:
		for _, entry := range j.entries(n) {
			items = append(items, python.KeyOf(entry))
		}
	case tree.String:
		for _, character := range n.Text {
			item := n.Clone()
			item.Text = string(character)
			items = append(items, item)
		}
	default:
		j.refuse(n, "a list")
	}
	return items
}

// entries returns those of a mapping in the order of Python's dict, which starts with the layer that is merged first.
func (j *Job) entries(mapping *tree.Node) (ordered []*tree.Node) {
	if !j.config.Dask.HighestFirst || len(mapping.History) == 0 {
		return mapping.Entries()
	}
	seen := map[*tree.Node]bool{nil: true}
	for _, definition := range slices.Concat([]tree.Definition{{Node: mapping}}, mapping.History) {
		for _, written := range definition.Node.Written().Entries() {
			if entry := release.Spelling.Entry(mapping, written.Key); !seen[entry] {
				seen[entry], ordered = true, append(ordered, entry)
			}
		}
	}
	return ordered
}

// strings returns the items that are text, and records a fault for each other one.
func (j *Job) strings(items []*tree.Node) (texts []*tree.Node) {
	for _, item := range items {
		if item.Kind == tree.String {
			texts = append(texts, item)
		} else {
			j.refuse(item, "text")
		}
	}
	return texts
}

// filled returns the items that Python takes as true.
func filled(items []*tree.Node) []*tree.Node {
	return slices.DeleteFunc(slices.Clone(items), python.IsEmpty)
}

// schedulerArguments are those of distributed's Scheduler and of the classes that it is built on.
var schedulerArguments = []string{
	"allowed_failures", "blocked_handlers", "contact_address", "dashboard", "dashboard_address", "deserializers", "extensions", "host",
	"http_prefix", "idle_timeout", "interface", "jupyter", "local_directory", "needs_workdir", "plugins", "port", "preload", "preload_argv",
	"protocol", "scheduler_file", "security", "serializers", "service_kwargs", "services", "timeout", "transition_counter_max", "validate", "worker_ttl",
}

// removedArguments were taken until removedIn.
var removedArguments = []string{"delete_interval", "synchronize_worker_interval"}

const removedIn = "2024.8.0"

func (j *Job) checkSchedulerOptions() {
	options := j.Section.Entry("scheduler-options")
	if options != nil && options.Kind != tree.Map {
		j.refuse(options, "a mapping")
	}
	for _, option := range options.Entries() {
		if slices.Contains(schedulerArguments, option.Key) || slices.Contains(removedArguments, option.Key) && j.config.Dask.IsBefore(removedIn) {
			continue
		}
		problem := j.fail(option, check.UnknownKey, "The scheduler has no option "+check.AsCode(option.Key),
			"These keys are the Python arguments of `Scheduler`, written with `_`. On any other the cluster fails to start.")
		if problem.OnValue = false; slices.Contains(removedArguments, option.Key) {
			problem.Detail = "Dask " + removedIn + " removed it. " + problem.Detail
		}
		problem.Suggestion, _ = check.Nearest(option.Key, schedulerArguments)
	}
	if host := options.Get("host"); !python.IsEmpty(host) && !python.IsEmpty(options.Get("interface")) {
		j.fail(host, check.BadValue, "`scheduler-options` has both `host` and `interface`", "The scheduler takes only one of the two, and fails to start.")
	}
}
