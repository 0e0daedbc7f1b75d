"""Many runs at once, as `burgh sweep` does them."""

from __future__ import annotations

import csv
import ctypes
import html
import io
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from burgh import _json, native
from burgh._errors import warn
from burgh._handle import log_into
from burgh._library import FilePath, decode, encode, failure
from burgh._progress import Hook, Progress, attend
from burgh._scenario import Scenario, ScenarioLike, Scratch
from burgh._tables import read_csv

Cases = FilePath | pd.DataFrame | Mapping[str, Mapping[str, Any]]


class Sweep:
    """A sweep's results. A notebook shows its report."""

    runs: pd.DataFrame
    """A row for each run, with its settings and figures: runs.csv."""
    differences: pd.DataFrame
    """Each option against the baseline, with 95% intervals: differences.csv."""
    report: str
    """The page report.html, which needs no other file."""

    def __init__(self, folder: FilePath) -> None:
        """Reads the folder of a sweep, which the command may have run."""
        self.runs = read_csv(Path(folder, "runs.csv"))
        self.differences = read_csv(Path(folder, "differences.csv"))
        self.report = Path(folder, "report.html").read_text(encoding="utf-8")

    def __repr__(self) -> str:
        return f"<burgh.Sweep of {len(self.runs)} runs>"

    def _repr_html_(self) -> str:
        style = "width: 100%; height: 48em; border: 0; background: white"
        return f'<iframe sandbox style="{style}" srcdoc="{html.escape(self.report)}"></iframe>'


def _text(value: Any) -> str:
    """A value as `--vary` takes it. Plain words need no quotes, which would show in labels."""
    value = _json.plain(value)
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        value = int(value)  # Or `baseline=2` would miss "2.0", and name the second option.
    is_plain = isinstance(value, str) and re.fullmatch(r"[\w./-]+( [\w./-]+)*", value)
    return value if is_plain else _json.dumps(value)


def _option(name: str | float | None) -> bytes | None:
    return encode(name if name is None or isinstance(name, str) else _text(name))


def _varied(key: str, values: str | Iterable[Any]) -> bytes | None:
    return encode(f"{key}={values if isinstance(values, str) else ','.join(map(_text, values))}")


def _cases_file(cases: Cases | None, scenario: Scenario) -> FilePath | None:
    if isinstance(cases, pd.DataFrame):
        is_named = {"case", "name"} & {*cases.columns}
        table = cases if is_named else cases.rename_axis("case").reset_index()
        return scenario.keep("cases", ".csv", table.to_csv(index=False))
    if not isinstance(cases, Mapping):
        return cases
    keys = dict.fromkeys(key for changes in cases.values() for key in changes)
    writer = csv.DictWriter(text := io.StringIO(), ["case", *keys, "note"], quoting=csv.QUOTE_ALL)
    writer.writeheader()
    for name, changes in cases.items():
        writer.writerow({key: _text(value) for key, value in changes.items()} | {"case": name})
    return scenario.keep("cases", ".csv", text.getvalue())


def sweep(
    scenario: ScenarioLike = None,
    *,
    vary: Mapping[str, str | Iterable[Any]] | None = None,
    cases: Cases | None = None,
    seeds: int | None = None,
    days: int | None = None,
    baseline: str | float | None = None,
    compare: str | float | None = None,
    set: Mapping[str, Any] | None = None,
    out: FilePath | None = None,
    gis: bool = False,
    restart: bool = False,
    threads: int | None = None,
    progress: Progress = None,
    **keys: Any,
) -> Sweep:
    """Runs every combination of some settings. The arguments are the flags of `burgh sweep`.

    `vary` has the values of each key, and `cases` the keys that each named alternative sets. The
    scenario and other keywords are as for `run`. With `out`, the same call again resumes.
    """
    if gis and out is None:
        raise TypeError("`gis` adds files to a folder, so give `out` too.")
    if 0 in (seeds, days):
        raise ValueError("`seeds` and `days` count from 1.")
    plan = Scenario(scenario, set, keys)
    scratch = Scratch()
    folder = scratch.path if out is None else out
    varied = [_varied(key, values) for key, values in (vary or {}).items()]
    messages: list[bytes] = []
    study = native.burgh_sweep_def(
        flags=native.BURGH_SWEEP_GIS * bool(gis) | native.BURGH_SWEEP_RESTART * bool(restart),
        scenario=plan.pointer,
        folder=encode(folder),
        cases=encode(_cases_file(cases, plan)),
        varied=(ctypes.c_char_p * len(varied))(*varied),
        varied_count=len(varied),
        seed_count=seeds or 0,
        day_count=days or 0,
        thread_count=threads or 0,
        baseline=_option(baseline),
        compared=_option(compare),
        log=log_into(messages),
    )

    def call(hook: Hook) -> None:
        study.progress = native.burgh_sweep_def_progress(hook)
        native.burgh_sweep_run(study)

    attend(call, progress)
    for message in messages:
        warn(decode(message))
    result = Sweep(folder)
    errors = result.runs["error"].dropna()
    if len(errors) == len(result.runs):
        raise failure(native.BURGH_ERROR_BAD_DATA, f"Every run failed. The first: {errors.iloc[0]}")
    if len(errors) > 0:
        warn(f"{len(errors)} of {len(result.runs)} runs failed. The first: {errors.iloc[0]}")
    return result
