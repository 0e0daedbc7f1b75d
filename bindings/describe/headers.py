"""Reads the public headers with libclang. It refuses whatever the description cannot hold."""

from __future__ import annotations

import ast
import re
from dataclasses import replace
from pathlib import Path
from typing import Any, TypedDict

from clang.cindex import (  # type: ignore[import-not-found,import-untyped,unused-ignore]
    CursorKind,
    Index,
    TranslationUnit,
    TypeKind,
)

from bindings.describe.api import (
    Alias,
    Api,
    Callback,
    Constant,
    Declaration,
    Enum,
    Enumerator,
    Field,
    Function,
    Library,
    Parameter,
    Struct,
    Type,
)

SCALARS = {"bool", "char", "int", "float", "double", "size_t"} | {
    f"{sign}int{bits}_t" for sign in ("", "u") for bits in (8, 16, 32, 64)
}
NUMBERS = {"": "int", "u": "uint32_t", ".": "double", ".f": "float"}


class HeaderError(Exception):
    pass


class Origin(TypedDict):
    name: str
    header: str
    library: Library
    comment: str


def library_of(header: str) -> Library:
    above_core: dict[str, Library] = {"assets": "assets", "io": "io", "studio": "studio"}
    return above_core.get(re.split("[_.]", header)[0], "core")


def fault(cursor: Any, cause: str) -> HeaderError:
    place = cursor.location
    return HeaderError(f"{place.file}:{place.line}: {cursor.spelling}: {cause}")


def plain_text(comment: str | None) -> str:
    """The words of a Doxygen comment. One that opens or closes a group describes nothing."""
    *_, last = (comment or "").split("/**")
    if re.search("@[{}]|@file", last):
        return ""
    last = re.sub(r"^<| ?@def \w+|\*/\s*$", "", last)
    return re.sub(r"(?m)^ *\* ?", "", last).strip()


def comment_of(cursor: Any) -> str:
    """libclang misses the comment of a macro, and one that follows a typedef."""
    if cursor.raw_comment:
        return plain_text(cursor.raw_comment)
    if cursor.kind not in (CursorKind.MACRO_DEFINITION, CursorKind.TYPEDEF_DECL):
        return ""
    source = Path(cursor.location.file.name).read_bytes()
    before = source[: cursor.extent.start.offset].decode().removesuffix("#define ")
    after = source[cursor.extent.end.offset :].decode().lstrip("; ")
    if after.startswith("/**<"):
        return plain_text(after[: after.index("*/")])
    above = before[before.rfind("/**") :]
    return plain_text(above) if above.endswith("*/\n") and above[3] != "<" else ""


def origin_of(cursor: Any, name: str | None = None) -> Origin:
    header = Path(cursor.location.file.name).name
    return {
        "name": cursor.spelling if name is None else name,
        "header": header,
        "library": library_of(header),
        "comment": comment_of(cursor),
    }


