package dask_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/dialect/dask/dasktest"
)

// compareVerdicts fails where a file gets an error but Dask runs the code, and where
// Dask fails but the file gets no problem at all.
func compareVerdicts(t *testing.T, files, code []string) {
	var jobs []job
	for i, text := range files {
		jobs = append(jobs, job{Files: map[string]string{"a.yaml": text}, Configs: []string{"a.yaml"}, Code: code[i], Defaults: true})
	}
	refused := 0
	for i, got := range startDask(t, jobs) {
		result := resolve(stackOf(files[i]))
		isError := result.Count(check.Error) > 0
		if isError && got.Error == "" || got.Error != "" && len(result.Problems) == 0 {
			t.Errorf("%q: Dask's error is %q, and we say %v", files[i], got.Error, summaries(result.Problems))
		}
		if isError {
			refused++
		}
	}
	t.Logf("%d values, %d of them errors", len(files), refused)
}

func TestRealUnits(t *testing.T) {
	var files, code []string
	for seed := range dasktest.Count() / 2 {
		g := newGenerator(seed)
		value := g.pick("5", "1.5", "0", "-2", "1e3", "1_0", ".5", "5.", "1,5", "1.0e+3", "", "1h30", "+3", ".inf", "0x10", "1e999") + g.pick("", " ") +
			g.pick("", "", "B", "k", "kB", "Ki", "GiB", "gb", "gigs", "ib", "EB", "s", "S", "ms", "m", "min", "Minutes", "hour", "secs", "w", "ss", "%")
		value = g.pick(value, value, `"`+value+`"`)
		files = append(files, nested("distributed.comm.shard", value), nested("distributed.client.heartbeat", value))
		code = append(code, `dask.utils.parse_bytes(dask.config.get("distributed.comm.shard"))`,
			`dask.utils.parse_timedelta(dask.config.get("distributed.client.heartbeat")) * 1000`)
	}
	compareVerdicts(t, files, code)
}

func TestRealJobScripts(t *testing.T) {
	var files, code []string
	for _, class := range []string{"SLURM", "PBS", "LSF", "HTCondor"} {
		section := strings.ToLower(class)
		for _, key := range strings.Fields("cores processes memory job-script-prologue job-extra-directives worker-extra-args env-extra job-extra header-skip") {
			for _, value := range []string{"null", "4", `"4"`, "text", "[]", "[batch_name]", "[a, 1]", "[{a: b}]", "{batch_name: b}", `""`} {
				if key == "header-skip" && class == "HTCondor" && value != "[batch_name]" {
					continue // it fails on any name that is not one of its own commands
				}
				lines := slices.DeleteFunc([]string{"cores: 4", "memory: 1GB"}, func(line string) bool { return strings.HasPrefix(line, key) })
				if class == "HTCondor" {
					lines = append(lines, "disk: 1GB")
				}
				// A caller may pass what the config leaves null.
				argument := map[string]string{"cores: null": "cores=4", "memory: null": "memory='1GB'"}[key+": "+value]
				files = append(files, nested("jobqueue."+section+"."+key, value, lines...))
				code = append(code, fmt.Sprintf("import dask_jobqueue; dask_jobqueue.%s.%sJob('tcp://127.0.0.1:1', %s).job_script()", section, class, argument))
			}
		}
	}
	compareVerdicts(t, files, code)
}
