"""Scenarios, competition entries and traces."""

import csv
import json
import os
import shutil
import sys
from collections import Counter
from pathlib import Path

import pytest

from support.cli import ROOT, mazemark, parse_rows, read_rows, refusal, run_rows

ROWS = ["......", ".@@@@.", "....@.", "@@@@@.", ".@...."]
#: Each has a start's x and y, a goal's x and y, and its cost.
QUERIES = [(0, 0, 5, 4, 9), (1, 0, 3, 2, 6), (2, 2, 2, 4, 16), (3, 0, 3, 0, 0), (4, 0, 0, 4, 0)]
ANSWERS = ["found"] * 4 + ["no_path"]


def write_scenario(rows=ROWS, queries=QUERIES, folder="."):
    Path(folder).mkdir(exist_ok=True)
    size = len(rows[0]), len(rows)
    header = f"type octile\nheight {size[1]}\nwidth {size[0]}\nmap\n"
    Path(folder, "m.map").write_text(header + "\n".join(rows))
    lines = ["\t".join(map(str, [0, "m.map", *size, *query])) for query in queries]
    Path("m.scen").write_text("\n".join(["version 1", *lines]))


def run_entry(fault="", words="", status=0, timeout=600):
    Path("my entry").write_text(
        f'#!/bin/sh\nexec {sys.executable} -S {ROOT}/tests/support/entry.py "$@"'
    )
    Path("my entry").chmod(0o755)
    Path("tmp").mkdir()
    done = mazemark(
        f"run m.scen --solver bfs --gppc 'mine=my entry' --threads 1 --timeout {timeout} {words}",
        status=status,
        env=os.environ | {"FAULT": fault, "TMPDIR": "tmp"},
    )
    assert not list(Path("tmp").iterdir())
    return done.stdout


@pytest.mark.parametrize("fault", ["", "kit"])
def test_an_entry_gives_its_own_times_and_index(fault):
    write_scenario()
    text = run_entry(fault)
    mine = parse_rows(text)[1::2]
    assert [row["status"] for row in mine] == ANSWERS
    assert [float(row["path_length"]) for row in mine[:4]] == [9, 6, 16, 0]
    assert {row["index_bytes"] for row in mine} == {"35"}
    assert all(f",{1000 + query[0]},x" in text for query in QUERIES)


@pytest.mark.parametrize(
    ("fault", "status", "reason"),
    [
        ("crash", "crashed", "exited"),
        ("babble", "crashed", "bad_answer"),
        ("cheat", "invalid", "wall"),
    ],
)
def test_an_entry_that_fails_loses_that_row_alone(fault, status, reason):
    write_scenario()
    rows = parse_rows(run_entry(f"{fault}:2", status=3))
    assert [row["status"] for row in rows[::2]] == ANSWERS
    assert [row["status"] for row in rows[1::2]] == [*ANSWERS[:2], status, *ANSWERS[3:]]
    assert rows[5]["reason"] == reason


@pytest.mark.parametrize(
    ("fault", "options", "status"),
    [("unprepared", {"status": 3}, "crashed"), ("hang", {"timeout": 0.05}, "timeout")],
)
def test_an_entry_that_cannot_prepare_loses_its_own_rows(fault, options, status):
    write_scenario()
    rows = parse_rows(run_entry(fault, **options))
    assert [row["status"] for row in rows[::2]] == ANSWERS
    assert {row["status"] for row in rows[1::2]} == {status}


@pytest.mark.parametrize(
    ("bound", "reason"), [("shortest", "not_shortest"), ("1.4", "over_bound"), ("1.42", "")]
)
def test_an_outside_solver_is_held_to_what_is_expected(bound, reason):
    write_scenario(["...", "...", "..."], [(0, 0, 2, 2, 2.83)])
    rows = parse_rows(run_entry(words=f"--expect mine={bound}", status=3 if reason else 0))
    assert rows[1]["reason"] == reason
    assert "no --external or --gppc solver" in refusal("run m.scen --expect bfs=shortest")


def test_a_map_is_sought_in_a_further_folder():
    write_scenario(folder="maps")
    assert "--map-dir" in refusal("run m.scen")
    rows = run_rows("m.scen --map-dir maps --solver ch")
    assert "shortest path 9" in mazemark(f"solve --maze {rows[0]['maze']}").stdout


