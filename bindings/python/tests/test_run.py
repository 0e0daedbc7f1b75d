"""Runs: their arguments, tables, grids and pictures."""

import json
import os
import pickle
import struct
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import burgh


def test_the_design_s_example_runs_on_real_data(data):
    if data is None:
        pytest.skip("BURGH_TEST_DATA is not set")
    run = burgh.run(
        map=data / "maps/west-oakland.osm.bz2", wind=data / "wind/chicago.epw", hours=2, seed=1
    )
    assert run.residents["air_mean"].mean() == pytest.approx(run.summary["exposure"]["mean"], 1e-4)
    assert run.buildings["residents"].sum() == len(run.residents) > 0
    assert run.air("air").max() > 0


def test_tables_and_grids_are_those_of_the_folder(place):
    monitors = [{"name": "a", "x": 0, "y": 0}]
    run = burgh.run(**place, hours=2, out="out", traffic={}, monitors=monitors)
    for name in ["residents", "pets", "buildings", "roads", "monitors", "monitor-statistics"]:
        table = getattr(run, name.replace("-", "_"))
        written = pd.read_csv(f"out/{name}.csv").astype(table.dtypes)
        assert len(table) > 0
        pd.testing.assert_frame_equal(table, written)
    for measure in ["mean", "peak"]:
        written = np.loadtxt(f"out/air-{measure}.asc", skiprows=6)
        np.testing.assert_allclose(run.air("air", measure), written, 1e-6)
    np.testing.assert_array_equal(run.grid("air"), np.loadtxt("out/air.asc", skiprows=6))


def test_a_grid_has_north_at_the_top(square):
    run = burgh.run(square)
    assert run.extent == (-200, 200, -200, 200)
    # The chimney is 100 m north of the middle, in a west wind. Cells are 10 m.
    for measure in ["mean", "peak", "now"]:
        assert run.air(0, measure)[:, 30].argmax() in (9, 10)
    assert run.air(0, "now")[10, 30] == pytest.approx(run.sample([105, 95]), rel=0.05)
    assert run.sample([[100, 100]])[0] == pytest.approx(run.summary["monitors"][0]["mean"], 1e-4)


@pytest.mark.parametrize("name", ["007", "NA", "=1+1", "-x", 'Zoë, "the" school'])
def test_names_come_back_as_they_were_given(square, name):
    run = burgh.run(square, set={"air.monitors.school.name": name})
    assert list(run.monitor_statistics["monitor"]) == [name]


def test_a_table_of_what_the_world_lacks_is_empty(square):
    assert burgh.run(square).residents.empty


def test_a_keyword_keeps_the_keys_that_it_does_not_name(square):
    settings = burgh.run(square, air={"no2": True}, seed=np.int64(3), hours=None).summary[
        "settings"
    ]
    assert settings == square | {"seed": 3, "air": square["air"] | {"no2": True}}


def test_sources_are_added_to_those_of_the_keyword_air(square):
    kiln = {"name": "kiln", "x": 0, "y": 0, "grams_per_second": 1}
    run = burgh.run(sources=[kiln], map=square["map"], air=square["air"], ticks=1)
    assert list(run.sources["name"]) == ["plant", "kiln"]


def test_set_replaces_and_removes_by_path(square):
    changes = {"air.sources.plant.x": np.float32(-50), "air.monitors": None, "seed": 2**64 - 1}
    run = burgh.run(square, set=changes)
    assert list(run.sources["x"]) == [-50]
    assert run.monitors.empty
    assert int(run.summary["seed"]) == 2**64 - 1


def test_a_scenario_s_files_are_found_from_its_own_folder(place):
    Path("study").mkdir()
    Path("study/town.json").write_text(json.dumps({"burgh": 1, "map": {"osm": "../town.osm.pbf"}}))
    assert len(burgh.run("study/town.json", wind="airport.epw", ticks=1).buildings) == 25


