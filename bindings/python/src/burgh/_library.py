"""Loads the library, and gives native.py what it is built from."""

import ctypes
import operator
import os
import sys
import weakref
from collections.abc import Callable
from importlib.resources import files
from pathlib import Path
from typing import Any

import burgh
from burgh._errors import Error, StaleError

FilePath = str | os.PathLike[str]

# Under conda, GDAL gets the environment's PROJ. Once pyproj has loaded that, it finds its data only
# by this variable, which activation sets. Editors and notebooks often do not activate.
_proj_data = Path(sys.prefix, "share", "proj")
if Path(sys.prefix, "conda-meta").is_dir() and _proj_data.is_dir() and "PROJ_LIB" not in os.environ:
    os.environ.setdefault("PROJ_DATA", str(_proj_data))

# A CDLL releases the interpreter's lock for each call.
_library = ctypes.CDLL(str(files("burgh") / "_lib" / "libburgh.so"))
_ErrorBuffer = ctypes.c_char * 512  # A burgh_error, whose size is fixed for good.


class Struct(ctypes.Structure):
    """Refuses what ctypes would let pass: a misspelt member, or a number that does not fit."""

    def __init__(self, *values: Any, **members: Any) -> None:
        super().__init__(*values, **members)
        if getattr(self, "struct_size", None) == 0:
            self.struct_size = ctypes.sizeof(self)

    def __setattr__(self, name: str, value: Any) -> None:
        is_whole = type(getattr(self, name)) is int and hasattr(value, "__index__")
        super().__setattr__(name, value)
        if is_whole and getattr(self, name) != operator.index(value):
            raise ValueError(f"{name} is {value}, which is out of range.")


def bind(name: str, result: Any, *parameters: Any) -> Callable[..., Any]:
    function = _library[name]
    function.restype, function.argtypes = result, parameters
    return function


def bind_checked(name: str, *parameters: Any) -> Callable[..., None]:
    """For a function that returns a status, and takes an error after those parameters."""
    function = bind(name, ctypes.c_int, *parameters, ctypes.c_void_p)

    def call(*arguments: Any) -> None:
        if len(arguments) != len(parameters):
            raise TypeError(f"{name} takes {len(parameters)} arguments, not {len(arguments)}.")
        error = _ErrorBuffer()
        if status := function(*arguments, error):
            raise failure(status, decode(error.value))

    call.__name__ = call.__qualname__ = name
    return call


def failure(status: int, message: str) -> Error:
    error = (StaleError if status == burgh.native.BURGH_ERROR_STALE_HANDLE else Error)(message)
    error.status = status
    return error


def when_dropped(
    owner: object, release: Callable[..., object], *arguments: Any, at_exit: bool = False
) -> None:
    """Only in this process: a forked one shares its files, and lacks the threads of its worlds.

    Memory is left alone at exit, when a daemon thread may still be in it.
    """
    maker = os.getpid()
    finalizer: Any = weakref.finalize(owner, lambda: os.getpid() == maker and release(*arguments))
    finalizer.atexit = at_exit


def encode(text: FilePath | None) -> bytes | None:
    """A name or a path as C takes it."""
    if text is None:
        return None
    encoded = os.fspath(text).encode(errors="surrogateescape")
    if b"\0" in encoded:
        raise ValueError(f"{text!r} has a null character in it.")
    return encoded


def decode(text: bytes | None) -> str:
    return (text or b"").decode(errors="replace")
