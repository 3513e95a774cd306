"""Times `jps` and `ch` beside built competition entries, on a sample of each scenario."""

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

_QUERIES = 200
_PASSES = 3


def _sample(scenario: Path) -> str:
    """Each query comes once in each pass, so that a slow spell of the machine can be left out."""
    version, *queries = filter(str.strip, scenario.read_text().splitlines())
    return "\n".join([version, *queries[:: len(queries) // _QUERIES + 1] * _PASSES])


def _run(scenario: Path, entries: Sequence[str]) -> pl.DataFrame:
    """A solver that failed on any query has no row."""
    with tempfile.NamedTemporaryFile("w", suffix=".scen") as sample:
        print(_sample(scenario), file=sample, flush=True)
        options = [word for entry in entries for word in ["--gppc", entry]]
        command = "run --solver jps,ch --threads 1 --timeout 1 --map-dir"
        rows = pl.read_csv(io.StringIO(mazemark(command, scenario.parent, sample.name, *options)))
    passes = rows.with_columns(number=pl.int_range(pl.len()) * _PASSES // pl.len())
    return (
        passes.filter(pl.col("status").is_in(["found", "no_path"]).all().over("solver"))
        .group_by("solver", "number")
        .agg(pl.col("time_ns", "prepare_ns").mean())
        .group_by("solver")
        .agg(pl.col("time_ns", "prepare_ns").min())
    )


_HEADING = [
    "map",
    "`jps`, µs",
    "against the first entry",
    "`ch`, µs",
    "against the fastest entry",
    "its preparation",
]


def _rows(folder: Path, entries: Sequence[str]) -> Iterator[Row]:
    """Entries are NAME=PROGRAM, and the first is the online one that `jps` is held against."""
    names = [entry.partition("=")[0] for entry in entries]
    gains = []
    for scenario in sorted(folder.rglob("*.scen")):
        means = _run(scenario, entries)
        times = dict(means.select("solver", "time_ns").iter_rows())
        fastest = min(times.keys() & names, key=times.__getitem__)
        online, prepared = times[names[0]] / times["jps"], times[fastest] / times["ch"]
        gains.append((online, prepared))
        yield [
            f"`{scenario.parent.name}/{scenario.name.partition('.')[0]}`",
            f"{times['jps'] / 1e3:,.1f}",
            f"{online:.1f}×",
            f"{times['ch'] / 1e3:,.1f}",
            f"{prepared:.1f}× {fastest}",
            f"{means.filter(solver='ch')['prepare_ns'][0] / 1e9:.2f} s",
        ]
    overall = [f"{geometric_mean(column):.1f}×" for column in zip(*gains, strict=True)]
    yield ["geometric mean", "", overall[0], "", overall[1], ""]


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
