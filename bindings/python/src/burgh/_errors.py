"""The library's failures as exceptions, and its warnings as Python's."""

import inspect
import warnings

_INSIDE = (__package__, "contextlib")  # The latter runs the ends of our `with` blocks.


class Error(Exception):
    """A failure, with the library's message.

    `status` is the burgh_status, such as native.BURGH_ERROR_NOT_FOUND.
    """

    status: int = 0


class ClosedError(Error):
    """The world has been closed."""


class StaleError(Error):
    """The entity has been destroyed, or the edit is over."""


class BurghWarning(UserWarning):
    """Something was assumed, clamped or passed over."""


def warn(message: str) -> None:
    """Blames the nearest line outside this package."""
    frame, level = inspect.currentframe(), 1
    while frame is not None and frame.f_globals.get("__name__", "").split(".")[0] in _INSIDE:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, BurghWarning, stacklevel=level)
