"""Hands shards to Dask, which does all scheduling and retrying."""

import logging
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager

from dask.system import CPU_COUNT
from distributed import Client, KilledWorker, LocalCluster, as_completed, get_worker

from mazemark.cluster import program
from mazemark.cluster.worker import FinishedShard, Job, run_shard
from mazemark.errors import InputError, WorkError

_RETRIES = 2


@contextmanager
def _connected(address: str | None) -> Iterator[Client]:
    if address:
        try:
            client = Client(address)
        except (OSError, ValueError) as error:
            raise InputError(f"cannot reach the scheduler at {address}: {error}") from error
        with client:
            yield client
        return
    # Threads are enough, as each only waits for a mazemark process.
    with (
        LocalCluster(
            n_workers=1,
            threads_per_worker=CPU_COUNT,
            processes=False,
            host="127.0.0.1",
            protocol="tcp://",
            dashboard_address=None,
            silence_logs=logging.CRITICAL,
        ) as cluster,
        Client(cluster) as client,
    ):
        yield client


def _require_fit_workers(client: Client, version: str) -> None:
    if not client.nthreads():
        print("Waiting for a worker to join.", file=sys.stderr)
        client.wait_for_workers(1)
    answers = client.run(program.version, on_error="return")
    unfit = [
        f"{worker} has {answer}" if isinstance(answer, str) else f"{worker} failed with {answer!r}"
        for worker, answer in answers.items()
        if answer != version
    ]
    if unfit:
        raise InputError(f"every worker needs {version}, but {'; '.join(unfit)}")


def _shard(index: int, count: int, job: Job) -> FinishedShard:
    # Dask clears this folder, even after a worker is killed.
    return run_shard(index, count, job, get_worker().local_directory)


def finished_shards(
    job: Job, indices: Sequence[int], count: int, address: str | None
) -> Iterator[FinishedShard]:
    with _connected(address) as client:
        _require_fit_workers(client, job.version)
        # As a task, not scattered data, Dask can bring it back when a worker is lost.
        sent = client.submit(lambda: job, pure=False)
        shards = as_completed(
            client.map(_shard, indices, count=count, job=sent, retries=_RETRIES, pure=False)
        )
        for future in shards:
            try:
                yield future.result()
            except (KilledWorker, CancelledError) as error:
                raise WorkError(f"the cluster lost a shard: {error!r}") from error
            future.release()
