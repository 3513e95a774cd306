"""Hands shards to Dask, which does all scheduling and retrying."""

import logging
import time
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import CancelledError

from distributed import Client, KilledWorker, as_completed, get_worker
from distributed.core import Status

from mazemark.cluster import program
from mazemark.cluster.console import tell
from mazemark.cluster.worker import FinishedShard, Job, run_shard
from mazemark.errors import InputError, WorkError

_RETRIES = 2
_SECONDS_BETWEEN_LOOKS = 0.05
_SECONDS_BETWEEN_COUNTS = 2


def _connected(address: str) -> Client:
    # Dask logs a traceback for each thing that we tell in a sentence.
    logging.disable(logging.CRITICAL)
    try:
        return Client(address)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach the scheduler at {address}: {error}") from error


def _has_workers(client: Client) -> bool:
    if client.status != "running":
        raise ConnectionError
    return bool(client.nthreads())


def _await_a_worker(client: Client, message: str) -> None:
    """A batch system may take hours to start the next one, so this never gives up by itself."""
    if _has_workers(client):
        return
    tell(message)
    while not _has_workers(client):
        time.sleep(10 * _SECONDS_BETWEEN_LOOKS)
    tell("A worker has joined.")


def _require_fit_workers(client: Client, version: str) -> None:
    answers = client.run(program.version, on_error="return")
    unfit = [
        f"{worker} has {answer}" if isinstance(answer, str) else f"{worker} failed with {answer!r}"
        for worker, answer in answers.items()
        if answer != version
    ]
    if unfit:
        raise InputError(f"every worker needs {version}, but {'; '.join(unfit)}")


def _shard(index: int, count: int, job: Job) -> FinishedShard:
    worker = get_worker()
    task = worker.state.tasks[worker.get_current_task()]

    # Dask marks a task that nobody wants any more, but does not stop it.
    def is_wanted() -> bool:
        return task.state != "cancelled" and worker.status not in (Status.closing, Status.closed)

    # Dask clears the worker's folder, even after the worker is killed.
    return run_shard(index, count, job, worker.local_directory, is_wanted)


def _results(
    client: Client, job: Job, indices: Sequence[int], count: int
) -> Iterator[FinishedShard]:
    # Dask can bring a task back when a worker is lost, as it cannot scattered data.
    sent = client.submit(lambda: job, pure=False)
    # Results are fetched in the background, as one that is lost with its worker would block us.
    shards = as_completed(
        client.map(_shard, indices, count=count, job=sent, retries=_RETRIES, pure=False),
        with_results=True,
    )
    # An adaptive cluster starts workers only once there are tasks.
    _await_a_worker(client, "Waiting for a worker to join.")
    _require_fit_workers(client, job.version)
    counted_at = time.monotonic()
    while not shards.is_empty():
        for future, shard in shards.next_batch(block=False):
            # For a shard that failed or was cancelled, `result` raises the cause.
            yield shard if isinstance(shard, FinishedShard) else future.result()
            future.release()
        time.sleep(_SECONDS_BETWEEN_LOOKS)
        if time.monotonic() - counted_at > _SECONDS_BETWEEN_COUNTS:
            _await_a_worker(
                client,
                "No worker is left; waiting for one to join. "
                "If you stop now with Ctrl-C, --resume goes on from the finished shards.",
            )
            counted_at = time.monotonic()


def finished_shards(
    job: Job, indices: Sequence[int], count: int, address: str
) -> Generator[FinishedShard, None, None]:
    with _connected(address) as client:
        try:
            yield from _results(client, job, indices, count)
        except KilledWorker as error:
            raise WorkError("a shard was lost with each worker that tried it") from error
        except (CancelledError, OSError) as error:
            raise WorkError(f"lost the scheduler at {address}") from error
