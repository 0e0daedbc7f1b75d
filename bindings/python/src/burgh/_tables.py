"""The library's tables as DataFrames, and their shapes for geopandas."""

import ctypes
import enum
import functools
import itertools
import os
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from burgh import native
from burgh._library import decode, encode

# These stay text even where they look like numbers.
_TEXTS = ("name", "monitor", "layer", "case", "state_hash", "version", "error", "warnings")
# In a run's tables any other number is a float, even in a column of zeros.
_WHOLES = ["household", "member", "home", "building", "residents", "way", "vehicles", "bicycles"]


def read_csv(path: Path) -> pd.DataFrame:
    table = pd.read_csv(
        path,
        dtype=dict.fromkeys(_TEXTS, str),
        keep_default_na=False,
        na_values=[""],
        float_precision="round_trip",
        low_memory=False,
    )
    # The library guards text against a spreadsheet's formulas with an apostrophe.
    for name in table.select_dtypes(exclude="number"):
        is_guarded = table[name].astype(str).str.match(r"' *[-=+@\t\r\n]", na=False)
        if is_guarded.any():
            table[name] = table[name].mask(is_guarded, table[name].str[1:])
    return table


def output_tables(world: Any) -> dict[str, pd.DataFrame]:
    """The tables of a run's folder, by their files' names."""
    with tempfile.TemporaryDirectory(prefix="burgh-") as folder:
        only_csv = native.burgh_outputs_def(flags=native.BURGH_OUTPUTS_ONLY_CSV)
        native.burgh_outputs_write(world, only_csv, encode(folder))
        tables = {path.stem: read_csv(path) for path in Path(folder).glob("*.csv")}
    return {
        name.replace("-", "_"): table.astype(
            dict.fromkeys(table.select_dtypes("int").columns.difference(_WHOLES), float)
        )
        for name, table in tables.items()
    }


@functools.cache
def choices(kind: type[enum.IntEnum]) -> dict[str, int]:
    """An enum's values by their short names, such as "home" for BURGH_USE_HOME."""
    prefix = os.path.commonprefix(list(kind.__members__)).rpartition("_")[0] + "_"
    return {value.name.removeprefix(prefix).lower(): value.value for value in kind}


def _each(at: Callable[..., bool], kind: Any, world: Any, *rest: None) -> Iterator[Any]:
    """What a function such as burgh_building_at lists."""
    for index in itertools.count():
        if not at(world, index, item := kind(), *rest):
            return
        yield item


def _streets(world: Any) -> Iterator[Any]:
    return _each(native.burgh_town_street_at, native.burgh_town_street_def, world)


def _sources(world: Any) -> Iterator[Any]:
    return _each(native.burgh_air_source_at, native.burgh_air_source_def, world)


def _points(item: Any) -> NDArray[np.float64]:
    numbers = ctypes.cast(item.points, ctypes.POINTER(ctypes.c_double))
    return np.array(numbers[: 2 * item.point_count]).reshape(-1, 2)


def _signed(number: int) -> int:
    """An id as the library's tables give it."""
    return ctypes.c_int64(number).value


def streets_table(world: Any) -> pd.DataFrame:
    classes = {value: name for name, value in choices(native.burgh_street_class).items()}
    numbers = ["width", "level", "speed_limit"]
    rows = [
        [_signed(street.id), _signed(street.way), decode(street.name) or None]
        + [classes[street.street_class]]
        + [getattr(street, name) for name in numbers]
        for street in _streets(world)
    ]
    return pd.DataFrame(rows, columns=["street", "way", "name", "street_class", *numbers])


def sources_table(world: Any) -> pd.DataFrame:
    shapes = {value: name for name, value in choices(native.burgh_source_shape).items()}
    numbers = ["grams_per_second", "height", "diameter", "exit_temperature", "exit_velocity"]
    numbers += ["width", "initial_depth", "assumed"]
    rows = [
        [decode(source.name) or None, decode(native.burgh_air_layer_name(world, source.layer))]
        + [decode(source.group) or None, shapes[source.shape], *_points(source)[0]]
        + [getattr(source, name) for name in numbers]
        for source in _sources(world)
    ]
    return pd.DataFrame(rows, columns=["name", "layer", "group", "shape", "x", "y", *numbers])


def shapes_of(world: Any, name: str, table: pd.DataFrame) -> list[Any]:
    """A shape for each row of a table, in metres."""
    from shapely.geometry import LineString, Point, Polygon
    from shapely.validation import make_valid

    def outline(building: Any) -> Any:
        ends = np.cumsum(building.ring_sizes[: building.ring_count], dtype=int)
        rings = [make_valid(Polygon(ring)) for ring in np.split(_points(building), ends[:-1])]
        # Mending a ring may leave lines beside its area.
        areas = [ring if ring.geom_type.endswith("Polygon") else ring.buffer(0) for ring in rings]
        return functools.reduce(lambda left, right: left.symmetric_difference(right), areas)

    if name == "buildings":
        buildings = _each(native.burgh_building_at, native.burgh_building_def, world, None)
        return [outline(building) for building in buildings]
    if name == "roads":
        roads = _each(native.burgh_traffic_road_at, native.burgh_traffic_road_def, world, None)
        return [LineString(_points(road)) for road in roads]
    if name == "streets":
        return [LineString(_points(street)) for street in _streets(world)]
    if name == "sources":
        makers = {
            native.BURGH_SOURCE_POINT: lambda points: Point(points[0]),
            native.BURGH_SOURCE_LINE: LineString,
            native.BURGH_SOURCE_AREA: Polygon,
        }
        return [makers[source.shape](_points(source)) for source in _sources(world)]
    return [Point(place) for place in table.reindex(columns=["x", "y"]).to_numpy()]
