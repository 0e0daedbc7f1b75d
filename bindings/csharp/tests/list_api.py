"""Prints the described functions, structs and members, a line each, for NativeTests."""

from bindings.describe.api import load

api = load()
for function in api.functions:
    print("function", function.name, function.library, len(function.parameters))
for struct in api.structs:
    print("struct", struct.name, struct.size)
    for field in struct.fields:
        print("member", struct.name, field.name, field.offset)
