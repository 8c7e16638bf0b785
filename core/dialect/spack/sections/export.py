"""Writes schema.json and defaults/ from the Spack that runs it. In this folder: spack python export.py"""

import json
import os

import spack.config
import spack.schema.env
import spack.util.spack_yaml as syaml

KNOWN = set(
    "type properties additionalProperties patternProperties items required anyOf oneOf enum minimum pattern"
    " title description default deprecatedProperties additionalKeysAreSpecs".split()
)
nodes = [{}]


def index_of(schema):
    """Returns the place of a schema in nodes. Equal ones share a place, and the first takes anything."""
    assert set(schema) <= KNOWN, set(schema) - KNOWN
    types, other = schema.get("type", []), schema.get("additionalProperties")
    choices = schema.get("anyOf", schema.get("oneOf", []))
    needed = [name for choice in choices if set(choice) == {"required"} for name in choice["required"]]
    pattern = schema.get("pattern")
    for pattern, described in schema.get("patternProperties", {}).items():
        assert len(schema["patternProperties"]) == 1 and not other
        other = described
    keys = schema.get("properties", {})
    node = {
        "types": [types] if isinstance(types, str) else types,
        "enum": schema.get("enum"),
        "min": schema.get("minimum"),
        "pattern": pattern,
        "keys": [{"name": name, "is": index_of(key)} for name, key in keys.items()],
        "other": 0 if other is True else index_of(other) if isinstance(other, dict) else None,
        "closed": schema.get("additionalProperties") is False or None,
        "items": index_of(schema["items"]) if "items" in schema else None,
        "required": schema.get("required"),
        "needsOne": [name for name in needed if name in keys],
        "forms": [] if needed else [index_of(choice) for choice in choices],
        "onlyOne": "oneOf" in schema or None,
    }
    node = {name: value for name, value in node.items() if value is not None and value != []}
    if node not in nodes:
        nodes.append(node)
    return nodes.index(node)


# The schema of an environment holds that of every section, and comes last.
index_of(spack.schema.env.schema["properties"]["spack"])
with open("schema.json", "w") as file:
    file.write("[\n" + ",\n".join(json.dumps(node, separators=(",", ":")) for node in nodes) + "\n]\n")

shipped = spack.config.create_from(spack.config.DirectoryConfigScope(*spack.config.CONFIGURATION_DEFAULTS_PATH))
for section in spack.config.SECTION_SCHEMAS:
    if section != "include" and shipped.get(section):
        with open(os.path.join("defaults", section + ".yaml"), "w") as file:
            syaml.dump_config({section: shipped.deepcopy_as_builtin(section)}, file, default_flow_style=False)
