// Package script writes the job script that dask-jobqueue 0.9.0 submits, with the
// values behind each line, and finds the values on which it fails to make a cluster.
package script

import (
	"cmp"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/dialect"
	"github.com/confblame/confblame/core/dialect/dask/env"
	"github.com/confblame/confblame/core/dialect/dask/release"
	"github.com/confblame/confblame/core/tree"
)

// Cluster chooses the section under jobqueue, and BatchSystem the class that reads it.
var (
	Cluster = &api.Context{
		Flag: api.Flag{Name: "cluster", Help: "write the job script of the section `NAME` under jobqueue"},
		Noun: "cluster", OnlyScript: true,
	}
	BatchSystem = api.Option{
		Flag: api.Flag{Name: "batch-system", Help: "the batch system of a section with a name of its own: `NAME` is " + strings.Join(Systems, ", ")},
		Type: api.Text, Title: "Batch system", About: "For the job script of a `jobqueue` section with a name of its own.",
	}
)

// Systems are the batch systems, by the names of their built-in sections.
var Systems = []string{"slurm", "pbs", "lsf", "sge", "htcondor", "moab", "oar"}

// Config is a merged stack as dask-jobqueue reads it.
type Config struct {
	*dialect.Result
	Dask *release.Release
	Env  env.Variables
}

// Read prepares a result for its scripts and their checks.
func Read(dask *release.Release, r *dialect.Result) Config {
	return Config{r, dask, env.VariablesOf(r)}
}

// Sections returns those that the layers set, and that are for a batch system.
func (c Config) Sections() (sections []*tree.Node) {
	known := c.Dask.Keys().Named("jobqueue").Shape
	for _, section := range c.Merged.Get("jobqueue").Entries() {
		if slices.ContainsFunc(section.Entries(), c.isSet) && (slices.Contains(Systems, section.Key) || known.Named(section.Key) == nil && known.IsFree(section)) {
			sections = append(sections, section)
		}
	}
	return sections
}

// Clusters returns the names of the Sections.
func (c Config) Clusters() (names []string) {
	for _, section := range c.Sections() {
		names = append(names, section.Key)
	}
	return names
}

func (c Config) isSet(n *tree.Node) bool {
	layer := c.LayerOf(n)
	return layer != nil && layer.Origin != api.FromDefaults
}

// Script returns the script that the stack's options ask for.
func (c Config) Script() *dialect.Script {
	cluster := api.Choice{Option: Cluster.Name, Noun: Cluster.Noun, Names: c.Clusters(), Chosen: c.Stack.Option(Cluster.Name)}
	system := api.Choice{Option: BatchSystem.Name, Noun: "batch system", Names: Systems, Chosen: c.Stack.Option(BatchSystem.Name)}
	script := &dialect.Script{}
	switch asked := cluster.Chosen; {
	case asked != "" && !slices.Contains(Systems, asked) && !release.Spelling.Entry(c.Merged.Get("jobqueue"), asked).Is(tree.Map):
		script.Question, cluster.Chosen = "No layer has a section `"+asked+"` under `jobqueue`.", ""
	case asked != "":
	case len(cluster.Names) == 1:
		cluster.Chosen = cluster.Names[0]
	case slices.Contains(cluster.Names, system.Chosen):
		cluster.Chosen = system.Chosen
	case cluster.Names == nil:
		script.Question = "No layer sets a batch system's section under `jobqueue`."
	default:
		script.Question = "The layers set several sections under `jobqueue`."
	}
	if cluster.Names == nil {
		cluster.Names = Systems
	}
	if script.Choices = []api.Choice{cluster}; script.Question != "" {
		return script
	}

	name := cmp.Or(system.Chosen, cluster.Chosen)
	if system.Chosen != "" || !slices.Contains(Systems, name) {
		script.Choices = append(script.Choices, system)
	}
	if !slices.Contains(Systems, name) {
		script.Question = "Only the program says which batch system `" + cluster.Chosen + "` is for."
		if system.Chosen != "" {
			script.Question, script.Choices[1].Chosen = "dask-jobqueue has no batch system `"+name+"`.", ""
		}
		return script
	}
	job := c.Job(cluster.Chosen, name)
	if script.Faults = slices.Concat(job.lacks(), job.Faults); script.Faults == nil {
		script.Lines = job.lines()
	}
	return script
}

// telltales are keys that only one batch system has.
var telltales = [][2]string{
	{"job-cpu", "slurm"}, {"job-mem", "slurm"}, {"ncpus", "lsf"}, {"lsf-units", "lsf"}, {"disk", "htcondor"}, {"memory-per-core-property-name", "oar"},
}

// SystemOf returns the batch system that a section is checked for, or "" if nothing tells.
func (c Config) SystemOf(section *tree.Node) (system string) {
	if slices.Contains(Systems, section.Key) {
		return section.Key
	}
	if asked := c.Stack.Option(BatchSystem.Name); slices.Contains(Systems, asked) && c.Stack.Option(Cluster.Name) == section.Key {
		return asked
	}
	for _, telltale := range telltales {
		if release.Spelling.Entry(section, telltale[0]) != nil {
			if system != "" && system != telltale[1] {
				return ""
			}
			system = telltale[1]
		}
	}
	return system
}

// lines splits the script at its line ends, and gives each value its path.
func (j *Job) lines() (lines []dialect.ScriptLine) {
	paths := map[*tree.Node]tree.Path{}
	tree.Walk(j.Section.Node, func(path tree.Path, n *tree.Node) bool {
		paths[n.Written()] = slices.Concat(j.path, path)
		return true
	})
	for _, text := range j.texts {
		var from []dialect.Reference
		seen := map[*tree.Node]bool{}
		for _, n := range text.From {
			if n == nil || n.File == nil || seen[n.Written()] {
				continue
			}
			seen[n.Written()] = true
			path := paths[n.Written()]
			from = append(from, dialect.Reference{Name: cmp.Or(path.Dotted(), n.Key), Path: path, Node: n})
		}
		for line := range strings.SplitSeq(text.Text, "\n") {
			lines = append(lines, dialect.ScriptLine{Text: line, From: from})
			from = from[:min(len(from), 1)] // a command with many items and line ends would repeat them all
		}
	}
	return lines
}
