package release

import (
	"github.com/confblame/confblame/core/dialect/dask/python"
	"github.com/confblame/confblame/core/shape"
	"github.com/confblame/confblame/core/tree"
)

// addRule gives a rule to the keys that the prefix and each name spell, as eachMatch reads them.
type addRule func(rule shape.Rule, prefix string, names ...string)

// addValueRules gives each key the rule for its value. Each follows the code that reads its key,
// not the schemas that Dask ships: it never applies those, and they refuse values that work.
func addValueRules(root *shape.Shape, table func(addRule)) {
	addLikeDefaults(root)
	table(func(rule shape.Rule, prefix string, names ...string) {
		for _, name := range names {
			eachMatch(root, prefix+name, func(key *shape.Key) { key.InEffect = rule })
		}
	})
}

// addLikeDefaults doubts a string wherever the default is a switch or a number, since Dask converts nothing.
func addLikeDefaults(in *shape.Shape) {
	for _, key := range in.Keys {
		if addLikeDefaults(key.Shape); key.Default.IsNumber() {
			key.InEffect = likeNumber
		} else if key.Default.Is(tree.Bool) {
			key.InEffect = likeSwitch
		}
	}
}

func (r *Release) valueRules(add addRule) {
	const distributed, scheduler, worker = "distributed.", "distributed.scheduler.", "distributed.worker."

	add(byteSize, "", "array.chunk-size", "dataframe.parquet.minimum-partition-size")
	add(byteSize, distributed, "admin.large-graph-warning-threshold", "comm.shard", "comm.websockets.shard",
		"p2p.comm.buffer", "p2p.comm.message-bytes-limit", "p2p.storage.buffer",
		"scheduler.bandwidth", "scheduler.default-data-size", "worker.transfer.message-bytes-limit")
	add(orFalse(byteSize), worker, "memory.max-spill")
	add(orFalse(unless(isUsedAsItIs, byteSize)), distributed, "comm.offload")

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

	add(orFalse(unless(python.IsEmpty, fraction)), worker, "memory.target")
	add(orFalse(fraction), worker, "memory.spill", "memory.pause", "memory.terminate")
	add(saturation, scheduler, "worker-saturation")
	if r.IsTolerated(scheduler + "pickle") {
		add(pickle, scheduler, "pickle")
	}
	add(r.schedulerName, "", "scheduler")

	add(oneOf("Schedulers and workers fail to start.", "tornado", "asyncio", "uvloop"), distributed, "admin.event-loop")
	compressions := []string{"false", "auto", "zlib", "lz4", "snappy", "zstd", "null"}
	if r.IsBefore("2022.4.1") {
		compressions = append(compressions, "blosc")
	}
	add(unless(equalsFalse, oneOf("Dask fails when it connects to another host, or sets up spilling.", compressions...)),
		distributed, "comm.compression", "worker.memory.spill-compression")
	add(oneOf("Dask fails when it starts a process.", "spawn", "fork", "forkserver", "null"), "", worker+"multiprocessing-method", "multiprocessing.context")
	add(oneOf("The scheduler refuses to start.", "optimistic", "managed", "managed_total", "process", "spilled", "unmanaged", "unmanaged_old", "unmanaged_recent"),
		scheduler, "active-memory-manager.measure")
	add(oneOf("Schedulers, workers and clients fail to start.", "1.2", "1.3", "null"), distributed, "comm.tls.min-version", "comm.tls.max-version")
	add(unless(python.IsEmpty, oneOf("Every rechunk that names no method of its own fails.", "tasks", "p2p", "null")), "", "array.rechunk.method")
	add(unless(python.IsEmpty, oneOf("Every shuffle that names no method of its own fails.", "disk", "tasks", "p2p", "simple", "null")), "", "dataframe.shuffle.method")

	literalPath := unexpanded("Dask uses the path exactly as it is written. Write it out in full.")
	add(literalPath, "", "temporary-directory", "logging-file-config", "distributed.logging-file-config")
	add(literalPath, distributed+"comm.tls.", "ca-file", "scheduler.cert", "scheduler.key", "worker.cert", "worker.key", "client.cert", "client.key")
	add(literalPath, scheduler+"dashboard.tls.", "ca-file", "cert", "key")
	add(unexpanded("In this link Dask fills in an environment variable that is written `{NAME}`, with no `$`."), distributed, "dashboard.link")

	// These take more than their defaults suggest.
	add(nil, distributed, "version", "comm.socket-backlog")
}

func jobqueueRules(add addRule) {
	add(checkJobSection, "jobqueue.", "*")
	add(orNull(count), "jobqueue.*.", "cores", "processes")
	add(orNull(jobSize), "jobqueue.*.", "memory")
	add(orNull(deathTimeout), "jobqueue.*.", "death-timeout")
}
