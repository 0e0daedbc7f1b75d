"""From a call's arguments to the library's scenario."""

import ctypes
import hashlib
import os
import shutil
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from burgh import _json, native
from burgh._errors import Error
from burgh._library import FilePath, encode, when_dropped

ScenarioLike = FilePath | Mapping[str, Any] | None

# A keyword that adds to a list: the key for its items, and the key for a file of them.
_LISTS = {
    "sources": ("air.sources.+", "air.source_files.+"),
    "monitors": ("air.monitors.+", "air.monitor_files.+"),
}


class Scratch:
    """A folder that lasts as long as this object, in the process that made it."""

    def __init__(self) -> None:
        self.path = Path(tempfile.mkdtemp(prefix="burgh-"))
        when_dropped(self, shutil.rmtree, self.path, True, at_exit=True)


class Scenario:
    """A burgh_scenario, with the files that stand for the DataFrames in it."""

    def __init__(
        self, source: ScenarioLike, changes: Mapping[str, Any] | None, keys: Mapping[str, Any]
    ) -> None:
        self._scratch: Scratch | None = None
        self.pointer = ctypes.POINTER(native.burgh_scenario)()
        when_dropped(self, native.burgh_scenario_destroy, self.pointer)
        if isinstance(source, str | os.PathLike):
            native.burgh_scenario_read(encode(source), self.pointer)
        else:
            text = None if source is None else _json.given("scenario", self._filed(source, ""))
            native.burgh_scenario_parse(text, None, self.pointer)

        keys = {key: value for key, value in keys.items() if value is not None}
        if len(keys.keys() & {"hours", "seconds", "ticks"}) > 1:
            raise TypeError("Give only one of hours, seconds and ticks.")
        # Additions go last, or `air` could replace the lists that they are in.
        for key in sorted(keys, key=lambda key: key in _LISTS):
            self._take_keyword(key, keys[key])
        for key, value in (changes or {}).items():
            self._set(key, value)

    def _take_keyword(self, key: str, value: Any) -> None:
        if key not in _LISTS:
            self._merge(key, value)
        elif isinstance(value, list | tuple):
            for item in value:
                self._take_keyword(key, item)
        else:
            is_item = isinstance(value, Mapping) and "file" not in value
            self._set(_LISTS[key][0 if is_item else 1], value)

    def _merge(self, key: str, value: Any) -> None:
        """Keeps the members of an object that `value` does not name."""
        value = self._filed(value, key)
        if isinstance(value, Mapping) and self._has_object(key):
            for name, member in value.items():
                self._merge(f"{key}.{name}", member)
        else:
            self._set(key, value)

    def _has_object(self, key: str) -> bool:
        try:
            return isinstance(
                _json.taken(native.burgh_scenario_get, self.pointer, encode(key)), dict
            )
        except Error as error:
            if error.status != native.BURGH_ERROR_NOT_FOUND:
                raise
            return False

    def _set(self, key: str, value: Any) -> None:
        text = _json.dumps(self._filed(value, key))
        native.burgh_scenario_set(self.pointer, encode(key), encode(text))

    def _filed(self, value: Any, key: str) -> Any:
        """The value of a key, with a file in place of each DataFrame in it."""
        name = key.removesuffix(".+").rpartition(".")[2]
        if isinstance(value, pd.DataFrame):
            path, settings = self._write(value, name)
            has_settings = name in ("population", "source_files", "monitor_files")
            return {"file": path, **settings} if has_settings else path
        if isinstance(value, Mapping) and isinstance(value.get("file"), pd.DataFrame):
            path, settings = self._write(value["file"], name)
            return {**settings, **value, "file": path}
        if isinstance(value, Mapping):
            return {inner: self._filed(item, inner) for inner, item in value.items()}
        if isinstance(value, list | tuple):
            return [self._filed(item, key) for item in value]
        return value

    def _write(self, frame: pd.DataFrame, name: str) -> tuple[Path, dict[str, str]]:
        """A frame's file, and the reader's settings that its geometry calls for."""
        if any(frame.index.names) or isinstance(frame.index, pd.DatetimeIndex):
            frame = frame.reset_index(names=[level or "time" for level in frame.index.names])
        if not hasattr(type(frame), "to_crs"):
            return self.keep(name, ".csv", frame.to_csv(index=False)), {}
        places: Any = frame
        unit = "metres" if places.crs is None else "degrees"
        places = places if places.crs is None else places.to_crs("EPSG:4326")
        text = places.to_json(drop_id=True, default=str)
        return self.keep(name, ".geojson", text), {"coordinates": unit}

    def keep(self, name: str, ending: str, text: str) -> Path:
        """Writes a file whose name follows from its text, so that a sweep can be resumed."""
        self._scratch = self._scratch or Scratch()
        digest = hashlib.sha256(text.encode()).hexdigest()[:12]
        path = self._scratch.path / f"{name if name.isidentifier() else 'table'}-{digest}{ending}"
        path.write_text(text, encoding="utf-8")
        return path
