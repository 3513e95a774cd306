"""Seeded random mazes, typed in the many ways that people do, usual or not."""

from dataclasses import dataclass

import numpy as np

#: Each pair is a wall and a floor.
USUAL = ["#.", "# ", "X.", "X ", "* ", "*.", "@-", "=.", "%-", "█ ", "XO", "10", "#0", "1."]
UNUSUAL = ["01", "X*", "*X", "21", "12", "51", "cm", "-o", "o-", "@*", "1X"]
SEPARATORS = ["", " ", ",", ";", "\t", ", "]


@dataclass
class Typed:
    text: str
    pair: str
    walls: np.ndarray
    #: The start and the goal, if they are marked.
    ends: list | None


def typed_mazes(count, seed):
    random = np.random.default_rng(seed)
    while count:
        pair, separator = random.choice(USUAL + UNUSUAL), random.choice(SEPARATORS)
        if pair[1] == " " == separator:
            continue
        count -= 1
        walls = random.random(random.integers(2, 14, 2)) < random.choice([0, 0.05, 0.2, 0.3, 0.6])
        ends = random.choice(np.argwhere(np.ones_like(walls)), 2, replace=False)
        walls[tuple(ends.T)] = False
        if random.random() < 0.4:
            walls, ends = np.pad(walls, 1, constant_values=True), ends + 1
        cells = np.where(walls, *pair)
        is_marked = random.random() < 0.6
        if is_marked:
            cells[tuple(ends.T)] = ["S", "G"]
        heading = random.choice(["", "", "{} {}\n".format(*walls.shape), "My first maze\n"])
        text = heading + "".join(separator.join(row) + "\n" for row in cells)
        yield Typed(text, pair, walls, list(map(tuple, ends.tolist())) if is_marked else None)
