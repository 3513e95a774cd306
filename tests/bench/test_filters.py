"""Whether a filtered sweep finishes follows from its plan alone."""

from support.building import preloading
from support.cli import mazemark, read_rows, run_rows

# Both middle cells must be open, so one draw in 100,000 passes.
RARE = "--generator noise --size 4x1 --density 0.99684 --endpoints corners --solvable"


def test_a_rare_filter_works_by_default():
    rows = run_rows(f"{RARE} --count 8 --solver bfs")
    assert [row["status"] for row in rows] == ["found"] * 8


def test_threads_shards_and_resuming_change_no_outcome():
    # The first maze passes within its budget, and some later ones need more than that.
    sweep = "--generator noise --size 4x1 --density 0.9 --endpoints corners --solvable --count 40"
    sweep += " --patience 0.0005 --solver bfs"
    rows = run_rows(f"{sweep} --threads 1")
    assert max(int(row["maze"].rpartition("/")[2][1:]) for row in rows) > 167
    assert run_rows(f"{sweep} --threads 7") == rows
    for shard in range(3):
        for _ in range(2):
            mazemark(f"run {sweep} --shard {shard}/3 --out {shard}.csv --resume")
        assert read_rows(f"{shard}.csv") == rows[shard::3]


def test_a_hopeless_filter_fails_alike_in_every_shard():
    hopeless = "run --generator kruskal --size 5 --min-length 50 --patience 0.01"
    logs = {mazemark(f"{hopeless} {part}", status=3).stderr for part in ["", "--shard 1/2"]}
    assert len(logs) == 1


def test_a_run_does_not_give_up_however_much_time_passes(tmp_path):
    words = f"{RARE} --count 2 --patience 1.5 --solver bfs"
    assert run_rows(words, env=preloading("racing_clock", tmp_path)) == run_rows(words)
