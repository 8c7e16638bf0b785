"""Runs Dask's own start-up once for each job on standard input, and prints each config as JSON."""

import base64
import copy
import datetime
import functools
import importlib
import json
import os
import site
import struct
import subprocess
import sys
import tempfile
import warnings

import dask
import dask_jobqueue  # noqa: F401
import yaml

warnings.simplefilter("ignore")
VERSION = tuple(map(int, dask.__version__.split(".")[:3]))
# The default files are read again for every job.
parse = functools.lru_cache(64)(yaml.safe_load)
yaml.safe_load = lambda text: copy.deepcopy(parse(text if isinstance(text, str) else text.read()))


def canonical(value):
    if isinstance(value, dict):
        return {key if isinstance(key, str) else canonical(key): canonical(item) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        return [canonical(item) for item in value]
    if value is None:
        return "null:null"
    if isinstance(value, bool):
        return f"boolean:{value}".lower()
    if isinstance(value, float):
        return "float:" + struct.pack(">d", value).hex()
    if isinstance(value, datetime.date):
        return "date:" + value.isoformat()
    if isinstance(value, bytes):
        return "binary:" + base64.b64encode(value).decode()
    if isinstance(value, int):
        return f"integer:{value}"
    return f"string:{value}" if isinstance(value, str) else f"other:{value!r}"


def exported_by(script):
    printed = subprocess.run(["bash", "-c", script + "\nenv -0"], env={"PATH": os.environ["PATH"]}, capture_output=True, check=True)
    return [entry.split("=", 1) for entry in printed.stdout.decode().split("\0") if entry.startswith("DASK_")]


def start(job, folder):
    for name, text in job["files"].items():
        os.makedirs(os.path.dirname(os.path.join(folder, name)), exist_ok=True)
        with open(os.path.join(folder, name), "w", encoding="utf-8") as file:
            file.write(text)
    # Dask reads etc/dask under each prefix, in order.
    site.PREFIXES = []
    for rank, name in enumerate(job["configs"] or []):
        site.PREFIXES.append(os.path.join(folder, f"prefix{rank}"))
        os.makedirs(os.path.join(site.PREFIXES[-1], "etc"))
        os.symlink(os.path.join(folder, name), os.path.join(site.PREFIXES[-1], "etc", "dask"))
    for name in [name for name in os.environ if name.startswith("DASK_")]:
        del os.environ[name]
    os.environ.update(exported_by(job["script"]) if job["script"] else job["env"] or [])

    importlib.reload(dask.config)
    without_defaults = None if job["defaults"] else dask.config.collect()
    # From 2023.9.2 until 2026.3.0, dask renames after it has collected.
    if without_defaults is not None and (2023, 9, 2) <= VERSION < (2026, 3):
        dask.config.rename(dask.config.deprecations, without_defaults)
    of_distributed = importlib.reload(sys.modules["distributed.config"])
    late_renames = getattr(of_distributed, "deprecations", None) or of_distributed.aliases
    importlib.reload(sys.modules["dask_jobqueue.config"])
    exec(job["code"], {"dask": dask})
    if job["defaults"]:
        return dask.config.config
    try:
        dask.config.rename(late_renames, without_defaults)
    except (AttributeError, TypeError):
        return None  # a state that Dask, which always has its defaults, is never in
    return without_defaults


results = []
for job in json.load(sys.stdin):
    with tempfile.TemporaryDirectory() as folder:
        try:
            config = start(job, folder)
            results.append({"config": config and canonical(config)})
        except Exception as error:
            results.append({"error": repr(error)})
json.dump(results, sys.stdout)
