"""Adds releases of Dask to table.txt: the installed one, and the tags of any checkouts that are named.

    python generate.py [DASK_CHECKOUT DISTRIBUTED_CHECKOUT]

The table has a section for each kind of knowledge. Each line is the first release that has
it, the first that no longer has it, and its text, with tabs between. A bound may be empty.
"""

import ast
import difflib
import importlib.metadata
import os
import re
import subprocess
import sys
import tempfile
import types
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import yaml

TABLE = Path(__file__).with_name("table.txt")
OLDEST = (2022, 2, 0)

Sections = dict[str, list[str]]
Reader = Callable[[str, str], str]


class Dumper(yaml.SafeDumper):
    """Indents list items and writes no aliases."""

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)

    def ignore_aliases(self, data: Any) -> bool:
        return True


def numbers(version: str) -> tuple[int, ...]:
    return tuple(map(int, version.split(".")))


def lines_of(defaults: dict[str, Any]) -> list[str]:
    return yaml.dump(defaults, Dumper=Dumper, sort_keys=False, width=1000).splitlines()


def keys_of(mapping: dict[str, Any], parent: str = "") -> Iterator[str]:
    for key, value in mapping.items():
        yield parent + key.replace("_", "-")
        if isinstance(value, dict):
            yield from keys_of(value, parent + key.replace("_", "-") + ".")


def start(read: Reader, *layers: Any) -> Any:
    """Runs a release's dask.config on these files alone, and returns the module."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "dask.yaml").write_text(read("dask", "dask.yaml"))
        os.environ["DASK_CONFIG"] = str(Path(folder, "layers"))
        os.mkdir(os.environ["DASK_CONFIG"])
        for rank, layer in enumerate(layers):
            Path(folder, "layers", f"{rank}.yaml").write_text(yaml.dump(layer))
        module = types.ModuleType("config")
        module.__file__ = str(Path(folder, "config.py"))
        exec(read("dask", "config.py"), module.__dict__)
        return module


def rules_of(read: Reader) -> list[str]:
    """Tries each rule of reading that has changed between releases."""

    def holds(probe: Callable[[], bool]) -> bool:
        try:
            return probe()
        except TypeError:
            return False

    def moves_null() -> bool:
        config = {"a": None}
        start(read).rename({"a": "b"}, config)
        return "b" in config

    probes: dict[str, Callable[[], bool]] = {
        "null-words": lambda: start(read).collect_env({"DASK_A": "null"})["a"] is None,
        "boolean-words": lambda: start(read).collect_env({"DASK_A": "false"})["a"] is False,
        "mappings-replace": lambda: start(read, {"a": 1}, {"a": {"b": 1}}).get("a") == {"b": 1},
        "renames-files": lambda: start(read, {"fuse_ave_width": 7}).get("optimization.fuse.ave-width") == 7,
        "renames-null": moves_null,
        "highest-first": lambda: start(read, {"a": {"b": 1}}, {"a": None}).get("a") == {"b": 1},
    }
    return [name for name, probe in probes.items() if holds(probe)]


def late_renames(source: str) -> dict[str, str]:
    for statement in ast.parse(source).body:
        if isinstance(statement, ast.Assign) and ast.unparse(statement.targets[0]) in ("aliases", "deprecations"):
            return dict(ast.literal_eval(statement.value))
    raise LookupError("distributed.config has no table of renames")


def describe(read: Reader) -> Sections:
    of_dask, of_distributed = (yaml.safe_load(read(name, name + ".yaml")) for name in ("dask", "distributed"))
    return {
        "rules": rules_of(read),
        "dask renames": [f"{old} {new}" for old, new in start(read).deprecations.items()],
        "distributed renames": [f"{old} {new}" for old, new in late_renames(read("distributed", "config.py")).items()],
        "dask": lines_of(of_dask),
        "distributed": lines_of(of_distributed),
    }


def installed(package: str, file: str) -> str:
    return Path(str(importlib.metadata.distribution(package).locate_file(package)), file).read_text()


def tagged(checkouts: dict[str, str]) -> Iterator[tuple[str, Sections]]:
    def git(package: str, *arguments: str) -> str:
        return subprocess.check_output(["git", "-C", checkouts[package], *arguments], text=True)

    for tag in git("dask", "tag").split():
        if re.fullmatch(r"\d+\.\d+\.\d+", tag) and numbers(tag) >= OLDEST:
            yield ".".join(map(str, numbers(tag))), describe(lambda package, file: git(package, "show", f"{tag}:{package}/{file}"))


def read_table() -> dict[str, Sections]:
    releases: dict[str, Sections] = {}
    section = ""
    for line in TABLE.read_text().splitlines()[1:] if TABLE.exists() else []:
        if line.startswith("["):
            section = line[1:-1]
        elif not section:
            releases = {version: {} for version in line.split()}
        else:
            since, until, text = line.split("\t")
            for version, sections in releases.items():
                if numbers(since or version) <= numbers(version) and (not until or numbers(version) < numbers(until)):
                    sections.setdefault(section, []).append(text)
    return releases


def weave(texts: dict[str, list[str]]) -> list[str]:
    """Returns the lines of all releases, each once for as long as it stays, in an order that suits them all."""
    rows: list[list[str]] = []
    for version, text in texts.items():
        live = [i for i, row in enumerate(rows) if not row[1]] + [len(rows)]
        matcher = difflib.SequenceMatcher(None, [rows[i][2] for i in live[:-1]], text, autojunk=False)
        for change, start_old, end_old, start_new, end_new in reversed(matcher.get_opcodes()):
            if change != "equal":
                for i in live[start_old:end_old]:
                    rows[i][1] = version
                since = "" if version == next(iter(texts)) else version
                rows[live[end_old] : live[end_old]] = [[since, "", line] for line in text[start_new:end_new]]
    return ["\t".join(row) for row in rows]


def main() -> None:
    warnings.simplefilter("ignore")
    releases = read_table()
    if sys.argv[1:]:
        releases.update(tagged(dict(zip(("dask", "distributed"), sys.argv[1:], strict=True))))
    releases[importlib.metadata.version("dask")] = describe(installed)
    releases = dict(sorted(releases.items(), key=lambda release: numbers(release[0])))

    keys = {version: set(keys_of(yaml.safe_load("\n".join(s["dask"] + s["distributed"])))) for version, s in releases.items()}
    lasting = set.intersection(*keys.values())
    of_jobqueue = lines_of(yaml.safe_load(installed("dask_jobqueue", "jobqueue.yaml")))
    for version, sections in releases.items():
        sections["dask-jobqueue"] = of_jobqueue
        sections["dask-jobqueue version"] = [importlib.metadata.version("dask_jobqueue")]
        sections["keys that come or go"] = sorted(keys[version] - lasting)

    lines = ["# Generated by generate.py, which describes the format. DO NOT EDIT.", " ".join(releases)]
    for section in sorted({name for sections in releases.values() for name in sections}):
        lines += [f"[{section}]", *weave({version: sections.get(section, []) for version, sections in releases.items()})]
    TABLE.write_text("\n".join(lines) + "\n")


main()