def test_a_dataframe_stands_for_a_file(place):
    wind = pd.read_csv("airport.epw", index_col="time", parse_dates=True)
    plants = pd.DataFrame({"name": ["mill"], "x": [-300], "y": [20], "emission (kg/h)": [3.6]})
    run = burgh.run(map="town.osm.pbf", wind=wind, hours=2, sources=plants)
    source = {"name": "mill", "x": -300, "y": 20, "grams_per_second": 1}
    np.testing.assert_allclose(run.air(), burgh.run(**place, hours=2, sources=[source]).air(), 1e-6)


def test_a_run_goes_on_from_a_save_a_world_or_a_run(town):
    town.save("town.burgh")
    before = town.hash
    whole = burgh.run(town, ticks=300)
    assert town.hash == before
    assert burgh.run(load="town.burgh", ticks=300).hash == whole.hash != before
    assert burgh.run(burgh.run(town, ticks=100), ticks=200).hash == whole.hash


def test_errors_have_the_library_s_message():
    with pytest.raises(burgh.Error, match=r'unknown key "huors"\. Did you mean "hours"'):
        burgh.run(huors=1)
    with pytest.raises(burgh.Error, match=r"nowhere\.pbf"):
        burgh.run(map="nowhere.pbf")
    with pytest.raises(burgh.Error, match="'smoke'"):
        burgh.run(ticks=1).air("smoke")
    with pytest.raises(TypeError, match="only one"):
        burgh.run(hours=1, ticks=1)
    with pytest.raises(ValueError, match="null"):
        burgh.run(ticks=1, save="a\0b")


def test_an_output_that_would_replace_an_input_is_refused(place):
    before = Path("airport.epw").read_bytes()
    with pytest.raises(burgh.Error, match="the trace would replace the input"):
        burgh.run(**place, trace="airport.epw")
    assert Path("airport.epw").read_bytes() == before


def test_each_warning_is_given_once_at_the_caller_s_line(square):
    far = {"name": "far", "x": 9000, "y": 0, "grams_per_second": 1}
    with pytest.warns(burgh.BurghWarning) as caught:
        run = burgh.run(square, sources=[far])
        _ = run.monitors, run.picture(), run.fork().summary
    assert [str(warning.message) for warning in caught] == run.summary["warnings"]
    assert "off the map" in run.summary["warnings"][0]
    assert {warning.filename for warning in caught} == {__file__}


def test_a_change_s_warning_is_at_the_caller_s_line(square):
    world = burgh.World(square)
    plants = pd.DataFrame({"x": [0], "y": [0], "emission (g/s)": [1], "colour": ["red"]})
    with pytest.warns(burgh.BurghWarning, match="colour") as caught:
        world.set(sources=plants)
    assert {warning.filename for warning in caught} == {__file__}


def test_a_notebook_is_given_the_map(square):
    run = burgh.run(square, trace="trace.csv", animation="run.webp", seconds=2)
    assert run._repr_png_().startswith(b"\x89PNG")
    assert struct.unpack(">I", run.picture("air", width=400)[16:20]) == (400,)
    assert len(pd.read_csv("trace.csv")) == 2 * 4
    assert Path("run.webp").read_bytes()[8:12] == b"WEBP"


def test_a_run_and_an_error_can_be_pickled(square):
    run = burgh.run(square)
    copy = pickle.loads(pickle.dumps(run))
    assert (copy.hash, copy.summary) == (run.hash, run.summary)
    with pytest.raises(burgh.Error) as raised:
        run.air(3)
    assert pickle.loads(pickle.dumps(raised.value)).status == burgh.native.BURGH_ERROR_NOT_FOUND


def test_runs_that_are_kept_hold_no_threads(square):
    before = len(os.listdir("/proc/self/task"))
    runs = [burgh.run(square, threads=8) for _ in range(5)]
    assert len(os.listdir("/proc/self/task")) < before + len(runs)
    assert runs[0].fork().summary["threads"] == 8
