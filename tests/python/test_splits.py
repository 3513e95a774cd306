"""Walls that are made for one split are never made for another, by any interface."""

import pickle
from pathlib import Path

import numpy as np
import pytest

import mazemark as mm
from support.cli import mazemark, refusal, run_rows
from support.datasets import as_json, dataset

TINY = "--generator backtracker --size 9 --endpoints rooms"


def test_calls_without_a_seed_share_no_walls():
    short, long = (mm.generate("kruskal", 15, 50, min_length=n) for n in [2, 20])
    stream = mm.stream("kruskal", 15, 50)
    assert mm.audit({"train": short, "dev": next(stream), "test": long}).passed
    assert mm.Maze.from_id(short.ids[3]) == short[3]
    assert mm.stream("kruskal", 15, 50, stream.seed)[1].ids == next(stream).ids
    with pytest.warns(UserWarning, match="seed"):
        mm.stream("kruskal", start=5)


def test_every_interface_keeps_to_the_owners():
    dataset("make easy-to-hard --size 7 --split train=90,val=10,test=40 --out a")
    dataset("make easy-to-hard --size 7 --split train=20,dev=15,test=50 --seed 2 --out b")
    mazemark(f"generate {TINY} --seed 3 --split train=0.5,valid=0.1,test=0.4 --out c")
    mazemark("generate --generator kruskal --size 10 --split test --out d")
    assert as_json("audit a b c d")["splits"].keys() > {"a/train", "d/test"}
    stream = pickle.loads(pickle.dumps(mm.stream("wilson", 9, 2000, seed=4, split="train")))
    ours = {"train": next(stream), "test": mm.generate("prim", 9, 500, seed=5, split="TEST")}
    assert mm.audit(ours, "a", "b", "c", "d").passed
    assert not mm.audit({"train": mm.generate("backtracker", 9, 500, seed=6)}, "a").passed


@pytest.mark.parametrize("preset", ["easy-to-hard", "searchformer", "maze-hard"])
def test_growing_or_adding_a_split_leaves_the_others(preset):
    dataset(f"make {preset} --split train=4,test=6 --layout text --out a")
    dataset(f"make {preset} --split train=9,dev=2,test=6 --layout text --out b")
    old, new = mm.load("a"), mm.load("b")
    assert (new["test"].ids, new["train"].ids[:4]) == (old["test"].ids, old["train"].ids)
    assert mm.audit("a", "b").passed


def test_a_split_of_a_corpus_is_the_same_at_any_shares_and_under_any_name():
    sweep = "generate --generator prim --size 31"
    mazemark(f"{sweep} --count 20 --split train=0.8,val=0.1,test=0.1 --out a")
    mazemark(f"{sweep} --count 50 --split train=0.92,dev=0.04,test=0.04 --out b")
    a, b = mm.load("a"), mm.load("b")
    assert (a["val"].ids, a["test"].ids) == (b["dev"].ids, b["test"].ids)
    assert a["test"].ids == mm.generate("prim", 31, 2, seed=1, split="test").ids
    assert "two names for one" in refusal("generate --split val=0.5,dev=0.5 --out c")


@pytest.mark.parametrize(
    "layout", ["hrm", "easy-to-hard", "maze-dataset", "searchformer", "text", "parquet", "png"]
)
def test_a_dataset_is_an_input_and_can_be_excluded(layout):
    dataset(f"make easy-to-hard --size 7 --split train=30,test=10 --layout {layout} --out d")
    splits = mm.load("d")
    ids = [row["maze"] for row in run_rows("d --solver bfs")]
    assert sorted(ids) == sorted(splits["train"].ids + splits["test"].ids)
    (test,) = Path("d").glob("*test*")
    assert mm.run(test, ["bfs"])["maze"].to_list() == splits["test"].ids
    mazemark(f"generate {TINY} --count 300 --exclude d --format npy --out c")
    for mazes in [mm.load("c")["all"], mm.generate("backtracker", 9, 300, seed=2, exclude="d")]:
        assert mm.audit({"train": mazes, "test": mm.Mazes.join(splits.values())}).passed


def test_a_dataset_that_cannot_name_all_its_mazes_is_refused():
    dataset("make easy-to-hard --split test=5 --layout hrm --out d")
    ids = Path("d/test/ids.csv")
    ids.write_text("".join(ids.read_text().splitlines(True)[:-1]))
    assert "was made with 5" in refusal("generate --exclude d --out c")
    mm.save(mm.Mazes(np.zeros((1, 3, 3)), [[0, 0]], [[2, 2]]), "e", "hrm")
    assert "convert --layout jsonl" in refusal("run e")
    dataset("convert e --layout jsonl --out f")
    assert run_rows("f --solver bfs")[0]["path_length"] == "4"
