package dask

import (
	"slices"
	"strings"
	"sync"

	"github.com/confblame/confblame/core/check"
	"github.com/confblame/confblame/core/shape"
	"github.com/confblame/confblame/core/tree"
)

type keyRule struct {
	dotted string
	// rule is nil for a key that takes more than its default suggests.
	rule rule
}

// valueRules are for the keys outside jobqueue. Each follows the code that reads its key,
// not the schemas that Dask ships: it never applies those, and they refuse values that work.
var valueRules = sync.OnceValue(func() []keyRule {
	var all []keyRule
	add := func(r rule, prefix string, keys ...string) {
		for _, key := range keys {
			all = append(all, keyRule{prefix + key, r})
		}
	}
	const distributed, scheduler, worker = "distributed.", "distributed.scheduler.", "distributed.worker."

	add(byteSize, "", "array.chunk-size", "dataframe.parquet.minimum-partition-size")
	add(byteSize, distributed, "admin.large-graph-warning-threshold", "comm.shard", "comm.websockets.shard",
		"p2p.comm.buffer", "p2p.comm.message-bytes-limit", "p2p.storage.buffer",
		"scheduler.bandwidth", "scheduler.default-data-size", "worker.transfer.message-bytes-limit")
	add(orFalse(byteSize), worker, "memory.max-spill")
	add(orFalse(sizeIfText), distributed, "comm.offload")

	add(duration, distributed, "admin.system-monitor.interval", "admin.tick.cycle", "admin.tick.interval", "admin.tick.limit",
		"client.heartbeat", "client.scheduler-info-interval", "comm.timeouts.connect", "comm.timeouts.tcp", "deploy.lost-worker-timeout")
	add(duration, scheduler, "active-memory-manager.interval", "events-cleanup-delay", "locks.lease-validation-interval",
		"unknown-task-duration", "work-stealing-interval")
	add(duration, worker, "memory.recent-to-old-time", "profile.cycle", "profile.interval")
	add(durationWithUnit, worker, "memory.monitor-interval")
	add(orNull(duration), distributed, "adaptive.interval", "adaptive.target-duration", "admin.system-monitor.gil.interval",
		"comm.retry.delay.max", "comm.retry.delay.min", "deploy.cluster-repr-interval", "p2p.comm.retry.delay.max", "p2p.comm.retry.delay.min",
		"scheduler.idle-timeout", "scheduler.locks.lease-timeout", "scheduler.no-workers-timeout", "scheduler.worker-ttl",
		"worker.lifetime.duration", "worker.lifetime.stagger")

	add(orFalse(unlessEmpty(fraction)), worker, "memory.target")
	add(orFalse(fraction), worker, "memory.spill", "memory.pause", "memory.terminate")
	add(saturation, scheduler, "worker-saturation")
	add(pickle, scheduler, "pickle")
	add(schedulerName, "", "scheduler")

	add(oneOf("Schedulers and workers fail to start.", "tornado", "asyncio", "uvloop"), distributed, "admin.event-loop")
	add(compression, distributed, "comm.compression", "worker.memory.spill-compression")
	add(oneOf("Dask fails when it starts a process.", "spawn", "fork", "forkserver", "null"), "", worker+"multiprocessing-method", "multiprocessing.context")
	add(oneOf("The scheduler refuses to start.", "optimistic", "managed", "managed_total", "process", "spilled", "unmanaged", "unmanaged_old", "unmanaged_recent"),
		scheduler, "active-memory-manager.measure")
	add(oneOf("Schedulers, workers and clients fail to start.", "1.2", "1.3", "null"), distributed, "comm.tls.min-version", "comm.tls.max-version")
	add(unlessEmpty(oneOf("Every rechunk that names no method of its own fails.", "tasks", "p2p", "null")), "", "array.rechunk.method")
	add(unlessEmpty(oneOf("Every shuffle that names no method of its own fails.", "disk", "tasks", "p2p", "simple", "null")), "", "dataframe.shuffle.method")

	add(literalPath, "", "temporary-directory", "logging-file-config", "distributed.logging-file-config")
	add(literalPath, distributed+"comm.tls.", "ca-file", "scheduler.cert", "scheduler.key", "worker.cert", "worker.key", "client.cert", "client.key")
	add(literalPath, scheduler+"dashboard.tls.", "ca-file", "cert", "key")
	add(dashboardLink, distributed, "dashboard.link")

	add(nil, distributed, "version", "comm.socket-backlog")
	return all
})

func compression(n *tree.Node) *fault {
	if number, ok := n.Number(); ok && number == 0 { // equals false in Python
		return nil
	}
	return oneOf("Dask fails when it connects to another host, or sets up spilling.", "false", "auto", "zlib", "lz4", "snappy", "zstd", "null")(n)
}

func unlessEmpty(otherwise rule) rule {
	return func(n *tree.Node) *fault {
		if isEmpty(n) {
			return nil
		}
		return otherwise(n)
	}
}

func (c *stackChecker) checkValues() {
	ruled := map[*tree.Node]bool{}
	for _, r := range valueRules() {
		n := lookUp(c.Merged, r.dotted)
		if ruled[n] = true; r.rule != nil && c.judge(n, r.rule) {
			c.offerRestructuring(&c.problems[len(c.problems)-1], r.dotted)
		}
	}
	c.checkLikeDefaults(c.Merged, keys(), ruled)
}

