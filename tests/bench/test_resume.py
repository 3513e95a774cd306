import random
import resource
import shutil
import signal
from pathlib import Path

import pytest

from support.cli import ROOT, manifest_of, mazemark, read_rows, refusal, run_rows, start_and_await

SWEEP = "--generator noise,kruskal --size 5,9 --count 3 --solvable"
LONG = "--generator kruskal --size 61 --count 20000"


@pytest.mark.parametrize("shard", ["", "--shard 1/3"])
def test_a_file_cut_at_any_byte_ends_as_an_unbroken_run(shard):
    command = f"run {SWEEP} {shard} --out r.csv --resume"
    mazemark(command)
    whole, expected = Path("r.csv").read_bytes(), read_rows("r.csv")
    line_ends = [i + 1 for i, byte in enumerate(whole) if byte == ord("\n")]
    near_ends = [end - short for end in line_ends[:4] + line_ends[-2:] for short in range(3)]
    for cut in [0, 1, *near_ends, *random.Random(1).sample(range(len(whole)), 15)]:
        Path("r.csv").write_bytes(whole[:cut] + b"\0" * (cut % 2 * 100))
        mazemark(command)
        assert read_rows("r.csv") == expected
        # Finished mazes keep their very times, so they were not solved again.
        kept = max((end for end in line_ends[::2] if end <= cut), default=0)
        assert Path("r.csv").read_bytes().startswith(whole[:kept])


@pytest.mark.heavy
def test_real_kills_and_a_full_disk_lose_nothing():
    command = f"run {LONG} --out r.csv --resume"
    for size in [20_000, 600_000]:
        process = start_and_await(f"{command} --threads 1", "r.csv", size)
        process.send_signal(signal.SIGSTOP)
        assert "another process" in refusal(command)
        process.kill()
        assert process.wait() == -9
    mazemark(
        f"{command} --threads 1",
        status=3,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4_000_000,) * 2),
    )
    assert not manifest_of("r.csv")["complete"]
    assert "--resume to go on with it" in refusal(f"run {LONG} --out r.csv")
    mazemark(f"{command} --threads 2")
    assert read_rows("r.csv") == run_rows(LONG)
    assert manifest_of("r.csv")["complete"]
    assert manifest_of("r.csv")["parts"][0]["threads"] == "1"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--seed 2", "seed is '1', not '2'"),
        ("--solver bfs", "solver is 'dfs,bfs', not 'bfs'"),
        ("--min-length 3", "min-length is not set, not '3'"),
        ("--shard 0/2", "shard is not set"),
        ("--force", "give one of them"),
    ],
)
def test_another_plan_is_refused_untouched(words, cause):
    mazemark(f"run {SWEEP} --out r.csv")
    before = Path("r.csv").read_bytes()
    assert cause in refusal(f"run {SWEEP} --out r.csv --resume {words}")
    assert Path("r.csv").read_bytes() == before


def test_changed_inputs_and_edited_results_are_refused():
    Path("m.txt").write_text("S..\n..G")
    mazemark("run m.txt --out m.csv")
    Path("m.txt").write_text("S.#\n..G")
    assert "inputs have changed" in refusal("run m.txt --out m.csv --resume")

    command = f"run {SWEEP} --out r.csv --resume"
    mazemark(command)
    lines = Path("r.csv").read_text().splitlines(True)
    for edited, cause in [
        (lines[:1] + lines[3:], "removed"),
        (lines[:1] + lines[2:], "line 2 is not as run wrote it"),
        ([line.replace(",", ";") for line in lines], "another program"),
    ]:
        Path("r.csv").write_text("".join(edited))
        assert cause in refusal(command)
    Path("r.meta.json").unlink()
    assert "without r.meta.json" in refusal(command)
    assert "needs --out" in refusal("run --resume")


def edit_length(path, line):
    lines = Path(path).read_text().splitlines(True)
    fields = lines[line].split(",")
    fields[15] = str(int(fields[15]) + 2)
    lines[line] = ",".join(fields)
    Path(path).write_text("".join(lines))


@pytest.mark.parametrize("count", [5, 5000])
@pytest.mark.parametrize("lines_kept", [9, None])
def test_an_edited_length_or_a_repeated_maze_is_refused(count, lines_kept):
    command = f"run --generator noise --size 7 --solvable --count {count} --out r.csv --resume"
    mazemark(command)
    lines = Path("r.csv").read_text().splitlines(True)[:lines_kept]
    Path("r.csv").write_text("".join(lines))
    rows = read_rows("r.csv")
    edit_length("r.csv", 3)
    if count == 5000 and lines_kept:
        # No checksum covers so few of these rows, so they are made anew.
        mazemark(command)
        assert read_rows("r.csv")[: len(rows)] == rows
    else:
        assert "not as run wrote" in refusal(command)
    Path("r.csv").write_text("".join(lines[:3] + lines[1:3] + lines[5:]))
    assert "line 4 is not as run wrote it" in refusal(command)


def test_a_changed_script_is_refused_but_its_log_is_not():
    shutil.copy(ROOT / "docs/examples/solver.py", ".")
    command = "run --size 5 --count 2 --external 'mine=python3 solver.py log' --out r.csv --resume"
    mazemark(command)
    Path("log").write_text("written by the solver")
    mazemark(command)
    with Path("solver.py").open("a") as script:
        script.write("# changed")
    assert "solver.py has changed" in refusal(command)


@pytest.mark.parametrize(
    ("words", "file"),
    [
        ("python3 -m mine", "mine.py"),
        ("env PYTHONPATH=lib python3 -X utf8 -um mine", "lib/mine/__main__.py"),
        ("python3 -mmine.search", "mine/search.py"),
    ],
)
def test_two_versions_of_a_python_module_are_not_mixed(words, file):
    run = f"run --size 5 --count 2 --external 'mine={words}' --resume"
    assert "cannot find mine" in refusal(f"{run} --out 0.csv")
    Path(file).parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(ROOT / "docs/examples/solver.py", file)
    for _ in range(2):
        mazemark(f"{run} --shard 0/2 --out 0.csv")
    assert "one of the inputs" in refusal(f"{run} --out {file}")
    with Path(file).open("a") as module:
        module.write("# changed")
    assert "module mine has changed" in refusal(f"{run} --shard 0/2 --out 0.csv")
    mazemark(f"{run} --shard 1/2 --out 1.csv")
    assert "module mine has changed" in refusal("merge 0.csv 1.csv")


def test_failed_rows_that_are_kept_still_fail_the_run():
    for _ in range(2):
        done = mazemark(
            "run --generator noise --size 3 --count 2 --external no=true --out r.csv --resume",
            status=3,
        )
        assert "2 of 6 rows" in done.stderr
