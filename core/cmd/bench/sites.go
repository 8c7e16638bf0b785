//go:build unix

package main

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/confblame/confblame/core/api"
	"github.com/confblame/confblame/core/stack"
)

// The generators in this file write what a site of each tool keeps, with times as many of each part.
// Each top layer repeats a value of a lower one, for minimize to find.

// fillIn repeats a text. In it, <i> counts from 0, and each <n> is a random number and each <w> a random word.
func fillIn(random *rand.Rand, count int, text string) string {
	var all strings.Builder
	for i := range count {
		one := strings.ReplaceAll(text, "<i>", strconv.Itoa(i))
		for strings.Contains(one, "<n>") || strings.Contains(one, "<w>") {
			one = strings.Replace(strings.Replace(one, "<n>", strconv.Itoa(1+random.IntN(99)), 1), "<w>", word(random), 1)
		}
		all.WriteString(one)
	}
	return all.String()
}

func daskSite(times int, random *rand.Rand) string {
	return `distributed:
  scheduler: {no-workers-timeout: 1h, work-stealing: false}
  worker:
    memory: {target: 0.8, spill: 0.85, pause: 0.9, terminate: 0.95}
jobqueue:
  slurm:
    queue: batch
    cores: 32
    memory: 120GB
    walltime: '04:00:00'
    job-script-prologue:
` + fillIn(random, 10*times, "    - module load <w>/<n>.<i>\n") +
		"annotations:\n" + fillIn(random, 60*times, "  <w>-<i>: /srv/<w>/<n>\n")
}

func daskWithFaults(times int, random *rand.Rand) *subject {
	s := dask(times, random)
	s.stack.SetText(s.top, "array:\n  chunk_szie: 64MiB\ndistributed:\n  p2p: {disk: false}\n  worker:\n"+
		fillIn(random, 5*times, "    <w>-limit-<i>: <n>\n")+strings.Replace(*s.stack.Files[s.top], "processes", "procesess", 1))
	return s
}

func dask(times int, random *rand.Rand) *subject {
	s := newSubject("dask")
	s.key, s.indent = "jobqueue.slurm.death-timeout", "  "
	s.layer(stack.Config, "etc/dask/site.yaml", daskSite(times, random))
	s.layer(stack.Config, ".config/dask/user.yaml", "jobqueue:\n  slurm:\n    queue: batch\n    processes: 4\n    death-timeout: 90\n    job-extra-directives:\n"+
		fillIn(random, 3*times, "    - --comment=<w>-<i>\n")+"annotations:\n"+fillIn(random, 10*times, "  user-<i>: <n>\n"))
	s.source(stack.Env, "job.env")
	s.stack.SetText("job.env", fillIn(random, 3*times, "DASK_ANNOTATIONS__JOB_<i>=<w>\n"))
	// The folder is also a Python prefix, for --here.
	s.stack.SetText("bin/python3", "")
	s.stack.SetText("lib/python3.12/site-packages/dask-2025.1.0.dist-info/METADATA", "")
	return s
}

func ramble(times int, random *rand.Rand) *subject {
	s := newSubject("ramble")
	s.top, s.indent = "workspace/configs/ramble.yaml", "    "
	s.key, s.context = "variables.processes_per_node", "app0.strong.scale_2"
	s.source(stack.Scope, "user=.ramble")
	s.source("workspace", "workspace")
	s.stack.SetText(".ramble/variables.yaml", "variables:\n  processes_per_node: 8\n  partition: batch\n"+fillIn(random, 40*times, "  site_<i>: /srv/<w>/<n>\n"))
	s.stack.SetText(s.top, "ramble:\n  applications:\n"+fillIn(random, 5*times, `    app<i>:
      workloads:
        strong:
          variables: {size: <n>, input: '{site_<i>}/<w>'}
          experiments:
            scale_{n_nodes}:
              variables:
                n_nodes: [1, 2, 4, 8]
              env_vars:
                set: {OMP_NUM_THREADS: '<n>'}
`)+"  variables:\n    mpi_command: srun -n {n_ranks}\n    batch_submit: sbatch {execute_experiment}\n    partition: batch\n    processes_per_node: 16\n")
	return s
}

func spack(times int, random *rand.Rand) *subject {
	s := newSubject("spack")
	s.top, s.indent = "environment/spack.yaml", "    "
	s.key, s.context = "config.build_jobs", "lib-1"
	s.source(stack.Scope, "user=.spack")
	s.source("environment", "environment")
	// With its default repositories, real Spack would clone one.
	s.stack.SetText(".spack/repos.yaml", "repos:: {}\n")
	s.stack.SetText(".spack/config.yaml", "config:\n  build_jobs: 16\n  install_tree: {root: /srv/spack}\n")
	s.stack.SetText(".spack/packages.yaml", "packages:\n  all:\n    target: [x86_64_v3]\n    providers: {mpi: [openmpi, mpich]}\n"+
		fillIn(random, 40*times, `  lib-<i>:
    buildable: false
    variants: +<w>
    externals:
    - spec: lib-<i>@<n>.<n>
      prefix: /opt/<w>/<n>
`))
	s.stack.SetText(s.top, "spack:\n  specs:\n"+fillIn(random, 10*times, "  - lib-<i>\n")+
		"  packages:\n"+fillIn(random, 10*times, "    lib-<i>:\n      require: [+<w>]\n")+
		"  config:\n    install_tree:\n      root: /srv/spack\n    build_jobs: 8\n  mirrors:\n    site: file:///srv/mirror\n")
	return s
}

