"""The steps of a path, as the C++ finds them in a text. `grade` reads with the same code."""

from typing import NamedTuple

from mazemark import _core
from mazemark._arguments import Cell

MOVES = dict(zip(["right", "down", "left", "up"], _core.steps(), strict=False))


class Step(NamedTuple):
    #: These are its first place in the text, and the place after its last.
    begin: int
    end: int
    #: This is a move, or for a path of cells the cell itself.
    value: Cell
    times: int | None
    #: A move may name the cell that it leads to, in place of a count.
    target: Cell | None
    #: A count in brackets may be that of the whole path, if this is its last move.
    may_be_total: bool


def steps_in(text: str, form: _core.StepForm, has_diagonals: bool) -> list[Step]:
    return [*map(Step._make, _core.steps_in(text.encode(errors="replace"), form, has_diagonals))]
