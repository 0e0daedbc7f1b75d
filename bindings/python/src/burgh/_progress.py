"""Showing how far long work has come, and stopping it at Ctrl-C."""

import contextlib
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from typing import TypeVar

Progress = bool | Callable[[float], object] | None
Hook = Callable[[object, float], bool]
Result = TypeVar("Result")

_SECONDS_BEFORE_BAR = 1.0
_SECONDS_BETWEEN_DRAWS = 0.2
_BAR_WIDTH = 28


def _bar_line(share: float, seconds: float) -> str:
    minutes, rest = divmod(round(seconds * (1 - share) / share), 60)
    left = f"{minutes} min {rest} s" if minutes else f"{rest} s"
    done = "#" * round(share * _BAR_WIDTH)
    return f"[{done:-<{_BAR_WIDTH}}] {int(share * 100):3}%, about {left} left"


@contextlib.contextmanager
def shown(progress: Progress) -> Iterator[Callable[[float], object]]:
    """Gives the function that is to hear the share of the work that is done."""
    if callable(progress):
        yield progress
        return
    # A notebook paints standard error red.
    in_notebook = "ipykernel" in sys.modules
    stream = sys.stdout if in_notebook else sys.stderr
    started, width = time.monotonic(), 0
    due = started + _SECONDS_BEFORE_BAR - (_SECONDS_BEFORE_BAR if progress else 0)

    def draw(share: float) -> None:
        nonlocal due, width
        now = time.monotonic()
        if progress is False or stream is None or share <= 0 or now < due:
            return
        due = now + _SECONDS_BETWEEN_DRAWS
        if progress or in_notebook or stream.isatty():
            line = _bar_line(share, now - started).ljust(width)
            print("\r" + line, end="", file=stream, flush=True)
            width = len(line)

    try:
        yield draw
    finally:
        if width:
            print("\r" + " " * width + "\r", end="", file=stream, flush=True)


def attend(call: Callable[[Hook], Result], progress: Progress) -> Result:
    """Makes a long call into the library, which takes a hook for its progress.

    The call gets a thread of its own. On the main thread Ctrl-C would be raised inside the hook,
    where ctypes can only print an exception and go on.
    """
    outcome: Future[Result] = Future()
    ended = threading.Event()
    share, is_wanted = 0.0, True

    def hook(_context: object, done: float) -> bool:
        nonlocal share
        share = done
        return is_wanted

    def work() -> None:
        if outcome.set_running_or_notify_cancel():
            try:
                outcome.set_result(call(hook))
            except BaseException as error:
                outcome.set_exception(error)
            ended.set()

    with shown(progress) as show:
        try:
            threading.Thread(target=work, name="burgh").start()
            while not ended.wait(0.05):
                show(share)
        finally:
            # The library must be out of the world before anything else may touch it.
            is_wanted = False
            while not (outcome.cancel() or outcome.done()):
                with contextlib.suppress(KeyboardInterrupt):
                    ended.wait()
        result = outcome.result()
        if callable(progress):
            show(1.0)
    return result
