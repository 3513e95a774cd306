"""Whatever the shares, a maze's walls belong to one split."""

import shutil
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
import pytest

from support.cli import mazemark, read_rows, refusal

SPLIT = "--split train=0.8,test=0.2"


def layouts(folder):
    """Each maze's walls, cropped and in the least of their 8 forms."""

    def canonical(walls):
        rows, cols = np.nonzero(walls == 0)
        walls = walls[rows.min() : rows.max() + 1, cols.min() : cols.max() + 1]
        forms = [np.rot90(side, turns) for side in [walls, walls.T] for turns in range(4)]
        return min((form.shape, form.tobytes()) for form in forms)

    return {canonical(walls) for walls in np.load(f"{folder}/mazes.npy")}


@pytest.mark.parametrize(
    "other",
    [
        f"--generator kruskal --size 9 --count 1000 {SPLIT}",
        f"--generator kruskal --size 9 --count 500 --seed 2 {SPLIT}",
        "--generator wilson --size 10 --count 500 --split test=.5,train=.3,dev=.2",
    ],
)
def test_no_other_command_trains_on_a_test_maze(other):
    mazemark(f"generate --generator kruskal --size 9 --count 500 {SPLIT} --format npy --out a")
    mazemark(f"generate {other} --format npy --out b")
    assert (len(layouts("a/train")), len(layouts("a/test"))) == (400, 100)
    assert layouts("a/test") & layouts("b/test")
    assert not layouts("a/test") & layouts("b/train")
    assert not layouts("a/train") & layouts("b/test")


def test_one_maze_at_several_densities_stays_together_at_any_count():
    splits = defaultdict(set)
    for count, densities in [(20, "0.4,native"), (35, "0.45")]:
        sweep = f"--generator prim --size 21 --density {densities} --count {count}"
        mazemark(f"generate {sweep} {SPLIT} --format npy --out c --force")
        for row in read_rows("c/index.csv"):
            splits[row["maze"].split("/")[5]].add(row["split"])
    assert Counter(map(tuple, splits.values())) == {("train",): 28, ("test",): 7}


def test_padding_does_not_hide_a_repeat():
    # The 192 trees of 3×3 rooms fall into 28 classes.
    sweep = "generate --generator wilson --size 7,8 --unique --patience 0.1"
    mazemark(f"{sweep} --count 14 --out all")
    assert "repeated another maze" in mazemark(f"{sweep} --count 15 --out more", status=3).stderr


def test_excluded_walls_never_come_back():
    mazemark("generate --generator wilson --size 7 --count 10 --unique --format npy --out a")
    mazemark("generate --generator kruskal --size 7 --count 10 --unique --format npy --out b")
    mazemark("generate --generator prim --size 8 --exclude a --exclude b --format npy --out c")
    assert not layouts("c") & (layouts("a") | layouts("b"))


@pytest.mark.parametrize("excluded", ["a", "a/test", "copy"])
def test_an_index_that_has_lost_rows_cannot_vouch_for_its_mazes(excluded):
    mazemark(f"generate --generator wilson --size 11 --count 20 {SPLIT} --format npy --out a")
    shutil.copytree("a/test", "copy")
    mazemark(f"generate --size 11 --count 1 --exclude {excluded} --out whole")
    for index in map(Path, ["a/index.csv", "copy/split.csv"]):
        index.write_text("".join(index.read_text().splitlines(True)[:-1]))
    assert "was made with" in refusal(f"generate --exclude {excluded} --out b")


@pytest.mark.parametrize("corpus_format", ["png", "matrix", "npy"])
def test_a_split_without_its_index_is_refused(corpus_format):
    mazemark(f"generate --size 11 --count 5 {SPLIT} --format {corpus_format} --out a")
    shutil.copytree("a/test", "copy", ignore=shutil.ignore_patterns("split.*"))
    assert "without the index that has its endpoints" in refusal("run copy")


def test_walls_that_one_split_owns_are_no_use_to_another():
    empty_room = "--generator noise --size 5 --density 0 --count 5 --patience 0.01"
    assert "gave up" in mazemark(f"generate {empty_room} {SPLIT} --out c", status=3).stderr
