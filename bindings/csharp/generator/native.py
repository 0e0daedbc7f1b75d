"""The namespace Burgh.Native: every declaration of the C headers, under its C name."""

import json
import textwrap
from html import escape

from bindings.describe.api import Api, Constant, Field, Function, Type

SCALARS = {
    "void": "void",
    "bool": "byte",  # Marshalling would take a bool in a struct for four bytes.
    "char": "byte",
    "int": "int",
    "float": "float",
    "double": "double",
    "size_t": "nuint",
    "int8_t": "sbyte",
    "uint8_t": "byte",
    "int16_t": "short",
    "uint16_t": "ushort",
    "int32_t": "int",
    "uint32_t": "uint",
    "int64_t": "long",
    "uint64_t": "ulong",
}
KEYWORDS = (
    "base checked class decimal default delegate event fixed in internal is lock namespace new "
    "object operator out override params private public ref string this"
)

# A library needs the one beneath by a versioned name, which a package's files do not have. The
# loader takes one that is loaded already, so each class first makes a harmless call into that.
LOADS_BENEATH = {
    "core": "",
    "assets": "Core.burgh_version()",
    "io": "Assets.burgh_json_release(null)",
    "studio": "Io.burgh_scenario_destroy(null)",
}


def comment(text: str) -> list[str]:
    if not text:
        return []
    summary = f"<summary>{escape(' '.join(text.split()), quote=False)}</summary>"
    return [f"/// {line}" for line in textwrap.wrap(summary, 88, break_long_words=False)]


def identifier(name: str) -> str:
    return f"@{name}" if name in KEYWORDS.split() else name


def spell(api: Api, kind: Type) -> str:
    if kind.kind == "alias":
        return spell(api, next(alias.type for alias in api.aliases if alias.name == kind.name))
    if kind.kind in ("pointer", "array"):
        return "IntPtr" if kind.target.kind == "callback" else f"{spell(api, kind.target)}*"
    return SCALARS.get(kind.name, kind.name)


def _signature(api: Api, function: Function, modifiers: str) -> list[str]:
    one_byte = "MarshalAs(UnmanagedType.U1)"
    parameters = ", ".join(
        (f"[{one_byte}] bool" if item.type.name == "bool" else spell(api, item.type))
        + f" {identifier(item.name)}"
        for item in function.parameters
    )
    call = f"{function.name}({parameters});"
    if function.result.name == "bool":
        return [f"[return: {one_byte}]", f"public {modifiers} bool {call}"]
    return [f"public {modifiers} {spell(api, function.result)} {call}"]


def _field(api: Api, field: Field) -> list[str]:
    item, length = field.type, 1
    while item.kind == "array":
        item, length = item.target, length * item.length
    name = identifier(field.name)
    if field.type.kind != "array":
        return [f"public {spell(api, item)} {name};"]
    if item.kind in ("scalar", "alias"):
        return [f"public fixed {spell(api, item)} {name}[{length}];"]
    # Only numbers can be in a fixed buffer. The first item has the array's name and address.
    rest = (f"{field.name}_{index}" for index in range(1, length))
    return [f"public {spell(api, item)} {', '.join([name, *rest])};"]


def _constant(api: Api, constant: Constant) -> str:
    kind = "string" if isinstance(constant.value, str) else spell(api, constant.type)
    suffix = "f" if kind == "float" else ""
    return f"public const {kind} {constant.name} = {json.dumps(constant.value)}{suffix};"


def _library(api: Api, library: str) -> list[str]:
    name = library.title()
    lines = comment(f"The constants and functions of the library burgh_{library}.")
    lines += [f"public static unsafe class {name}", "{"]
    lines.append(f'private const string Library = "burgh_{library}";')
    if LOADS_BENEATH[library]:
        lines.append(f"static {name}() => {LOADS_BENEATH[library]};")
    for constant in api.constants:
        if constant.library == library:
            lines += [*comment(constant.comment), _constant(api, constant)]
    for flags in api.enums:
        for value in flags.values if flags.library == library and not flags.name else ():
            lines += [*comment(value.comment), f"public const int {value.name} = {value.value};"]
    for function in api.functions:
        if function.library == library:
            note = " From C#, it takes no arguments after the format." * function.variadic
            lines += ["", *comment(function.comment + note)]
            lines.append("[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]")
            lines += _signature(api, function, "static extern")
    return [*lines, "}", ""]


def native_lines(api: Api) -> list[str]:
    lines: list[str] = []
    for opaque in api.opaques:
        lines += [*comment(opaque.comment), f"public struct {opaque.name} {{ }}", ""]
    for enum in api.enums:
        if enum.name:
            lines += [*comment(enum.comment), f"public enum {enum.name}", "{"]
            for value in enum.values:
                lines += [*comment(value.comment), f"{value.name} = {value.value},"]
            lines += ["}", ""]
    for callback in api.callbacks:
        lines += [*comment(callback.comment), "[UnmanagedFunctionPointer(CallingConvention.Cdecl)]"]
        lines += [*_signature(api, callback, "unsafe delegate"), ""]
    for struct in api.structs:
        lines += [*comment(struct.comment), f"public unsafe struct {struct.name}", "{"]
        for field in struct.fields:
            lines += [*comment(field.comment), *_field(api, field)]
        lines += ["}", ""]
    for library in LOADS_BENEATH:
        lines += _library(api, library)
    return lines
