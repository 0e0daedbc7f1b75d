"""Writes a call of every public function, for tests/product/api/test_missing_arguments.c."""

from bindings.describe.api import Api, Function, Type

NUMBERS = {"uint32_t", "uint64_t", "size_t"}


def argument_for(c_type: Type) -> str:
    if c_type.points_to("burgh_world"):
        return "world"
    if c_type.points_to("burgh_error"):
        return "error"
    if c_type.kind == "alias" or c_type.name in NUMBERS:
        return "number"
    if c_type.kind == "struct":
        return f"({c_type.name}){{0}}"
    return "NULL" if c_type.kind in ("pointer", "array") else "0"


def call_of(function: Function) -> str:
    arguments = [argument_for(parameter.type) for parameter in function.parameters]
    macro = "STATUS" if function.result.name == "burgh_status" else "PLAIN"
    takes_world = "true" if "world" in arguments else "false"
    return f"{macro}({function.name}, {takes_world}, ({', '.join(arguments)}))\n"


def generate(api: Api) -> dict[str, str]:
    core = "".join(call_of(each) for each in api.functions if each.library == "core")
    rest = "".join(call_of(each) for each in api.functions if each.library != "core")
    return {
        "tests/product/api/calls.inc": "/* Written by scripts/describe-api: each function,"
        " whether it takes a world, and its arguments. */\n"
        f"{core}#ifdef BURGH_TEST_TOOLS\n{rest}#endif\n"
    }
