"""The mazemark-cluster command."""

import argparse
import contextlib
import functools
import signal
import sys
from collections.abc import Sequence
from importlib.metadata import version
from importlib.util import find_spec

from mazemark.cluster.collector import Collector, CollectorEnded, Order
from mazemark.cluster.worker import pack
from mazemark.errors import InputError, WorkError, exit_status

_HOW_TO_GO_ON = "The finished shards are kept; the same command with --resume goes on from them."


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="mazemark-cluster",
        usage="%(prog)s --out CSV [OPTIONS] [OPTIONS OF mazemark run]",
        description="Runs a sweep in shards on a Dask cluster, and merges them.",
        epilog="example: %(prog)s --scheduler tcp://head:8786 --size 1001 --out a.csv",
        formatter_class=functools.partial(argparse.RawDescriptionHelpFormatter, width=80),
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {version('mazemark')}")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="default: a cluster on loopback")
    parser.add_argument("--shards", metavar="N", help="default: 64, or one for each million rows")
    return parser


def _gather(collector: Collector, order: Order, address: str | None) -> None:
    # Dask is optional, and slow to load.
    from mazemark.cluster.dispatch import finished_shards

    job = pack(order.version, order.arguments, order.files)
    said: set[str] = set()
    with contextlib.closing(finished_shards(job, order.wanted, order.shards, address)) as shards:
        for shard in shards:
            for warning in shard.warnings:
                if warning not in said:
                    said.add(warning)
                    print(f"mazemark: warning: {warning}", file=sys.stderr)
            kept = collector.keep(shard)
            end = "\r" if sys.stderr.isatty() and kept < order.shards else "\n"
            print(f"{kept} of {order.shards} shards", end=end, file=sys.stderr)


def _run(options: argparse.Namespace, arguments: Sequence[str]) -> int:
    if not find_spec("distributed"):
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
        print(f"\nInterrupted, and the workers' runs are stopped. {_HOW_TO_GO_ON}", file=sys.stderr)
        raise
    finally:
        collector.dismiss()


def main(arguments: Sequence[str] | None = None) -> int:
    options, rest = _parser().parse_known_args(arguments)
    received: list[int] = []

    def interrupt(number: int, _frame: object) -> None:
        received.append(number)
        raise KeyboardInterrupt

    signal.signal(signal.SIGTERM, interrupt)
    status = exit_status("mazemark-cluster", lambda: _run(options, rest))
    return 128 + received[0] if received else status
