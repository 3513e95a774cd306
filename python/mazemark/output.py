"""The staged files and folders of the C++. An old result stays whole until its replacement is."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from mazemark import _core


def require_free(paths: Iterable[Path], inputs: Iterable[Path], force: bool) -> None:
    names = list(map(os.fsencode, inputs))
    for path in paths:
        _core.require_free(os.fsencode(path), names, force)


def write(files: Mapping[Path, bytes], force: bool) -> None:
    """Replaces none of the files until all are on the disk."""
    _core.write_files([(os.fsencode(path), content) for path, content in files.items()], force)
