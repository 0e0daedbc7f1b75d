"""What the tests share: a working folder each, the command, and an invented place on Earth."""

import json
import os
import subprocess
import sys
import textwrap
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import settings

import burgh

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=15)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def working_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def root(pytestconfig):
    return pytestconfig.rootpath


@pytest.fixture
def program():
    """The command that pip installed."""
    return Path(sys.executable).with_name("burgh")


@pytest.fixture
def command(program):
    """Runs `burgh run`, and gives its summary."""
    return lambda *words: json.loads(subprocess.check_output([program, "run", "--json", *words]))


@pytest.fixture
def script():
    """Runs Python in a process of its own, which must end well, and gives what it printed."""

    def run(source, *arguments):
        words = [sys.executable, "-c", textwrap.dedent(source), *arguments]
        return subprocess.check_output(words, text=True, timeout=120)

    return run


@pytest.fixture
def data():
    """The folder of real maps and wind, or None."""
    folder = os.environ.get("BURGH_TEST_DATA")
    return Path(folder) if folder else None


@pytest.fixture
def town():
    """A small town at the hour when people set out."""
    return burgh.World(population={"residents": 200}, start_hour=8, threads=2)


@pytest.fixture
def square():
    """Two walkers, and a chimney with a monitor downwind."""
    return {
        "burgh": 1,
        "seconds": 60,
        "tick_seconds": 0.5,
        "map": {"size": 400},
        "agents": [{"at": [0, 0], "goal": [150, 0]}, {"at": [0, 20], "goal": [0, 150]}],
        "air": {
            "model": "plume",
            "cells": 40,
            "sources": [{"name": "plant", "x": -100, "y": 100, "grams_per_second": 1}],
            "monitors": [{"name": "school", "x": 100, "y": 100}],
        },
    }


@pytest.fixture
def place():
    """Writes town.osm.pbf, with 6 by 6 streets and 25 buildings, and a year of airport.epw.

    They are XML and CSV, as Burgh tells a file by its content.
    """
    nodes, ways = [], []

    def way(points, **tags):
        for point in points:
            if point not in nodes:
                nodes.append(point)
        parts = [f'<nd ref="{nodes.index(point) + 1}"/>' for point in points]
        parts += [f'<tag k="{key}" v="{value}"/>' for key, value in tags.items()]
        ways.append(f'<way id="{len(ways) + 1}">{"".join(parts)}</way>')

    for line in range(6):
        way([(line, step) for step in range(6)], highway="residential", name=f"Street {line}")
        way([(step, line) for step in range(6)], highway="secondary", name=f"Avenue {line}")
    corners = [(0.05, 0.05), (0.1, 0.05), (0.1, 0.1), (0.05, 0.1), (0.05, 0.05)]
    for x, y in np.ndindex(5, 5):
        kind = "school" if x == y == 2 else "house"
        way([(x + east, y + north) for east, north in corners], building=kind)
    places = [
        f'<node id="{index + 1}" lon="{6.67 + x * 0.005:.7f}" lat="{51.192 + y * 0.003:.7f}"/>'
        for index, (x, y) in enumerate(nodes)
    ]
    Path("town.osm.pbf").write_text(f'<osm version="0.6">{"".join(places + ways)}</osm>')

    times = pd.date_range("2020-01-01", periods=8784, freq=pd.Timedelta(hours=1), name="time")
    hours = np.arange(len(times))
    wind = {"speed (m/s)": 2 + hours % 4, "direction": (200 + 7 * hours) % 360}
    pd.DataFrame(wind, times).to_csv("airport.epw")
    return {"map": "town.osm.pbf", "wind": "airport.epw"}
