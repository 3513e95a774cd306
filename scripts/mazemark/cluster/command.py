"""The mazemark-cluster command."""

import argparse
import subprocess
import sys
from collections.abc import Sequence
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from mazemark.cluster import program
from mazemark.cluster.shelf import Shelf
from mazemark.cluster.worker import pack
from mazemark.errors import InputError, exit_status
from mazemark.manifest import first_difference, read_manifest
from mazemark.output import require_free

_MOST_SHARDS = 10_000
_USUAL_SHARDS = 64
_USUAL_ROWS_A_SHARD = 1_000_000


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="mazemark-cluster",
        usage="%(prog)s [--scheduler ADDRESS] [--shards N] --out CSV [OPTIONS OF mazemark run]",
        description="Runs a sweep in shards on a Dask cluster, and merges them.",
        epilog="example: %(prog)s --scheduler tcp://head:8786 --size 1001 --out big.csv --resume",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {version('mazemark')}")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="default: a cluster on loopback")
    parser.add_argument(
        "--shards", type=int, metavar="N", help="default: 64, or one for each million rows"
    )
    return parser


def _shard_count(asked: int | None, sweep: program.DryRun, shelf: Shelf) -> int:
    for _, kept in shelf.shards():
        if asked not in (None, kept):
            raise InputError(f"cannot resume with --shards {asked}: the sweep began with {kept}")
        return kept
    usual = max(_USUAL_SHARDS, sweep.manifest["rows"] // _USUAL_ROWS_A_SHARD)
    return asked or int(min(usual, sweep.manifest["mazes"], _MOST_SHARDS))


def _is_finished(out: Path, sweep: program.DryRun, shelf: Shelf) -> bool:
    """Refuses a CSV that the shards on the shelf would not rightly replace."""
    if not out.exists() or out.stat().st_size == 0:
        return False
    manifest = read_manifest(out)
    if difference := first_difference(manifest.plan if manifest else {}, sweep.manifest["plan"]):
        raise InputError(f"cannot resume: {out} and this sweep differ in {difference}")
    if shelf.shards():
        return False
    with out.open("rb") as file:
        if sum(line.endswith(b"\n") for line in file) != sweep.manifest["rows"] + 1:
            raise InputError(f"{out} is cut short and has no shards; use mazemark run --resume")
    return True


def _gather(sweep: program.DryRun, shelf: Shelf, count: int, address: str | None) -> None:
    # Dask is optional, and slow to load.
    from mazemark.cluster.dispatch import finished_shards

    kept = shelf.shards()
    wanted = [index for index in range(count) if (index, count) not in kept]
    if not wanted:
        return
    said: set[str] = set()
    for done, shard in enumerate(
        finished_shards(pack(sweep), wanted, count, address), len(kept) + 1
    ):
        if done == 1 and "force" in sweep.options:
            shelf.give_up_old_result()
        shelf.keep(shard, count)
        for line in shard.log.splitlines():
            if "warning:" in line and line not in said:
                said.add(line)
                print(line, file=sys.stderr)
        print(
            f"{done} of {count} shards",
            end="\r" if sys.stderr.isatty() and done < count else "\n",
            file=sys.stderr,
        )


def _relay(arguments: Sequence[str]) -> subprocess.CompletedProcess[bytes]:
    done = program.call(arguments)
    sys.stderr.write(done.stderr.decode(errors="replace"))
    return done


def _merge(shelf: Shelf, out: Path, may_replace: bool) -> int:
    shards = [f"--input={path}" for path in shelf.shards().values()]
    done = _relay(["merge", *shards, f"--out={out}", *(["--force"] if may_replace else [])])
    if b" rows are invalid or crashed" in done.stderr or done.returncode == 0:
        shelf.clear()
    return done.returncode


def _run(options: argparse.Namespace, arguments: Sequence[str]) -> int:
    if not find_spec("distributed"):
        raise InputError("Dask is missing; install this package with its cluster extra")
    if options.shards is not None and not 1 <= options.shards <= _MOST_SHARDS:
        raise InputError(f"--shards must be from 1 to {_MOST_SHARDS}")
    sweep = program.dry_run(arguments)
    given = sweep.options
    if given.get("out", ["-"]) == ["-"] or "shard" in given or "input-root" in given:
        raise InputError("give --out CSV, and leave --shard and --input-root to the cluster")
    out, may_replace = Path(given["out"][0]), "force" in given or "resume" in given
    require_free([out], map(Path, sweep.files), may_replace)

    shelf = Shelf(out)
    try:
        if "force" in given:
            shelf.clear()
        elif shelf.shards() and not may_replace:
            raise InputError(f"{out} has finished shards; give --resume, or --force to start anew")
        shelf.require_plan(sweep.manifest["plan"])
        if "resume" in given and _is_finished(out, sweep, shelf):
            return _relay(["run", *arguments]).returncode  # checks the rows, and solves nothing
        _gather(sweep, shelf, _shard_count(options.shards, sweep, shelf), options.scheduler)
        return _merge(shelf, out, may_replace)
    finally:
        shelf.remove_if_empty()


def main(arguments: Sequence[str] | None = None) -> int:
    options, rest = _parser().parse_known_args(arguments)
    return exit_status("mazemark-cluster", lambda: _run(options, rest))
