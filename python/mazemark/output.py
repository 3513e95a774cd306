"""The staged files of the C++. An old result stays whole until its replacement is."""

import os
from collections.abc import Mapping
from pathlib import Path

from mazemark import _core


def record_input(path: Path) -> None:
    """The C++ records what it reads itself. A folder stands for every file in it."""
    _core.record_input(os.fsencode(path))


class Outputs:
    """The files of one command. None may replace a file that is read within its `with` block."""

    def __init__(self, force: bool) -> None:
        self._files = _core.Outputs(force)

    def __enter__(self) -> "Outputs":
        return self

    def __exit__(self, *_: object) -> None:
        self._files.close()

    def claim(self, path: Path | None) -> None:
        """Locks the path before the work begins, or refuses it."""
        if path:
            self._files.claim(os.fsencode(path))

    def write(self, files: Mapping[Path, bytes]) -> None:
        """Replaces none of the files until all are on the disk."""
        self._files.write([(os.fsencode(path), content) for path, content in files.items()])
