"""What the library must know of the process around it: its forks and its signals."""

import os
import signal
import sys
import traceback
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import FrameType

from mazemark.errors import WorkError

#: A program sets these to bound its own functions, so what their handlers raise is a timeout.
_TIMERS = {signal.SIGALRM, signal.SIGVTALRM, signal.SIGPROF}


class _Polars:
    """Its threads do not survive a fork, and a child that needs them waits for ever."""

    has_threads = False
    has_lost_threads = False

    @classmethod
    def before_fork(cls) -> None:
        # The program may have used Polars without us, and the names of its threads show that.
        for name in Path("/proc/self/task").glob("*/comm") if "polars" in sys.modules else []:
            with suppress(OSError):
                cls.has_threads |= name.read_bytes() == b"polars-0\n"

    @classmethod
    def in_child(cls) -> None:
        cls.has_lost_threads = cls.has_threads


os.register_at_fork(before=_Polars.before_fork, after_in_child=_Polars.in_child)


def require_polars() -> None:
    """Call this before any work that ends in a frame."""
    if _Polars.has_lost_threads:
        raise WorkError(
            "this process was forked from one that had used Polars, which would hang here; start "
            "workers with multiprocessing.get_context('spawn') or 'forkserver'"
        )
    _Polars.has_threads = True


def _signal_handled_in(frame: FrameType) -> int | None:
    for number in signal.valid_signals():
        handler = signal.getsignal(number)
        while isinstance(handler, partial):
            handler = handler.func
        forms = [handler, type(handler).__call__]
        if any(getattr(form, "__code__", None) is frame.f_code for form in forms):
            return number
    # A handler that has since been replaced still holds its number and the frame it broke into.
    held = [*frame.f_locals.values()]
    held += [item for value in held if type(value) is tuple for item in value[:2]]
    if any(value is frame.f_back for value in held if value is not None):
        return next((value for value in held if type(value) is int), signal.SIGTERM)
    return None


def ends_the_job(error: BaseException) -> bool:
    """Whether a signal handler raised it to end the job, so that it is no fault of a function."""
    numbers = {_signal_handled_in(frame) for frame, _ in traceback.walk_tb(error.__traceback__)}
    return bool(numbers - {None} - (set() if isinstance(error, SystemExit) else _TIMERS))
