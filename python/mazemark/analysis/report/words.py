"""Numbers, lists and settings, as a sentence has them."""

from collections.abc import Sequence
from typing import Any

TOLERANCE = 1e-9
Row = dict[str, Any]


def times(ratio: float) -> str:
    return f"{ratio:,.0f}×" if ratio >= 9.95 else f"{ratio:.{3 if 1 < ratio < 2 else 2}g}×"


def count(value: float) -> str:
    return f"{value:,.0f}" if value >= 10 else f"{value:.2g}"


def percent(share: float) -> str:
    return f"{share:.0%}" if share >= 0.01 else f"{share:.2%}"


def listed(items: Sequence[str], most: int | None = None) -> str:
    if most and len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1} more"]
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def place(group: Row) -> str:
    walls = f" ({group['wall_fraction']:.0%} wall)" if group["is_generated"] else ""
    return f"{group['size_name']} {group['kind']}{walls}"
