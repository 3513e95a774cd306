import os
import pty
import re
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from support.cli import (
    ROOT,
    STARTED,
    command_line,
    mazemark,
    parse_rows,
    read_rows,
    refusal,
    run_rows,
    wait_until,
)

#: No load makes a program miss this. external_test.cpp has the tests that need a clock.
PATIENT = "--solver bfs --timeout 600"
SWEEP = f"--generator noise --size 3x1 --density 0 --endpoints corners --threads 1 {PATIENT}"
GOOD = """print('{"path": [[0,0],[0,1],[0,2]]}', flush=True)"""


def script(body):
    Path("my solver.py").write_text(f"import os, sys, time\n{body}\n")
    return f"mine={shlex.quote(sys.executable)} -S 'my solver.py'"


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True).stdout
    return state[:1] not in ("", "Z")


def test_the_example_agrees_with_bfs_beside_another_external():
    example = shlex.join([sys.executable, "-S", str(ROOT / "docs/examples/solver.py")])
    rows = run_rows(
        f"--size 15 --count 20 {PATIENT} --threads 3 --external",
        f"a={example}",
        "--external",
        f"b={example}",
    )
    results = [[row[name] for name in ["status", "path_length", "visited"]] for row in rows]
    assert [row["solver"] for row in rows[:3]] == ["bfs", "a", "b"]
    assert results[0::3] == results[1::3] == results[2::3]
    assert {row["expanded"] for row in rows[1::3]} == {""}


@pytest.mark.parametrize(
    ("misdeed", "status", "reason"),
    [
        ("""print('{"path": [[0,0],[0,0]]}', flush=True)""", "invalid", "is not a move"),
        ("""print('{"path": [[0,0],[1e30,1],[0,2]]}', flush=True)""", "invalid", "outside"),
        ("""print('{"path": null}', flush=True)""", "invalid", "reports no path"),
        ("""print('{"path": [[0,0.5]]}', flush=True)""", "crashed", "[[row, col], ...]"),
        ("""print('{"path": null, "visited": -1}', flush=True)""", "crashed", "to be a count"),
        ("print('debugging', flush=True)", "crashed", "it wrote 'debugging'"),
        ("1 / 0", "crashed", "status 1; its standard error ends:\n    Traceback (most recent"),
        ("[print('x' * 9999, end='') for _ in iter(int, 1)]", "crashed", "ran past"),
    ],
)
def test_a_misdeed_spoils_one_row_and_the_sweep_goes_on(misdeed, status, reason):
    solver = script(
        f"for line in sys.stdin:\n  if os.path.exists('once'): {GOOD}\n"
        f"  else: open('once', 'w'); {misdeed}"
    )
    done = mazemark(f"run {SWEEP} --count 3 --external", solver, status=3)
    assert [row["status"] for row in parse_rows(done.stdout)[1::2]] == [status, "found", "found"]
    assert reason in done.stderr
    assert ("\n    ZeroDivisionError" in done.stderr) == (misdeed == "1 / 0")
    assert [row["reason"] != "" for row in parse_rows(done.stdout)[1::2]] == [True, False, False]
    assert "mine: found" in mazemark(re.search("Replay: mazemark (.*)", done.stderr)[1]).stdout


def test_a_child_that_never_reads_a_large_maze_times_out():
    done = mazemark(
        "run --generator noise --size 600 --count 1 --solver bfs --timeout 0.05 --external",
        "mine=sleep 600",
    )
    row = parse_rows(done.stdout)[-1]
    assert (row["status"], row["reason"], row["path_length"]) == ("timeout", "no_answer", "")
    assert "no answer in 0.05 s" in done.stderr
    replay = re.search("Replay: mazemark (.*)", done.stderr)[1]
    assert "mine: timeout" in mazemark(replay).stdout


def test_no_shell_sees_the_command():
    solver = script(f"open('words', 'w').write(repr(sys.argv[1:])); input(); {GOOD}")
    run_rows(f"{SWEEP} --count 1 --external", solver + """ $HOME '' "it's" a\\ b * ; '"q r"'""")
    assert Path("words").read_text() == repr(["$HOME", "", "it's", "a b", "*", ";", '"q r"'])


