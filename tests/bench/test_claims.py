"""Every command claims its output before it works, and replaces nothing that it reads."""

import os
import shutil
import signal
import subprocess
from pathlib import Path

import pytest

import mazemark as mm
from support.cli import (
    BINARY,
    ROOT,
    STARTED,
    command_line,
    manifest_of,
    mazemark,
    refusal,
    run_rows,
    wait_until,
)

#: Each outside solver leaves the file `asked` once the work has begun.
SPY = f"""'mine=sh -c "tee -a asked | python3 {ROOT / "docs/examples/solver.py"}"'"""
ENDLESS = f"evolve --size 5 --steps 1000000000 --count 1 --out e --external {SPY}"
#: Making this maze takes more memory than `as_user` allows.
HUGE = "--generator kruskal --size 20001"


def snapshot():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def as_user(words):
    """The refusal of a command that has little memory, and must heed permissions even as root."""
    limits = ["setpriv", "--bounding-set=-all"] * (os.geteuid() == 0)
    # The build with sanitizers cannot start under a limit.
    if HUGE in words and "MAZEMARK_BINARY" not in os.environ:
        limits += ["prlimit", f"--data={200 << 20}"]
    return refusal(" ".join([*limits, str(BINARY), words]), program="env")


def searching(more=""):
    process = subprocess.Popen(command_line(f"{ENDLESS} {more}"), stdout=subprocess.PIPE, text=True)
    STARTED.append(process)
    wait_until(lambda: Path("asked").exists() and Path("asked").stat().st_size > 5000)
    return process


@pytest.fixture
def inputs():
    Path("m.txt").write_text("S..T\n.##.\n...G\n")
    Path("flat.txt").write_text("S...\n.##.\n...G\n")
    for legend in ["w.csv", "w.svg"]:
        Path(legend).write_text("T,3\n")
    Path("ids.txt").write_text("file:flat.txt\n")
    Path("answers.txt").write_text("RRRDD\n")
    Path("link.csv").symlink_to("flat.txt")
    mazemark("run flat.txt --out r.csv")
    mazemark("generate --size 5 --count 1 --out c")
    Path("of-c.txt").write_text("file:c/000000.txt\n")
    Path("links").mkdir()
    Path("links/a.txt").symlink_to("../c/000000.txt")


@pytest.mark.parametrize(
    "words",
    [
        "run m.txt --costs w.csv --out w.csv",
        "solve m.txt --costs w.svg --picture w.svg",
        "solve m.txt --costs w.csv --solver bfs --trace w.csv",
        "draw m.txt --costs w.svg --out w.svg",
        "run c --out c/index.csv",
        "generate --size 5 --exclude of-c.txt --out c",
        "report r.csv --out flat.txt",
        "report r.csv --out link.csv",
        "summary r.csv --out r.meta.json",
        "dataset score ids.txt answers.txt --out flat.txt",
        "dataset score ids.txt answers.txt --out answers.txt",
        "dataset score links answers.txt --out c/000000.txt",
        "dataset convert of-c.txt --layout npy --out c",
        "dataset convert links --layout npy --out c",
        "dataset make maze-hard --exclude links --out c",
    ],
)
def test_nothing_that_is_read_is_replaced(inputs, words):
    before = snapshot()
    assert "one of the inputs" in refusal(f"{words} --force")
    assert snapshot() == before


def test_a_call_in_python_answers_only_for_what_it_reads_itself(inputs):
    with pytest.raises(ValueError, match="one of the inputs"):
        mm.save("links", "c", force=True)
    with pytest.raises(ValueError, match="one of the inputs"):
        mm.report("r.csv", "flat.txt", force=True)
    mm.save(mm.load("c"), "c", "npy", force=True)
    assert manifest_of("c/index.csv")["plan"]["format"] == "npy"


@pytest.mark.parametrize(
    "words",
    [
        f"solve {HUGE} --picture locked/p.png",
        f"solve {HUGE} --solver bfs --trace locked/t.trace.json",
        f"draw {HUGE} --out locked/p.png",
        f"grade {SPY} --no-sandbox --out locked",
        f"{ENDLESS} --force",
        # A command that had begun would refuse this file instead.
        "merge bad.csv --out locked/a.csv",
        "summary bad.csv --out locked/a.md",
        "compare bad.csv --out locked/a.md",
        "worst bad.csv --out locked/a.txt",
        "plot bad.csv --y visited --out locked/a.svg",
        "report bad.csv --out locked/a.html",
        "report bad.csv --out a.html --figures locked",
        "dataset score e bad.csv --out locked/a.csv",
    ],
)
def test_an_output_that_cannot_be_written_is_refused_before_the_work(words):
    mazemark("generate --size 5 --count 1 --out e")
    for folder in ["locked", "e/notes"]:
        Path(folder).mkdir()
        Path(folder, "note").touch()
        Path(folder).chmod(0o555)
    Path("bad.csv").write_text("nothing\n")
    before = snapshot()
    assert "cannot write" in as_user(words)
    assert snapshot() == before


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--solver jps --terrain mud", "terrain"),
        ("--solver jps --terrain mud --endpoints apart:5..9", "terrain"),
        ("--solver wavefront --moves 8", "8 moves"),
        ("--trace t.trace.json", "one built-in solver"),
        ("--start 20001,0", "outside"),
        ("--all-paths --limit 0", "--limit"),
    ],
)
def test_solve_refuses_before_it_makes_the_maze(words, cause):
    assert cause in as_user(f"solve {HUGE} {words}")


def test_a_solve_that_is_cut_off_leaves_no_draft():
    words = "solve --generator kruskal --size 9001 --picture p.png"
    STARTED.append(process := subprocess.Popen(command_line(words)))
    wait_until(lambda: list(Path().iterdir()))
    assert "another process" in refusal("draw --generator kruskal --out p.png")
    process.terminate()
    assert process.wait(60) == 143
    assert not list(Path().iterdir())


def test_a_stopped_search_has_held_its_folder_and_says_that_it_was_stopped():
    process = searching()
    assert "another process" in refusal("generate --size 5 --out e")
    process.send_signal(signal.SIGINT)
    assert process.wait(60) == 130
    assert [row["status"] for row in run_rows("e --solver bfs")] == ["found"]
    manifest = manifest_of("e/index.csv")
    assert not manifest["complete"] and "stopped after" in manifest["plan"]["evolve"]


def test_a_stopped_search_replaces_no_corpus():
    mazemark("evolve --solver dfs --size 5 --steps 50 --count 2 --out e")
    shutil.copy("e/index.meta.json", "before")
    process = searching("--force")
    process.send_signal(signal.SIGINT)
    ids = process.communicate(timeout=60)[0]
    assert Path("e/index.meta.json").read_text() == Path("before").read_text()
    assert [row["status"] for row in run_rows("- --solver bfs", input=ids)] == ["found"]
