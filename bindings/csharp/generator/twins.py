"""The C# twins of the C types that the methods use.

A struct of nothing but values has a twin with the same bytes. Any other has one with strings and
arrays in place of pointers, and with a Write and a Read that convert it.
"""

import re
from os.path import commonprefix

from bindings.csharp.generator import surface
from bindings.csharp.generator.native import SCALARS, comment, identifier, spell
from bindings.describe.api import Api, Enum, Field, Struct, Type

NUMERICS = {
    "burgh_vector2": "Vector2",
    "burgh_vector3": "Vector3",
    "burgh_quaternion": "Quaternion",
}
TWIN_SCALARS = SCALARS | {"bool": "bool", "uint32_t": "int"}


def short(name: str) -> str:
    return name.removeprefix("burgh_")


def pascal(name: str) -> str:
    return "".join(word.capitalize() for word in name.split("_"))


def camel(name: str) -> str:
    return identifier(name[0] + pascal(name)[1:])


def type_name(name: str) -> str:
    return surface.TYPE_NAMES.get(short(name), pascal(short(name)))


def reword(text: str) -> list[str]:
    """A header's comment in C#'s names, without the sentences that are only about C."""
    names = {
        f"burgh_{method.function}": f"{owner}.{method.name}"
        for owner, methods in surface.CLASSES.items()
        for method in methods
        if not method.private
    }
    sentences = re.split(r"(?<=\.) ", " ".join(text.split()))
    only_c = re.compile(r"may be NULL|struct_size|_release|pointers|^False past")
    text = " ".join(sentence for sentence in sentences if not only_c.search(sentence))
    text = re.sub(r"burgh_\w+", lambda found: names.get(found[0], found[0]), text)
    statuses = "INVALID_ARGUMENT|OUT_OF_MEMORY|STALE_HANDLE|NOT_FOUND|ALREADY_EXISTS|LIMIT|ACCESS"
    text = re.sub(rf"\b({statuses}|BAD_DATA|MISMATCH)\b", lambda found: pascal(found[0]), text)
    return comment(text.replace("NULL", "null").replace("False", "Null"))


