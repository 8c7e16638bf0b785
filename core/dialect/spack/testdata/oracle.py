"""Generates stacks from Spack's own schemas, and prints each with Spack's answer as one line of JSON.

spack python oracle.py SEED COUNT FOLDER
"""

import functools
import json
import os
import random
import shutil
import sys
import warnings

import spack.config
import spack.main
import spack.paths
import spack.schema.env
import spack.solver.requirements
from spack.enums import ConfigScopePriority
from spack.environment.environment import EnvironmentManifestFile

SCHEMAS = spack.schema.env.schema["properties"]["spack"]["properties"]
SECTIONS = [name for name in spack.config.SECTION_SCHEMAS if name != "include"]
STOCK_INCLUDES = open(os.path.join(spack.paths.etc_path, "include.yaml")).read()
NAMES = ["hdf5", "zlib", "default"]
TEXTS = ["a", "b", "/c", "+mpi", "'~mpi'", "'@1.2:'", "'3.10:'", "yes", "2:00:00", "1:30.5", "1.2.3", "x:y", "''", '"gcc@12"']
NUMBERS = ["1", "2", "010", "08", "4.0", "1e3", "0x10", "1_000"]
ODD = ["null", "5", "-1", "1.5", "text", "true", "[]", "{}", "[1]", "{k: v}", "2024-01-02", "@a"]
CONDITIONS = [
    'platform == "linux"', 'platform != "linux"', '"ON" in env', '"OFF" in env', '"OFF" not in env and env["ON"] == "1"',
    'env.get("OFF", "") == "" or False', 'not env.get("ON")', 're.match(r"li.+", platform)', 're.match("inux", platform)', 'env.get("OFF") == None',
]  # fmt: skip


class Generator:
    """Builds values as Python lists and dicts whose scalars and keys are YAML text."""

    def __init__(self, seed):
        self.random, self.files = random.Random(seed), {}
        # A scope that `include::` or a name drops is not checked here, so a stack has faults or those, not both.
        self.faults = self.random.choice([0, 0, 0, 0, 0.004, 0.02])
        self.sections = self.random.sample(SECTIONS, 2) + self.random.sample(["packages", "config", "modules", "mirrors"], 2)
        self.favoured = {}

    def chance(self, odds):
        return self.random.random() < odds

    def value(self, schema, depth=0):
        pick = self.random.choice
        if self.chance(self.faults):
            return pick(ODD)
        forms = schema.get("anyOf") or schema.get("oneOf") or []
        if forms and "required" not in forms[0] or forms and "type" in forms[0]:
            return self.value(pick(forms), depth)
        kind = schema.get("type", "object" if "properties" in schema else "string")
        kind = pick(kind) if isinstance(kind, list) else kind
        if "enum" in schema:
            return pick(schema["enum"])
        if kind == "array" and schema.get("items") == {"type": "string"} and self.chance(0.1):
            return "[a@1:, b:c]"
        if kind == "array":
            return [self.value(schema.get("items", {}), depth + 1) for _ in range(pick([0, 1, 1, 2, 3]))]
        if kind == "object":
            return self.mapping(schema, forms, depth)
        scalars = {"boolean": ["true", "false", "True"], "integer": NUMBERS, "number": NUMBERS + ["1.10", "2.5"], "null": ["null"]}
        return "curl -k" if "pattern" in schema else pick(scalars.get(kind, TEXTS))

    def mapping(self, schema, forms, depth):
        keys = dict(schema.get("properties", {}))
        # The same few keys recur throughout a stack, so that scopes meet.
        names = list(self.favoured.setdefault(tuple(keys), self.random.sample(list(keys), min(len(keys), 4))))
        if isinstance(schema.get("additionalProperties"), dict):
            keys.update({name: schema["additionalProperties"] for name in NAMES})
            names += NAMES
        names = self.random.sample(names, self.random.randint(min(1, len(names)), min(3, len(names))))
        names += schema.get("required", []) + (forms[0]["required"] if forms else [])
        names = [name for name in names if name not in ["id_variable", "environments_root"] or self.faults]
        result = {name: self.value(keys[name], depth + 1) for name in names if not self.chance(self.faults)}
        if self.chance(self.faults):
            result[self.random.choice(["bogus", "blacklist", "paths", "version", "root+"])] = self.random.choice(ODD)
        return {name + ":" * self.chance(0.08): value for name, value in result.items()}

    def section(self, name):
        value = self.value(SCHEMAS[name])
        # A list of repos needs the repositories themselves.
        return {name + ":" * self.chance(0.06): [] if name == "repos" and isinstance(value, list) else value}

    def includes(self, folder, depth):
        entries = []
        for _ in range(self.random.randint(0, 3)):
            path = f"inc{len(self.files)}" + self.random.choice(["", ".yaml", "/deep.yml"])
            self.files[f"{folder}/{path.split('/')[0]}.txt"] = ""
            if "." in path:
                self.file(f"{folder}/{path}", depth + 1)
            else:
                self.folder(f"{folder}/{path}", depth + 1)
            entry = {"path": self.random.choice([path, "./" + path, f"$spack/../{folder}/{path}", f"~/../{folder}/{path}"])}
            if self.chance(0.3):
                entry["when"] = "'" + self.random.choice(CONDITIONS) + "'"
            if self.chance(0.15) and not self.faults:
                entry["name"] = self.random.choice(["user", "site", "shared"])
            entries.append(entry if len(entry) > 1 else entry["path"])
            if self.chance(0.1):
                entries.append(self.random.choice([entries[0], {"path": "absent", "optional": "true"}]))
            if self.chance(self.faults * 2):
                entries.append(self.random.choice(["absent.yaml", "$env/absent", {"path": path, "when": "'env[\"OFF\"]'"}]))
        return {"include" + ":" * (not self.faults and self.chance(0.15)): entries}

    def top(self, folder, depth):
        top = self.includes(folder, depth) if depth < 3 and self.chance(0.3) else {}
        for name in dict.fromkeys(self.sections):
            if self.chance(0.5):
                top.update(self.section(name))
        return top

    def file(self, name, depth):
        self.files[name] = block(self.top(os.path.dirname(name), depth))

    def folder(self, name, depth=0):
        self.files[name + "/README"] = ""
        for key, value in self.top(name, depth).items():
            self.files[f"{name}/{key.rstrip(':')}.yaml"] = block({key: value})

    def environment(self, name):
        self.files[name + "/spack.yaml"] = block({"spack": {"specs": ["zlib"], **self.top(name, 0)}})

    def setting(self):
        name = self.random.choice([name for name in self.sections if name != "repos"])
        parts, value = [name], self.value(SCHEMAS[name])
        while isinstance(value, dict) and value:
            key = self.random.choice(list(value))
            parts, value = [*parts, key + self.random.choice(["", "", "", "+", "-"]) * (key[-1] != ":")], value[key]
        if isinstance(value, list) and value and self.chance(0.2):
            value = value[0]
        text = flow(value)
        # Most settings that are sure to be refused are drawn again, or few stacks would come to a merge.
        if (":" in text and "'" not in text or name in ["view", "cdash", "develop"]) and self.chance(0.9):
            return self.setting()
        return ":".join([*parts, text])

    def stack(self):
        sources = []
        for name, folder in [("system", "system"), ("site", "root/etc/spack/site"), ("user", "home/.spack"), ("spack", "root/etc/spack")]:
            if self.chance(0.6):
                self.folder(folder)
                sources.append(("scope", f"{name}={folder}"))
        if self.chance(0.6):
            self.environment("env")
            sources.append(("environment", "env"))
        for name in ["first", "second"]:
            if self.chance(0.3):
                self.random.choice([self.folder, self.folder, self.environment])(name)
                sources.append(("config-scope", name))
        sources += [("set", self.setting()) for _ in range(self.random.choice([0, 0, 0, 1, 1, 2, 3]))]
        variables = {"~": "home", "spack": "root", "ON": "1", **({"SPACK_DISABLE_LOCAL_CONFIG": "1"} if self.chance(0.1) else {})}
        self.files.update({"home/README": "", "root/README": ""})
        return {"sources": [{"kind": kind, "value": value} for kind, value in sources], "files": self.files, "vars": variables}


