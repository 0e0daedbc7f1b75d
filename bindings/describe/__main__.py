"""Describes the public headers in bindings/api.json, and writes all that is made from that.

Each bindings/*/generate.py has a function `generate`, which turns the description into the text
of some files, by their paths from the root. Those files must name every public function.
"""

import argparse
import importlib
import re
import sys

from bindings.describe.api import PATH, ROOT, Api, dump
from bindings.describe.headers import HeaderError, read_headers

COMMENT = re.compile(r'""".*?"""|/\*.*?\*/|(?://|# )[^\n]*', re.DOTALL)


def unbound(api: Api, files: dict[str, str]) -> list[str]:
    """The functions that these files do not name, or name only in comments."""
    words = {word for text in files.values() for word in re.findall(r"\w+", COMMENT.sub("", text))}
    return [function.name for function in api.functions if function.name not in words]


def main() -> list[str]:
    parser = argparse.ArgumentParser(prog="scripts/describe-api", description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if stale")
    check = parser.parse_args().check
    try:
        api = read_headers(ROOT / "include")
    except HeaderError as error:
        return [str(error)]

    faults = []
    files = {PATH: dump(api)}
    for generator in sorted(ROOT.glob("bindings/*/generate.py")):
        made = importlib.import_module(f"bindings.{generator.parent.name}.generate").generate(api)
        source = generator.relative_to(ROOT)
        faults += [f"{source} does not bind {name}." for name in unbound(api, made)]
        files.update(made)

    for name, text in files.items():
        path = ROOT / name
        if path.exists() and path.read_bytes() == text.encode():
            continue
        if check:
            faults.append(f"{name} does not follow the headers. Run scripts/describe-api.")
        else:
            path.write_bytes(text.encode())
            print(f"Wrote {name}")
    return faults


if __name__ == "__main__":
    sys.exit("\n".join(main()) or None)
