"""`mazemark collect`, which checks the sweep, holds the lock, keeps the shards and merges them."""

import contextlib
import json
import subprocess
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import IO, Any, cast

from mazemark.cluster import program
from mazemark.cluster.worker import FinishedShard

_SECONDS_TO_LEAVE = 2


@dataclass(frozen=True)
class Order:
    """What the collector wants run."""

    version: str
    arguments: list[str]
    files: list[str]
    shards: int
    wanted: list[int]


class CollectorEnded(Exception):
    """It has told the user why."""


class Collector:
    def __init__(self, arguments: Sequence[str]) -> None:
        # In a process group of its own, it leaves Ctrl-C to us.
        self._process = program.start(
            "collect",
            arguments,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
        )
        self._input = cast(IO[bytes], self._process.stdin)
        self._output = cast(IO[bytes], self._process.stdout)

    def _answer(self) -> dict[str, Any]:
        if line := self._output.readline():
            return dict(json.loads(line))
        raise CollectorEnded

    def order(self) -> Order:
        return Order(**self._answer())

    def keep(self, shard: FinishedShard) -> int:
        """Returns how many shards it has now."""
        csv = zlib.decompress(shard.compressed_csv)
        heading = json.dumps({"manifest": shard.manifest, "bytes": len(csv)})
        with contextlib.suppress(BrokenPipeError):
            self._input.writelines([heading.encode(), b"\n", csv])
            self._input.flush()
        return int(self._answer()["kept"])

    def exit_status(self) -> int:
        status = self._process.wait()
        return status if status >= 0 else 128 - status

    def dismiss(self) -> None:
        """The end of its input tells it to leave. In the middle of a merge it needs a signal."""
        with contextlib.suppress(BrokenPipeError):
            self._input.close()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(_SECONDS_TO_LEAVE)
        self._process.terminate()
        self._process.wait()
