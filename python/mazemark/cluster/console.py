"""Standard error, which a closed terminal takes away."""

import contextlib
import os
import sys


def tell(text: str, end: str = "\n") -> None:
    """It passes by Python's buffer, as what stays in that would fail again at the exit."""
    if sys.stderr:
        with contextlib.suppress(OSError):
            os.write(sys.stderr.fileno(), (text + end).encode(errors="backslashreplace"))