@pytest.mark.parametrize("ending", [None, signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_no_child_outlives_the_run(ending):
    helper = "os.getpid()" if ending == signal.SIGKILL else "os.spawnlp(1, 'sleep', 'sleep', '99')"
    solver = script(
        f"open('p', 'w').write(f\"{{os.getpid()}} {{{helper}}}\"); os.rename('p', 'pids')\n"
        f"{'' if ending else GOOD}\ntime.sleep(99)"
    )
    run = subprocess.Popen(command_line(f"run {SWEEP} --count 1 --out r.csv --external", solver))
    wait_until(Path("pids").exists)
    if ending:
        os.kill(run.pid, ending)
    assert run.wait() == {None: 0, 2: 130, 15: 143, 9: -9}[ending]
    assert len(read_rows("r.csv")) == (0 if ending else 2)
    wait_until(lambda: not any(map(is_running, Path("pids").read_text().split())), seconds=20)


OUTSIDERS = {
    "solver": f"run {SWEEP} --count 1 --out r.csv --external mine=./parent",
    "entry": f"run {SWEEP} --count 1 --out r.csv --moves 8 --gppc mine=parent",
    "student": "grade mine=./parent --timeout 600",
    "unconfined student": "grade mine=./parent --timeout 600 --no-sandbox",
}


def processes_like(pattern):
    return subprocess.run(["pgrep", "-fx", pattern], capture_output=True, text=True).stdout.split()


def start_with_a_grandchild(words, then="wait", hang_up=signal.SIG_DFL, **options):
    """Gives the running mazemark, and the ids of its child and of that one's own."""
    here = shlex.quote(str(Path.cwd()))
    # A sandbox has process ids of its own, so the processes are found by this command.
    sleep = f"sleep 600.{time.time_ns()}"
    Path("parent").write_text(f"#!/bin/sh\ncd {here}\n{sleep} >&- 2>&- &\n{then}\n")
    Path("parent").chmod(0o755)

    def set_signals():
        signal.signal(signal.SIGHUP, hang_up)
        signal.signal(signal.SIGQUIT, signal.SIG_DFL)

    run = subprocess.Popen(command_line(words), preexec_fn=set_signals, **options)
    STARTED.append(run)
    wait_until(lambda: processes_like(sleep))
    grandchild = processes_like(sleep)[0]
    return run, [grandchild, Path(f"/proc/{grandchild}/stat").read_text().split()[3]]


def assert_all_end(run, pids, ending):
    run.send_signal(ending)
    assert run.wait() == 128 + ending
    wait_until(lambda: not any(map(is_running, pids)))


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT])
@pytest.mark.parametrize("outsider", OUTSIDERS)
def test_a_signal_ends_every_outside_process(outsider, ending):
    assert_all_end(*start_with_a_grandchild(OUTSIDERS[outsider]), ending)


@pytest.mark.parametrize("words", [*OUTSIDERS.values(), OUTSIDERS["solver"] + " --log-format json"])
def test_a_closed_terminal_ends_every_outside_process(words):
    window, terminal = pty.openpty()
    run, pids = start_with_a_grandchild(words, stdout=terminal, stderr=terminal)
    os.close(terminal)
    os.close(window)
    assert_all_end(run, pids, signal.SIGHUP)


def test_a_hang_up_in_a_search_that_cannot_stop_ends_an_idle_solver_too():
    Path("m.txt").write_text(
        "S" + "." * 11 + "\n" + ("." * 12 + "\n") * 10 + "#" * 12 + "\nG" + "." * 11
    )
    words = f"run m.txt --solver backtrack --max-expanded {10**15} --external mine=./parent"
    assert_all_end(*start_with_a_grandchild(words), signal.SIGHUP)


def test_a_run_under_nohup_goes_on():
    answer = """until [ -e go ]; do sleep 0.01; done; echo '{"path": [[0,0],[0,2]]}'"""
    run, _ = start_with_a_grandchild(OUTSIDERS["solver"], f"read maze; {answer}", signal.SIG_IGN)
    run.send_signal(signal.SIGHUP)
    Path("go").touch()
    assert run.wait() == 0
    assert [row["status"] for row in read_rows("r.csv")] == ["found", "found"]


def test_a_script_that_changes_during_the_run_is_not_started_again():
    solver = script("open(sys.argv[0], 'a').write('# changed'); print('nonsense')")
    done = mazemark(f"run {SWEEP} --count 2 --external", solver, status=3)
    assert "has changed during the run" in done.stderr


def test_a_dry_run_starts_nothing():
    mazemark("run --dry-run --external", script("open('started', 'w')"))
    assert not Path("started").exists()


def test_a_program_that_cannot_be_executed_leaves_no_file():
    Path("broken").write_text("#!/no/such/interpreter\n")
    Path("broken").chmod(0o755)
    assert "cannot start './broken'" in refusal("run --out r.csv --external mine=./broken")
    assert not list(Path().glob("r.*"))


@pytest.mark.parametrize(
    ("definition", "cause"),
    [
        ("mine=no-such-program", "not on the PATH"),
        ("mine=./missing", "cannot start './missing'"),
        ("mine", "NAME=COMMAND"),
        ("mine=", "needs a command"),
        ("mine=cat 'x", "unclosed"),
        ("bfs=cat", "already a solver"),
        ("a,b=cat", "solver name"),
    ],
)
def test_bad_usage(definition, cause):
    assert cause in refusal("run --out r.csv --external", definition)
    assert not Path("r.csv").exists()
