"""Times `jps` and `hub-labels` beside built competition entries, on a sample of each scenario."""

import argparse
import io
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import geometric_mean

import polars as pl

from upkeep import landmarks
from upkeep.markdown import Row, print_table
from upkeep.programs import mazemark

_QUERIES = 250
_RUNS = 3


def _sample(scenario: Path) -> str:
    version, *queries = filter(str.strip, scenario.read_text().splitlines())
    return "\n".join([version, *queries[:: max(1, round(len(queries) / _QUERIES))]])


def _run(scenario: Path, entries: Sequence[str]) -> pl.DataFrame:
    """Each run is one pass in new processes, and the median counts.

    A solver that failed on any query has no row.
    """
    with tempfile.NamedTemporaryFile("w", suffix=".scen") as sample:
        print(_sample(scenario), file=sample, flush=True)
        options = [word for entry in entries for word in ["--gppc", entry]]
        command = "run --solver jps,hub-labels --threads 1 --timeout 10 --map-dir"
        runs = [
            mazemark(command, scenario.parent, sample.name, *options, check=False)
            for _ in range(_RUNS)
        ]
    figures = pl.col("time_ns", "prepare_ns", "index_bytes")
    rows = pl.concat(
        pl.read_csv(io.StringIO(text), infer_schema=False).with_columns(run=number)
        for number, text in enumerate(runs)
    )
    return (
        rows.filter(pl.col("status").is_in(["found", "no_path"]).all().over("solver"))
        .group_by("solver", "run")
        .agg(figures.cast(pl.Float64).mean())
        .group_by("solver")
        .agg(figures.median())
    )


_HEADING = [
    "map",
    "`jps`, µs",
    "against the first entry",
    "`hub-labels`, µs",
    "against the fastest entry",
    "prepared in",
    "index",
]


def _rows(folder: Path, entries: Sequence[str]) -> Iterator[Row]:
    """Entries are NAME=PROGRAM, and the first is the online one that `jps` is held against."""
    names = [entry.partition("=")[0] for entry in entries]
    gains = []
    for scenario in sorted(folder.rglob("*.scen")):
        means = _run(scenario, entries)
        times = dict(means.select("solver", "time_ns").iter_rows())
        fastest = min(times.keys() & names, key=times.__getitem__)
        online, prepared = times[names[0]] / times["jps"], times[fastest] / times["hub-labels"]
        ours = means.row(by_predicate=pl.col("solver") == "hub-labels", named=True)
        gains.append((online, prepared))
        yield [
            f"`{scenario.parent.name}/{scenario.name.partition('.')[0]}`",
            f"{times['jps'] / 1e3:,.1f}",
            f"{online:.1f}×",
            f"{times['hub-labels'] / 1e3:,.2f}",
            f"{prepared:.1f}× {fastest}",
            f"{ours['prepare_ns'] / 1e9:.2f} s",
            f"{ours['index_bytes'] / 1e6:.0f} MB",
        ]
    overall = [f"{geometric_mean(column):.1f}×" for column in zip(*gains, strict=True)]
    yield ["geometric mean", "", overall[0], "", overall[1], "", ""]


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/peers", description=__doc__)
    parser.add_argument("--scenarios", type=Path, required=True, metavar="FOLDER")
    rivals = parser.add_mutually_exclusive_group(required=True)
    rivals.add_argument(
        "--gppc", action="append", metavar="NAME=PROGRAM", help="the online one first"
    )
    rivals.add_argument("--costs", help="time landmarks against plain A* with these costs instead")
    parser.add_argument("--map-dir", type=Path, metavar="FOLDER", help="the maps, with --costs")
    options = parser.parse_args()
    if options.costs:
        maps = options.map_dir or options.scenarios
        landmarks.print_comparison(options.scenarios, maps, options.costs)
    else:
        print_table(_HEADING, _rows(options.scenarios, options.gppc))


if __name__ == "__main__":
    main()
