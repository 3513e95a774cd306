"""Failures that the user can mend, and their exit statuses."""

import io
import sys
from collections.abc import Callable


class InputError(ValueError):
    """Bad usage or a bad input file: exit status 2."""


class WorkError(RuntimeError):
    """The request was sound but the work failed: exit status 3."""


def exit_status(program: str, work: Callable[[], int]) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        return work()
    except BrokenPipeError:
        return 141
    except KeyboardInterrupt:
        return 130
    except (InputError, WorkError, OSError) as error:
        print(f"{program}: error: {error}", file=sys.stderr)
        return 2 if isinstance(error, InputError) else 3
