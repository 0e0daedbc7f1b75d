"""Adding, changing and removing a town's streets and buildings."""

from __future__ import annotations

import ctypes
import itertools
import operator
from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager
from typing import Any, Literal, TypedDict, Unpack

import numpy as np
from numpy.typing import NDArray

from burgh import native
from burgh._columns import pointer_to
from burgh._library import Struct, encode, failure
from burgh._tables import choices

Mode = Literal["walk", "bicycle", "motor", "bus", "vehicles", "all"]
Modes = Mode | Iterable[Mode]

_MODES = {
    name.removeprefix("BURGH_MODE_").lower(): value
    for name, value in vars(native).items()
    if name.startswith("BURGH_MODE_")
}
# Far above the ids of OpenStreetMap's ways.
_FIRST_FREE_ID = 10**12 + 1


class StreetFields(TypedDict, total=False):
    street_class: Literal["residential", "path", "service", "secondary", "main", "motorway"]
    name: str
    width: float
    level: int
    speed_limit: float
    lanes: tuple[int, int]
    barred: tuple[Modes, Modes]
    closed: Modes


class BuildingFields(TypedDict, total=False):
    use: Literal["home", "shop", "work", "school", "industry", "park", "other", "mixed"]
    name: str
    levels: float
    height: float
    residents: int
    jobs: int
    pupils: int


def _choose(options: Mapping[str, int], name: str) -> int:
    if name not in options:
        raise ValueError(f"{name!r} is not one of {', '.join(options)}.")
    return options[name]


def _mode_bits(modes: Modes) -> int:
    bits = 0
    for mode in [modes] if isinstance(modes, str) else modes:
        bits |= _choose(_MODES, mode)
    return bits


def _each_way(values: Any) -> list[Any]:
    """ctypes would take one value for the way forward, and a zero for the way back."""
    both = list(values) if np.iterable(values) and not isinstance(values, str) else []
    if len(both) != 2:
        raise ValueError(f"Give a pair, for forward and backward, in place of {values!r}.")
    return both


_CONVERTERS: dict[str, Callable[[Any], Any]] = {
    "street_class": lambda name: _choose(choices(native.burgh_street_class), name),
    "use": lambda name: _choose(choices(native.burgh_building_use), name),
    "name": encode,
    "lanes": lambda lanes: tuple(bytes(_each_way(lanes))),
    "barred": lambda both: tuple(map(_mode_bits, _each_way(both))),
    "closed": _mode_bits,
}


def _fill(definition: Struct, fields: Mapping[str, Any], allowed: Any) -> None:
    for name, value in fields.items():
        if name not in allowed.__annotations__:
            raise TypeError(f"{name!r} is not one of {', '.join(allowed.__annotations__)}.")
        setattr(definition, name, _CONVERTERS[name](value) if name in _CONVERTERS else value)


def _rings(shape: Any) -> list[NDArray[np.float64]]:
    """The lines of a shapely geometry, or the one line of some points."""
    geometry = getattr(shape, "__geo_interface__", None)
    if geometry is None or geometry["type"] in ("LineString", "LinearRing"):
        lines = [shape if geometry is None else geometry["coordinates"]]
    elif geometry["type"] == "MultiPolygon":
        lines = list(itertools.chain(*geometry["coordinates"]))
    else:
        lines = geometry.get("coordinates", [])
    rings = [np.asarray(line, np.float64) for line in lines]
    if not rings or any(ring.ndim != 2 or ring.shape[1] not in (2, 3) for ring in rings):
        raise ValueError("A shape is a line or a polygon, or a list of points with x and y.")
    return [np.ascontiguousarray(ring[:, :2]) for ring in rings]


def _unsigned(number: int) -> int:
    """Tables give ids with a sign."""
    if not -(2**63) <= operator.index(number) < 2**64:
        raise ValueError(f"{number} is too large for an id.")
    return operator.index(number) % 2**64


class TownEditor:
    """What World.edit gives. Shapes are in the map's metres: shapely's, or lists of points."""

    def __init__(self, changing: Callable[[], AbstractContextManager[Any]]) -> None:
        self._changing = changing
        self._ids = itertools.count(_FIRST_FREE_ID)

    def _end(self) -> None:
        def refuse() -> Any:
            raise failure(native.BURGH_ERROR_STALE_HANDLE, "The edit is over. Begin another.")

        self._changing = refuse

    def add_street(self, line: Any, **fields: Unpack[StreetFields]) -> int:
        """Returns its id. Streets join where they meet or cross."""
        points, *more = _rings(line)
        if more:
            raise ValueError("A street is one line. Add each part by itself.")
        street = native.burgh_town_street_def(
            points=pointer_to(points, native.burgh_point2), point_count=len(points)
        )
        _fill(street, fields, StreetFields)
        with self._changing() as world:
            street.id = next(
                id
                for id in self._ids
                if not native.burgh_town_street_find(world, id, type(street)())
            )
            native.burgh_town_street_add(world, street)
        return int(street.id)

    def change_street(self, id: int, **fields: Unpack[StreetFields]) -> None:
        """For instance `closed="motor"`, or `closed=()` to open it again."""
        street = native.burgh_town_street_def()
        with self._changing() as world:
            if not native.burgh_town_street_find(world, _unsigned(id), street):
                raise failure(native.BURGH_ERROR_NOT_FOUND, f"There is no street {id}.")
            _fill(street, fields, StreetFields)
            native.burgh_town_street_change(world, street)

    def remove_street(self, id: int) -> None:
        with self._changing() as world:
            native.burgh_town_street_remove(world, _unsigned(id))

    def add_building(self, outline: Any, **fields: Unpack[BuildingFields]) -> int:
        """Returns its id. A home is empty until `populate`."""
        rings = _rings(outline)
        points = np.concatenate(rings)
        building = native.burgh_building_def(
            points=pointer_to(points, native.burgh_point2),
            point_count=len(points),
            ring_sizes=(ctypes.c_uint32 * len(rings))(*map(len, rings)),
            ring_count=len(rings),
        )
        _fill(building, fields, BuildingFields)
        with self._changing() as world:
            building.id = next(
                id for id in self._ids if not any(bytes(native.burgh_building_find(world, id)))
            )
            native.burgh_building_add(world, building, None)
        return int(building.id)

    def change_building(self, id: int, **fields: Unpack[BuildingFields]) -> None:
        building = native.burgh_building_def()
        with self._changing() as world:
            entity = native.burgh_building_find(world, _unsigned(id))
            if not native.burgh_building_describe(world, entity, building):
                raise failure(native.BURGH_ERROR_NOT_FOUND, f"There is no building {id}.")
            _fill(building, fields, BuildingFields)
            native.burgh_building_change(world, building)

    def remove_building(self, id: int) -> None:
        """Its households move to homes nearby."""
        with self._changing() as world:
            native.burgh_building_remove(world, _unsigned(id))

    def populate(self, residents: int | None = None) -> None:
        """Shares that many more residents among the empty homes, or as many as they hold."""
        if residents != 0:  # To the library, 0 stands for the default.
            newcomers = native.burgh_population_def(residents=residents or 0)
            with self._changing() as world:
                native.burgh_town_populate(world, newcomers)
