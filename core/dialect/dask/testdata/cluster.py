"""Starts the named cluster on loopback with the config that Dask finds, and prints a result or its job script."""

import sys

import dask
import dask_jobqueue
import distributed

if __name__ == "__main__":
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    if sys.argv[1] == "LocalCluster":
        with distributed.LocalCluster(n_workers=1, **loopback) as cluster, distributed.Client(cluster) as client:
            print(client.submit(lambda: dask.config.get("distributed.worker.memory.terminate")).result())
    else:
        with getattr(dask_jobqueue, sys.argv[1])(scheduler_options=loopback) as cluster:
            print(cluster.job_script())
