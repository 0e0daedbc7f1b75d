"""Writes into a folder what scripts/check-abi compares with the libraries and with abi/."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import get_args

from bindings.describe.api import Api, Library, load


def probe(api: Api) -> Iterator[str]:
    """A variable for each function and type, in C.

    abidw sees only the types that symbols lead to, and many public structs travel as void pointers.
    """
    for header in dict.fromkeys(function.header for function in api.functions):
        yield f"#include <burgh/{header}>"
    for name in sorted(function.name for function in api.functions):
        yield f"__typeof__({name}) *function_{name};"
    for struct in api.structs:
        yield f"struct {struct.name} *type_{struct.name};"
    for enum in api.enums:
        if enum.name:
            yield f"enum {enum.name} *type_{enum.name};"


def facts(api: Api) -> Iterator[str]:
    """What programs rely on and abidiff does not check.

    The rule for growth makes it overlook any other change to a struct that has grown, it takes a
    member's new name for harmless, and it sees no macro.
    """
    for struct in api.structs:
        for field in struct.fields:
            if not field.name.startswith("reserved"):
                yield f"{struct.name} has {field.type.spell(field.name)} at byte {field.offset}"
    for callback in api.callbacks:
        parameters = ", ".join(parameter.type.spell() for parameter in callback.parameters)
        yield f"{callback.name} is {callback.result.spell(f'({parameters})')}"
    for enum in api.enums:
        for enumerator in enum.values:
            yield f"{enumerator.name} = {enumerator.value}"
    for constant in api.constants:
        value = constant.value
        yield f"{constant.name} = " + (f'"{value}"' if isinstance(value, str) else f"{value:.17g}")


def main(folder: Path) -> None:
    api = load()
    files = {"api.c": list(probe(api)), "facts": list(facts(api))}
    for library in get_args(Library):
        files[library] = sorted(each.name for each in api.functions if each.library == library)
    for name, lines in files.items():
        (folder / name).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