class Twins:
    """Spells and converts types, and remembers which it was asked about."""

    def __init__(self, api: Api):
        self.api = api
        self.structs = {struct.name: struct for struct in api.structs}
        self.enums = {enum.name: enum for enum in api.enums if enum.name}
        for name, first in surface.UNNAMED_ENUMS.items():
            self.enums[name] = next(enum for enum in api.enums if enum.values[0].name == first)
        self.used: set[str] = set()
        for name in [*surface.COMPONENTS, *surface.OTHER_TYPES]:
            self.used.add(name if name in self.enums else f"burgh_{name}")

    def is_class(self, name: str) -> bool:
        return name.endswith("_def") or self._has_defaults(name)

    def is_plain(self, kind: Type) -> bool:
        """Whether its twin has the same bytes."""
        if kind.kind != "struct":
            return kind.kind in ("scalar", "enum") and kind.name != "char"
        return all(
            field.name.startswith("reserved")
            or (field.name != "struct_size" and self.is_plain(field.type))
            for field in self.structs[kind.name].fields
        )

    def enum_of(self, owner: str, member: str, text: str = "") -> str:
        said = re.match(r"A (burgh_\w+)\.", text)
        name = surface.ENUM_OF.get(f"{short(owner)}.{member}", said[1] if said else "")
        return name if name in self.enums else ""

    def spell(self, kind: Type, enum: str = "") -> str:
        name = enum or kind.name
        if name in TWIN_SCALARS or name in NUMERICS:
            return (TWIN_SCALARS | NUMERICS)[name]
        self.used.add(name)
        return name if name in surface.UNNAMED_ENUMS else type_name(name)

    def to_native(self, kind: Type, value: str, enum: str = "") -> str:
        twin, native = self.spell(kind, enum), spell(self.api, kind)
        if kind.name == "bool":
            return f"(byte)({value} ? 1 : 0)"
        if kind.kind != "struct":
            return value if twin == native else f"({native}){value}"
        if self.is_plain(kind):
            return f"Scratch.As<{twin}, {native}>({value})"
        return f"*{twin}.Write({value})"

    def to_twin(self, kind: Type, value: str, enum: str = "") -> str:
        twin, native = self.spell(kind, enum), spell(self.api, kind)
        if kind.name == "bool":
            return f"{value} != 0"
        if kind.kind != "struct":
            return value if twin == native else f"({twin}){value}"
        if self.is_plain(kind):
            return f"Scratch.As<{native}, {twin}>({value})"
        return f"{twin}.Read({value})"

    def lines(self) -> list[str]:
        done: dict[str, list[str]] = {}
        while waiting := self.used - done.keys():
            for name in waiting:
                if name in self.enums:
                    done[name] = self._enum(name, self.enums[name])
                elif self.is_plain(Type(kind="struct", name=name)):
                    done[name] = self._plain(self.structs[name])
                else:
                    done[name] = self._converted(self.structs[name])
        return [line for name in sorted(done) for line in [*done[name], "}", ""]]

    def _has_defaults(self, name: str) -> bool:
        return any(function.name == f"{name}_init" for function in self.api.functions)

    def _enum(self, name: str, enum: Enum) -> list[str]:
        shared = commonprefix([value.name for value in enum.values]).rpartition("_")[0] + "_"
        prefixes = surface.PREFIXES.get(short(name), [shared])
        are_flags = not enum.name and name != "Phase"
        base = " : byte" if short(name) in surface.BYTE_ENUMS else ""
        lines = [*reword(enum.comment), *["[Flags]"] * are_flags]
        lines += [f"public enum {self.spell(Type(kind='enum', name=name))}{base}", "{"]
        if are_flags and enum.values[0].value != 0:
            lines.append("None = 0,")
        for value in enum.values:
            prefix = next(prefix for prefix in prefixes if value.name.startswith(prefix))
            member = pascal(value.name.removeprefix(prefix))
            lines += [*reword(value.comment), f"{member} = {value.value},"]
        return lines

    def _plain(self, struct: Struct) -> list[str]:
        name, lines = type_name(struct.name), reword(struct.comment)
        if component := surface.COMPONENTS.get(short(struct.name)):
            is_macro = component.startswith("BURGH_")
            lines.append(
                "[ComponentName({})]".format(f"Core.{component}" if is_macro else f'"{component}"')
            )
        lines += [f"public unsafe partial struct {name}", "{"]
        members = []
        for field in struct.fields:
            if field.name.startswith("reserved"):
                lines.append(f"private fixed byte {field.name}[{field.size}];")
                continue
            twin = self.spell(field.type, self.enum_of(struct.name, field.name, field.comment))
            lines += [*reword(field.comment), f"public {twin} {pascal(field.name)};"]
            members.append((f"{twin} {camel(field.name)}", pascal(field.name), camel(field.name)))
        if short(struct.name) in surface.CONSTRUCTED:
            parameters, fields, values = (
                ", ".join(column) for column in zip(*members, strict=True)
            )
            lines += ["", f"public {name}({parameters}) => ({fields}) = ({values});"]
        return lines

    def _length(self, struct: Struct, field: Field) -> str | int:
        """Of an array: a number, or the member that holds it."""
        if field.type.kind == "array":
            return field.type.length
        length = surface.LENGTHS.get(field.name, f"{field.name.removesuffix('s')}_count")
        assert isinstance(length, int) or any(other.name == length for other in struct.fields)
        return length

    def _member(self, struct: Struct, field: Field) -> tuple[str, list[str], list[str]]:
        """Its type, the lines that write it to C, and those that read it back."""
        kind, enum = field.type, self.enum_of(struct.name, field.name, field.comment)
        ours, theirs = f"twin.{pascal(field.name)}", identifier(field.name)
        target, source = f"native->{theirs}", f"native.{theirs}"
        if kind.kind not in ("pointer", "array"):
            return (
                self.spell(kind, enum),
                [f"{target} = {self.to_native(kind, ours, enum)};"],
                [f"{ours} = {self.to_twin(kind, source, enum)};"],
            )
        item, label = kind.target, f'"{pascal(field.name)}"'
        if item.name == "char":
            write = f"{target} = Scratch.Text({ours});"
            if kind.kind == "array":
                write = f"Scratch.WriteText({ours}, {target}, {kind.length}, {label});"
            return "string?", [write], [f"{ours} = Scratch.ReadText({source});"]

        length, native = self._length(struct, field), spell(self.api, item)
        if item.points_to("char"):
            twin, room = "string", f"(byte**)Scratch.Allocate<IntPtr>({ours}.Length)"
            write, read = f"Scratch.Text({ours}[i])", f"Scratch.ReadText({source}[i])!"
        elif length == 1:
            value = self.to_native(item, f"{ours}.Value")
            return (
                f"{self.spell(item)}?",
                [f"if ({ours} != null) {target} = Scratch.Copy({value});"],
                [f"if ({source} != null) {ours} = {self.to_twin(item, '*' + source)};"],
            )
        else:
            twin, room = self.spell(item, enum), f"Scratch.Allocate<{native}>({ours}.Length)"
            write = self.to_native(item, f"{ours}[i]", enum)
            read = self.to_twin(item, f"{source}[i]", enum)
        loop = f"for (int i = 0; i < {ours}.Length; i++)"
        writes = [f"if ({ours} != null)", "{"]
        if isinstance(length, int):
            writes.append(f"Scratch.RequireLength({ours}.Length, {length}, {label});")
        else:
            writes.append(f"native->{length} = (uint){ours}.Length;")
            length = f"native.{length}"
        writes += [f"{target} = {room};"] * (kind.kind == "pointer")
        writes += [f"{loop} {target}[i] = {write};", "}"]
        reads = [f"{ours} = new {twin}[{length}];", f"{loop} {ours}[i] = {read};"]
        if kind.kind == "pointer":
            reads = [f"if ({source} != null)", "{", *reads, "}"]
        return f"{twin}[]?", writes, reads

    def _converted(self, struct: Struct) -> list[str]:
        name, native, is_class = type_name(struct.name), struct.name, self.is_class(struct.name)
        lengths = {
            self._length(struct, field)
            for field in struct.fields
            if field.type.kind == "pointer" and field.type.target.name != "char"
        }
        lines = reword(struct.comment)
        lines += [f"public unsafe {'sealed class' if is_class else 'struct'} {name}", "{"]
        writes = ["if (twin == null) return null;"] * is_class
        writes.append(f"{native}* native = Scratch.Allocate<{native}>(1);")
        reads = []
        for field in struct.fields:
            if field.name == "struct_size":
                writes.append(f"native->struct_size = (uint)sizeof({native});")
            elif not field.name.startswith("reserved") and field.name not in lengths:
                twin, write, read = self._member(struct, field)
                lines += [*reword(field.comment), f"public {twin} {pascal(field.name)};"]
                writes += write
                reads += read
        if self._has_defaults(native):
            lines += ["", *comment("Makes the defaults."), f"public {name}()", "{"]
            lines += [f"{native} native;", f"Core.{native}_init(&native, (nuint)sizeof({native}));"]
            lines += ["Fill(native, this);", "}"]
        lines += ["", f"internal static {native}* Write({name}{'?' * is_class} twin)"]
        lines += ["{", *writes, "return native;", "}"]
        lines += [
            "",
            f"internal static {name} Read({native} native) => Fill(native, new {name}());",
        ]
        lines += ["", f"private static {name} Fill({native} native, {name} twin)"]
        return [*lines, "{", *reads, "return twin;", "}"]
