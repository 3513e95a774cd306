"""Prints mazemark's speed beside its peers', as Markdown."""

from collections.abc import Iterator
from statistics import geometric_mean

from upkeep import measure, python_api, python_peers, terrain_peers, twins
from upkeep.markdown import Row, print_table
from upkeep.measure import Timing

_KINDS = ["backtracker/native", "kruskal/native", "noise/0", "noise/0.2", "noise/0.35"]
_SWEEP = "--generator backtracker --size 31"
# Quoted, in T: Daedalus 3.5 for a room.
_DAEDALUS = {
    "backtracker": 1.0,
    "kruskal": 1.8,
    "prim:variant=cell": 1.4,
    "wilson": 1.6,
    "eller": 0.7,
    "sidewinder": 0.4,
    "division": 0.33,
    "binary-tree": 0.26,
    "hunt-and-kill": 4.0,
    "aldous-broder": 11.5,
}


def _times(ratio: float) -> str:
    return f"{ratio:,.{1 if ratio < 100 else 0}f}×"


def _search_rows(timings: dict[str, Timing]) -> Iterator[Row]:
    def seconds(solver: str, kind: str, size: int) -> float:
        if solver != "scipy":
            return timings[f"solve/{solver}/{kind}/{size}x{size}"].seconds
        count = timings[f"solve/bfs/{kind}/{size}x{size}"].mazes
        return python_peers.scipy_solves(python_peers.pool_of(kind, size, count))

    for ours, peer, label in [
        ("dfs", "textbook-dfs", "textbook DFS"),
        ("bfs", "textbook-bfs", "textbook BFS"),
        ("bfs", "boost-bfs", "Boost.Graph"),
        ("wavefront", "boost-bfs", "Boost.Graph"),
        ("bfs", "scipy", "SciPy"),
    ]:
        for size in [31, 1023, 4095]:
            ratios = [seconds(peer, kind, size) / seconds(ours, kind, size) for kind in _KINDS]
            yield [f"`{ours}`", label, f"{size}²", *map(_times, [*ratios, geometric_mean(ratios)])]


def _quoted_rows(t: float) -> Iterator[Row]:
    def row(what: str, ours: float, peer: str, theirs: float) -> Row:
        digits = 2 if ours < 100 else 0
        return [what, f"{ours:,.{digits}f}", f"{peer}, {theirs:,}", _times(theirs / ours)]

    timings = measure.microbenchmarks("1025", f"generate/({'|'.join(_DAEDALUS)})/native")
    for name, theirs in _DAEDALUS.items():
        ours = timings[f"generate/{name}/native/1025x1025"].seconds / 512**2 / t
        yield row(f"`{name}`, a room", ours, "Daedalus", theirs)


def _small_maze_rows(bfs: Timing) -> Iterator[Row]:
    one_thread = measure.seconds_a_maze(_SWEEP, threads=1)
    yield ["`run`, the whole process on one thread", f"{one_thread * 1e6:.0f} µs a maze"]
    yield ["two threads against one", f"{one_thread / measure.seconds_a_maze(_SWEEP, 2):.2f}×"]
    pool = python_peers.pool_of(_KINDS[0], 31, bfs.mazes)
    for what, ratio in [
        (
            "`run` against mazelib making and solving",
            python_peers.mazelib_makes_and_solves() / one_thread,
        ),
        (
            "`run` against maze-dataset making and solving",
            python_peers.maze_dataset_makes_and_solves() / one_thread,
        ),
        ("`bfs` against mazelib's solver", python_peers.mazelib_solves(pool) / bfs.seconds),
        (
            "`bfs` against maze-dataset's solver",
            python_peers.maze_dataset_solves(pool) / bfs.seconds,
        ),
    ]:
        yield [what, _times(ratio)]


def _python_rows(t: float) -> Iterator[Row]:
    ours, theirs = python_api.makes_and_solves(), python_peers.maze_dataset_makes_and_solves()
    yield [
        "`generate` and `paths`, 31² backtracker",
        f"{ours * 1e6:.1f} µs, or {ours / t:.0f} T",
        f"{_times(theirs / ours)} maze-dataset",
    ]
    for density, endpoints in [(0.2, "corners"), (0.35, "corners"), (0.2, "connected")]:
        for size, count in [(31, 5000), (1023, 24)]:
            ours, theirs = python_api.solves(size, count, density, endpoints)
            yield [
                f"`solve`, {size}² noise {density}, `{endpoints}`",
                f"{ours * 1e6:,.1f} µs",
                f"{_times(theirs / ours)} pyastar2d",
            ]


def _memory_rows() -> Iterator[Row]:
    huge = measure.peak_bytes("--generator noise --size 16384 --count 2 --solver bfs")
    yield ["`bfs` on 16384² noise", f"{huge / 16384**2:.2f} bytes a cell"]
    for count in [100_000, 1_000_000]:
        peak = measure.peak_bytes(f"{_SWEEP} --count {count}")
        yield [f"{count:,} mazes of 31²", f"{peak / 1e6:.1f} MB"]


def main() -> None:
    timings = measure.microbenchmarks(
        "31,1023,4095", "solve/(textbook-.fs|boost-bfs|.fs|wavefront)/"
    )
    yardstick = timings["solve/textbook-bfs/kruskal/native/1023x1023"]
    t = yardstick.seconds / yardstick.expanded
    print(f"T = {t * 1e9:.1f} ns\n")
    kinds = [kind.removesuffix("/native").replace("/", " ") for kind in _KINDS]
    print_table(["ours", "peer, measured", "size", *kinds, "geometric mean"], _search_rows(timings))
    print_table(["ours", "T", "peer's T, quoted", "faster by"], _quoted_rows(t))
    print_table(
        ["31² backtracker mazes", "measured"],
        _small_maze_rows(timings[f"solve/bfs/{_KINDS[0]}/31x31"]),
    )
    print_table(["call", "a maze", "faster by"], _python_rows(t))
    terrain_peers.print_comparison()
    twins.print_comparison()
    print_table(["`run`", "peak memory"], _memory_rows())


if __name__ == "__main__":
    main()
