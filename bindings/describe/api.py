"""The description of Burgh's public API in bindings/api.json. It needs only the standard library.

Sizes and offsets are in bytes, as on every 64-bit platform that Burgh runs on. Each list is in the
headers' order, so a struct comes after those that it holds by value.
"""

from __future__ import annotations

import json
from dataclasses import dataclass, fields, is_dataclass
from pathlib import Path
from typing import Any, Literal, get_args, get_origin, get_type_hints

ROOT = Path(__file__).resolve().parents[2]
PATH = "bindings/api.json"

Library = Literal["core", "assets", "io", "studio"]
Kind = Literal[
    "void", "scalar", "alias", "enum", "struct", "opaque", "callback", "pointer", "array"
]


@dataclass(frozen=True, kw_only=True)
class Type:
    """A pointer to or an array of `target`, or else the type called `name`.

    A scalar is bool, char, int, float, double, size_t, or one of int8_t to uint64_t. Each other
    name is in the Api's list for its kind.
    """

    kind: Kind
    name: str = ""
    const: bool = False
    length: int = 0  # Of an array. As a parameter, an array is passed as a pointer.
    of: Type | None = None

    @property
    def target(self) -> Type:
        """What a pointer points to, or an array holds."""
        assert self.of is not None
        return self.of

    def points_to(self, name: str) -> bool:
        return self.kind == "pointer" and self.target.name == name

    def spell(self, variable: str = "") -> str:
        """In C, such as "const char *name". A callback is spelt by its name."""
        const = "const " if self.const else ""
        if self.kind == "pointer":
            return self.target.spell(f"*{const}{variable}")
        if self.kind == "array":
            return self.target.spell(f"{variable}[{self.length}]")
        return f"{const}{self.name} {variable}".rstrip()


@dataclass(frozen=True, kw_only=True)
class Declaration:
    name: str
    header: str  # Such as "ecs.h".
    library: Library  # It is in libburgh_<library>.
    comment: str = ""  # Without the comment's marks. Lines are kept.


@dataclass(frozen=True, kw_only=True)
class Parameter:
    name: str
    type: Type


@dataclass(frozen=True, kw_only=True)
class Function(Declaration):
    result: Type
    parameters: tuple[Parameter, ...] = ()
    variadic: bool = False


@dataclass(frozen=True, kw_only=True)
class Callback(Function):
    """A type of function, which is always used through a pointer.

    One that a struct spells out in a member has no name in C. It is called after the struct and
    the member here, such as burgh_log_write, and is `anonymous`.
    """

    anonymous: bool = False


@dataclass(frozen=True, kw_only=True)
class Field:
    name: str
    offset: int
    size: int
    type: Type
    comment: str = ""


@dataclass(frozen=True, kw_only=True)
class Struct(Declaration):
    size: int
    alignment: int
    fields: tuple[Field, ...]


@dataclass(frozen=True, kw_only=True)
class Enumerator:
    name: str
    value: int
    comment: str = ""


@dataclass(frozen=True, kw_only=True)
class Enum(Declaration):
    """Four bytes. A set of flags or of plain constants has the name ""."""

    values: tuple[Enumerator, ...]


@dataclass(frozen=True, kw_only=True)
class Alias(Declaration):
    """Another name for a scalar, such as the id burgh_component."""

    type: Type


@dataclass(frozen=True, kw_only=True)
class Constant(Declaration):
    """A macro for a number or a string: an int, uint32_t, float, double or const char *."""

    type: Type
    value: int | float | str


@dataclass(frozen=True, kw_only=True)
class Api:
    functions: tuple[Function, ...]  # All that the libraries export.
    structs: tuple[Struct, ...]
    opaques: tuple[Declaration, ...]  # Structs that are known only by pointer.
    enums: tuple[Enum, ...]
    aliases: tuple[Alias, ...]
    callbacks: tuple[Callback, ...]
    constants: tuple[Constant, ...]
    # No library exports these two, so a binding has its own way to do what they do.
    inline_functions: tuple[Function, ...]
    macros: tuple[Declaration, ...]


def load(path: Path = ROOT / PATH) -> Api:
    api: Api = _from_json(Api, json.loads(path.read_text(encoding="utf-8")))
    return api


def dump(api: Api) -> str:
    """As JSON with a line for each parameter, field and enumerator. Defaults are left out."""
    return _lay_out(_to_json(api), "") + "\n"


def _from_json(kind: Any, value: Any) -> Any:
    if isinstance(value, list):
        assert get_origin(kind) is tuple
        return tuple(_from_json(get_args(kind)[0], item) for item in value)
    if isinstance(value, dict):
        record = get_args(kind)[0] if get_args(kind) else kind
        hints = _HINTS[record]
        return record(**{key: _from_json(hints[key], item) for key, item in value.items()})
    return value


def _to_json(value: Any) -> Any:
    if isinstance(value, tuple):
        return [_to_json(item) for item in value]
    if is_dataclass(value):
        members = ((field, getattr(value, field.name)) for field in fields(value))
        return {field.name: _to_json(item) for field, item in members if item != field.default}
    return value


def _lay_out(value: Any, indent: str) -> str:
    inner = indent + " "
    if isinstance(value, list):
        lines, (opening, closing) = [_lay_out(item, inner) for item in value], ("[", "]")
    elif isinstance(value, dict) and ("header" in value or not indent):
        lines = [f'"{key}": {_lay_out(item, inner)}' for key, item in value.items()]
        opening, closing = "{", "}"
    else:
        return json.dumps(value, ensure_ascii=False)
    return opening + ",".join(f"\n{inner}{line}" for line in lines) + f"\n{indent}{closing}"


_HINTS = {kind: get_type_hints(kind) for kind in list(globals().values()) if is_dataclass(kind)}