// helmService is twenty lines of values.
const helmService = `service<i>:
  enabled: true
  replicas: <n>
  image:
    repository: registry.example/<w>
    tag: "<n>.<n>"
  # agreed with the <w> team
  resources:
    requests:
      cpu: <n>m
      memory: <n>Mi
    limits:
      memory: <n>Gi
  args:
  - --<w>=<n>
  - --<w>
  port: 80<n>
  storage:
    size: <n>Gi
    class: <w>
`

const helmTemplate = `{{- with .Values.service<i> }}{{ if .enabled }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: service<i>
  labels: {{- include "hub.labels" $ | nindent 4 }}
data:
  image: "{{ .image.repository }}:{{ .image.tag }}"
  size: "{{ .replicas }} {{ .port }} {{ .storage.size }} {{ .storage.class | default "none" }}"
  args: "{{ range .args }}{{ . }} {{ end }}"
  resources: {{ toYaml .resources | quote }}
{{ end }}{{ end }}
`

const helmSchema = `"service<i>": {"type": "object", "required": ["image"], "properties": {
  "enabled": {"type": "boolean"}, "replicas": {"type": "integer", "minimum": 0}, "port": {"type": "integer"},
  "image": {"type": "object", "additionalProperties": false, "properties": {"repository": {"type": "string"}, "tag": {"type": "string"}}},
  "storage": {"properties": {"size": {"type": "string", "pattern": "^[0-9]+[MG]i$"}}}}},
`

// helm has a values file of 500 lines for each of times, with a few keys that nothing reads.
func helm(times int, random *rand.Rand) *subject {
	services := 25 * times
	s := newSubject("helm")
	s.key, s.indent = "service1.replicas", "  "
	s.setUp, s.upload = []string{"tar czf hub.tgz hub"}, []string{"hub.tgz", "prod.yaml"}
	s.source("chart", "hub")
	s.layer("values", "prod.yaml", strings.Replace(fillIn(random, services, helmService), "class:", "clas:", times)+
		"db:\n  owner: null\nglobal:\n  zone: east\nlabels:\n  team: hpc\n")
	for name, text := range map[string]string{
		"Chart.yaml":                    "apiVersion: v2\nname: hub\nversion: 1.0.0\ndependencies:\n- {name: db, version: 1.0.0, condition: db.enabled}\n",
		"values.yaml":                   fillIn(random, services, helmService) + "db: {enabled: true}\nlabels: {}\n",
		"values.schema.json":            `{"properties": {` + fillIn(random, services, helmSchema) + `"labels": {"type": "object"}}}`,
		"templates/_helpers.tpl":        `{{ define "hub.labels" }}{{ toYaml .Values.labels }}{{ end }}`,
		"charts/db/Chart.yaml":          "apiVersion: v2\nname: db\nversion: 1.0.0\n",
		"charts/db/values.yaml":         "owner: admin\nglobal: {zone: west}\n",
		"charts/db/templates/NOTES.txt": "{{ .Values.owner }} in {{ .Values.global.zone }}\n",
	} {
		s.stack.SetText("hub/"+name, text)
	}
	for i := range services {
		s.stack.SetText(fmt.Sprintf("hub/templates/service%d.yaml", i), strings.ReplaceAll(helmTemplate, "<i>", strconv.Itoa(i)))
	}
	return s
}

// repo has clusters over one base, which has changed since the last commit.
func repo(times int, random *rand.Rand) *subject {
	clusters := 5 * times
	s := &subject{stack: &stack.Stack{}, top: "cluster-0.yaml", upload: []string{"."}, setUp: []string{
		"git init -q", "git add -A", "git -c user.name=You -c user.email=you@site.example commit -qm Start",
		"confblame set jobqueue.slurm.memory 200GB base.yaml",
	}}
	s.stack.SetText(api.StacksFile, "stacks:\n"+fillIn(random, clusters, "  cluster-<i>: {dialect: dask, config: [base.yaml, cluster-<i>.yaml]}\n"))
	s.stack.SetText("base.yaml", daskSite(1, random))
	for i := range clusters {
		s.stack.SetText(fmt.Sprintf("cluster-%d.yaml", i), fmt.Sprintf("jobqueue:\n  slurm:\n    queue: queue-%d\n    cores: %d\n", i, 8+random.IntN(64)))
	}
	return s
}
