import multiprocessing
import pickle
import signal
import subprocess
import sys
from itertools import islice

import numpy as np
import pytest

import mazemark as mm
from support.cli import ROOT


def ids_of(batches, count):
    return [name for batch in islice(batches, count) for name in batch.ids]


def test_a_stream_goes_on_where_generate_ends_and_can_start_anywhere():
    ids = mm.generate("noise", 9, 40, seed=3, solvable=True).ids
    options = {"size": 9, "batch": 10, "seed": 3, "solvable": True}
    batches = mm.stream("noise", **options)
    assert ids_of(batches, 2) == ids[:20]
    assert ids_of(pickle.loads(pickle.dumps(batches)), 2) == ids[20:]
    assert ids_of(mm.stream("noise", start=3, **options), 1) == ids[30:]
    assert batches[10**15].ids[0].startswith(f"noise/9x9/native/connected/s3/n{10**16}")


def test_shards_share_out_the_whole_stream():
    options = {"generator": ["prim", "noise"], "size": 9, "batch": 5, "seed": 1}
    shards = [ids_of(mm.stream(shard=(rank, 3), **options), 4) for rank in range(3)]
    assert len({name for shard in shards for name in shard}) == 60
    assert sorted(np.ravel(shards)) == sorted(ids_of(mm.stream(**options), 12))


def test_exclude_keeps_walls_out_under_every_symmetry():
    def turns(mazes):
        return {
            np.rot90(side, turn).tobytes()
            for walls in mazes.walls
            for side in [walls, walls.T]
            for turn in range(4)
        }

    held_out = mm.generate("wilson", 7, 8, seed=1)
    assert turns(held_out) & turns(next(mm.stream("wilson", 7, seed=2)))
    batches = pickle.loads(pickle.dumps(mm.stream("wilson", 7, seed=2, exclude=held_out)))
    assert not turns(held_out) & turns(next(batches))


@pytest.mark.parametrize("method", ["fork", "spawn"])
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_workers_give_what_the_parent_does(method):
    streams = [
        mm.stream("kruskal", 15, 300, shard=(rank, 2), threads=4, seed=1) for rank in range(2)
    ]
    expected = [batches[0] for batches in streams]
    with multiprocessing.get_context(method).Pool(2) as pool:
        batches = pool.map_async(next, streams).get(timeout=120)
        paths = pool.map_async(mm.Mazes.paths, batches).get(timeout=120)
    assert [batch.ids for batch in batches] == [batch.ids for batch in expected]
    assert np.array_equal(paths, [batch.paths() for batch in expected])


@pytest.mark.parametrize(
    "call",
    [
        "mm.generate('kruskal', 11, min_length=999, patience=1e5)",
        "mm.solve(trap, 'backtrack', max_expanded=10**15)",
        "mm.run(trap, 'backtrack', max_expanded=10**15)",
        "mm.run(trap, ['bfs', lambda maze: time.sleep(1000)])",
    ],
)
def test_ctrl_c_ends_a_call_that_would_never_end(call):
    script = f"""
import os, signal, threading, time, numpy as np, polars, mazemark as mm
signal.signal(signal.SIGINT, signal.default_int_handler)
trap = mm.Maze(np.pad(np.eye(2)[::-1], (20, 0)), (0, 0), (21, 21))
threading.Timer(0.3, os.kill, [os.getpid(), {signal.SIGINT:d}]).start()
try:
    {call}
except KeyboardInterrupt:
    print(mm.solve(trap, "bfs").status)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=100)
    assert (done.stdout, done.returncode) == (b"no_path\n", 0), done.stderr


def test_a_stream_that_version_0_2_pickled_goes_on():
    stream = pickle.loads((ROOT / "tests/bench/stored/stream-0.2.pickle").read_bytes())
    options = {"moves": 8, "min_length": 5, "patience": 2, "shard": (1, 2)}
    assert next(stream).ids == mm.stream(["noise", "kruskal"], 9, 4, 7, **options)[1].ids
