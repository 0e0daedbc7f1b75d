"""Burgh, a deterministic engine for living towns.

run = burgh.run(map="town.osm.pbf", wind="airport.epw", hours=24)
run.summary["exposure"]["mean"], run.residents, run.air("air")

world = burgh.World(population={"residents": 500})
world.step(1000)
world.hash, world.poses()
"""

from burgh import native
from burgh._editor import TownEditor
from burgh._errors import BurghWarning, ClosedError, Error, StaleError
from burgh._run import Run, run
from burgh._state import Picture
from burgh._sweep import Sweep, sweep
from burgh._world import World

__all__ = [
    "BurghWarning",
    "ClosedError",
    "Error",
    "Picture",
    "Run",
    "StaleError",
    "Sweep",
    "TownEditor",
    "World",
    "native",
    "run",
    "sweep",
]
__version__: str = native.burgh_version().decode()

# Tracebacks and pickles then name nothing that is private.
for _name in set(__all__) - {"native"}:
    globals()[_name].__module__ = __name__
