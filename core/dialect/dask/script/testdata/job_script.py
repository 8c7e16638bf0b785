"""Reads jobs as JSON, and prints the script that dask-jobqueue makes of each, or its error. No cluster is started."""

import asyncio
import json
import os
import sys
import warnings

import dask
import dask_jobqueue as jobqueue

CLASSES = {
    "slurm": jobqueue.SLURMCluster,
    "pbs": jobqueue.PBSCluster,
    "lsf": jobqueue.LSFCluster,
    "sge": jobqueue.SGECluster,
    "htcondor": jobqueue.HTCondorCluster,
    "moab": jobqueue.MoabCluster,
    "oar": jobqueue.OARCluster,
}
DEFAULTS = list(dask.config.defaults)


async def script_of(job):
    paths = []
    for number, text in enumerate(job["layers"]):
        paths.append(f"{number}.yaml")
        with open(paths[-1], "w") as file:
            file.write(text)
    os.environ.pop("PBS_ACCOUNT", None)
    os.environ.update(job["env"])
    # As on import, the files come first and the defaults go under them.
    dask.config.defaults.clear()
    try:
        dask.config.refresh(paths=paths, env={})
        for defaults in DEFAULTS:
            dask.config.update_defaults(defaults)
        cluster = CLASSES[job["system"]](config_name=job["cluster"], asynchronous=True)
        return {"script": cluster.job_script().replace("tcp://<insert-scheduler-address-here>:8786", "SCHEDULER")}
    except Exception as error:
        return {"error": repr(error)}


async def main():
    warnings.simplefilter("ignore")
    os.chdir(os.environ["HOME"])  # the log folders are made here
    os.environ["LSF_ENVDIR"] = os.getcwd()
    sys.executable = "python"
    json.dump([await script_of(job) for job in json.load(sys.stdin)], sys.stdout)


asyncio.run(main())
