"""Tables as the docs have them."""

from collections.abc import Iterable, Sequence
from itertools import chain

Row = Sequence[str]


def print_table(heading: Row, rows: Iterable[Row]) -> None:
    for row in chain([heading, ["---"] * len(heading)], rows):
        print(f"| {' | '.join(row)} |", flush=True)
    print(flush=True)
