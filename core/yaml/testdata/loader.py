"""Reads texts with a real loader: loader.py [RAMBLE_ROOT]

Without an argument the loader is PyYAML's safe_load. The input is a JSON list of
texts; the output has, for each, its value in the form of dump() or "refused: why".
"""

import base64
import collections
import datetime
import io
import json
import os
import sys

if len(sys.argv) > 1:
    for folder in ("lib/ramble", "lib/ramble/external"):
        sys.path.insert(0, os.path.join(sys.argv[1], folder))
    from spack.util.spack_yaml import load_config as load
else:
    from yaml import safe_load as load


def dump(value):
    if isinstance(value, dict):
        # Inherited keys show in the items() of ruamel's mappings, but Ramble's merge does not see them.
        keys = collections.OrderedDict.keys(value) if isinstance(value, collections.OrderedDict) else value
        pairs = (dump(k) + ("::" if getattr(k, "override", False) else ":") + dump(value[k]) for k in keys)
        return "{" + ",".join(pairs) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(dump, value)) + "]"
    if isinstance(value, str):
        return "string<" + value.encode("utf-16", "surrogatepass").decode("utf-16", "replace") + ">"
    if isinstance(value, bool):
        return f"boolean<{str(value).lower()}>"
    if isinstance(value, int):
        return f"integer<{value}>"
    if isinstance(value, float):
        digits, e, exponent = repr(value).replace("inf", ".inf").replace("nan", ".nan").partition("e")
        return f"float<{digits if '.' in digits else digits + '.0'}{e}{exponent}>"
    if isinstance(value, datetime.date):
        return f"date<{value.isoformat()}>"
    if isinstance(value, bytes):
        return f"binary<{base64.b64encode(value).decode()}>"
    return "null<null>" if value is None else repr(value)


def read(text):
    try:
        return dump(load(io.StringIO(text, newline=None)))
    except Exception as error:
        return "refused: " + " ".join(str(error).split())


json.dump([read(text) for text in json.load(sys.stdin)], sys.stdout)
