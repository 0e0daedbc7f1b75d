"""JSON to and from the library."""

import ctypes
import datetime
import json
import os
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np

from burgh import native


def plain(value: Any) -> Any:
    """A value from Python, NumPy or pandas in JSON's own types."""
    if isinstance(value, np.generic | np.ndarray):
        value = value.tolist()
    if isinstance(value, os.PathLike):
        return os.path.abspath(value)
    if isinstance(value, datetime.date):
        return value.isoformat().removesuffix("T00:00:00")
    if isinstance(value, int) and value >= 2**63:
        return str(value)  # The library takes such a number only in quotes.
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, Iterable) and not isinstance(value, str | bytes):
        return [plain(item) for item in value]
    return value


def dumps(value: Any) -> str:
    return json.dumps(plain(value), ensure_ascii=False, allow_nan=False)


def given(name: str, value: Any) -> native.burgh_json:
    """`name` is what the library's messages call it."""
    return native.burgh_json(name.encode(), dumps(value).encode())


def taken(call: Callable[..., None], *arguments: Any, **options: Any) -> Any:
    """What a function that writes JSON to its last argument gives. Options are for json.loads."""
    text = ctypes.c_char_p()
    try:
        call(*arguments, ctypes.byref(text))
        return json.loads(text.value or b"", **options)
    finally:
        native.burgh_json_release(text)