def flow(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {flow(item)}" for key, item in value.items()) + "}"
    return "[" + ", ".join(map(flow, value)) + "]" if isinstance(value, list) else value


def block(mapping, indent=""):
    text = ""
    for key, value in mapping.items():
        if isinstance(value, dict) and value:
            text += f"{indent}{key}:\n" + block(value, indent + "  ")
        elif isinstance(value, list) and len(value) > 1:
            text += f"{indent}{key}:\n" + "".join(f"{indent}- {flow(item)}\n" for item in value)
        else:
            text += f"{indent}{key}: {flow(value)}\n"
    return text


def answer(stack, folder):
    """Sets the scopes up as spack.main does."""
    shutil.rmtree(folder, ignore_errors=True)
    for name, text in {"root/etc/spack/include.yaml": STOCK_INCLUDES, **stack["files"]}.items():
        os.makedirs(os.path.dirname(f"{folder}/{name}"), exist_ok=True)
        with open(f"{folder}/{name}", "w") as file:
            file.write(text)
    os.chdir(folder)
    os.environ.pop("SPACK_DISABLE_LOCAL_CONFIG", None)
    os.environ.update({**stack["vars"], "HOME": folder + "/home", "SPACK_SYSTEM_CONFIG_PATH": folder + "/system"})
    spack.paths.prefix, spack.paths.etc_path = folder + "/root", folder + "/root/etc/spack"

    def given(kind):
        return [source["value"] for source in stack["sources"] if source["kind"] == kind]

    config = spack.config.CONFIG = spack.config.create()
    for name in given("environment"):
        EnvironmentManifestFile(f"{folder}/{name}").prepare_config_scope()
    spack.main.add_command_line_scopes(config, [f"{folder}/{name}" for name in given("config-scope")])
    config.push_scope(spack.config.InternalConfigScope("command_line"), priority=ConfigScopePriority.COMMAND_LINE)
    for setting in given("set"):
        spack.config.add(setting, scope="command_line")
    parser = object.__new__(spack.solver.requirements.RequirementParser)
    parser.config = config
    sections = {name: config.get_config(name) for name in SECTIONS}
    return {"sections": sections, "hdf5": {key: parser._raw_yaml_data("hdf5", section=key)[1] for key in ["require", "prefer", "conflict"]}}


def main(seed, count, folder):
    warnings.simplefilter("ignore")
    # Parsing the defaults again for each stack would take most of the time.
    read, read_once = spack.config.read_config_file, functools.cache(spack.config.read_config_file)
    spack.config.read_config_file = lambda path, schema=None: read(path, schema) if path.startswith(folder) else read_once(path)
    for number in range(int(seed), int(seed) + int(count)):
        stack = Generator(number).stack()
        try:
            verdict = answer(stack, folder)
        except Exception as error:
            verdict = {"refused": repr(error)}
        print(json.dumps({"seed": number, "stack": stack, **verdict}, default=str), flush=True)


main(*sys.argv[1:])
