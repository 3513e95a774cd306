"""Paths as text: writes moves as words, and finds the answer in what a model says."""

import re
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazemark._arguments import Cell

NO_PATH = "no path"
_STEPS = {"right": (0, 1), "down": (1, 0), "left": (0, -1), "up": (-1, 0)}
_WORD_FOR = {step: word for word, step in _STEPS.items()}
_STEP_FOR = {word[0]: step for word, step in _STEPS.items()}

_MARKER = re.compile(r"<answer>|\\boxed|<path_start>|\banswer(?: is\b|\W{0,3}:)|</think>", re.I)
_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")
_CLOSER = re.compile(r"</answer>|<path_end>", re.I)
_WORD = re.compile(r"(?<![a-z])(?:up|down|left|right)(?![a-z])", re.I)
_LETTERS = re.compile(r"\b[UDLR]+\b")
_CELL = re.compile(r"[(\[]\s{0,9}(-?\d{1,9})\s{0,9},\s{0,9}(-?\d{1,9})\s{0,9}[)\]]")
_PLAN = re.compile(r"\bplan (\d{1,9}) (\d{1,9})\b")
_JOINERS = re.compile(r"[\W\d_]+|then|and|go|move|step|to", re.I)
_DENIAL = re.compile(
    r"\bno (?:\w+ )?path\b|unsolvable|infeasible|unreachable|cannot be reached", re.I
)

Walk = NDArray[np.int32]


def words_for(walk: NDArray[Any]) -> str:
    return " ".join(_WORD_FOR[down, across] for down, across in np.diff(walk, axis=0).tolist())


def _longest_run(pattern: re.Pattern[str], text: str) -> list[re.Match[str]]:
    """Prose has the odd "right" in it, so only matches that follow each other count."""
    runs: list[list[re.Match[str]]] = [[]]
    for match in pattern.finditer(text):
        if runs[-1] and _JOINERS.sub("", text[runs[-1][-1].end() : match.start()]):
            runs.append([])
        runs[-1].append(match)
    return max(reversed(runs), key=len)


def _walked(letters: Iterable[str], start: Cell) -> Walk:
    steps = [start, *(_STEP_FOR[letter.lower()] for letter in letters)]
    return np.cumsum(steps, axis=0, dtype=np.int32)


def _between_rooms(rooms: Walk) -> Walk:
    cells = 2 * rooms.repeat(2, axis=0) + 1
    return ((cells[:-1] + cells[1:]) // 2).astype(np.int32)


def walk_in(text: str, start: Cell) -> Walk | None:
    """The walk is empty if the text says that there is no path, and None if it has no answer."""
    *before, answer = _MARKER.split(_COLOUR.sub("", text))
    answer = _CLOSER.split(answer)[0]
    if plan := _PLAN.findall(answer):
        return np.array(plan, np.int32)[:, ::-1].copy()
    words, cells = _longest_run(_WORD, answer), _longest_run(_CELL, answer)
    if max(len(words), len(cells)) < 2 and _DENIAL.search(answer):
        return np.empty((0, 2), np.int32)
    if len(cells) > len(words):
        walk = np.array([cell.groups() for cell in cells], np.int32)
        return _between_rooms(walk) if before and "<PATH_START>" in text else walk
    if words:
        return _walked((word[0][0] for word in words), start)
    is_bare = re.fullmatch(r"[udlr\W]+", answer)
    letters = _longest_run(_LETTERS, answer.upper() if is_bare else answer)
    return _walked("".join(match[0] for match in letters), start) if letters else None
