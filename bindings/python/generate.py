"""Makes burgh/native.py, the C API in ctypes, from the description of the headers."""

from collections.abc import Iterator

from bindings.describe.api import Api, Callback, Function, Type

HEAD = '''\
"""Every public function, struct and constant of the C API, by its C name, in ctypes.

A call that can fail takes no error argument, and raises burgh.Error. A struct fills in its own
struct_size. Nothing here guards against a bad pointer, or against another thread.

Made by scripts/describe-api from the headers. Do not edit.
"""

import ctypes as c
import enum

from burgh._library import Struct, bind, bind_checked
'''


def spell(kind: Type) -> str:
    if kind.kind == "array":
        return f"{spell(kind.target)} * {kind.length}"
    if kind.kind == "pointer":
        return spell_pointer(kind.target)
    if kind.kind == "scalar":
        return "c.c_size_t" if kind.name == "size_t" else f"c.c_{kind.name.removesuffix('_t')}"
    return {"void": "None", "enum": "c.c_int"}.get(kind.kind, kind.name)


def spell_pointer(target: Type) -> str:
    if target.kind == "callback":
        return target.name
    return {"void": "c.c_void_p", "char": "c.c_char_p"}.get(
        target.name, f"c.POINTER({spell(target)})"
    )


def spell_parameters(function: Function) -> list[str]:
    kinds = (parameter.type for parameter in function.parameters)
    return [spell_pointer(kind.target) if kind.kind == "array" else spell(kind) for kind in kinds]


def define_callbacks(wanted: list[str], undefined: dict[str, Callback]) -> Iterator[str]:
    """Those of these types that are still undefined, each after the ones that it takes."""
    for name in wanted:
        if callback := undefined.pop(name, None):
            parameters = spell_parameters(callback)
            yield from define_callbacks(parameters, undefined)
            # ctypes could not keep a returned text alive, so the callback gives an address.
            result = "c.c_void_p" if callback.result.kind == "pointer" else spell(callback.result)
            yield f"{name} = c.CFUNCTYPE({', '.join([result, *parameters])})"


def define_function(function: Function) -> str:
    name, parameters = f'"{function.name}"', spell_parameters(function)
    if function.result.name == "burgh_status" and parameters[-1:] == ["c.POINTER(burgh_error)"]:
        return f"{function.name} = bind_checked({', '.join([name, *parameters[:-1]])})"
    return f"{function.name} = bind({', '.join([name, spell(function.result), *parameters])})"


def generate(api: Api) -> dict[str, str]:
    lines = [HEAD]
    lines += [f"{constant.name} = {constant.value!r}" for constant in api.constants]
    for enum in api.enums:
        values = [f"{value.name} = {value.value}" for value in enum.values]
        lines += values
        if enum.name:
            lines += [f"class {enum.name}(enum.IntEnum):", *(f"    {value}" for value in values)]
    lines += [f"{alias.name} = {spell(alias.type)}" for alias in api.aliases]
    lines += [f"class {struct.name}(Struct): ..." for struct in (*api.opaques, *api.structs)]

    # A callback may take a struct by value, which must be whole by then.
    callbacks = {callback.name: callback for callback in api.callbacks}
    for struct in api.structs:
        lines += define_callbacks([spell(field.type) for field in struct.fields], callbacks)
        lines.append(f"{struct.name}._fields_ = [")
        lines += [f'    ("{field.name}", {spell(field.type)}),' for field in struct.fields]
        lines.append("]")
    lines += define_callbacks(list(callbacks), callbacks)
    lines += map(define_function, api.functions)
    return {"bindings/python/src/burgh/native.py": "\n".join(lines) + "\n"}
