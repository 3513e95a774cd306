"""The shares of answers that are legal, optimal and exact, with their intervals."""

from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from mazemark._process import require_polars
from mazemark.datasets.findings import table
from mazemark.datasets.verdicts import HEADINGS, count_by_heading

if TYPE_CHECKING:
    import polars as pl

_SHARES = ["legal", "optimal", "exact"]
_BANDS = 5


def _shares(columns: dict[str, Any], chosen: Any = ...) -> dict[str, Any]:
    from mazemark.analysis.stats import wilson_interval  # SciPy is slow to load.

    # Samples of one maze are not independent, so each maze counts once, with the share of its own.
    hits = {name: columns[name][chosen] for name in _SHARES}
    count = len(hits["legal"])
    intervals = {
        name: np.clip(wilson_interval(hit.sum(), count), 0, 1).tolist()
        for name, hit in hits.items()
    }
    return {
        "mazes": count,
        **{name: float(hit.mean()) for name, hit in hits.items()},
        "intervals": intervals,
    }


def _by_length(columns: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """The bands hold about as many mazes each. Unsolvable mazes have their own, of length -1."""
    lengths = columns["optimal_length"]
    solvable = np.sort(lengths[lengths >= 0])
    edges = solvable[np.arange(_BANDS) * len(solvable) // _BANDS] if len(solvable) else solvable
    for low, high in pairwise([*np.unique([lengths.min(), *edges]), np.inf]):
        chosen = (lengths >= low) & (lengths < high)
        yield {"from": float(low), "to": float(lengths[chosen].max()), **_shares(columns, chosen)}


def _pass_at(samples: NDArray[Any], hits: NDArray[Any]) -> dict[int, float]:
    """The chance that one of k samples is optimal, estimated as by Chen and others (2021)."""
    misses, chances = np.ones(len(samples)), {}
    for k in range(1, samples.min() + 1):
        misses *= np.maximum(samples - hits - k + 1, 0) / (samples - k + 1)
        chances[k] = float(1 - misses.mean())
    return chances


class Score(dict[str, Any]):
    """It is a dict with the keys of the command's JSON, and prints as the command does."""

    def __init__(self, columns: dict[str, Any], count: int) -> None:
        """The columns have a row for each answer, in the order of the split's `count` mazes."""
        self._columns = columns
        _, firsts, samples = np.unique(columns["index"], return_index=True, return_counts=True)
        hits = {name: np.add.reduceat(columns[name].astype(int), firsts) for name in _SHARES}
        of_mazes = {name: hit / samples for name, hit in hits.items()}
        of_mazes["optimal_length"] = columns["optimal_length"][firsts]
        super().__init__(
            _shares(of_mazes),
            answers=int(samples.sum()),
            unanswered=count - len(firsts),
            pass_at=_pass_at(samples, hits["optimal"]),
            reasons=count_by_heading(columns["fault"]),
            by_length=list(_by_length(of_mazes)),
        )
        self.answers: int = self["answers"]
        self.unanswered: int = self["unanswered"]
        self.pass_at: dict[int, float] = self["pass_at"]
        self.mazes: int = self["mazes"]
        self.legal: float = self["legal"]
        self.optimal: float = self["optimal"]
        self.exact: float = self["exact"]
        self.intervals: dict[str, list[float]] = self["intervals"]
        self.reasons: dict[str, int] = self["reasons"]
        self.by_length: list[dict[str, Any]] = self["by_length"]

    def per_maze(self) -> "pl.DataFrame":
        """A row for each answer. `reason` says why it is not optimal; `read` is its path."""
        import polars as pl

        require_polars()
        reasons = [HEADINGS[fault] if fault else None for fault in self._columns["fault"].tolist()]
        return pl.DataFrame(
            {
                "index": pl.Series(self._columns["index"], dtype=pl.UInt32),
                "maze": pl.Series(self._columns["maze"], dtype=pl.String),
                **{name: self._columns[name] for name in ["optimal_length", *_SHARES]},
                "reason": pl.Series(reasons, dtype=pl.String),
                "read": pl.Series(self._columns["read"], dtype=pl.String),
            }
        )

    def _sentences(self) -> Iterator[str]:
        reasons = ", ".join(f"{count:,} {name}" for name, count in self.reasons.items())
        yield "The intervals are at 95%." + (f" Not optimal: {reasons}." if reasons else "")
        if self.unanswered:
            yield (
                f"Only {self.mazes:,} of the {self.mazes + self.unanswered:,} mazes have an "
                "answer, and the rest are not counted."
            )
        if self.answers > self.mazes:
            shown = [
                k for k in self.pass_at if k.bit_count() == 1 or k in (10, 100, len(self.pass_at))
            ]
            chances = ", ".join(f"pass@{k} {self.pass_at[k]:.1%}" for k in shown)
            yield f"There are {self.answers:,} answers, and each maze counts once: {chances}."

    def __str__(self) -> str:
        def row(title: str, facts: dict[str, Any]) -> list[str]:
            shown = [
                "{:.1%} ({:.1%} to {:.1%})".format(facts[name], *facts["intervals"][name])
                for name in _SHARES
            ]
            return [title, f"{facts['mazes']:,}", *shown]

        def title(band: dict[str, Any]) -> str:
            ends = dict.fromkeys(f"{band[end]:g}" for end in ["from", "to"])
            return "no path" if band["from"] < 0 else " to ".join(ends)

        unit = "moves" if self._columns["optimal_length"].dtype == np.int32 else "cost"
        bands = [row(title(band), band) for band in self["by_length"]]
        text = table([[unit, "mazes", *_SHARES], row("all", self), *(bands if bands[1:] else [])])
        return "\n".join([text, "", *self._sentences()])

    def _repr_pretty_(self, printer: Any, _: bool) -> None:
        printer.text(str(self))
