"""The command `mazemark cluster`."""

import argparse
import contextlib
import os
import signal
from collections.abc import Sequence
from importlib.util import find_spec

from mazemark.cluster import local
from mazemark.cluster.collector import Collector, CollectorEnded, Order
from mazemark.cluster.console import tell
from mazemark.cluster.worker import pack
from mazemark.commands import Command
from mazemark.errors import InputError, WorkError, exit_status, printable

_HOW_TO_GO_ON = "The finished shards are kept; the same command with --resume goes on from them."


def _parser() -> Command:
    parser = Command(
        "mazemark cluster",
        "Run a sweep in shards, here or on a Dask cluster, and merge them",
        "--out CSV [OPTIONS] [OPTIONS OF mazemark run]",
        ["--scheduler tcp://head:8786 --size 1001 --out a.csv"],
        common=["--scheduler", "--shards"],
        passes_on=True,
    )
    parser.add_version()
    parser.option("--scheduler", "ADDRESS", "a Dask scheduler; default: this machine's cores")
    parser.option("--shards", "N", "default: 64, or one for each million rows")
    return parser


def _gather(collector: Collector, order: Order, address: str | None) -> None:
    job = pack(order.version, order.arguments, order.files)
    if address:
        # Dask is optional, and slow to load.
        from mazemark.cluster import dispatch

        shards = dispatch.finished_shards(job, order.wanted, order.shards, address)
    else:
        shards = local.finished_shards(job, order.wanted, order.shards)
    said: set[str] = set()
    with contextlib.closing(shards):
        for shard in shards:
            for warning in shard.warnings:
                if warning not in said:
                    said.add(warning)
                    tell(f"mazemark: warning: {printable(warning)}")
            kept = collector.keep(shard)
            end = "\r" if os.isatty(2) and kept < order.shards else "\n"
            tell(f"{kept} of {order.shards} shards", end)


def _run(options: argparse.Namespace, arguments: Sequence[str]) -> int:
    if options.scheduler and not find_spec("distributed"):
        raise InputError("Dask is missing; install this package with its cluster extra")
    collector = Collector([*arguments, *([f"--shards={options.shards}"] if options.shards else [])])
    try:
        with contextlib.suppress(CollectorEnded):
            if (order := collector.order()).wanted:
                _gather(collector, order, options.scheduler)
        return collector.exit_status()
    except WorkError as error:
        raise WorkError(f"{error}\n{_HOW_TO_GO_ON}") from error
    except KeyboardInterrupt:
        tell(f"\nInterrupted, and the workers' runs are stopped. {_HOW_TO_GO_ON}")
        raise
    finally:
        collector.dismiss()


def main(arguments: Sequence[str] | None = None) -> int:
    options, rest = _parser().parse_known_args(arguments)
    received: list[int] = []

    def interrupt(number: int, _frame: object) -> None:
        received.append(number)
        # A closing terminal can signal twice, which must not cut short the stopping of the runs.
        if len(received) == 1:
            raise KeyboardInterrupt

    for ending in [signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT]:
        if signal.getsignal(ending) != signal.SIG_IGN:
            signal.signal(ending, interrupt)
    status = exit_status(lambda: _run(options, rest))
    return 128 + received[0] if received else status
