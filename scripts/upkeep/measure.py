"""Times and weighs mazemark's own programs. Times are in seconds."""

import json
import statistics
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from upkeep.programs import mazemark, output_of

REPEATS = 3


@dataclass(frozen=True)
class Timing:
    seconds: float
    expanded: float
    mazes: int


def _seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def median_seconds(work: Callable[[], object]) -> float:
    return statistics.median(_seconds(work) for _ in range(REPEATS))


def best_seconds(works: Sequence[Callable[[], object]]) -> list[float]:
    """The works take turns, so that a slow spell does not fall on one of them alone."""
    rounds = [list(map(_seconds, works)) for _ in range(REPEATS)]
    return list(map(min, zip(*rounds, strict=True)))


def microbenchmarks(sizes: str, pattern: str) -> dict[str, Timing]:
    """By name. The repeats are shuffled, so that a slow spell does not fall on one side."""
    report = output_of(
        "build/mazemark-micro",
        f"--size={sizes}",
        f"--benchmark_filter={pattern}",
        f"--benchmark_repetitions={REPEATS}",
        "--benchmark_enable_random_interleaving",
        "--benchmark_min_time=0.3",
        "--benchmark_format=json",
    )
    return {
        run["run_name"]: Timing(
            run["real_time"] / 1e6, run.get("expanded", 0), int(run.get("mazes", 0))
        )
        for run in json.loads(report)["benchmarks"]
        if run.get("aggregate_name") == "median"
    }


def seconds_a_maze(sweep: str, threads: int) -> float:
    """Of a whole process that writes its CSV to disk."""
    count = 300_000
    with tempfile.TemporaryDirectory() as folder:
        command = f"run {sweep} --count {count} --threads {threads} --force --out"
        return median_seconds(lambda: mazemark(command, f"{folder}/run.csv")) / count


def peak_bytes(sweep: str) -> int:
    with tempfile.NamedTemporaryFile("r") as report:
        command = ["build/mazemark", "run", *sweep.split(), "--out", "/dev/null"]
        output_of("time", "--format=%M", f"--output={report.name}", *command)
        return 1024 * int(report.read())
