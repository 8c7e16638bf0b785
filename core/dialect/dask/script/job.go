package script

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/dask/python"
	"github.com/confblame/confblame/core/dialect/dask/release"
	"github.com/confblame/confblame/core/merge"
	"github.com/confblame/confblame/core/tree"
)

// The keys of the lists that a Job's List takes.
const (
	Directives = "job-extra-directives"
	Skips      = "job-directives-skip"
	Prologue   = "job-script-prologue"
	WorkerArgs = "worker-extra-args"
)

// Worker is the module that a job runs, unless `worker-command` names another.
const Worker = "distributed.cli.dask_worker"

const (
	kibibyte = 1 << 10
	mebibyte = 1 << 20
	gibibyte = 1 << 30
)

// Job is what one batch system's class makes of one section. It mirrors dask_jobqueue.core.Job.
// It goes on past a fault with a stand-in for the value, so that one run finds them all.
type Job struct {
	Section release.JobSection
	System  string
	// Prefix starts each line of the Header, which is without it. HTCondor has neither.
	Prefix string
	Header []Text
	// Processes is the number of workers that the command starts.
	Processes float64
	// Faults are the values on which dask-jobqueue fails. A key that no layer gives is none.
	Faults []check.Problem

	config        Config
	path          tree.Path
	cores, memory float64
	texts         []Text
}

// Text is a part of a script with the values that made it.
type Text struct {
	Text string
	From []*tree.Node
}

// text joins strings, values and other texts.
func text(parts ...any) (joined Text) {
	var out strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case string:
			out.WriteString(part)
		case *tree.Node:
			out.WriteString(python.Str(part))
			joined.From = append(joined.From, part)
		case Text:
			out.WriteString(part.Text)
			joined.From = append(joined.From, part.From...)
		}
	}
	joined.Text = out.String()
	return joined
}

// computed is a text that was worked out from the values of these keys.
func (j *Job) computed(result string, keys ...string) Text {
	t := Text{Text: result}
	for _, key := range keys {
		t.From = append(t.From, j.Value(key))
	}
	return t
}

// whole writes a number without its fraction, as `%d` does.
func whole(number float64) string { return strconv.FormatFloat(math.Trunc(number)+0, 'f', 0, 64) }

// Job builds the job of a section. With no system, it has only what all of them share, and no script.
func (c Config) Job(name, system string) *Job {
	section := release.Spelling.Entry(c.Merged.Get("jobqueue"), name)
	builtIn := release.JobDefaults(name)
	switch {
	case !section.Is(tree.Map):
		section = builtIn
	case builtIn != nil && !slices.ContainsFunc(c.Layers, func(layer dialect.Layer) bool { return layer.Origin == api.FromDefaults }):
		section = section.WithChildren(merge.Layers(c.Dask.UnderRules, builtIn, section).Children)
	}
	j := &Job{Section: release.SectionOf(section), System: system, config: c, path: tree.Keys("jobqueue", section.Key)}
	if j.checkSchedulerOptions(); system == "" {
		return j
	}
	j.cores, j.memory = j.number(j.Value("cores"), "a number"), j.size(j.Value("memory"))
	if log := j.Value("log-directory"); log.Kind != tree.Null && (log.Kind != tree.String || log.Text == "") {
		j.refuse(log, "the name of a folder, or null")
	}
	j.texts = []Text{text(j.Value("shebang")), {}}
	if system == "htcondor" {
		j.writeSubmitFile()
	} else {
		j.writeShellScript()
	}
	return j
}

func (j *Job) writeShellScript() {
	j.writeHeader()
	for _, line := range j.Header {
		j.texts = append(j.texts, text(j.Prefix, line))
	}
	if len(j.Header) == 0 {
		j.texts = append(j.texts, Text{})
	}
	prologue := j.strings(filled(j.items(j.List(Prologue))))
	for _, line := range prologue {
		j.texts = append(j.texts, text(line))
	}
	if prologue == nil {
		j.texts = append(j.texts, Text{})
	}
	j.texts = append(j.texts, j.command())
}

// command returns the line that starts the workers.
func (j *Job) command() Text {
	interpreter, module := j.computed("python"), j.Value("worker-command")
	if n := j.Value("python"); n.Kind != tree.Null {
		interpreter = text(n)
	}
	processes, spelt := j.processes()
	j.Processes = processes
	parts := []any{
		interpreter, " -m ", module, " SCHEDULER --name dummy-name --nthreads ", j.computed(whole(j.cores/processes), "cores", "processes"),
		" --memory-limit ", j.computed(formatBytes(j.memory/processes), "memory"),
	}
	if module.Text == Worker {
		if processes > 1 {
			parts = append(parts, " --nworkers ", spelt)
		}
		parts = append(parts, " --nanny")
	}
	for _, key := range []string{"death-timeout", "local-directory"} {
		if n := j.Value(key); n.Kind != tree.Null {
			parts = append(parts, " --"+key+" ", n)
		}
	}
	arguments, network := j.List(WorkerArgs), j.Value("interface")
	if arguments.Kind != tree.List && !python.IsEmpty(network) {
		j.refuse(arguments, "a list beside `interface`")
	} else if arguments.Kind != tree.Null {
		for _, argument := range j.items(arguments) {
			parts = append(parts, " ", argument)
		}
	}
	if !python.IsEmpty(network) {
		parts = append(parts, " --interface ", network)
	}
	return text(parts...)
}

// processes returns their number, and that as Python prints it. It mirrors distributed.deploy.utils.nprocesses_nthreads.
func (j *Job) processes() (float64, string) {
	const fewCores, mostCores = 4, 1 << 32
	n := j.Value("processes")
	if n.Kind == tree.Null {
		n = j.Value("cores")
		if j.cores > fewCores {
			if j.cores != math.Trunc(j.cores) || j.cores > mostCores {
				j.refuse(n, "a whole number of cores")
				return 1, ""
			}
			threads := math.Floor(math.Sqrt(j.cores))
			for math.Mod(j.cores, threads) != 0 {
				threads--
			}
			if count := j.cores / threads; n.Kind == tree.Float && count != threads {
				return count, tree.FormatFloat(count)
			}
			return j.cores / threads, whole(j.cores / threads)
		}
	}
	count := j.cores
	if n.Key != "cores" {
		count = j.number(n, "a number")
	}
	if count == 0 {
		j.refuse(n, "above 0")
	}
	return cmp.Or(count, 1), python.Str(n)
}

// formatBytes mirrors dask.utils.format_bytes, without the space.
func formatBytes(bytes float64) string {
	for i, unit := range slices.Backward([]string{"kiB", "MiB", "GiB", "TiB", "PiB"}) {
		if size := math.Pow(kibibyte, float64(i+1)); bytes >= size*0.9 {
			return strconv.FormatFloat(bytes/size, 'f', 2, 64) + unit
		}
	}
	return python.Str(&tree.Node{Kind: tree.Float, Text: tree.FormatFloat(bytes)}) + "B"
}
