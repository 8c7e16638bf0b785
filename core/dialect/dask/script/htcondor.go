package script

import (
	"slices"
	"strings"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect/dask/python"
	"github.com/confblame/confblame/core/tree"
)

var doubledQuotes = strings.NewReplacer(`'`, `''`, `"`, `""`)

// writeSubmitFile mirrors dask_jobqueue.htcondor.HTCondorJob.
func (j *Job) writeSubmitFile() {
	commands := j.submitCommands()
	if j.texts = append(j.texts, commands...); len(commands) == 0 {
		j.texts = append(j.texts, Text{})
	}
	var parts []any
	if prologue := j.List(Prologue); prologue.Kind == tree.List {
		for _, line := range j.strings(prologue.Children) {
			parts = append(parts, line, "; ")
		}
	} else if prologue.Kind != tree.Null {
		j.refuse(prologue, "a list")
	}
	arguments := text(append(parts, j.command())...)
	arguments.Text = `Arguments = "-c '` + doubledQuotes.Replace(arguments.Text) + `'"`
	j.texts = append(j.texts, Text{}, arguments, text("Executable = /bin/sh"), Text{}, text("Queue"))

	for _, key := range []string{"submit-command-extra", "cancel-command-extra"} {
		if extra := j.Section.Entry(key); extra != nil {
			j.strings(filled(j.items(extra)))
		}
	}
}

// submitCommands returns the `Name = value` lines.
func (j *Job) submitCommands() (lines []Text) {
	var names []string
	values := map[string]Text{}
	set := func(name string, value any) {
		if _, found := values[name]; !found {
			names = append(names, name)
		}
		values[name] = text(value)
	}
	set("MY.DaskWorkerName", `"htcondor--$F(MY.JobId)--"`)
	set("batch_name", "dummy-name")
	set("RequestCpus", "MY.DaskWorkerCores")
	set("RequestMemory", "floor(MY.DaskWorkerMemory / 1048576)")
	set("RequestDisk", "floor(MY.DaskWorkerDisk / 1024)")
	set("MY.JobId", `"$(ClusterId).$(ProcId)"`)
	set("MY.DaskWorkerCores", j.Value("cores"))
	set("MY.DaskWorkerMemory", j.computed(whole(j.memory), "memory"))
	set("MY.DaskWorkerDisk", j.computed(whole(j.size(j.Value("disk"))), "disk"))
	if log := j.Value("log-directory"); !python.IsEmpty(log) {
		set("LogDirectory", log)
		set("Output", j.computed("$(LogDirectory)/worker-$F(MY.JobId).out", log.Key))
		set("Error", j.computed("$(LogDirectory)/worker-$F(MY.JobId).err", log.Key))
		set("Log", j.computed("$(LogDirectory)/worker-$(ClusterId).log", log.Key))
		set("Stream_Output", j.computed("True", log.Key))
		set("Stream_Error", j.computed("True", log.Key))
	}
	generated := slices.Clone(names)
	for _, skip := range j.strings(j.items(j.List(Skips))) {
		if !slices.Contains(generated, skip.Text) {
			j.fail(skip, check.BadValue, "There is no line "+check.AsCode(check.Shorten(skip.Text))+" to skip",
				"For HTCondor an item must be the exact name of a line that dask-jobqueue writes, or it fails with a KeyError.",
			).Suggestion, _ = check.Nearest(strings.ReplaceAll(skip.Text, "_", ""), generated)
		}
		names = slices.DeleteFunc(names, func(name string) bool { return name == skip.Text })
		delete(values, skip.Text)
	}
	directives := j.List(Directives)
	if directives.Kind != tree.Map && !python.IsEmpty(directives) {
		j.refuse(directives, "a mapping")
	}
	for _, entry := range j.entries(directives) {
		set(python.Str(python.KeyOf(entry)), entry)
	}
	for _, name := range names {
		lines = append(lines, text(name, " = ", values[name]))
	}
	return lines
}