class Reader:
    def __init__(self) -> None:
        self.functions: list[Function] = []
        self.structs: list[Struct] = []
        self.opaques: list[Declaration] = []
        self.enums: list[Enum] = []
        self.aliases: list[Alias] = []
        self.callbacks: list[Callback] = []
        self.constants: list[Constant] = []
        self.inline_functions: list[Function] = []
        self.macros: list[Declaration] = []

    def type_of(self, c_type: Any, cursor: Any, path: str) -> Type:
        """`cursor` declares something of this type, and `path` names it if it is a callback."""
        const = c_type.is_const_qualified()
        if c_type.kind == TypeKind.POINTER:
            return Type(
                kind="pointer", const=const, of=self.type_of(c_type.get_pointee(), cursor, path)
            )
        if c_type.kind == TypeKind.CONSTANTARRAY:
            item = self.type_of(c_type.element_type, cursor, path)
            return Type(kind="array", length=c_type.element_count, of=item)
        if c_type.kind == TypeKind.FUNCTIONPROTO:
            function = self.function_of(c_type, cursor, path)
            self.callbacks.append(Callback(**vars(function), anonymous=True))
            return Type(kind="callback", name=path)
        name = c_type.spelling.removeprefix("const ").removeprefix("struct ")
        name = "bool" if name == "_Bool" else name
        if name == "void":
            return Type(kind="void", name=name, const=const)
        if name in SCALARS:
            return Type(kind="scalar", name=name, const=const)
        if not name.startswith("burgh_"):
            raise fault(cursor, f"bindings do not know the type {name}")
        named = Type(kind="alias", name=name, const=const)
        meant = c_type.get_canonical()
        if meant.kind == TypeKind.RECORD:
            return replace(named, kind="opaque" if meant.get_size() < 0 else "struct")
        if meant.kind == TypeKind.ENUM:
            return replace(named, kind="enum")
        return replace(named, kind="callback") if meant.kind == TypeKind.FUNCTIONPROTO else named

    def function_of(self, c_type: Any, cursor: Any, name: str) -> Function:
        parameters = [part for part in cursor.get_children() if part.kind == CursorKind.PARM_DECL]
        if not all(part.spelling for part in parameters):
            raise fault(cursor, "a parameter has no name")
        return Function(
            **origin_of(cursor, name),
            result=self.type_of(c_type.get_result(), cursor, name),
            parameters=tuple(
                Parameter(
                    name=part.spelling,
                    type=self.type_of(part.type, part, f"{name}_{part.spelling}"),
                )
                for part in parameters
            ),
            variadic=c_type.is_function_variadic(),
        )

    def field_of(self, cursor: Any, struct: str) -> Field:
        if cursor.is_bitfield():
            raise fault(cursor, "the layout of a bit field differs between compilers")
        return Field(
            name=cursor.spelling,
            offset=cursor.get_field_offsetof() // 8,
            size=cursor.type.get_size(),
            type=self.type_of(cursor.type, cursor, f"{struct}_{cursor.spelling}"),
            comment=plain_text(cursor.raw_comment),
        )

    def read_function(self, cursor: Any) -> None:
        function = self.function_of(cursor.type, cursor, cursor.spelling)
        if not function.comment:
            raise fault(cursor, "it has no comment, for the reference")
        (self.inline_functions if cursor.is_definition() else self.functions).append(function)

    def read_struct(self, cursor: Any) -> None:
        if cursor.is_definition():
            c_type = cursor.type
            members = tuple(self.field_of(part, cursor.spelling) for part in c_type.get_fields())
            self.structs.append(
                Struct(
                    **origin_of(cursor),
                    size=c_type.get_size(),
                    alignment=c_type.get_align(),
                    fields=members,
                )
            )

    def read_enum(self, cursor: Any) -> None:
        values = tuple(
            Enumerator(
                name=part.spelling, value=part.enum_value, comment=plain_text(part.raw_comment)
            )
            for part in cursor.get_children()
        )
        self.enums.append(Enum(**origin_of(cursor), values=values))

    def read_typedef(self, cursor: Any) -> None:
        meant = cursor.underlying_typedef_type
        kind = self.type_of(cursor.type, cursor, "").kind
        if kind == "opaque":
            self.opaques.append(Declaration(**origin_of(cursor)))
        elif kind == "callback":
            self.callbacks.append(
                Callback(**vars(self.function_of(meant, cursor, cursor.spelling)))
            )
        elif kind == "alias":
            self.aliases.append(Alias(**origin_of(cursor), type=self.type_of(meant, cursor, "")))

    def read_macro(self, cursor: Any) -> None:
        body = [token.spelling for token in cursor.get_tokens()][1:]
        if not body or cursor.spelling == "BURGH_API":
            return
        if body[0] == "(":
            self.macros.append(Declaration(**origin_of(cursor)))
            return
        text = "".join(body)
        if re.fullmatch('"[^"]*"', text):
            c_type = Type(kind="pointer", of=Type(kind="scalar", name="char", const=True))
            value = ast.literal_eval(text)
        elif number := re.fullmatch(
            r"(-?(?:0|[1-9]\d{0,8})(?:\.\d+)?(?:e-?\d+)?)([uf]?)", text.lower()
        ):
            value = ast.literal_eval(number[1])
            name = NUMBERS[("." if isinstance(value, float) else "") + number[2]]
            c_type = Type(kind="scalar", name=name)
        else:
            raise fault(
                cursor, "a constant must be one decimal number of up to 9 digits, or a string"
            )
        self.constants.append(Constant(**origin_of(cursor), type=c_type, value=value))


def read_headers(include: Path) -> Api:
    """Describes the headers in `include`/burgh, with the lower libraries first."""
    folder = include / "burgh"
    names = sorted(
        (path.name for path in folder.glob("*.h")),
        key=lambda name: (library_of(name) != "core", name),
    )
    unit = Index.create().parse(
        "api.c",
        args=["-std=c17", "-ffreestanding", "--target=x86_64-linux-gnu", f"-I{include}"],
        unsaved_files=[("api.c", "".join(f"#include <burgh/{name}>\n" for name in names))],
        options=TranslationUnit.PARSE_DETAILED_PROCESSING_RECORD,
    )
    if unit.diagnostics:
        raise HeaderError("\n".join(str(diagnostic) for diagnostic in unit.diagnostics))
    reader = Reader()
    steps = {
        CursorKind.FUNCTION_DECL: reader.read_function,
        CursorKind.STRUCT_DECL: reader.read_struct,
        CursorKind.ENUM_DECL: reader.read_enum,
        CursorKind.TYPEDEF_DECL: reader.read_typedef,
        CursorKind.MACRO_DEFINITION: reader.read_macro,
    }
    for cursor in unit.cursor.get_children():
        if cursor.location.file is None or Path(cursor.location.file.name).parent != folder:
            continue
        if cursor.kind in steps:
            steps[cursor.kind](cursor)
        elif not cursor.kind.is_preprocessing():
            raise fault(cursor, f"bindings do not know a {cursor.kind.name}")
    return Api(**{name: tuple(items) for name, items in vars(reader).items()})
