"""Redraws each picture in docs/generators.md and measures the dead ends beside it."""

import re
import tempfile
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from upkeep.programs import mazemark

_PAGE = Path("docs/generators.md")
_ROW = re.compile(
    r"^(?P<before>\| <img src=\"(?P<picture>.+?)\".*?> \| `(?P<name>.+?)` \|.*?\| )"
    r"(?P<share>[\d.]+%)?",
    re.MULTILINE,
)


def _open_cells(generator: str, size: int, count: int) -> NDArray[np.bool_]:
    with tempfile.TemporaryDirectory() as folder:
        sweep = f"--generator {generator} --size {size} --count {count}"
        mazemark(f"generate {sweep} --endpoints corners --format npy --out", folder)
        return np.asarray(np.load(f"{folder}/mazes.npy") == 0)


def _dead_end_share(generator: str) -> float:
    cells = _open_cells(generator, size=201, count=100)
    sideways, upright = cells[:, 1::2, ::2].astype(int), cells[:, ::2, 1::2].astype(int)
    doors = sideways[:, :, :-1] + sideways[:, :, 1:] + upright[:, :-1] + upright[:, 1:]
    return float((doors == 1).mean())


def _remake(row: re.Match[str]) -> str:
    sweep = f"--generator {row['name']} --size 41 --endpoints corners"
    mazemark(f"draw {sweep} --force --out", _PAGE.parent / row["picture"])
    return row["before"] + (f"{_dead_end_share(row['name']):.1%}" if row["share"] else "")


if __name__ == "__main__":
    _PAGE.write_text(_ROW.sub(_remake, _PAGE.read_text()))
