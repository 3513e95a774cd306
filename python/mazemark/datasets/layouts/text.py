"""Questions and answers for language models."""

import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from mazemark.batch import Mazes
from mazemark.datasets.layouts.lines import Line, find_lines, write_lines
from mazemark.datasets.split import Record, Split, require
from mazemark.datasets.verdicts import walks_of
from mazemark.datasets.words import NO_PATH, walk_in, words_for
from mazemark.errors import InputError

_QUESTION = """\
Find a shortest path from S to G in this maze, where # is a wall and . is open.

{}

Answer with the moves, each one of up, down, left and right, separated by spaces. \
If G cannot be reached, answer: """


def _lines(mazes: Mazes) -> Iterator[Line]:
    require((mazes.starts != mazes.goals).any(axis=1), "two different ends", mazes)
    for maze, walk, length in zip(mazes, walks_of(mazes), mazes.lengths, strict=True):
        answer = words_for(walk[: length + 1]) if length >= 0 else NO_PATH
        yield {"question": _QUESTION.format(maze) + NO_PATH, "answer": answer}


def _record(line: Line) -> Record:
    rows = re.findall(r"^[#.SG]+$", line["question"], re.MULTILINE)
    drawing = "".join(rows)
    if len(set(map(len, rows))) != 1 or drawing.count("S") != 1 or drawing.count("G") != 1:
        raise InputError("a question has no maze of #, ., S and G in rows of one length")
    walls = np.frombuffer(drawing.encode(), np.uint8).reshape(len(rows), -1) == ord("#")
    start, goal = (divmod(drawing.index(mark), len(rows[0])) for mark in "SG")
    walk = walk_in(line["answer"], start, (len(rows), len(rows[0])))
    return Record(
        walls, start, goal, [start] if walk is None else walk, line.get("id"), line.get("checksum")
    )


def find(path: Path) -> list[Split]:
    return find_lines(path, "question", _record)


def write(root: Path, split: Split) -> None:
    write_lines(root, split, _lines)
