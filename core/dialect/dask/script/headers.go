package script

import (
	"math"
	"slices"
	"strings"

	"github.com/confblame/confblame/core/dialect/dask/env"
	"github.com/confblame/confblame/core/dialect/dask/python"
	"github.com/confblame/confblame/core/tree"
)

// writeHeader mirrors the constructors of the six classes that write a shell script.
func (j *Job) writeHeader() {
	switch j.System {
	case "slurm":
		j.slurm()
	case "pbs", "moab":
		j.pbs()
	case "lsf":
		j.lsf()
	case "sge":
		j.sge()
	case "oar":
		j.oar()
	}
	skips := j.strings(j.items(j.List(Skips)))
	j.Header = slices.DeleteFunc(j.Header, func(line Text) bool {
		written := j.Prefix + line.Text
		return slices.ContainsFunc(skips, func(skip *tree.Node) bool { return strings.Contains(written, skip.Text) })
	})
	directives := j.items(j.List(Directives))
	for _, directive := range directives {
		j.Header = append(j.Header, text(directive))
	}
	if j.System == "oar" {
		j.oarProperty(directives)
	}
}

// add appends a line to the header, unless one of its values is null.
func (j *Job) add(parts ...any) {
	isNull := func(part any) bool {
		n, isValue := part.(*tree.Node)
		return isValue && n.Kind == tree.Null
	}
	if !slices.ContainsFunc(parts, isNull) {
		j.Header = append(j.Header, text(parts...))
	}
}

// or returns a key's value, or the fallback if that is null.
func (j *Job) or(key string, fallback func() Text) Text {
	if n := j.Value(key); n.Kind != tree.Null {
		return text(n)
	}
	return fallback()
}

// memoryIn writes the memory, rounded up, in the largest unit of which it has at least so many.
func (j *Job) memoryIn(atLeast float64, units ...string) (Text, bool) {
	for i, unit := range slices.Backward(units) {
		if size := math.Pow(kibibyte, float64(i+1)); j.memory >= atLeast*size {
			return j.computed(whole(math.Ceil(j.memory/size))+unit, "memory"), true
		}
	}
	return j.computed(whole(j.memory)+"B", "memory"), false
}

func (j *Job) slurm() {
	j.Prefix = "#SBATCH "
	name, log := j.Value("name"), j.Value("log-directory")
	logName := text(name)
	if python.IsEmpty(name) {
		logName.Text = "worker"
	}
	j.add("-J ", name)
	j.add("-e ", log, "/", logName, "-%J.err")
	j.add("-o ", log, "/", logName, "-%J.out")
	j.add("-p ", j.Value("queue"))
	if account := j.Section.InUse("account"); account != nil {
		j.add("-A ", account)
	}
	j.add("-n 1")
	cpus := j.computed(whole(j.cores), "cores")
	if n := j.Value("job-cpu"); !python.IsEmpty(n) {
		cpus = j.computed(whole(j.number(n, "a number")), "job-cpu")
	}
	j.add("--cpus-per-task=", cpus)
	j.add("--mem=", j.or("job-mem", func() Text {
		memory, fits := j.memoryIn(1, "K", "M", "G")
		if !fits {
			j.refuse(j.Value("memory"), "at least 1024 bytes")
		}
		return memory
	}))
	j.add("-t ", j.Value("walltime"))
}

func (j *Job) pbs() {
	j.Prefix = "#PBS "
	j.add("-N ", j.Value("name"))
	j.add("-q ", j.Value("queue"))
	account := j.Value("account")
	if python.IsEmpty(account) {
		account = j.config.Env.Get(env.AccountVariable)
	}
	if project := j.Value("project"); python.IsEmpty(account) && (account == nil || project.Kind != tree.Null) {
		account = project
	}
	j.add("-A ", account)
	j.add("-l ", j.or("resource-spec", func() Text {
		memory, _ := j.memoryIn(10, "kB", "MB", "GB")
		return text("select=1:ncpus=", j.computed(whole(j.cores), "cores"), ":mem=", memory)
	}))
	j.add("-l walltime=", j.Value("walltime"))
	j.addLogFolder()
}