def test_the_tally_allows_six_digits_and_counts_resumed_rows():
    write_scenario(["." * 10_002] * 2, [(0, 0, 10_001, 1, 10_001.4), (0, 0, 10_001, 1, 10_001.5)])
    assert "1 of 2 published costs agree" in mazemark("run m.scen --out r.csv").stderr
    assert "1 of 2 published costs agree" in mazemark("run m.scen --out r.csv --resume").stderr


def test_a_drawn_scenario_has_full_buckets_of_true_costs():
    mazemark("generate --generator cave --size 60x40 --count 1 --out caves")
    for name, seed in [("a", 1), ("b", 1), ("c", 2)]:
        mazemark(f"scenario caves/000000.txt --seed {seed} --out {name}.scen")
    texts = [Path(f"{name}.scen").read_text().replace(f"{name}.map", "") for name in "abc"]
    assert texts[0] == texts[1] != texts[2]
    mazemark("run a.scen --solver dijkstra --out r.csv")
    rows = read_rows("r.csv")
    assert Counter(int(row["bucket"]) for row in rows) == dict.fromkeys(range(len(rows) // 10), 10)
    assert len(rows) > 100
    for row in rows:
        assert float(row["published_length"]) == float(row["optimal_length"]) > 0
        assert float(row["optimal_length"]) // 4 == int(row["bucket"])
    for end in ["start", "goal"]:
        assert len({(row[f"{end}_row"], row[f"{end}_col"]) for row in rows}) == len(rows)


def test_queries_of_one_map_do_not_change_each_other():
    mazemark("generate --generator noise --size 150x40 --density 0.3 --count 1 --out m")
    mazemark("scenario m/000000.txt --out m.scen")
    solvers = "dfs,backtrack,bfs,bidirectional,greedy,astar,jps,ch,wall-follower,wavefront"
    words = f"m.scen --moves 4 --max-expanded 3000 --solver {solvers}"
    together = run_rows(words)
    for line in [2, 57, 200, 301]:
        counts = [
            [[row[name] for name in ["status", "visited", "expanded"]] for row in rows]
            for rows in [run_rows(f"{words} --line {line}"), together[10 * (line - 2) :][:10]]
        ]
        assert counts[0] == counts[1]


def test_a_trace_has_the_events_of_the_search():
    write_scenario()
    done = mazemark("solve m.scen --line 2 --solver astar --format json --trace t.trace.json")
    trace, answer = json.loads(Path("t.trace.json").read_text()), json.loads(done.stdout)
    kinds = Counter(event["type"] for event in trace["events"])
    assert (kinds["generating"], kinds["expanding"]) == (answer["visited"], answer["expanded"])
    assert trace["version"] == "1.4.0" and trace["views"]["main"][0]["$"] == "rect"
    assert min(event["id"] for event in trace["events"]) > 0 and trace["pivot"]["scale"] == 1
    last = trace["events"][-1]
    assert (last["type"], last["x"], last["y"], last["f"]) == ("end", 5, 4, 9)
    assert "one built-in solver" in refusal("solve m.scen --line 2 --trace u.trace.json")


@pytest.mark.parametrize("name", ["a\\b", 'a"b', "a;b", "a,b", "a b"])
def test_a_scenario_names_a_copy_of_a_map_whose_name_would_break_it(name):
    mazemark("generate --generator noise --size 20 --count 1 --format movingai --out c")
    shutil.copy("c/000000.map", f"{name}.map")
    mazemark("scenario", f"{name}.map", "--out", f"{name}.map.scen")
    assert {row["map"] for row in run_rows("--solver astar", f"{name}.map.scen")} == {"a_b.map"}


def test_scenarios_of_one_map_share_its_preparation():
    write_scenario()
    shutil.copyfile("m.scen", "n.scen")
    lines = mazemark("run m.scen n.scen --solver hub-labels").stdout
    rows = list(csv.DictReader(lines.splitlines()))
    assert [row["status"] for row in rows] == ANSWERS * 2
    assert len({row["prepare_ns"] for row in rows}) == 1


def test_a_scenario_of_version_0_has_no_header_or_size():
    write_scenario()
    Path("old.scen").write_text("".join(f"0 m.map {' '.join(map(str, q))}\n" for q in QUERIES))
    assert [row["status"] for row in run_rows("old.scen --solver astar")] == ANSWERS
    Path("new.scen").write_text("version 2\n5 6\nP 0 0 1 1\nQ 0 0 0 5 4 9\n")
    assert "maps that change" in refusal("run new.scen")
