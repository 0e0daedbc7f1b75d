"""Entities and their components as NumPy arrays."""

import ctypes
import operator
from collections.abc import Generator, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from burgh import native
from burgh._library import decode, encode, failure

POSE = np.dtype([("entity", "u8"), ("prefab", "u8"), ("position", "f4", 3), ("rotation", "f4", 4)])

_DTYPES = {
    native.BURGH_TYPE_BOOL: "?",
    native.BURGH_TYPE_INT8: "i1",
    native.BURGH_TYPE_UINT8: "u1",
    native.BURGH_TYPE_INT16: "i2",
    native.BURGH_TYPE_UINT16: "u2",
    native.BURGH_TYPE_INT32: "i4",
    native.BURGH_TYPE_UINT32: "u4",
    native.BURGH_TYPE_INT64: "i8",
    native.BURGH_TYPE_UINT64: "u8",
    native.BURGH_TYPE_FLOAT: "f4",
    native.BURGH_TYPE_DOUBLE: "f8",
    native.BURGH_TYPE_ENTITY: "u8",
}


def handle_of(entity: int | np.integer[Any]) -> native.burgh_entity:
    """An entity is a number here: the bytes of its handle."""
    generation, index = divmod(operator.index(entity), 2**32)
    return native.burgh_entity(index, generation)


def item_dtype(kind: int, layout: Any) -> np.dtype[Any]:
    return record_dtype(layout[0]) if kind == native.BURGH_TYPE_RECORD else np.dtype(_DTYPES[kind])


def _field_dtype(field: native.burgh_field) -> np.dtype[Any]:
    if field.type == native.BURGH_TYPE_TEXT:
        return np.dtype(f"S{field.size}")
    item = item_dtype(field.type, field.layout)
    return item if item.itemsize == field.size else np.dtype((item, field.size // item.itemsize))


def record_dtype(layout: native.burgh_layout) -> np.dtype[Any]:
    """A vector is a row of numbers. Lists are left out, as their items are elsewhere."""
    fields = layout.fields[: layout.field_count]
    fields = [field for field in fields if not field.flags & native.BURGH_FIELD_LIST]
    names, formats = [decode(field.name) for field in fields], list(map(_field_dtype, fields))
    if names in (["x", "y"], ["x", "y", "z"]) and len(set(formats)) == 1:
        vector = np.dtype((formats[0], len(names)))
        if vector.itemsize == layout.size:
            return vector
    return np.dtype(
        {
            "names": names,
            "formats": formats,
            "offsets": [field.offset for field in fields],
            "itemsize": layout.size,
        }
    )


def find_component(world: Any, name: str) -> int:
    if component := native.burgh_component_find(world, encode(name)):
        return int(component)
    raise failure(native.BURGH_ERROR_NOT_FOUND, f'The world has no component "{name}".')


def query_of(world: Any, having: Iterable[str], without: str | Iterable[str]) -> int:
    without = [without] if isinstance(without, str) else without
    flags = dict.fromkeys(without, native.BURGH_WITHOUT) | dict.fromkeys(having, native.BURGH_READ)
    terms = [native.burgh_term(find_component(world, name), flag) for name, flag in flags.items()]
    query = native.burgh_query()
    native.burgh_query_register(world, (native.burgh_term * len(terms))(*terms), len(terms), query)
    return query.value


def entities_of(world: Any, query: int) -> NDArray[np.uint64]:
    entities = np.empty(native.burgh_query_count(world, query), np.uint64)
    errors: list[BaseException] = []

    # ctypes would swallow a Ctrl-C that is raised as a callback begins. A generator goes on inside
    # its `try`, so none is lost. Its `send` takes the job, and has no use for the context.
    def fill() -> Generator[None, Any, None]:
        filled = 0
        while True:
            try:
                while True:
                    job = yield
                    native.burgh_job_entities(
                        job, pointer_to(entities[filled:], native.burgh_entity)
                    )
                    filled += native.burgh_job_count(job)
            except GeneratorExit:
                return
            except BaseException as error:
                errors.append(error)

    filler = fill()
    next(filler)
    send = ctypes.CFUNCTYPE(None, ctypes.POINTER(native.burgh_job))(filler.send)
    native.burgh_query_each(world, query, ctypes.cast(send, native.burgh_job_function), None)
    filler.close()
    if errors:
        raise errors[0]
    return entities


def room_for_poses(count: int, earlier: NDArray[np.void] | None) -> NDArray[np.void]:
    if earlier is not None and not (
        earlier.dtype == POSE and earlier.ndim == 1 and earlier.flags.carray
    ):
        raise ValueError("Only a whole array of poses can be reused.")
    return np.empty(count, POSE) if earlier is None or len(earlier) < count else earlier


def pointer_to(array: NDArray[Any], item: Any) -> Any:
    """It keeps the array alive."""
    return array.ctypes.data_as(ctypes.POINTER(item))


def column_of(world: Any, name: str, entities: NDArray[np.uint64]) -> NDArray[Any]:
    component = find_component(world, name)
    layout = native.burgh_component_describe(world, component)[0].layout
    dtype = record_dtype(layout)
    if dtype.names == ():
        raise failure(
            native.BURGH_ERROR_INVALID_ARGUMENT,
            f'"{name}" is a tag or holds only lists, so it makes no array. Read it with entity().',
        )
    values = np.empty(entities.shape, dtype)
    handles = pointer_to(entities, native.burgh_entity)
    native.burgh_entity_get_many(world, handles, entities.size, component, values.ctypes.data)
    return values[dtype.names[0]] if dtype.names and layout.field_count == 1 else values
