from collections import Counter
from pathlib import Path

import pytest

from support.cli import CASES, manifest_of, mazemark, read_rows, refusal, run_rows

SWEEP = "--generator noise,kruskal --size 5,21 --count 200"


def run_shards(words, count):
    for index in range(count):
        mazemark(f"run {words} --shard {index}/{count} --out {index}.csv")
    return " ".join(f"{index}.csv" for index in reversed(range(count)))


@pytest.mark.parametrize(("words", "count"), [(SWEEP, 3), (CASES / "core", 3), ("c", 4), ("c", 8)])
def test_merged_shards_are_the_unsharded_run(words, count):
    mazemark("generate --size 7 --count 2 --format jsonl --out c")
    mazemark(f"merge {run_shards(words, count)} --out all.csv")
    mazemark(f"run {words} --out one.csv")
    assert read_rows("all.csv") == read_rows("one.csv")
    merged, unsharded = manifest_of("all.csv"), manifest_of("one.csv")
    assert all(merged[key] == unsharded[key] for key in ["plan", "rows", "complete"])
    assert [part["shard"] for part in merged["parts"]] == [f"{i}/{count}" for i in range(count)]


def test_a_shard_has_its_share_of_every_size():
    rows = run_rows(f"{SWEEP} --solver bfs --shard 2/3")
    assert set(Counter((row["generator"], row["width"]) for row in rows).values()) == {66, 67}


def test_every_fault_is_named_before_anything_is_written():
    run_shards(SWEEP, 5)
    mazemark(f"run {SWEEP} --seed 2 --shard 3/5 --out 3.csv --force")
    Path("2.csv").write_bytes(Path("2.csv").read_bytes()[:-1])
    message = refusal("merge 0.csv 1.csv ./1.csv 2.csv 3.csv --out all.csv")
    assert "./1.csv (shard 1/5) is repeated" in message
    assert "2.csv (shard 2/5) is incomplete" in message
    assert "3.csv (shard 3/5) is from another plan than 0.csv: seed is '2', not '1'" in message
    assert "missing: shard 3/5, 4/5" in message
    assert not Path("all.csv").exists()


@pytest.mark.parametrize("words", ["--size 7 --count 2", CASES / "core"])
def test_a_shard_overwritten_by_another_is_refused(words):
    shards = run_shards(words, 2)
    Path("1.csv").write_bytes(Path("0.csv").read_bytes())
    assert "1.csv (shard 1/2) was changed" in refusal(f"merge {shards} --out all.csv")


def test_bad_usage():
    assert "from 0 to 3" in refusal("run --shard 4/4")
    assert "I/N" in refusal("run --shard 4")
    assert "one of the inputs" in refusal(f"merge {run_shards(SWEEP, 2)} --out 0.csv --force")
    mazemark(f"run {SWEEP} --out one.csv")
    assert "not a shard" in refusal("merge one.csv")


@pytest.mark.parametrize("column", ["time_ns", "prepare_ns", "index_bytes"])
def test_merge_refuses_text_for_a_measurement(column):
    mazemark("run --size 5 --count 2 --solver jps --shard 0/1 --out s.csv")
    header, first, *rest = (line.split(",") for line in Path("s.csv").read_text().splitlines())
    first[header.index(column)] = "=1+1"
    Path("s.csv").write_text("".join(",".join(row) + "\n" for row in [header, first, *rest]))
    assert f"its {column} is '=1+1'" in refusal("merge s.csv")
