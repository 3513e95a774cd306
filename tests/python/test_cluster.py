"""Real Dask processes on loopback. The workers have folders of their own."""

import json
import os
import shutil
import signal
import subprocess
from pathlib import Path

import pytest

from support.cli import (
    BINARY,
    CASES,
    ROOT,
    analyze,
    command_line,
    manifest_of,
    mazemark,
    read_rows,
    run_rows,
    wait_until,
)

CLUSTER = ROOT / "scripts/cluster"
LONG = "--generator wilson --size 201 --count 10000"


def cluster(words, *verbatim, **options):
    return mazemark(words, *verbatim, program=CLUSTER, **options).stderr


def await_a_shard(words):
    with Path("cluster.log").open("w") as log:
        process = subprocess.Popen(command_line(words, program=CLUSTER), stderr=log)
    wait_until(lambda: any(Path("r.csv.shards").glob("*.csv")) or process.poll() is not None)
    return process


class Lab:
    def __init__(self):
        self.processes = []
        self._dask("scheduler --port 0 --scheduler-file scheduler.json", ".", "")
        wait_until(
            lambda: (
                Path("scheduler.json").exists() and Path("scheduler.json").read_text().endswith("}")
            )
        )
        self.address = json.loads(Path("scheduler.json").read_text())["address"]

    def _dask(self, words, folder, path):
        loopback = "--host 127.0.0.1 --no-dashboard --dashboard-address 127.0.0.1:0"
        Path(folder).mkdir(exist_ok=True)
        with Path(folder, "log").open("w") as log:
            command = command_line(f"{words} {loopback}", program=ROOT / ".venv/bin/dask")
            environment = os.environ | {"PATH": str(path), "TMPDIR": str(Path(folder).resolve())}
            self.processes.append(
                subprocess.Popen(command, cwd=folder, env=environment, stderr=log)
            )

    def add_worker(self, path=BINARY.parent):
        folder = f"worker{len(self.processes)}"
        self._dask(f"worker {self.address} --nthreads 1 --no-nanny", folder, path)
        wait_until(lambda: "Registered to" in Path(folder, "log").read_text())
        return self.processes[-1]


@pytest.fixture
def lab():
    lab = Lab()
    yield lab
    for process in lab.processes:
        process.kill()
        process.wait()


def test_a_worker_killed_midway_changes_nothing(lab):
    doomed, _ = lab.add_worker(), lab.add_worker()
    run = await_a_shard(f"--scheduler {lab.address} {LONG} --shards 16 --out r.csv")
    doomed.kill()
    assert len(list(Path("r.csv.shards").glob("*.csv"))) < 16
    assert run.wait(timeout=200) == 0
    assert read_rows("r.csv") == run_rows(LONG)
    parts = manifest_of("r.csv")["parts"]
    assert [(part["shard"], part["host"]) for part in parts] == [
        (f"{i}/16", os.uname().nodename) for i in range(16)
    ]
    assert not Path("r.csv.shards").exists()


def test_workers_without_this_mazemark_are_refused(lab):
    Path("old").mkdir()
    Path("old/mazemark").write_text("#!/bin/sh\necho mazemark 0.0.1\n")
    Path("old/mazemark").chmod(0o755)
    lab.add_worker(Path("old").resolve())
    lab.add_worker("/nowhere")
    message = cluster(f"--scheduler {lab.address} --out r.csv", status=2)
    assert "has mazemark 0.0.1" in message and "has no mazemark" in message
    assert not list(Path().glob("r.*"))


def test_inputs_a_config_and_an_external_script_travel_with_the_job():
    mazemark("generate --size 7 --count 5 --format npy --split a=0.6,b=0.4 --out c")
    shutil.copy(ROOT / "docs/examples/solver.py", ".")
    Path("m.map").write_text("type octile\nheight 1\nwidth 3\nmap\n...\n")
    Path("m.scen").write_text("version 1\n0 m.map 3 1 0 0 2 0 2\n")
    Path("plan.conf").write_text("solver = astar\nexternal = mine=python3 solver.py\n")
    words = f"c/b m.scen {CASES / 'core'} --config plan.conf"
    cluster(f"{words} --shards 3 --out r.csv")
    assert read_rows("r.csv") == run_rows(words)
    analyze("report r.csv")
    assert "0/3, 1/3, 2/3" in Path("report.html").read_text()


def test_a_killed_run_resumes_from_its_finished_shards():
    mazemark("run --size 5 --out r.csv")
    run = await_a_shard(f"{LONG} --shards 16 --out r.csv --force")
    run.send_signal(signal.SIGSTOP)
    assert "another process" in cluster(f"{LONG} --out r.csv --resume", status=2)
    run.kill()
    run.wait()
    assert len(read_rows("r.csv")) == 600
    finished = next(Path("r.csv.shards").glob("*.csv")).read_text().splitlines()
    assert "--force" in cluster(f"{LONG} --out r.csv", status=2)
    assert "seed is '1', not '2'" in cluster(f"{LONG} --out r.csv --resume --seed 2", status=2)
    for _ in range(2):
        cluster(f"{LONG} --out r.csv --resume")
        assert set(finished) < set(Path("r.csv").read_text().splitlines())
    assert read_rows("r.csv") == run_rows(LONG)


def test_a_failed_replacement_keeps_the_old_result():
    mazemark("run --size 5 --out r.csv")
    before = Path("r.csv").read_bytes()
    hopeless = "--generator kruskal --size 5 --min-length 99 --patience 0.01"
    assert "gave up on" in cluster(f"{hopeless} --out r.csv --force", status=3)
    assert Path("r.csv").read_bytes() == before
    assert manifest_of("r.csv")["plan"]["size"] == "5x5"


def test_losing_every_worker_and_then_the_scheduler_is_told(lab):
    worker = lab.add_worker()
    run = await_a_shard(f"--scheduler {lab.address} {LONG} --shards 64 --out r.csv")
    worker.kill()
    wait_until(lambda: "No worker is left" in Path("cluster.log").read_text())
    lab.processes[0].kill()
    assert run.wait(timeout=120) == 3
    log = Path("cluster.log").read_text()
    assert "lost the scheduler" in log and "with --resume goes on" in log
    assert "Traceback" not in log


def test_ctrl_c_stops_the_workers_runs(lab):
    worker = lab.add_worker()

    def runs():
        return subprocess.run(
            ["pgrep", "-P", str(worker.pid), "-f", "shard="], capture_output=True
        ).stdout

    words = f"--scheduler {lab.address} --size 2001 --count 100000 --shards 2 --out r.csv"
    run = subprocess.Popen(command_line(words, program=CLUSTER), stderr=subprocess.PIPE, text=True)
    wait_until(runs)
    run.send_signal(signal.SIGINT)
    assert "--resume" in run.communicate(timeout=60)[1]
    assert run.returncode == 130
    wait_until(lambda: not runs(), seconds=20)


def test_failed_rows_are_merged_and_exit_3():
    log = cluster("--size 5 --count 1 --external no=true --out r.csv", status=3)
    assert "3 of 9 rows are invalid or crashed" in log and "Replay" in log
    assert len(read_rows("r.csv")) == 9
