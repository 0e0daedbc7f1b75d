"""Sweeps, against the command's and against single runs."""

import json
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import burgh


def test_a_sweep_gives_the_command_s_tables(program, square):
    Path("square.json").write_text(json.dumps(square))
    words = ["sweep", "square.json", "--vary", "wind.speed=2,4", "--seeds", "2", "--out", "theirs"]
    subprocess.run([program, *words, "--baseline", "4"], check=True, capture_output=True)
    theirs = burgh.Sweep("theirs")
    ours = burgh.sweep("square.json", vary={"wind.speed": np.array([2, 4])}, seeds=2, baseline=4)
    pd.testing.assert_frame_equal(ours.differences, theirs.differences)
    pd.testing.assert_frame_equal(*(each.runs.drop(columns="command") for each in (ours, theirs)))
    assert "Sweep of square.json" in ours._repr_html_()


@pytest.mark.parametrize("two", [2, 2.0, np.float32(2)])
def test_a_baseline_is_the_value_however_it_is_written(square, two):
    study = burgh.sweep(square, vary={"wind.speed": np.linspace(1, 2, 3)}, baseline=two)
    assert set(study.differences["baseline"]) == {2}


def test_each_case_is_the_run_with_those_keys(square):
    cases = {
        "as built": {},
        "moved, east": {"air.sources.plant.x": 0.5, "agents.0.goal": [5, -5]},
        "no plant": {"air.sources.plant": None},
        "#4": {"air.monitors.school.name": 'a, "b"'},
        "total": {"air.no2": True},
    }
    runs = burgh.sweep(square, cases=cases).runs
    assert list(runs["case"]) == list(cases)
    assert list(runs["state_hash"]) == [burgh.run(square, set=keys).hash for keys in cases.values()]


def test_cases_are_a_dataframe_and_values_a_range(square):
    cases = pd.DataFrame({"air.sources.plant.grams_per_second": [np.nan, 3]}, ["usual", "triple"])
    runs = burgh.sweep(square, cases=cases, vary={"wind.speed": "2:4:1"}).runs
    means = runs.pivot(index="wind.speed", columns="case", values="monitors.school.mean")
    assert list(means.index) == [2, 3, 4]
    np.testing.assert_allclose(means["triple"], 3 * means["usual"], 1e-4)


def test_the_same_call_resumes_and_another_must_restart(square):
    plants = pd.DataFrame({"x": [-150], "y": [100], "emission (g/s)": [1]})
    first = burgh.sweep(square, sources=plants, seeds=2, out="study")
    journal = Path("study/journal.bin").read_bytes()
    assert burgh.sweep(square, sources=plants, seeds=2, out="study").runs.equals(first.runs)
    assert Path("study/journal.bin").read_bytes() == journal
    with pytest.raises(burgh.Error, match="the seeds have changed"):
        burgh.sweep(square, sources=plants, seeds=3, out="study")
    assert len(burgh.sweep(square, seeds=3, out="study", restart=True).runs) == 3


def test_days_are_spread_over_the_record(place):
    runs = burgh.sweep(**place, days=2, hours=1).runs
    assert [date[:7] for date in runs["wind.start"]] == ["2020-04", "2020-10"]
    dates = pd.to_datetime(runs["wind.start"])
    assert (
        burgh.sweep(**place, vary={"wind.start": dates}, hours=1)
        .runs["exposure.mean"]
        .equals(runs["exposure.mean"])
    )


def test_runs_that_fail_are_warned_of_and_mistakes_raise(square):
    with pytest.warns(burgh.BurghWarning) as caught:
        runs = burgh.sweep(square, vary={"air.cells": [8, 2]}).runs
    assert list(runs["status"]) == ["ok", "failed"]
    assert "1 of 2 runs failed" in str(caught[-1].message)
    with pytest.raises(burgh.Error, match="Every run failed"):
        burgh.sweep(square, wind="missing.epw")
    for mistake in [{"vary": {"wind.sped": [1]}}, {"days": 3}, {"baseline": "none"}]:
        with pytest.raises(burgh.Error) as raised:
            burgh.sweep(square, **mistake)
        assert "--" not in str(raised.value)
