"""Redraws each picture in docs/generators.md and measures the dead ends beside it."""

import re
import tempfile
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from upkeep.programs import mazemark

_PAGE = Path("docs/generators.md")
_ROW = re.compile(
    r"^(?P<before>\| !\[.*?\]\((?P<picture>.+?)\) \| `(?P<name>.+?)` \|.*?\| )(?P<share>[\d.]+%)?",
    re.MULTILINE,
)
_PIXELS_A_CELL = 3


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
    cells = _open_cells(row["name"], size=41, count=1)[0]
    pixels = cells.repeat(_PIXELS_A_CELL, axis=0).repeat(_PIXELS_A_CELL, axis=1)
    Image.fromarray(pixels).save(_PAGE.parent / row["picture"])
    return row["before"] + (f"{_dead_end_share(row['name']):.1%}" if row["share"] else "")


if __name__ == "__main__":
    _PAGE.write_text(_ROW.sub(_remake, _PAGE.read_text()))
