"""Times two copies of one solver, which a fair clock must find alike."""

import io
import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

import polars as pl

from upkeep.markdown import Row, print_table
from upkeep.programs import mazemark

#: The second spelling only names a default.
_TWINS = ["astar", "astar:order=RDLU"]
_RUNS = 9
_FIRST_QUERIES = 150


def _ratios(words: str, *paths: Path | str, solvers: list[str], by: str) -> list[float]:
    """The first copy's time ÷ the second's for each value of a column, as the median of runs."""
    command = f"run --threads 1 --solver {','.join(solvers)} {words}"
    runs = []
    for _ in range(_RUNS):
        rows = pl.read_csv(io.StringIO(mazemark(command, *paths)), infer_schema_length=None)
        first, second = (
            pl.col("time_ns").filter(pl.col("solver") == twin).sum() for twin in _TWINS
        )
        runs.append(rows.group_by(by).agg(ratio=first / second).sort(by)["ratio"])
    return list(map(statistics.median, zip(*runs, strict=True)))


def _row(what: str, ratios: list[float]) -> Row:
    figures = [statistics.geometric_mean(ratios), min(ratios), max(ratios)]
    return [what, *(f"{figure:.2f}" for figure in figures)]


def _rows(folder: Path) -> Iterator[Row]:
    for name, generator in [("cave", "cave"), ("maze", "kruskal")]:
        drawn = folder / f"{name}.scen"
        mazemark(f"generate --generator {generator} --size 1023 --count 1 --out", folder / name)
        mazemark("scenario", folder / name / "000000.txt", "--out", drawn)
        ratios = _ratios(f"--line 2..{_FIRST_QUERIES + 1}", drawn, solvers=_TWINS, by="bucket")
        yield _row(f"the first {_FIRST_QUERIES} queries of a 1023² {name}, by bucket", ratios)
    for sizes, count in [("15,31,63", 3000), ("255,1023", 24)]:
        for solvers in [_TWINS, [*_TWINS, "bfs"]]:
            sweep = f"--generator noise --density 0.3 --size {sizes} --count {count}"
            others = " beside `bfs`" if "bfs" in solvers else ""
            what = f"noise of sizes {sizes.replace(',', ', ')}{others}, by size"
            yield _row(what, _ratios(sweep, solvers=solvers, by="width"))


def print_comparison() -> None:
    with tempfile.TemporaryDirectory() as folder:
        print_table(["first copy ÷ second", "mean", "least", "most"], _rows(Path(folder)))
