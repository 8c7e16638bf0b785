"""Print what the installed Dask knows, as JSON, for main.go to write down."""

import importlib.metadata
import json
from typing import Any

import dask
import yaml

# Importing distributed adds its own renames to this table.
layer_renames = dict(dask.config.deprecations)

# Each import also appends its package's defaults to dask.config.defaults.
late_renames = importlib.import_module("distributed.config").deprecations
importlib.import_module("dask_jobqueue")


class Dumper(yaml.SafeDumper):
    """Indents list items and writes no aliases."""

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)

    def ignore_aliases(self, data: Any) -> bool:
        return True


def package(name: str, file: str, defaults: dict[str, Any]) -> dict[str, str]:
    text = yaml.dump(defaults, Dumper=Dumper, sort_keys=False, width=1000)
    return {"name": name, "version": importlib.metadata.version(name), "file": file, "defaults": text}


of_dask, of_distributed, of_jobqueue = dask.config.defaults
print(
    json.dumps(
        {
            "packages": [
                package("dask", "dask.yaml", of_dask),
                package("distributed", "distributed.yaml", of_distributed),
                package("dask-jobqueue", "jobqueue.yaml", of_jobqueue),
            ],
            "layerRenames": list(layer_renames.items()),
            "lateRenames": list(late_renames.items()),
        }
    )
)
