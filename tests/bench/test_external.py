import os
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
    command_line,
    mazemark,
    parse_rows,
    read_rows,
    refusal,
    run_rows,
    wait_until,
)

SWEEP = "--generator noise --size 3x1 --density 0 --endpoints corners --solver bfs --threads 1"
GOOD = """print('{"path": [[0,0],[0,1],[0,2]]}', flush=True)"""


def script(body):
    Path("my solver.py").write_text(f"import os, subprocess, sys, time\n{body}\n")
    return f"mine={shlex.quote(sys.executable)} 'my solver.py'"


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True).stdout
    return state[:1] not in ("", "Z")


def test_the_example_agrees_with_bfs_beside_another_external():
    example = shlex.join([sys.executable, str(ROOT / "docs/examples/solver.py")])
    rows = run_rows(
        "--size 15 --count 20 --solver bfs --threads 3 --external",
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
        ("sys.exit('x' * 200_000 + 'oh no')", "crashed", "xxoh no"),
        ("os._exit(7)", "crashed", "exit status 7"),
        ("[print('x' * 9999, end='') for _ in iter(int, 1)]", "crashed", "ran past"),
        ("time.sleep(99)", "timeout", "no answer in 2 s"),
    ],
)
def test_a_misdeed_spoils_one_row_and_the_sweep_goes_on(misdeed, status, reason):
    solver = script(
        f"for line in sys.stdin:\n  if os.path.exists('once'): {GOOD}\n"
        f"  else: open('once', 'w'); {misdeed}"
    )
    done = mazemark(
        f"run {SWEEP} --count 3 --timeout 2 --external",
        solver,
        status=0 if status == "timeout" else 3,
    )
    assert [row["status"] for row in parse_rows(done.stdout)[1::2]] == [status, "found", "found"]
    assert reason in done.stderr
    assert [row["reason"] != "" for row in parse_rows(done.stdout)[1::2]] == [True, False, False]
    assert "mine: found" in mazemark(re.search("Replay: mazemark (.*)", done.stderr)[1]).stdout


def test_a_child_that_never_reads_a_large_maze_times_out():
    rows = run_rows(
        "--generator noise --size 600 --count 1 --timeout 0.2 --external", "mine=sleep 99"
    )
    assert (rows[-1]["status"], rows[-1]["path_length"]) == ("timeout", "")


def test_no_shell_sees_the_command():
    solver = script(f"open('words', 'w').write(repr(sys.argv[1:])); input(); {GOOD}")
    run_rows(f"{SWEEP} --count 1 --external", solver + """ $HOME '' "it's" a\\ b * ; '"q r"'""")
    assert Path("words").read_text() == repr(["$HOME", "", "it's", "a b", "*", ";", '"q r"'])


@pytest.mark.parametrize("ending", [None, signal.SIGINT, signal.SIGKILL])
def test_no_child_outlives_the_run(ending):
    helper = "os.getpid()" if ending == signal.SIGKILL else "subprocess.Popen(['sleep', '99']).pid"
    solver = script(
        f"open('p', 'w').write(f\"{{os.getpid()}} {{{helper}}}\"); os.rename('p', 'pids')\n"
        f"{'' if ending else GOOD}\ntime.sleep(99)"
    )
    run = subprocess.Popen(
        command_line(f"run {SWEEP} --count 1 --timeout 99 --out r.csv --external", solver)
    )
    wait_until(Path("pids").exists)
    if ending:
        os.kill(run.pid, ending)
    assert run.wait() == {None: 0, signal.SIGINT: 130, signal.SIGKILL: -9}[ending]
    wait_until(lambda: not any(map(is_running, Path("pids").read_text().split())), seconds=20)


def start_with_a_slow_child(prelude, timeout):
    solver = script(
        f"{prelude}\nfor line in sys.stdin:\n"
        "  open('p', 'w').write(str(os.getpid())); os.rename('p', 'pid')\n"
        f"  while not os.path.exists('go'): time.sleep(0.01)\n  {GOOD}"
    )
    words = f"run {SWEEP} --count 2 --timeout {timeout} --out r.csv --resume --external"
    run = subprocess.Popen(command_line(words, solver))
    wait_until(Path("pid").exists)
    return run, int(Path("pid").read_text())


@pytest.mark.parametrize("prelude", ["", "import signal; signal.signal(15, lambda *_: sys.exit())"])
def test_ending_the_whole_job_writes_no_crash(prelude):
    run, child = start_with_a_slow_child(prelude, timeout=99)
    os.kill(child, signal.SIGTERM)
    wait_until(lambda: not is_running(str(child)))
    run.terminate()
    assert run.wait() == 143
    assert read_rows("r.csv") == []


def test_suspending_the_whole_job_writes_no_timeout():
    run, child = start_with_a_slow_child("", timeout=2)
    for pid in [run.pid, child]:
        os.kill(pid, signal.SIGSTOP)
    time.sleep(2.5)
    Path("go").touch()
    for pid in [run.pid, child]:
        os.kill(pid, signal.SIGCONT)
    assert run.wait() == 0
    assert {row["status"] for row in read_rows("r.csv")} == {"found"}


def test_a_script_that_changes_during_the_run_is_not_started_again():
    solver = script("open(sys.argv[0], 'a').write('# changed'); time.sleep(99)")
    done = mazemark(f"run {SWEEP} --count 2 --timeout 2 --external", solver, status=3)
    assert "has changed during the run" in done.stderr


def test_a_dry_run_starts_nothing():
    mazemark("run --dry-run --external", script("open('started', 'w')"))
    assert not Path("started").exists()


def test_a_traceback_keeps_its_lines():
    log = mazemark(f"run {SWEEP} --count 1 --external", script("1 / 0"), status=3).stderr
    assert "\n    Traceback (most recent call last):\n" in log
    assert "\n    ZeroDivisionError" in log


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
