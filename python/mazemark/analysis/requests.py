"""What the command and the Python API ask of the analysis, from rows to a table or a report."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from mazemark import output
from mazemark.analysis.compare import (
    Comparison,
    compare_runs,
    compare_solvers,
    compare_with_baseline,
)
from mazemark.analysis.manifest import manifest_path
from mazemark.analysis.means import bias_note, coverage_note, means_of, trouble_notes
from mazemark.analysis.reader import Origin
from mazemark.analysis.results import PAIR, SCENARIO_KEYS, load
from mazemark.analysis.summary import METRICS, summarise
from mazemark.analysis.tables import Table
from mazemark.errors import InputError, Remedy

PAIRED_METRICS = ["path_length", "visited", "expanded", "peak_frontier", "steps", "time_ns"]
Notes = list[str | None]

_BASELINE = Remedy("baseline", "SOLVER")
_RUNS = Remedy("old", ["CSV..."]), Remedy("new", ["CSV..."])


@dataclass(frozen=True)
class Pairing:
    csv: list[Origin]
    solvers: list[str]
    baseline: str | None
    by: str | None
    old: list[Origin]
    new: list[Origin]


def files_read(origins: Sequence[Origin]) -> list[Path]:
    """No output may replace one of these."""
    paths = [origin for origin in origins if isinstance(origin, Path)]
    return [*paths, *map(manifest_path, paths)]


def _known(names: Sequence[str], known: Collection[str], noun: str = "metric") -> list[str]:
    names = list(dict.fromkeys(name.lower() for name in names))
    if unknown := set(names) - set(known):
        raise InputError(f"unknown {noun} {min(unknown)!r}; known: {', '.join(known)}")
    return names


def summary_of(origins: Sequence[Origin], metrics: Sequence[str]) -> tuple[Table, Notes]:
    metrics = _known(metrics, METRICS)
    results = load(origins)
    means = means_of(results)
    notes = [*results.caveats, *trouble_notes(means), coverage_note(means), bias_note(results)]
    return summarise(means, metrics), notes


def _with_baseline(pairing: Pairing, name: str, metrics: list[str]) -> tuple[Comparison, Notes]:
    if pairing.old or pairing.new:
        raise InputError(
            "a baseline is for solvers, and does not compare runs",
            "give {}, or {} and {}",
            _BASELINE,
            *_RUNS,
        )
    if pairing.solvers:
        raise InputError(
            "a baseline is compared with every solver, and not just two",
            "give {} or {}",
            _BASELINE,
            PAIR,
        )
    if not pairing.csv:
        raise InputError("a baseline needs the CSVs to read", "give them before {}", _BASELINE)
    by = pairing.by and _known([pairing.by], SCENARIO_KEYS, "grouping")[0]
    results = load(pairing.csv)
    comparison = compare_with_baseline(results, name, by, metrics or ["time_ns", "expanded"])
    return comparison, [*results.caveats, bias_note(results)]


def comparison_of(pairing: Pairing, metrics: Sequence[str]) -> tuple[Comparison, Notes]:
    metrics = _known(metrics, PAIRED_METRICS)
    if pairing.baseline is not None:
        return _with_baseline(pairing, pairing.baseline, metrics)
    if pairing.by:
        raise InputError("only a comparison with a baseline can be grouped", "add {}", _BASELINE)
    csv, solvers, old, new = pairing.csv, pairing.solvers, pairing.old, pairing.new
    if (old or new or not csv) and (csv or solvers or not (old and new)):
        raise InputError(
            "a comparison is of solvers or of runs", "give CSVs and {}, or {} and {}", PAIR, *_RUNS
        )
    if len(csv) == 2 and not solvers:
        old, new = csv[:1], csv[1:]
    if old:
        before, after = ([load([run]) for run in side] for side in [old, new])
        comparison = compare_runs(before, after, metrics or ["time_ns"])
        return comparison, [caveat for run in [*before, *after] for caveat in run.caveats]
    results = load(csv)
    if not solvers and len(results.solvers) != 2:
        cause = f"the rows have no one pair of solvers, but {', '.join(results.solvers)}"
        raise InputError(cause, "give {} or {}; or runs, as {} and {}", PAIR, _BASELINE, *_RUNS)
    comparison = compare_solvers(results, solvers, metrics or PAIRED_METRICS[:2])
    return comparison, [*results.caveats, bias_note(results)]


def write_report(
    origins: Sequence[Origin],
    out: Path,
    *,
    solvers: Sequence[str],
    baseline: str | None,
    figures: Path | None,
    force: bool,
    progress: Callable[[str], None] = lambda _: None,
) -> tuple[list[str], list[str]]:
    """Returns the paragraphs that the report opens with, and its caveats."""
    output.require_free([out], files_read(origins), force)
    progress("Reading the rows")
    # Matplotlib is slow to load, and the tables do without it.
    from mazemark.analysis.report.page import build_report

    results = load(origins)
    report = build_report(results, solvers, baseline, progress)
    progress("Saving the report")
    files = report.files(out, figures)
    output.require_free(files, files_read(origins), force)
    output.write(files, force)
    return report.answer, results.caveats
