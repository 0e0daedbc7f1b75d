"""The command comes with the package, and gives the same results."""

import importlib.metadata
import json
import re
import signal
import subprocess
import urllib.request
from pathlib import Path

import pytest

import burgh


def test_the_package_the_library_and_the_command_have_one_version(program):
    assert importlib.metadata.version("burgh") == burgh.__version__
    assert subprocess.check_output([program, "--version"], text=True).split() == [
        "burgh",
        burgh.__version__,
    ]


@pytest.mark.parametrize("name", ["traffic", "flock", "crossing"])
def test_a_scenario_gives_the_same_hash_from_the_command_and_python(command, root, name):
    path = root / "scenarios" / f"{name}.json"
    expected = command(path, "--ticks", "100", "--seed", "5", "--threads", "1")["state_hash"]
    assert burgh.run(path, ticks=100, seed=5, threads=2).hash == expected
    world = burgh.World(json.loads(path.read_text()), seed=5)
    world.step(100)
    assert world.hash == expected


def test_a_run_writes_the_same_files_as_the_command(command, place):
    flags = ["--map", "town.osm.pbf", "--wind", "airport.epw", "--hours", "1", "--gis"]
    expected = command(*flags, "--out", "theirs", "--save", "theirs.burgh")
    run = burgh.run(**place, hours=1, out="ours", gis=True, save="ours.burgh")
    assert run.summary | {"wall_seconds": 0} == expected | {"wall_seconds": 0}
    assert burgh.World.load("ours.burgh").hash == burgh.World.load("theirs.burgh").hash
    assert {file.name for file in Path("ours").iterdir()} == {
        file.name for file in Path("theirs").iterdir()
    }
    for name in ["residents.csv", "buildings.geojson", "air-mean.asc", "air-mean.tif"]:
        assert Path("ours", name).read_bytes() == Path("theirs", name).read_bytes()


def test_a_failure_of_the_command_is_its_exit_status(program):
    assert subprocess.run([program, "run", "missing.json"], capture_output=True).returncode == 1


def test_the_studio_serves_its_page(program):
    words = [program, "studio", "--port", "0", "--no-open", "--paused"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as studio:
        try:
            url = re.search(r"http://127\.0\.0\.1:\S+", studio.stdout.readline())[0]
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with direct.open(url) as page:
                assert b"<canvas" in page.read()
        finally:
            studio.send_signal(signal.SIGINT)
    assert studio.returncode == 0
