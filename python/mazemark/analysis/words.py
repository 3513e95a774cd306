"""Numbers, lists, solvers and settings, as a sentence has them."""

from collections.abc import Sequence
from typing import Any

TOLERANCE = 1e-9
Row = dict[str, Any]

_NAMES = {"dfs": "DFS", "bfs": "BFS", "astar": "A*", "jps": "JPS", "dijkstra": "Dijkstra"}
_BETWEEN = {
    "connected": "between random connected cells",
    "random": "between random cells",
    "corners": "from corner to corner",
    "farthest": "between far ends",
    "rooms": "between random rooms",
}


def named(solver: str) -> str:
    return _NAMES.get(solver, solver)


def between(endpoints: str) -> str:
    return _BETWEEN.get(endpoints, f"with the endpoints {endpoints}" if endpoints else "")


def opening(text: str) -> str:
    return text[:1].upper() + text[1:]


def paragraph(scene: str, clauses: Sequence[str]) -> str:
    """The scene leads into the first clause. A solver's name keeps its letter case."""
    first, *others = clauses
    # A clause that sets its own scene has that said last.
    own, comma, rest = first.partition(", ")
    first = f"{rest}, {own}" if scene and comma and own.startswith(("at ", "on ")) else first
    starts = [f"{opening(scene)}, {first}" if scene else first, *others]
    words = ("the ", "at ", "on ")
    return " ".join(f"{opening(text) if text.startswith(words) else text}." for text in starts)


def times(ratio: float) -> str:
    """A ratio that is not 1 is never rounded to it."""
    if ratio >= 9.95:
        return f"{ratio:,.0f}×"
    least = 3 if 1 < ratio < 2 else 2
    texts = (f"{ratio:.{digits}g}" for digits in range(least, 7))
    return f"{next((text for text in texts if text != '1'), '1')}×"


def count(value: float) -> str:
    return f"{value:,.0f}" if value >= 10 else f"{value:.2g}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def percent(share: float) -> str:
    return f"{share:.0%}" if share >= 0.01 else f"{share:.2%}"


def about(share: float) -> str:
    if share > 0.97:
        return "nearly all"
    return "about half" if abs(share - 0.5) <= 0.04 else f"about {percent(share)}"


def listed(items: Sequence[str], most: int | None = None) -> str:
    if most and len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1} more"]
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def kind_words(group: Row, noun: str = "") -> str:
    """A kind such as "noise, 8 moves" has its rules in brackets."""
    name, _, rest = str(group["kind"]).partition(", ")
    return name + noun + (f" ({rest})" if rest else "")


def mazes_of(group: Row) -> str:
    is_noise = group["kind"].partition(", ")[0] == "noise"
    return kind_words(group, " mazes" if group["is_generated"] and not is_noise else "")


def place(group: Row) -> str:
    walls = f" with {group['wall_fraction']:.0%} wall" if group["is_generated"] else ""
    return f"{group['size']} {mazes_of(group)}{walls}"
