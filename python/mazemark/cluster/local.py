"""Runs shards on this machine. Dask would listen on ports that any of its users could reach."""

import tempfile
import threading
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed

from mazemark import _core
from mazemark.cluster.worker import FinishedShard, Job, run_shard


def finished_shards(
    job: Job, indices: Sequence[int], count: int
) -> Generator[FinishedShard, None, None]:
    stop = threading.Event()

    def run(index: int) -> FinishedShard:
        return run_shard(index, count, job, tempfile.gettempdir(), lambda: not stop.is_set())

    # Threads are enough, as each only waits for a mazemark process.
    pool = ThreadPoolExecutor(_core.available_cores())
    try:
        for future in as_completed(pool.submit(run, index) for index in indices):
            yield future.result()
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)
