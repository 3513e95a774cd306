"""Failures that the user can mend, and their exit statuses."""

import io
import shlex
import sys
import traceback
from collections.abc import Callable, Iterable
from typing import NamedTuple

from mazemark import _core


class Remedy(NamedTuple):
    """A setting that would mend an error."""

    setting: str
    value: str | list[str] = ""

    def as_keyword(self) -> str:
        name = self.setting.replace("-", "_")
        is_number = isinstance(self.value, str) and self.value.isdecimal() and name != "wall"
        return f"{name}={self.value if is_number else repr(self.value)}" if self.value else name

    def as_option(self) -> str:
        value = self.value if isinstance(self.value, str) else ",".join(self.value)
        name = "solver" if self.setting == "solvers" else self.setting
        return f"--{name} {shlex.quote(value)}" if value else f"--{name}"


class Error(Exception):
    """Its advice has a {} for each remedy, which it spells as a keyword unless a command asks."""

    def __init__(self, cause: str, advice: str = "", *remedies: Remedy) -> None:
        self.cause, self.advice, self.remedies = cause, advice, remedies
        super().__init__(self.worded(Remedy.as_keyword))

    # PyTorch raises a worker's error again as kind(message=...) if the class has a `message`.
    def worded(self, spell: Callable[[Remedy], str]) -> str:
        advice = self.advice.format(*map(spell, self.remedies))
        return f"{self.cause}; {advice}" if advice else self.cause


class InputError(Error, ValueError):
    """Bad usage or a bad input file: exit status 2."""


class WorkError(Error, RuntimeError):
    """The request was sound but the work failed: exit status 3."""


def did_you_mean(typed: str, names: Iterable[str]) -> str:
    """Gives " (did you mean NAME?)" for a near miss of one of these, or else nothing."""
    return _core.did_you_mean(typed.encode(errors="replace"), list(names))


def printable(text: object) -> str:
    """Spells out control characters, so that the text is safe on a terminal and in an SVG."""
    return _core.printable(str(text).encode(errors="backslashreplace"))


def exit_status(work: Callable[[], int]) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        return work()
    except BrokenPipeError:
        return 141
    except KeyboardInterrupt:
        return 130
    except (Error, OSError) as error:
        message = error.worded(Remedy.as_option) if isinstance(error, Error) else error
        print(f"mazemark: error: {printable(message)}", file=sys.stderr)
        return 2 if isinstance(error, InputError) else 3
    except Exception:
        # Python would exit with 1, which means that a gate has failed.
        traceback.print_exc()
        return 3