func (j *Job) addLogFolder() {
	j.add("-e ", j.Value("log-directory"), "/")
	j.add("-o ", j.Value("log-directory"), "/")
}

func (j *Job) lsf() {
	j.Prefix = "#BSUB "
	j.add(text("-J ", j.Value("name")))
	j.add("-e ", j.Value("log-directory"), "/dummy-name-%J.err")
	j.add("-o ", j.Value("log-directory"), "/dummy-name-%J.out")
	j.add("-q ", j.Value("queue"))
	j.add(`-P "`, j.Value("project"), `"`)
	cpus, count := j.Value("cores"), j.cores
	if n := j.Value("ncpus"); n.Kind != tree.Null {
		cpus, count = n, j.number(n, "a number")
	}
	if j.add("-n ", cpus); count > 1 {
		j.add(j.computed(`-R "span[hosts=1]"`, cpus.Key))
	}
	memory, bytes := "memory", j.memory
	if n := j.Value("mem"); n.Kind != tree.Null {
		memory, bytes = "mem", j.number(n, "a number of bytes")
	}
	// Without `lsf-units` the cluster's lsf.conf decides, and without that the unit is kB.
	power := 1
	if unit := j.Value("lsf-units"); unit.Kind != tree.Null {
		if power = 0; unit.Kind == tree.String && unit.Text != "" {
			power = strings.Index("kmgtpez", strings.ToLower(unit.Text[:1])) + 1
		}
		if power == 0 {
			j.refuse(unit, "a unit such as `kb`, `mb` or `gb`")
		}
	}
	j.add("-M ", j.computed(whole(math.Ceil(bytes/math.Pow(1000, float64(power)))), memory, "lsf-units"))
	j.add("-W ", j.Value("walltime"))
}

func (j *Job) sge() {
	j.Prefix = "#$ "
	j.add("-N ", j.Value("name"))
	j.add("-q ", j.Value("queue"))
	j.add("-P ", j.Value("project"))
	j.add("-l ", j.Value("resource-spec"))
	j.add("-l h_rt=", j.Value("walltime"))
	j.addLogFolder()
	j.add("-cwd")
	j.add("-j y")
}

func (j *Job) oar() {
	j.Prefix = "#OAR "
	j.add("-n ", j.Value("name"))
	j.add("-q ", j.Value("queue"))
	j.add("--project ", j.Value("project"))
	if n := j.Value("resource-spec"); n.Kind != tree.Null && n.Kind != tree.String {
		j.refuse(n, "text")
	}
	resources := j.or("resource-spec", func() Text { return j.computed("/nodes=1/core="+whole(j.cores), "cores") })
	if walltime := j.Value("walltime"); walltime.Kind != tree.Null {
		resources = text(resources, ",walltime=", walltime)
	}
	j.add("-l ", resources)
}

// oarProperty asks for the memory. OAR takes only the last `-p`, so an earlier one is repeated.
func (j *Job) oarProperty(directives []*tree.Node) {
	property := j.Value("memory-per-core-property-name")
	if property.Kind == tree.Null || property.Text == "not_applicable" {
		return
	}
	if j.cores == 0 {
		j.refuse(j.Value("cores"), "above 0")
	}
	enough := text(property, ">=", j.computed(whole(math.Ceil(j.memory/(j.cores*mebibyte))), "memory", "cores"))
	for _, directive := range slices.Backward(directives) {
		if j.strings([]*tree.Node{directive}) != nil && strings.HasPrefix(directive.Text, "-p") {
			j.add("-p '", Text{strings.ReplaceAll(directive.Text, "-p ", ""), []*tree.Node{directive}}, " AND ", enough, "'")
			return
		}
	}
	j.add("-p ", enough)
}
