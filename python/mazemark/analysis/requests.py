"""What the command and the Python API ask of the analysis, from CSVs to a table and its notes."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from mazemark.analysis.compare import (
    Comparison,
    compare_runs,
    compare_solvers,
    compare_with_baseline,
)
from mazemark.analysis.means import bias_note, coverage_note, means_of, trouble_notes
from mazemark.analysis.results import SCENARIO_KEYS, load
from mazemark.analysis.summary import DEFAULT_METRICS, METRICS, summarise
from mazemark.analysis.tables import Table
from mazemark.errors import InputError

PAIRED_METRICS = ["path_length", "visited", "expanded", "peak_frontier", "time_ns"]
Notes = list[str | None]


@dataclass(frozen=True)
class Pairing:
    csv: list[Path]
    solvers: list[str]
    baseline: str | None
    by: str | None
    old: list[Path]
    new: list[Path]


def _known(names: Sequence[str], known: Collection[str], noun: str = "metric") -> list[str]:
    names = list(dict.fromkeys(name.lower() for name in names))
    if unknown := set(names) - set(known):
        raise InputError(f"unknown {noun} {min(unknown)!r}; known: {', '.join(known)}")
    return names


def summary_of(paths: Sequence[Path], metrics: Sequence[str]) -> tuple[Table, Notes]:
    metrics = _known(metrics, METRICS) or DEFAULT_METRICS
    results = load(paths)
    means = means_of(results)
    notes = [*results.caveats, *trouble_notes(means), coverage_note(means), bias_note(results)]
    return summarise(means, metrics), notes


def _with_baseline(pairing: Pairing, name: str, metrics: list[str]) -> tuple[Comparison, Notes]:
    if pairing.old or pairing.new:
        raise InputError("--baseline compares solvers, and --old and --new compare runs; give one")
    if pairing.solvers:
        raise InputError("--baseline compares every solver, and --solvers just two; give one")
    if not pairing.csv:
        raise InputError("--baseline needs the CSVs to read, as in: run.csv --baseline astar")
    by = pairing.by and _known([pairing.by], SCENARIO_KEYS, "grouping")[0]
    results = load(pairing.csv)
    comparison = compare_with_baseline(results, name, by, metrics or ["time_ns", "expanded"])
    return comparison, [*results.caveats, bias_note(results)]


def comparison_of(pairing: Pairing, metrics: Sequence[str]) -> tuple[Comparison, Notes]:
    metrics = _known(metrics, PAIRED_METRICS)
    if pairing.baseline is not None:
        return _with_baseline(pairing, pairing.baseline, metrics)
    if pairing.by:
        raise InputError("--by groups a comparison with a baseline; add --baseline SOLVER")
    csv, solvers, old, new = pairing.csv, pairing.solvers, pairing.old, pairing.new
    if (old or new or not csv) and (csv or solvers or not (old and new)):
        raise InputError("give CSVs and --solvers A,B; or runs, as --old CSV... --new CSV...")
    if len(csv) == 2 and not solvers:
        old, new = csv[:1], csv[1:]
    if old:
        before, after = ([load([path]) for path in side] for side in [old, new])
        comparison = compare_runs(before, after, metrics or ["time_ns"])
        return comparison, [caveat for run in [*before, *after] for caveat in run.caveats]
    results = load(csv)
    if not solvers and len(results.solvers) != 2:
        raise InputError(
            f"give --solvers A,B or --baseline SOLVER, of {', '.join(results.solvers)}; "
            "or runs, with --old and --new"
        )
    comparison = compare_solvers(results, solvers, metrics or PAIRED_METRICS[:2])
    return comparison, [*results.caveats, bias_note(results)]
