"""Files with a JSON value a line."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from mazemark.datasets.arrays import reading
from mazemark.errors import InputError


def lines_of(path: Path) -> Iterator[tuple[int, str]]:
    """The lines that are not empty, with their numbers, whatever the encoding and the line ends."""
    with reading(path):
        with path.open("rb") as start:
            encoding = json.detect_encoding(start.read(4))
        with path.open(encoding=encoding, errors="replace") as file:
            yield from ((number, line) for number, line in enumerate(file, 1) if line.strip())


def values_of(path: Path) -> Iterator[Any]:
    for number, line in lines_of(path):
        try:
            yield json.loads(line)
        except (ValueError, RecursionError) as error:
            raise InputError(f"{path}: line {number} is not JSON: {line.strip()!r:.60}") from error
