"""The commands of mazemark-analyze, for frames as well as CSVs.

The analysis is loaded only when it is called for, as Polars and SciPy are slow to load.
"""

import logging
import os
import re
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from mazemark import output
from mazemark._arguments import FilePath
from mazemark.errors import InputError
from mazemark.solving import Solver, name_of

if TYPE_CHECKING:
    import polars as pl

#: Rows are a frame from `run`, the path of a CSV, or a list of those.
Rows: TypeAlias = "pl.DataFrame | FilePath | Sequence[pl.DataFrame | FilePath]"
Names = str | Sequence[Solver]


def _names(names: Names) -> list[str]:
    listed = names.split(",") if isinstance(names, str) else names
    return [name.strip() if isinstance(name, str) else name_of(name) for name in listed]


def _tell(notes: Iterable[str | None]) -> None:
    """As with the command, they go to standard error unless the program says otherwise."""
    for note in dict.fromkeys(filter(None, notes)):
        logging.getLogger("mazemark").warning(note)


def _in_keywords(message: str) -> str:
    message = message.replace("--solvers A,B", "--solvers=['a', 'b']").replace(" SOLVER", "='a'")
    return re.sub(r"(?<!\S)--(?=[a-z])", "", message.replace(" CSV...", "=[...]"))


@contextmanager
def _as_files() -> Iterator[Callable[[Rows], list[Path]]]:
    """A frame takes the way of a CSV, so that it gets the same checks and the same results."""
    import polars as pl

    def paths_of(rows: Rows) -> list[Path]:
        if isinstance(rows, list | tuple):
            return [path for part in rows for path in paths_of(part)]
        if isinstance(rows, str | os.PathLike):
            return [Path(rows)]
        if not isinstance(rows, pl.DataFrame):
            raise InputError(f"expected a Polars frame or a CSV's path, not {type(rows).__name__}")
        path = Path(folder, f"frame {next(numbers)}")
        rows.write_csv(path)
        return [path]

    numbers = count(1)
    with tempfile.TemporaryDirectory() as folder:
        try:
            yield paths_of
        except InputError as error:
            raise InputError(_in_keywords(str(error).replace(f"{folder}/", ""))) from None


def summary(rows: Rows, metrics: Names = ()) -> "pl.DataFrame":
    """Each solver's means in each setting. What you should know of them is logged."""
    from mazemark.analysis.requests import summary_of

    with _as_files() as paths_of:
        table, notes = summary_of(paths_of(rows), _names(metrics))
    _tell(notes)
    return table.frame.select(column.name for column in table.columns)


def compare(
    rows: Rows = (),
    solvers: Names = (),
    *,
    baseline: str | None = None,
    by: str | None = None,
    old: Rows = (),
    new: Rows = (),
    metrics: Names = (),
) -> "pl.DataFrame":
    """Pairs two solvers, or each with a baseline, or old runs with new ones, maze by maze."""
    from mazemark.analysis.requests import Pairing, comparison_of

    with _as_files() as paths_of:
        pairing = Pairing(
            paths_of(rows), _names(solvers), baseline, by, paths_of(old), paths_of(new)
        )
        comparison, notes = comparison_of(pairing, _names(metrics))
    _tell([*notes, *comparison.notes])
    return comparison.table.frame.select(column.name for column in comparison.table.columns)


def report(
    rows: Rows,
    out: FilePath = "report.html",
    *,
    solvers: Names = (),
    baseline: str | None = None,
    figures: FilePath | None = None,
    force: bool = False,
) -> Path:
    """Writes the report as one HTML page, and returns its path. `force` replaces an older one."""
    from mazemark.analysis.manifest import manifest_path
    from mazemark.analysis.report.page import build_report
    from mazemark.analysis.results import load

    with _as_files() as paths_of:
        paths = paths_of(rows)
        inputs = [*paths, *map(manifest_path, paths)]
        output.require_free([Path(out)], inputs, force)
        results = load(paths)
        built = build_report(results, _names(solvers), baseline, lambda _: None)
        files = built.files(Path(out), Path(figures) if figures else None)
        output.require_free(files, inputs, force)
    output.write(files, force)
    _tell(results.caveats)
    return Path(out)
