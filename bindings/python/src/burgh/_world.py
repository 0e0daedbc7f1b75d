"""A live world: making, stepping and changing one."""

from __future__ import annotations

import contextlib
import ctypes
import operator
import time
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from burgh import _json, native
from burgh._columns import handle_of
from burgh._editor import TownEditor
from burgh._handle import Handle
from burgh._library import FilePath, encode
from burgh._progress import Progress, shown
from burgh._scenario import Scenario, ScenarioLike
from burgh._state import Entity, Origin, State

# Ctrl-C is heard between batches of ticks. A quiet night may end at any tick, hence the limit.
_BATCH_SECONDS = 0.02
_MOST_BATCH_TICKS = 256


def start(scenario: Scenario, load: FilePath | None, threads: int | None) -> tuple[Handle, Origin]:
    """Builds a scenario's world, or loads a save and changes it by the scenario."""
    if load is None:
        handle = Handle(lambda *rest: native.burgh_scenario_build(scenario.pointer, *rest), threads)
    else:
        handle = Handle.blank(threads)
        native.burgh_save_file_load(handle.pointer, encode(load))
        native.burgh_scenario_apply(scenario.pointer, handle.pointer)
    return handle, Origin(scenario, encode(load), native.burgh_world_tick(handle.pointer))


class World(State):
    """A world to step, read and change.

    `scenario` is a dict or the path of a file. Keywords are a scenario's top keys, such as
    `seed=7` or `air={"no2": True}`, and `set` has keys by path, as `burgh run --set` takes them.
    """

    def __init__(
        self,
        scenario: ScenarioLike = None,
        *,
        set: Mapping[str, Any] | None = None,
        threads: int | None = None,
        **keys: Any,
    ) -> None:
        self._start(Scenario(scenario, set, keys), None, threads)

    @classmethod
    def load(
        cls,
        path: FilePath,
        *,
        set: Mapping[str, Any] | None = None,
        threads: int | None = None,
        **keys: Any,
    ) -> Self:
        """The world of a save, with any changes as for World.set."""
        return cls.__new__(cls)._start(Scenario(None, set, keys), path, threads)

    def _start(self, scenario: Scenario, load: FilePath | None, threads: int | None) -> Self:
        self._adopt(*start(scenario, load, threads))
        # The summary warns of all that is assumed.
        _ = self.summary
        return self

    def _changing(self) -> AbstractContextManager[Any]:
        return self._turn(is_change=True)

    @property
    def _as_parameter_(self) -> Any:
        """Lets a world be passed to the functions of burgh.native."""
        with self._changing() as world:
            return world

    def step(
        self,
        ticks: int | None = None,
        *,
        seconds: float | None = None,
        hours: float | None = None,
        progress: Progress = None,
    ) -> None:
        """Runs one tick, or the nearest number to a time. Ctrl-C stops it between ticks."""
        if seconds is not None or hours is not None:
            length = Scenario(None, None, {"ticks": ticks, "seconds": seconds, "hours": hours})
            with self._turn() as world:
                ticks = native.burgh_scenario_ticks(length.pointer, world)
                if ticks == 0 and (seconds or hours):
                    tick = native.burgh_world_tick_seconds(world)
                    raise ValueError(f"That is too short for a tick, which is {tick:g} seconds.")
        ticks = 1 if ticks is None else operator.index(ticks)
        if ticks < 0:
            raise ValueError(f"A world cannot step {ticks} ticks. To go back, keep a fork.")

        if ticks == 1 and not progress:  # A frame, which can afford nothing more.
            with self._changing() as world:
                native.burgh_world_step(world, 1)
            return

        with self._turn(), shown(progress) as show:
            done, batch = 0, 1
            while done < ticks:
                batch, started = min(batch, ticks - done), time.monotonic()
                with self._changing() as world:
                    native.burgh_world_step(world, batch)
                done += batch
                is_quick = time.monotonic() - started < _BATCH_SECONDS
                batch = min(2 * batch, _MOST_BATCH_TICKS) if is_quick else (batch + 1) // 2
                show(done / ticks)

    def set(self, set: Mapping[str, Any] | None = None, **keys: Any) -> None:
        """Changes the world by a scenario's keys: its wind, air, sources, steering or agents.

        The arguments are as for a new world. What went into making it, such as the map, is refused.
        """
        changes = Scenario(None, set, keys)
        with self._changing() as world:
            native.burgh_scenario_apply(changes.pointer, world)

    @contextlib.contextmanager
    def edit(self) -> Iterator[TownEditor]:
        """Edits the town in a `with` block, whose end commits it. An exception undoes it all."""
        before = ctypes.POINTER(native.burgh_snapshot)()
        with self._changing() as world:
            editor = TownEditor(self._changing)
            try:
                native.burgh_snapshot_take(world, before)
                try:
                    yield editor
                    with self._changing():
                        native.burgh_town_commit(world)
                except BaseException:
                    self._restore(before)
                    raise
            finally:
                editor._end()
                native.burgh_snapshot_destroy(before)

    def _restore(self, snapshot: Any) -> None:
        if self._handle is not None:
            if self._handle.views:
                # They keep the memory that they look into.
                self._handle = self._handle.fork()
            native.burgh_snapshot_restore(self._handle.pointer, snapshot)

    def grid(self, name: str, *, copy: bool = True) -> NDArray[Any]:
        """The raw cells of a map, such as "wind" or a layer of air, with the north row first.

        With `copy=False` it is a read-only view, and until it is deleted the world cannot change.
        """
        with self._turn():
            return self._grid(name).copy() if copy else self._grid(name)

    def change_entity(self, entity: Entity, **components: Any) -> None:
        """Changes or adds components, in the form that `entity` gives. None removes one."""

        def split_handles(value: Any) -> Any:
            if isinstance(value, np.uint64):
                handle = handle_of(value)
                return {"index": handle.index, "generation": handle.generation}
            if isinstance(value, Mapping):
                return {key: split_handles(item) for key, item in value.items()}
            return [split_handles(item) for item in value] if isinstance(value, list) else value

        text = _json.given("components", split_handles(components))
        with self._changing() as world:
            native.burgh_entity_from_json(world, handle_of(entity), text)

    def remove_entity(self, entity: Entity) -> None:
        """Destroys an entity, and those that it owns."""
        with self._changing() as world:
            native.burgh_entity_destroy(world, handle_of(entity))

    def steer(self, entity: Entity, asset: str) -> None:
        """Has an entity steered by the asset of that name."""
        with self._changing() as world:
            native.burgh_steering_attach(world, handle_of(entity), encode(asset))
