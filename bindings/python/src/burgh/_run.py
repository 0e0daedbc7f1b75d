"""A whole run, as `burgh run` does it."""

from __future__ import annotations

import copy
from collections.abc import Mapping
from typing import Any

from numpy.typing import NDArray

from burgh import native
from burgh._library import FilePath, encode
from burgh._progress import Progress
from burgh._scenario import Scenario, ScenarioLike
from burgh._state import Origin, State
from burgh._world import start


class Run(State):
    """The world at the end of a run, which no longer changes. To go on from it, `fork` it."""

    _summary: dict[str, Any]

    @property
    def summary(self) -> dict[str, Any]:
        """What `burgh run --json` prints."""
        return copy.deepcopy(self._summary)

    def grid(self, name: str) -> NDArray[Any]:
        """A read-only view of the raw cells of a map, such as "wind", with the north row first."""
        return self._grid(name)

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"summary": self._summary}

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        self._end(state["summary"])

    def _end(self, summary: dict[str, Any]) -> None:
        self._summary = summary
        # A list of a thousand runs must not hold a thousand pools of idle threads.
        if self._threads > 1:
            self._handle = self._live_handle().fork(1)


def run(
    scenario: ScenarioLike | State = None,
    *,
    load: FilePath | None = None,
    set: Mapping[str, Any] | None = None,
    out: FilePath | None = None,
    gis: bool = False,
    save: FilePath | None = None,
    trace: FilePath | None = None,
    animation: FilePath | None = None,
    threads: int | None = None,
    progress: Progress = None,
    **keys: Any,
) -> Run:
    """Runs a scenario to its end. The arguments are the flags of `burgh run`.

    `scenario` is a dict or the path of a file, or a World or a Run to go on from, which is left
    as it is. Other keywords are a scenario's top keys, such as `hours=24`, `map="town.osm.pbf"` or
    `air={"no2": True}`, and `set` has keys by path. After Ctrl-C the files are still written.
    """
    if load is not None and scenario is not None:
        raise TypeError("A save holds its whole world, so `load` takes no scenario.")
    if gis and out is None:
        raise TypeError("`gis` adds files to a folder, so give `out` too.")
    result = Run.__new__(Run)
    if isinstance(scenario, State):
        plan = Scenario(None, set, keys)
        with scenario._turn():
            handle = scenario._live_handle().fork(threads or scenario._threads)
        native.burgh_scenario_apply(plan.pointer, handle.pointer)
        origin = Origin(plan, first_tick=native.burgh_world_tick(handle.pointer))
    else:
        plan = Scenario(scenario, set, keys)
        handle, origin = start(plan, load, threads)

    summary = result._adopt(handle, origin)._run(
        progress,
        ticks=native.burgh_scenario_ticks(plan.pointer, handle.pointer),
        flags=native.BURGH_OUTPUTS_GIS if gis else 0,
        folder=encode(out),
        save=encode(save),
        trace=encode(trace),
        animation=encode(animation),
    )
    result._end(summary)
    return result
