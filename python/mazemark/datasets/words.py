"""Paths as text: writes moves as words, and finds the answer in what a model says."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazemark._arguments import Cell

NO_PATH = "no path"
_STEPS = {"right": (0, 1), "down": (1, 0), "left": (0, -1), "up": (-1, 0)}
_WORD_FOR = {step: word for word, step in _STEPS.items()}
_STEP_FOR = {word[0]: step for word, step in _STEPS.items()}

_TAGGED = re.compile(r"<answer>((?:(?!<answer>).)*?)</answer>", re.I | re.S)
_MARKER = re.compile(
    r"<answer>|\\boxed|<path_start>|</think>|\bfinal answer\b|\banswer(?: is\b|\W{0,3}:)", re.I
)
_NOISE = re.compile(
    r"\x1b\[[\d;]{0,20}m|\\(?:text\w*|math\w*|rightarrow)|\b(?:all|that.s) right\b", re.I
)
#: A move may have a count, as in "left x3", "left 3 times" or "left 3,".
_WORD = re.compile(
    r"(?<![a-z])(?a:(up|down|left|right))"
    r"(?: ?[x×*] ?(\d{1,3})| (\d{1,3})(?: times| steps?|(?=,|\.?$))|(?![a-z]))",
    re.I,
)
#: With diagonals, two words that are joined are one move, as in "down-right" or "left_up".
_WORD_OR_DIAGONAL = re.compile(
    _WORD.pattern.replace(
        "up|down|left|right",
        "(?:up|down)[-_]?(?:left|right)|(?:left|right)[-_]?(?:up|down)|up|down|left|right",
    ),
    re.I,
)
_LETTERS = re.compile(r"\b[UDLR]+\b")
_CELL = re.compile(r"[(\[]\s{0,9}(-?\d{1,9})\s{0,9},\s{0,9}(-?\d{1,9})\s{0,9}[)\]]")
_PLAN = re.compile(r"\bplan (\d{1,9}) (\d{1,9})\b")
_JOINERS = re.compile(r"[\W\d_]+|then|and|go|move|step|to", re.I)
_DENIAL = re.compile(
    r"\bno (?:\w+ )?path\b|unsolvable|infeasible|unreachable|cannot be reached", re.I
)

Walk = NDArray[np.int32]
Run = list[re.Match[str]]


def words_for(walk: NDArray[Any]) -> str:
    return " ".join(_WORD_FOR[down, across] for down, across in np.diff(walk, axis=0).tolist())


def _answer_in(text: str) -> str:
    """Thinking that was cut off holds no answer."""
    text = _NOISE.sub("", text)
    if text.rfind("<think>") > text.rfind("</think>"):
        return ""
    tagged = _TAGGED.findall(text.rpartition("</think>")[2])
    return str(tagged[-1]) if tagged else _MARKER.split(text)[-1].partition("<PATH_END>")[0]


def _is_break(gap: str) -> bool:
    """Other words end a run. So do a colon and an empty line, unless a list goes on after them."""
    is_pause = (":" in gap or gap.count("\n") > 1) and not re.search(r"[\d-]", gap)
    return is_pause or bool(_JOINERS.sub("", gap))


def _longest_run(pattern: re.Pattern[str], text: str) -> Run:
    """Prose has the odd "right" in it, so only matches that follow each other count."""
    runs: list[Run] = [[]]
    for match in pattern.finditer(text):
        if runs[-1] and _is_break(text[runs[-1][-1].end() : match.start()]):
            runs.append([])
        runs[-1].append(match)
    return max(reversed(runs), key=len)


def _step_of(letters: str) -> Cell:
    rows, cols = zip(*(_STEP_FOR[letter] for letter in letters.lower()), strict=True)
    return sum(rows), sum(cols)


def _walked(moves: Iterable[str], start: Cell, shape: Cell, counts: ArrayLike = 1) -> Walk:
    """Each move is one letter, or two for a diagonal, and is made its count of times."""
    steps = np.array([*map(cache(_step_of), moves)], np.int32)
    times = np.broadcast_to(counts, len(steps))
    ends = start + np.cumsum(steps * times[:, None], axis=0)
    # Once outside the maze a walk is wrong, however far it goes on.
    outside = np.flatnonzero(((ends < 0) | (ends >= shape)).any(axis=1))
    kept = slice(outside[0] + 1 if len(outside) else None)
    return np.cumsum(np.vstack([start, steps[kept].repeat(times[kept], axis=0)]), 0, np.int32)


def _initials(word: str) -> str:
    return "".join(part[0] for part in re.findall("|".join(_STEPS), word.lower()))


def _moves_in(groups: list[str], has_diagonals: bool) -> Iterable[str]:
    """The text "DR D R" has a diagonal. In "DRRD", each letter can only be a move of its own."""
    are_moves = all(re.fullmatch(r".|[UD][LR]|[LR][UD]", group) for group in groups)
    return groups if has_diagonals and are_moves else "".join(groups)


def _between_rooms(rooms: Walk) -> Walk:
    cells = 2 * rooms.repeat(2, axis=0).astype(np.int64) + 1
    return ((cells[:-1] + cells[1:]) // 2).astype(np.int32)


def walk_in(text: str, start: Cell, shape: Cell, has_diagonals: bool = False) -> Walk | None:
    """The walk is empty if the text says that there is no path, and None if it has no answer."""
    answer = _answer_in(text).strip()
    if plan := _PLAN.findall(answer):
        return np.array(plan, np.int32)[:, ::-1].copy()
    words = _longest_run(_WORD_OR_DIAGONAL if has_diagonals else _WORD, answer)
    cells = _longest_run(_CELL, answer)
    run = max(words, cells, key=len)
    if _DENIAL.search(answer, run[-1].end() if len(run) > 1 else 0):
        return np.empty((0, 2), np.int32)
    if len(cells) > len(words):
        walk = np.array([cell.groups() for cell in cells], np.int32)
        return _between_rooms(walk) if "<PATH_" in text else walk
    if words:
        counts = [int(word[2] or word[3] or 1) for word in words]
        return _walked((_initials(word[1]) for word in words), start, shape, counts)
    is_bare = re.fullmatch(r"[udlr\W]+", answer)
    letters = _longest_run(_LETTERS, answer.upper() if is_bare else answer)
    groups = [match[0] for match in letters]
    return _walked(_moves_in(groups, has_diagonals), start, shape) if groups else None