// judge applies a rule to a winning value, and reports whether it added a problem.
func (c *stackChecker) judge(n *tree.Node, r rule) bool {
	if !c.isJudged(n) {
		return false
	}
	f := r(n)
	if f == nil {
		return false
	}
	problem := check.At(n, f.severity, f.code, f.title, f.detail)
	problem.Label, problem.OnValue = strings.ReplaceAll(f.code.Name, "-", " "), n.IsScalar()
	if f.code == check.ReadAs {
		problem.Label = "misread"
	}
	if env := c.layers[n.File].env; env != nil && n.Has(tree.Quoted) && !env.variableOf(n).shell && f.code != check.Unexpanded {
		problem.Detail += " On a line without `export`, quotes belong to the value, and make it a string."
	}
	if e := c.editorOf(n); f.meant != nil {
		problem.Suggestion = Syntax.Write(f.meant)
		problem.Fixes = func() []check.Fix {
			return check.Offer(check.Fix{Title: "Change to `" + shorten(problem.Suggestion) + "`", Safe: f.safe, Edits: e.setValue(n, f.meant)})
		}
	}
	c.problems = append(c.problems, problem)
	return true
}

// offerRestructuring adds the fixes that are no new value.
func (c *stackChecker) offerRestructuring(problem *check.Problem, dotted string) {
	n, e := problem.Node, c.editorOf(problem.Node)
	switch {
	case dotted == "distributed.scheduler.pickle":
		problem.Fixes = offerRemoval(e, n, false)
	case dotted == "scheduler" && n.Kind == tree.Map:
		const meant = "distributed.scheduler"
		fits := !slices.ContainsFunc(n.Children, func(key *tree.Node) bool { return !isKnown(pathOf(meant + "." + key.Key)) })
		problem.Suggestion, problem.Label, problem.Target = meant, "wrong parent", pathOf(meant)
		problem.Fixes = func() []check.Fix {
			return check.Offer(check.Fix{Title: "Move under `distributed`", Safe: fits, Edits: e.move(n, problem.Target)})
		}
	}
}

// checkLikeDefaults compares the values that have no rule with their defaults.
func (c *stackChecker) checkLikeDefaults(merged *tree.Node, known *shape.Shape, ruled map[*tree.Node]bool) {
	for _, key := range known.Keys {
		switch n := mappingsWin.Entry(merged, key.Name); {
		case n == nil, key.Default == nil, ruled[n], key.Name == "death-timeout":
		case n.Kind == tree.Map:
			c.checkLikeDefaults(n, key.Shape, ruled)
		case n.Kind == tree.String:
			c.judge(n, func(n *tree.Node) *fault { return likeDefault(n, key.Default) })
		}
	}
}

// variableIn returns the first $NAME or ${NAME} of a string, or "".
func variableIn(n *tree.Node) string {
	for rest := n.Text; n.Kind == tree.String; {
		_, after, found := strings.Cut(rest, "$")
		if !found {
			break
		}
		name := strings.TrimPrefix(after, "{")
		if name = name[:nameLength(name)]; name != "" && !isDigit(name[0]) {
			return "$" + name
		}
		rest = after
	}
	return ""
}

// unexpanded doubts a variable, or a leading ~, that the named reader takes as it stands.
func unexpanded(n *tree.Node, detail string) *fault {
	name := variableIn(n)
	if n.Kind == tree.String && strings.HasPrefix(n.Text, "~") {
		name = "~"
	}
	if name == "" {
		return nil
	}
	return doubted(check.Unexpanded, "Nothing expands `"+shorten(name)+"` here", detail)
}

func literalPath(n *tree.Node) *fault {
	return unexpanded(n, "Dask uses the path exactly as it is written. Write it out in full.")
}

func dashboardLink(n *tree.Node) *fault {
	return unexpanded(n, "In this link Dask fills in an environment variable that is written `{NAME}`, with no `$`.")
}

var logLevels = []string{"debug", "info", "warning", "warn", "error", "critical", "fatal", "notset"}

// checkLogging follows distributed.config.initialize_logging.
func (c *stackChecker) checkLogging() {
	logging, topLevel := lookUp(c.Merged, "distributed.logging"), c.Merged.Get("logging")
	if logging == nil && c.Merged.Get("distributed").Get("logging-file-config") == nil {
		logging = topLevel
	} else if topLevel != nil && logging != nil && !isEmpty(topLevel) {
		problem := check.At(topLevel, check.Warning, noEffect, "The top-level `logging` has no effect",
			"distributed reads only `distributed.logging` where that is set, as it is in "+c.source(logging)+".")
		problem.Label = "no effect"
		c.problems = append(c.problems, problem)
	}
	const consequence = "`import distributed` fails."
	if logging == nil || logging.Get("version") != nil {
		return
	}
	if logging.IsScalar() && logging.Text != "" {
		if c.judge(logging, func(n *tree.Node) *fault { return refused(n, "a mapping of loggers to levels", consequence) }) {
			c.problems[len(c.problems)-1].Fixes = offerRemoval(c.editorOf(logging), logging, logging.Kind == tree.Null)
		}
		return
	}
	for _, level := range logging.Children {
		if logging.Kind == tree.Map && level.Kind != tree.Int && level.Kind != tree.Bool && !slices.Contains(logLevels, strings.ToLower(level.Text)) {
			c.judge(level, oneOf(consequence, logLevels...))
		}
	}
}
