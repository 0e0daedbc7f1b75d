"""The methods that surface.py lists. Each is worked out from the parameters of its C function."""

from dataclasses import dataclass, field

from bindings.csharp.generator import surface
from bindings.csharp.generator.native import spell
from bindings.csharp.generator.twins import Twins, camel, reword, short
from bindings.describe.api import Api, Function, Parameter, Type


@dataclass
class _Call:
    parameters: list[str] = field(default_factory=list)
    optional: list[str] = field(default_factory=list)  # Parameters with defaults, which go last.
    arguments: list[str] = field(default_factory=list)
    pins: list[str] = field(default_factory=list)
    output: Type | None = None  # What the local `result` is.


def _take(twins: Twins, function: Function, waiting: list[Parameter], call: _Call) -> str:
    """Adds the next parameter to the call, and gives its argument."""
    parameter = waiting.pop(0)
    kind, name, key = (
        parameter.type,
        camel(parameter.name),
        f"{short(function.name)}.{parameter.name}",
    )
    if kind.points_to("burgh_world"):
        return "call.World"
    if kind.points_to("burgh_error"):
        return "&error"
    if parameter.name == "layer":
        call.optional.append("int layer = 0")
        return "(uint)layer"
    if kind.kind != "pointer":
        enum = twins.enum_of(function.name, parameter.name)
        call.parameters.append(f"{twins.spell(kind, enum)} {name}")
        return name if kind.name == "bool" else twins.to_native(kind, name, enum)

    item = kind.target
    if item.name in ("char", "burgh_json"):
        if key in surface.OPTIONAL_TEXTS:
            call.optional.append(f"string? {name} = null")
        else:
            call.parameters.append(f"string {name}")
        return f"Scratch.{'Text' if item.name == 'char' else 'Json'}({name})"
    if waiting and waiting[0].name.endswith(("count", "capacity")):
        assert twins.is_plain(item)
        waiting.pop(0)
        call.parameters.append(f"{'ReadOnly' * item.const}Span<{twins.spell(item)}> {name}")
        call.pins.append(f"fixed ({twins.spell(item)}* items = {name})")
        return f"({spell(twins.api, kind)})items, (uint){name}.Length"
    if item.const:
        if "NULL settings" in function.comment or "A NULL def" in function.comment:
            call.optional.insert(0, f"{twins.spell(item)}? {name} = null")
        else:
            call.parameters.append(f"{twins.spell(item)} {name}")
        return f"{twins.spell(item)}.Write({name})"
    if call.output or key in surface.UNSIZED_OUTPUTS:
        return "null"
    call.output = item
    return "&result"


def _body(
    twins: Twins, function: Function, method: surface.Method, call: _Call
) -> tuple[str, list[str]]:
    """The type that the method gives, and its statements."""
    gives, value, lines = "void", "", []
    if output := call.output:
        native = spell(twins.api, output)
        sized = output.kind == "struct" and twins.structs[native].fields[0].name == "struct_size"
        start = f"new {native} {{ struct_size = (uint)sizeof({native}) }}" if sized else "default"
        lines.append(f"{native} result = {start};")
        if output.points_to("char"):
            gives, value = "string", "Scratch.TakeJson(result)"
        else:
            gives, value = twins.spell(output), twins.to_twin(output, "result")

    invoke = f"{function.library.title()}.{function.name}({', '.join(call.arguments)})"
    if function.result.name == "burgh_status":
        lines += ["burgh_error error;", *call.pins, f"call.Check({invoke}, &error);"]
    elif output and method.missing:
        refusal = f'new BurghException(Status.NotFound, "{method.missing}")'
        lines.append(f"if (!{invoke}) throw {refusal};")
    elif output:
        gives += "?"
        lines.append(f"if (!{invoke}) return null;")
    else:
        gives, lines = twins.spell(function.result), call.pins
        if gives == "int":
            value = f"(int)Math.Min({invoke}, int.MaxValue)"
        else:
            value = invoke if gives == "bool" else twins.to_twin(function.result, invoke)
    return gives, lines + [f"return {value};"] * bool(value)


def _method(twins: Twins, function: Function, method: surface.Method, world: str) -> list[str]:
    call, waiting = _Call(), list(function.parameters)
    while waiting:
        call.arguments.append(_take(twins, function, waiting, call))
    gives, statements = _body(twins, function, method, call)
    enter = "EnterFromAnywhere()" if method.in_jobs else "Enter()"
    body = ["{", f"using NativeCall call = {world}{enter};", *statements, "}"]
    signature = f"{method.name}({', '.join(call.parameters + call.optional)})"
    said = method.comment or function.comment.replace("UINT32_MAX", "int.MaxValue")
    lines = reword(said)
    if method.is_property:
        return [*lines, f"public {gives} {method.name}", "{", "get", *body, "}"]
    if call.parameters == ["int index"]:
        return [
            *reword(said.replace("Gives a ", "Gives each ")),
            f"public {gives[:-1]}[] {method.name}() => ListAll({method.name}At);",
            "",
            f"private {gives} {method.name}At(int index)",
            *body,
        ]
    return [*lines, f"{'private' if method.private else 'public'} {gives} {signature}", *body]


def method_lines(api: Api, twins: Twins) -> list[str]:
    functions = {short(function.name): function for function in api.functions}
    lines = []
    for owner, methods in surface.CLASSES.items():
        lines += [f"public sealed unsafe partial class {owner}", "{"]
        for method in methods:
            world = "" if owner == "World" else "world."
            lines += [*_method(twins, functions[method.function], method, world), ""]
        lines[-1:] = ["}", ""]
    return lines
