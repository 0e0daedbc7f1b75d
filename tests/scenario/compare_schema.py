"""Holds the scenario's schema to the reader, with an independent validator.

Usage: compare_schema.py BURGH [--all]

Every key that the schema lists is given awkward values in a small scenario that is otherwise sound.
The validator and `burgh inspect` must agree on each, unless the reader's reason lies outside the
document. Without --all, one case in 32 is tried.
"""

import copy
import json
import re
import subprocess
import sys
import tempfile
import zlib
from pathlib import Path

try:
    from jsonschema import Draft202012Validator
except ImportError:
    print("Skipped: install python3-jsonschema")
    sys.exit(77)

ONE_IN = 32
REMOVED = object()
TRIANGLE = [[0, 0], [9, 0], [0, 9]]
TOWN = {"generate": {"residents": 10}}

# Sound items for each list of objects.
SOUND = {
    "air.layers": [{"name": "dust"}],
    "air.sources": [
        {"x": 0, "y": 0, "grams_per_second": 1},
        {"line": TRIANGLE, "vehicles_per_day": 9},
    ],
    "air.roads": [{"name": "Main Street", "vehicles_per_day": 9}],
    "air.monitors": [{"name": "a", "x": 0, "y": 0}],
    "walls": [{"points": [[0, 9], [9, 9]]}],
    "obstacles": [{"at": [0, 0], "radius": 1}],
    "flow_fields": [{"name": "out", "goals": [[0, 0]], "cell_size": 4}],
    "agents": [{"at": [0, 0]}],
    "spawners": [{"count": 1, "size": [9, 9]}],
    "steering": [{"name": "idle"}],
    "routines": [{"name": "shift"}],
    "routines.activities": [{"place": "work", "start": 6}],
    "prefabs": [{"name": "thing"}],
    "entities": [{}],
}

# Reasons that no schema can know: files, names that refer to something, and sums over several keys.
OUTSIDE = re.compile(
    r"No such file|there is no such file|cannot (open|read)"
    r"|unknown (layer|prefab|tag|steering|flow)|name too long|no point source|cells across the map"
    r"|the map lets no|no street|no road|but reads none|or never existed"
)


def awkward_values(schema):
    options = [schema, *schema.get("anyOf", [])]
    kinds = {kind for option in options for kind in as_list(option.get("type", []))}
    values = [REMOVED, None, "", {}, []]
    if kinds & {"number", "integer"}:
        values += [-1, 0, 1, 0.5, 1e39, "1"]
        for option in options:
            if "minimum" in option:
                values += [option["minimum"], option["minimum"] - 1]
            if "maximum" in option:
                values += [option["maximum"] + 1]
    if "string" in kinds:
        longest = schema.get("maxLength", 300)
        values += ["a", "a" * (longest + 1), "-1", "9" * 30, 1]
    if "array" in kinds:
        values += [
            [1],
            [1, 1],
            [-1] * 24,
            [1] * 24,
            [1] * 25,
            ["a"],
            [""],
            [[0, 0]],
            TRIANGLE[:2],
            TRIANGLE,
        ]
    if "boolean" in kinds:
        values += [True, False, 1]
    return values + schema.get("enum", [])


def as_list(value):
    return value if isinstance(value, list) else [value]


def cases(root, schema, path, document, seen):
    """Yields the path, the value and the document of each case under one object."""
    for key, inner in schema.get("properties", {}).items():
        here = [*path, key]
        if key == "$schema":
            continue
        is_new = inner.get("$ref") not in seen
        if "$ref" in inner:
            seen.add(inner["$ref"])
            inner = root["$defs"][inner["$ref"].split("/")[-1]]
        base = copy.deepcopy(document)
        if here in (["population"], ["air", "roads"]):
            base["map"] = copy.deepcopy(TOWN)
        if path == ["map"]:
            base["map"] = {}
        for value in awkward_values(inner):
            yield here, value, changed(base, here, value)
        name = ".".join(step for step in here if step != 0)
        if name in SOUND:
            bases = [changed(base, here, [item]) for item in SOUND[name]]
            here, inner = [*here, 0], inner["items"]
            if "$ref" in inner:
                inner = root["$defs"][inner["$ref"].split("/")[-1]]
        else:
            bases = [changed(base, here, TOWN["generate"] if name == "map.generate" else {})]
        for option in [inner, *inner.get("anyOf", [])] if is_new else []:
            for sound in bases:
                yield from cases(root, option, here, sound, seen)


def changed(document, path, value):
    result = holder = copy.deepcopy(document)
    for step in path[:-1]:
        holder = holder[step]
    if value is REMOVED:
        holder.pop(path[-1], None)
    else:
        holder[path[-1]] = copy.deepcopy(value)
    return result


def is_in_sample(path, value, document):
    """A case's own text decides, so a new key leaves the rest of the sample as it was."""
    text = json.dumps([path, "removed" if value is REMOVED else value])
    return zlib.crc32(text.encode()) % ONE_IN == 0


def agree(is_valid, status, reason, value):
    if status == 0:
        # A null takes a component away, which the schema does not suggest.
        return is_valid or value is None
    return status > 0 and (not is_valid or OUTSIDE.search(reason))


def main():
    burgh = Path(sys.argv[1]).resolve()
    schema = json.loads(subprocess.check_output([burgh, "schema"]))
    Draft202012Validator.check_schema(schema)
    validator = Draft202012Validator(schema)
    sound = {"burgh": 1, "map": {"size": 64}, "air": {"cells": 8}}
    every = list(cases(schema, schema, [], sound, set()))
    chosen = [case for case in every if "--all" in sys.argv or is_in_sample(*case)]
    faults = 0
    with tempfile.TemporaryDirectory() as folder:
        for path, value, document in chosen:
            Path(folder, "s.json").write_text(json.dumps(document))
            run = subprocess.run(
                [burgh, "inspect", "s.json"], cwd=folder, capture_output=True, text=True
            )
            reason = run.stderr.strip().split("\n")[-1]
            is_valid = validator.is_valid(document)
            if not agree(is_valid, run.returncode, reason, value):
                faults += 1
                shown = "removed" if value is REMOVED else json.dumps(value)[:30]
                print(
                    ".".join(map(str, path)),
                    "=",
                    shown,
                    "|",
                    reason if is_valid else "only the schema refuses",
                )
    print(f"{len(chosen)} of {len(every)} cases, {faults} differences")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
