package dask_test

import (
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/confblame/confblame/core/stack"
)

// generator writes stacks in which the same few keys meet often, in every spelling and shape.
type generator struct {
	*rand.Rand
	anchors []string
}

func newGenerator(seed int) *generator {
	return &generator{Rand: rand.New(rand.NewPCG(uint64(seed), 1))}
}

func (g *generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

// keysBelow has current, old and made-up keys, by the name of their parent.
var keysBelow = map[string]string{
	"": "distributed distributed jobqueue jobqueue array dataframe optimization temporary-directory shuffle fuse-ave-width " +
		"allowed-failures worker-memory-target connect-timeout transition-log-length ucx rmm admin my-app a.b",
	"distributed": "worker worker scheduler comm p2p admin rmm",
	"worker":      "memory memory resources use-file-locking",
	"memory":      "target spill max-spill",
	"resources":   "GPU gpu big-mem",
	"scheduler":   "allowed-failures work-stealing events-log-length transition-log-length default-task-durations",
	"comm":        "timeouts recent-messages-log-length",
	"timeouts":    "connect tcp",
	"p2p":         "disk storage",
	"storage":     "disk",
	"admin":       "traceback low-level-log-length",
	"traceback":   "shorten",
	"shorten":     "what when",
	"jobqueue":    "slurm slurm pbs gpu-nodes",
	"slurm":       "cores walltime job-extra-directives job-extra scheduler-options death-timeout",
	"pbs":         "cores walltime job-extra-directives",
	"gpu-nodes":   "cores death-timeout",
	"array":       "chunk-size rechunk rechunk-threshold chunk-size-tolerance shuffle",
	"rechunk":     "threshold method",
	"dataframe":   "shuffle shuffle-compression backend",
	"shuffle":     "algorithm method chunksize-tolerance compression",
	"ucx":         "tcp cuda-copy other",
	"rmm":         "pool-size",
	"my-app":      "a-b-c a-b-c a-b-c x",

	"optimization": "fuse",
	"fuse":         "ave-width active",
}

func (g *generator) keyBelow(parent string) (key, spelt string) {
	choices, found := keysBelow[parent]
	if !found {
		choices = keysBelow["my-app"]
	}
	key = g.pick(strings.Fields(choices)...)
	switch g.IntN(8) {
	case 0, 1:
		return key, strings.ReplaceAll(key, "-", "_")
	case 2:
		return key, strings.Replace(key, "-", "_", 1)
	}
	return key, key
}

func (g *generator) yamlValue() string {
	return g.pick("1", "2", "8", "0.5", "false", "yes", "", "null", "~", "text", "None", "'5'", "4:00:00", "00:30:00", "0755", "1e9", "1_000",
		"-.inf", "2024-01-02", "[]", "[a, b]", "[{a_b: 1, 2: x}]", "{}", "{a-b: 1}", "$HOME/it's", `"two\nlines"`, "héllo", "1j", "a b", "'[1]'")
}

func (g *generator) mapping(parent string, depth int) string {
	var text strings.Builder
	indent := strings.Repeat("  ", depth)
	if depth > 0 && len(g.anchors) > 0 && g.oneIn(6) {
		text.WriteString(indent + "<<: *" + g.pick(g.anchors...) + "\n")
	}
	for range 1 + g.IntN(4) {
		key, spelt := g.keyBelow(parent)
		if g.oneIn(400) {
			spelt = g.pick("on", "5", "null")
		}
		text.WriteString(indent + spelt + ":")
		_, isParent := keysBelow[key]
		switch {
		case len(g.anchors) > 0 && g.oneIn(10):
			text.WriteString(" *" + g.pick(g.anchors...) + "\n")
		case depth < 4 && (isParent && !g.oneIn(15) && (depth > 0 || key != "shuffle") || g.oneIn(12)):
			body := g.mapping(key, depth+1)
			if g.oneIn(5) {
				g.anchors = append(g.anchors, fmt.Sprint("a", len(g.anchors)))
				text.WriteString(" &" + g.anchors[len(g.anchors)-1])
			}
			text.WriteString("\n" + body)
		default:
			text.WriteString(" " + g.yamlValue() + "\n")
		}
	}
	return text.String()
}

func (g *generator) file() string {
	if g.anchors = nil; g.oneIn(20) {
		return g.pick("", "# nothing\n", "---\n", `{"array": {"chunk_size": 1e3}}`)
	}
	return g.mapping("", 0)
}

func (g *generator) variable() [2]string {
	var names []string
	for key, isParent := "", true; isParent && (key == "" || !g.oneIn(15)); _, isParent = keysBelow[key] {
		key, _ = g.keyBelow(key)
		names = append(names, strings.ToUpper(strings.NewReplacer("-", "_", ".", "__").Replace(key)))
	}
	return [2]string{"DASK_" + strings.Join(names, "__"), g.pick("1", "0.25", "True", "false", "None", "", "text", "'5'", "4:00:00", "0755", "1e9",
		"['a', 1]", "[a]", `{"a-b": 1, "target": None}`, "{}", "/a b/$c", "x=y", "5 # five")}
}

// generated is a stack together with its variables, as a process would have them.
type generated struct {
	*stack.Stack
	env [][2]string
}

func (g *generator) stack() generated {
	s := generated{Stack: &stack.Stack{Dialect: "dask", Defaults: new(g.oneIn(2))}}
	for i := range 1 + g.IntN(3) {
		name := fmt.Sprint("layer", i)
		s.Sources = append(s.Sources, stack.Source{Kind: stack.Config, Value: name})
		if !g.oneIn(3) {
			s.SetText(name, g.file())
			continue
		}
		for range 1 + g.IntN(3) {
			s.SetText(name+"/"+g.pick("a.yaml", "B.YML", "10.json", "9.yaml", ".hidden.yaml", ".yaml", "a.yaml.txt", "a_old.yaml", "sub/a.yaml"), g.file())
		}
	}
	if g.oneIn(2) {
		return s
	}
	for range 1 + g.IntN(5) {
		s.env = append(s.env, g.variable())
	}
	if g.oneIn(5) {
		inherited := g.pick(`{"array": {"chunk-size": Infinity, "rechunk-threshold": 3}, "my_app": {"x": [true, null, "\u00e9\/"]}}`,
			`{"distributed.worker.memory.target": 0.1, "shuffle": "p2p"}`)
		s.env = append(s.env, [2]string{"DASK_INTERNAL_INHERIT_CONFIG", base64.URLEncoding.EncodeToString([]byte(inherited))})
	}
	var text string
	for _, v := range s.env {
		exported := "export " + v[0] + "='" + strings.ReplaceAll(v[1], "'", `'\''`) + "'"
		line := g.pick(v[0]+"="+v[1], exported)
		if strings.Contains(text, "export "+v[0]+"=") {
			line = exported // a plain line would be a script's assignment, with a shell's quoting
		}
		text += line + "\n"
	}
	s.SetText("job.env", text)
	s.Sources = append(s.Sources, stack.Source{Kind: stack.Env, Value: "job.env"})
	return s
}

// pythonish writes a text from the pieces that Python's literals are made of.
func (g *generator) pythonish() string {
	var text string
	for range 1 + g.IntN(6) {
		text += g.pick("0", "1", "7", "00", "_", ".", "e", "E5", "e-", "0x", "0o", "0b", "F", "-", "+", " ", "\t", ",", ",", ":", "#", "\n",
			"(", ")", "[", "]", "{", "}", "()", "[1]", "{'a': 2}", "{[]: 1}", "(1,)", "None", "True", "true", "NULL", "'", `"`, `'''`, "'a'", `"b"`, "r", "b", "u", "f",
			`\`, `'\n'`, `'\x41'`, `'\x4'`, `'\101'`, `'\u00e9'`, `'\q'`, "'é'", "inf", "nan", "GB")
	}
	return text
}
