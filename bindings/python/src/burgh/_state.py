"""What can be read of a world, whether it is live or the end of a run."""

from __future__ import annotations

import contextlib
import ctypes
import os
import tempfile
import threading
import weakref
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self, get_args

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

import burgh
from burgh import _columns, _json, _tables, native
from burgh._columns import pointer_to
from burgh._errors import ClosedError
from burgh._handle import Handle
from burgh._library import FilePath, decode, encode, failure
from burgh._progress import Hook, Progress, attend
from burgh._scenario import Scenario

if TYPE_CHECKING:
    import geopandas

Entity = int | np.integer[Any]
Table = Literal[
    "residents", "pets", "buildings", "roads", "streets", "sources", "monitor_statistics"
]

_open: weakref.WeakSet[State] = weakref.WeakSet()


class Picture(bytes):
    """The bytes of a PNG file, which a notebook shows."""

    def __repr__(self) -> str:
        return f"<burgh.Picture of {len(self)} bytes>"

    def _repr_png_(self) -> bytes:
        return bytes(self)


@dataclass(frozen=True)
class Origin:
    """Where a world came from, for its summary."""

    scenario: Scenario | None = None
    loaded: bytes | None = None
    first_tick: int = 0


class State:
    """Calls on one world take turns, whichever threads they come from."""

    def _adopt(self, handle: Handle, origin: Origin) -> Self:
        self._handle: Handle | None = handle
        self._origin = origin
        self._threads: int = native.burgh_world_thread_count(handle.pointer)  # For its forks.
        self._lock = threading.RLock()
        self._why_closed = "The world is closed."
        self._tables: tuple[str, dict[str, pd.DataFrame]] = ("", {})
        self._pose_defs: dict[object, native.burgh_poses_def] = {}
        _open.add(self)
        handle.tell()
        return self

    def _live_handle(self) -> Handle:
        handle = self._handle
        if handle is None:
            raise ClosedError(self._why_closed)
        if handle.process != os.getpid():
            # A forked process lacks the world's threads, so it works on a copy that has its own.
            handle = self._handle = handle.fork()
        return handle

    @contextlib.contextmanager
    def _turn(self, is_change: bool = False) -> Iterator[Any]:
        """Waits for other threads, and gives the burgh_world."""
        with self._lock:
            handle = self._live_handle()
            if is_change and handle.views:
                raise BufferError(
                    "The world cannot change while an array from grid(copy=False) looks into it. "
                    "Delete that array, or keep a copy."
                )
            yield handle.pointer
            handle.tell()

    def close(self) -> None:
        """Frees the world now. Arrays and tables that were read from it stay good."""
        self._handle = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        where = "closed" if self._handle is None else f"at tick {self.tick}"
        return f"<burgh.{type(self).__name__} {where}>"

    def _repr_png_(self) -> bytes | None:
        return None if self._handle is None else bytes(self.picture(width=1000))

    def __getstate__(self) -> dict[str, Any]:
        with self._turn() as world:
            size = ctypes.c_size_t()
            native.burgh_world_save(world, None, 0, size)
            save = ctypes.create_string_buffer(size.value)
            native.burgh_world_save(world, save, size, size)
            return {"save": save.raw, "threads": self._threads}

    def __setstate__(self, state: dict[str, Any]) -> None:
        handle = Handle.blank(state["threads"])
        native.burgh_world_load(handle.pointer, state["save"], len(state["save"]))
        self._adopt(handle, Origin(first_tick=native.burgh_world_tick(handle.pointer)))

    # The clock and the whole state.

    @property
    def hash(self) -> str:
        """Of all the state, as the command prints it."""
        with self._turn() as world:
            return f"{native.burgh_world_hash(world):016x}"

    @property
    def tick(self) -> int:
        """How many ticks are finished."""
        with self._turn() as world:
            return int(native.burgh_world_tick(world))

    @property
    def seconds(self) -> float:
        """The simulated time since tick 0."""
        with self._turn() as world:
            return float(native.burgh_world_tick(world) * native.burgh_world_tick_seconds(world))

    @property
    def summary(self) -> dict[str, Any]:
        """What `burgh run --json` prints."""
        with self._turn() as world:
            handle, origin = self._live_handle(), self._origin
            run = native.burgh_run_def(
                warning_count=len(handle.messages),
                warnings=(ctypes.c_char_p * len(handle.messages))(*handle.messages),
                scenario=origin.scenario and origin.scenario.pointer,
                loaded=origin.loaded,
                first_tick=origin.first_tick,
            )
            summary: dict[str, Any] = _json.taken(native.burgh_run_summarise, world, run)
            handle.tell(summary["warnings"])
            return summary

    def save(self, path: FilePath) -> None:
        """Writes the whole state to a file, for World.load or `burgh run --load`."""
        with self._turn() as world:
            native.burgh_save_file_write(world, encode(path))

    def fork(
        self, set: Mapping[str, Any] | None = None, *, threads: int | None = None, **keys: Any
    ) -> burgh.World:
        """A new world that goes on from here, with any changes as for World.set.

        By default it has as many threads as this was given.
        """
        with self._turn():
            handle = self._live_handle().fork(threads or self._threads)
        fork = burgh.World.__new__(burgh.World)._adopt(handle, self._origin)
        if set or keys:
            fork.set(set, **keys)
        return fork

    def write(self, folder: FilePath, *, gis: bool = False) -> None:
        """Writes the map, the report, the grids and the tables, as `burgh run --out` does."""
        flags = native.BURGH_OUTPUTS_GIS if gis else 0
        self._run(False, folder=encode(folder), flags=flags)

    def _run(self, progress: Progress, **members: Any) -> dict[str, Any]:
        """burgh_world_run, with those members of its def."""
        with self._turn() as world:
            handle, origin = self._live_handle(), self._origin

            def message_at(_context: object, index: int) -> int | None:
                message = handle.messages[index] if index < len(handle.messages) else None
                return ctypes.cast(ctypes.c_char_p(message), ctypes.c_void_p).value

            def call(hook: Hook) -> Any:
                run = native.burgh_world_run_def(
                    scenario=origin.scenario and origin.scenario.pointer,
                    loaded=origin.loaded,
                    progress=native.burgh_world_run_def_progress(hook),
                    message_at=native.burgh_world_run_def_message_at(message_at),
                    **members,
                )
                return _json.taken(native.burgh_world_run, world, run)

            summary: dict[str, Any] = attend(call, progress)
            handle.tell(summary["warnings"])
            return summary

    # Tables.

    def _table(self, name: str) -> pd.DataFrame:
        with self._turn() as world:
            if name == "streets":
                return _tables.streets_table(world)
            if name == "sources":
                return _tables.sources_table(world)
            if self._tables[0] != (now := self.hash):
                self._live_handle().tell(self.summary["warnings"])
                self._tables = (now, _tables.output_tables(world))
            return self._tables[1].get(name, pd.DataFrame()).copy()

    @property
    def residents(self) -> pd.DataFrame:
        """What each resident has breathed: residents.csv."""
        return self._table("residents")

    @property
    def pets(self) -> pd.DataFrame:
        """What each pet has breathed: pets.csv."""
        return self._table("pets")

    @property
    def buildings(self) -> pd.DataFrame:
        """The air outside each building: buildings.csv."""
        return self._table("buildings")

    @property
    def roads(self) -> pd.DataFrame:
        """What each road has carried, where there is traffic: roads.csv."""
        return self._table("roads")

    @property
    def monitors(self) -> pd.DataFrame:
        """Every reading of every monitor: monitors.csv."""
        return self._table("monitors")

    @property
    def monitor_statistics(self) -> pd.DataFrame:
        """A row for each monitor: monitor-statistics.csv."""
        return self._table("monitor_statistics")

    @property
    def streets(self) -> pd.DataFrame:
        """The town's streets, with the ids by which to edit them."""
        return self._table("streets")

    @property
    def sources(self) -> pd.DataFrame:
        """All that emits. `x` and `y` are the first point of a line or an area."""
        return self._table("sources")

    def geo(self, table: Table) -> geopandas.GeoDataFrame:
        """One of those tables with its shapes, in the map's metres. It needs geopandas."""
        import geopandas

        if table not in get_args(Table):
            raise ValueError(f'"{table}" is not one of {", ".join(get_args(Table))}.')
        with self._turn() as world:
            rows = self._table(table)
            shapes = _tables.shapes_of(world, table, rows)
            return geopandas.GeoDataFrame(rows, geometry=shapes, crs=self.crs)

    @property
    def crs(self) -> str | None:
        """The system of the map's metres as a PROJ string, or None if it is not on Earth."""
        origin = native.burgh_geographic()
        with self._turn() as world:
            if not native.burgh_projection_find(world, origin):
                return None
        return f"+proj=tmerc +lon_0={origin.longitude} +lat_0={origin.latitude} +datum=WGS84"

    # The air.

    @staticmethod
    def _layer(world: Any, layer: str | int) -> tuple[int, str]:
        """Its number and its name."""
        count = native.burgh_air_layer_count(world)
        names = [decode(native.burgh_air_layer_name(world, index)) for index in range(count)]
        for number, name in enumerate(names):
            if layer in (number, name):
                return number, name
        raise failure(
            native.BURGH_ERROR_NOT_FOUND, f"There is no layer {layer!r} of air, only {names}."
        )

    @property
    def extent(self) -> tuple[float, float, float, float]:
        """The west, east, south and north edges of the air, as matplotlib's imshow takes them."""
        with self._turn() as world:
            half = native.burgh_air_size(world) / 2
        return (-half, half, -half, half)

    def air(
        self, layer: str | int = 0, measure: Literal["mean", "peak", "now"] = "mean"
    ) -> NDArray[np.float32]:
        """Each cell's µg/m³, with the north row first.

        Under the model "cells" that is as emitted, with no background and no turn to NO₂.
        """
        if measure not in ("mean", "peak", "now"):
            raise ValueError(f'The measure is "mean", "peak" or "now", not {measure!r}.')
        with self._turn() as world:
            number, name = self._layer(world, layer)
            native.burgh_cell_map_find(world, encode(name), cells := native.burgh_cell_map())
            if measure == "now":
                now: NDArray[np.float32] = self._grid(name) * np.float32(cells.scale)
                return now
            values = np.empty((cells.cells, cells.cells), np.float32)
            wanted = pointer_to(values, ctypes.c_float)
            outputs = (wanted, None) if measure == "mean" else (None, wanted)
            native.burgh_air_statistics_read(world, number, values.size, *outputs)
            return values[::-1]

    def sample(
        self, places: ArrayLike, layer: str | int = 0, height: float = native.BURGH_BREATHING_HEIGHT
    ) -> NDArray[np.float32]:
        """The µg/m³ now, at places whose last axis starts with x and y."""
        points = np.asarray(places, np.float64)
        if points.ndim == 0 or points.shape[-1] not in (2, 3) or not np.isfinite(points).all():
            raise ValueError("Each place must be a finite x and y.")
        values = np.empty(points.shape[:-1], np.float32)
        points = np.ascontiguousarray(points[..., :2])
        with self._turn() as world:
            number, _ = self._layer(world, layer)
            into = pointer_to(values, ctypes.c_float)
            native.burgh_air_sample_at(
                world, number, points.ctypes.data, 0, values.size, height, into
            )
        return values

    def _grid(self, name: str) -> NDArray[Any]:
        with self._turn() as world:
            native.burgh_cell_map_find(world, encode(name), cells := native.burgh_cell_map())
            has_channels = cells.channels > 1 and not cells.layout
            shape = (cells.cells, cells.cells, cells.channels)[: 3 if has_channels else 2]
            dtype = _columns.item_dtype(cells.type, cells.layout)
            return self._live_handle().view(cells.values, dtype, shape)[::-1]

    def picture(
        self, layer: str | int = 0, *, title: str | None = None, width: int = 1600
    ) -> Picture:
        """The map, with a layer of air."""
        with self._turn() as world, tempfile.TemporaryDirectory(prefix="burgh-") as folder:
            number = 0 if layer == 0 else self._layer(world, layer)[0]
            summary = encode(_json.dumps(self.summary))
            look = native.burgh_outputs_def(width=width, title=encode(title), summary=summary)
            path = Path(folder, "map.png")
            native.burgh_picture_write(world, look, number, encode(path))
            return Picture(path.read_bytes())

    # Entities.

    def entities(self, *components: str, without: str | Iterable[str] = ()) -> NDArray[np.uint64]:
        """Those that have all these components, in the order of their columns."""
        with self._turn() as world:
            return _columns.entities_of(world, _columns.query_of(world, components, without))

    def column(self, component: str, entities: ArrayLike | None = None) -> NDArray[Any]:
        """A component of those entities, or of all that have it.

        One with several fields gives a structured array, in which lists are left out.
        """
        with self._turn() as world:
            if entities is None:
                entities = self.entities(component)
            return _columns.column_of(world, component, np.asarray(entities, np.uint64, order="C"))

    def entity(self, entity: Entity) -> dict[str, Any]:
        """All of one entity's components, by name."""

        def join_handle(members: dict[str, Any]) -> Any:
            is_handle = members.keys() == {"index", "generation"}
            return (
                np.uint64(members["generation"] << 32 | members["index"]) if is_handle else members
            )

        with self._turn() as world:
            components: dict[str, Any] = _json.taken(
                native.burgh_entity_to_json,
                world,
                _columns.handle_of(entity),
                object_hook=join_handle,
            )
            return components

    def poses(
        self,
        *components: str,
        without: str | Iterable[str] = "Unspawned",
        fraction: float = 1.0,
        reuse: NDArray[np.void] | None = None,
    ) -> NDArray[np.void]:
        """The `entity`, `prefab`, `position` and `rotation` of all that have these components.

        By default those are the agents that are out: all with a Body. `fraction` runs from 0,
        before the last tick, to 1. An earlier result that is given as `reuse` is written over if it
        has room, which spares a loop of frames the new memory.
        """
        with self._turn() as world:
            key = (components or ("Body",), without if isinstance(without, str) else (*without,))
            if (wanted := self._pose_defs.get(key)) is None:
                query = _columns.query_of(world, *key)
                wanted = self._pose_defs[key] = native.burgh_poses_def(query=query)
            wanted.fraction, count = fraction, ctypes.c_uint32()
            poses = _columns.room_for_poses(native.burgh_query_count(world, wanted.query), reuse)
            native.burgh_poses_read(world, wanted, poses.ctypes.data, len(poses), count)
            return poses[: count.value]

    def steering(self, name: str) -> dict[str, Any]:
        """A steering asset, in the form that a scenario's "steering" takes."""
        with self._turn() as world:
            asset: dict[str, Any] = _json.taken(native.burgh_steering_to_json, world, encode(name))
            return asset


def _after_fork() -> None:
    for state in _open:
        if state._lock.acquire(blocking=False):
            state._lock.release()
        else:
            state._lock = threading.RLock()
            state._why_closed = "Another thread was using the world when this process was forked."
            state.close()


os.register_at_fork(after_in_child=_after_fork)
