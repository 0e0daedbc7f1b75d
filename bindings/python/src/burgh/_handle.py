"""Owning a burgh_world: its memory, its log, and the arrays that look into it."""

import ctypes
import os
import weakref
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from burgh import native
from burgh._errors import warn
from burgh._library import decode, when_dropped

# Its context is a list. As no Python code runs in it, it cannot raise, even at Ctrl-C.
_append = ctypes.CFUNCTYPE(None, ctypes.py_object, ctypes.c_char_p)(list.append)


def log_into(messages: list[bytes]) -> native.burgh_log:
    """The list must outlive what the log is given to."""
    return native.burgh_log(ctypes.cast(_append, native.burgh_log_write), id(messages))


def thread_count(threads: int | None) -> int:
    return int(native.burgh_processor_count()) if threads is None else threads


class Handle:
    """The world is destroyed when the last reference to this goes, and never under a caller."""

    def __init__(self, make: Callable[[Any, Any], None], threads: int | None) -> None:
        """`make` is a function such as burgh_world_create: it takes a def and gives a world."""
        self.pointer = ctypes.POINTER(native.burgh_world)()
        self.messages: list[bytes] = []
        self.process = os.getpid()
        self.views: weakref.WeakValueDictionary[int, Any] = weakref.WeakValueDictionary()
        self._told: set[str] = set()
        self._told_count = 0
        when_dropped(self, native.burgh_world_destroy, self.pointer)
        log = log_into(self.messages)
        make(native.burgh_world_def(thread_count=thread_count(threads), log=log), self.pointer)

    @classmethod
    def blank(cls, threads: int | None) -> "Handle":
        """A world to load a save into."""
        handle = cls(native.burgh_world_create, threads)
        native.burgh_scenario_install(handle.pointer)
        return handle

    def fork(self, threads: int | None = None) -> "Handle":
        if threads is None:
            threads = native.burgh_world_thread_count(self.pointer)
        fork = Handle(lambda *rest: native.burgh_world_fork(self.pointer, *rest), threads)
        fork.messages[:0] = self.messages
        fork._told, fork._told_count = set(self._told), self._told_count
        return fork

    def tell(self, more: list[str] | None = None) -> None:
        """Warns of the log's new messages, and of any of `more` that were not told before."""
        while self._told_count < len(self.messages):
            message = decode(self.messages[self._told_count])
            self._told_count += 1
            self._told.add(message)
            warn(message)
        for message in more or ():
            if message not in self._told:
                self._told.add(message)
                warn(message)

    def view(self, address: int, dtype: DTypeLike, shape: tuple[int, ...]) -> NDArray[Any]:
        """A read-only array over the world's memory, listed in `views` while any of it lives."""
        size = int(np.prod(shape)) * np.dtype(dtype).itemsize
        memory: Any = (ctypes.c_char * size).from_address(address)
        memory.handle = self
        self.views[id(memory)] = memory
        return np.frombuffer(memoryview(memory).toreadonly(), dtype).reshape(shape)
