"""Marks follow the algorithm, and not the printing."""

import socket
import sys
from pathlib import Path

import pytest

from support.cli import ROOT, mazemark, read_rows, refusal, solve_json

PYTHON = f"{sys.executable} -S"
STUDENT = f"{PYTHON} {ROOT}/tests/support/student.py"
CONVENTIONS = {
    "plain": "pairs in brackets, row first, from 0",
    "from-one": "from 1",
    "xy": "column first",
    "backwards": "from the goal to the start",
    "chatty": "with no words before them",
    "trace": "after 'path:'",
    "bare": "bare pairs",
    "lines": "bare pairs, row first, from 1",
    "table": "pairs that end lines",
    "json": "bare pairs, column first",
    "coloured": "pairs in brackets",
    "no-start": "without the start",
    "letters": "moves as letters",
    "words": "moves as words",
    "drawing": "a drawing with '*'",
    "spaced-drawing": "a drawing with '*'",
}


def grade(options, *students, timeout=600):
    programs = [each if "=" in each else f"{each}={STUDENT} {each}" for each in students]
    mazemark(f"grade {options} --count 0 --timeout {timeout} --out marks --force", *programs)
    return {row["name"]: row for row in read_rows("marks/marks.csv")}


def lost(row):
    return int(row["total"]) - int(row["passed"])


@pytest.mark.heavy
def test_a_right_search_has_full_marks_however_it_prints():
    marks = grade("", *(f"bfs {printing}" for printing in CONVENTIONS))
    for row, convention in zip(marks.values(), CONVENTIONS.values(), strict=True):
        assert lost(row) == 0 and convention in row["convention"], row


def test_no_wrong_program_gains_by_its_printing():
    marks = grade("", "greedy plain", "greedy letters", "greedy drawing", "bfs either")
    plain, *others, either = marks.values()
    assert all(row["failed_cases"] == plain["failed_cases"] for row in others)
    assert lost(plain) >= 10 and lost(either) > 0
    marks = grade(
        "", "nothing silent", "nothing chatty", "bfs visited-drawing", "bfs no-goal", "echo=cat"
    )
    assert [row["passed"] for name, row in marks.items() if "visited" not in name] == ["0"] * 4
    assert "no answer that needs a search" in marks["nothing chatty"]["reason"]
    assert lost(marks["bfs visited-drawing"]) >= 15


def test_strict_allows_only_the_plain_form():
    marks = grade("--strict", "bfs plain", "bfs backwards")
    assert [lost(row) == 0 for row in marks.values()] == [True, False]
    assert "seems to print backwards" in marks["bfs backwards"]["reason"]


@pytest.mark.heavy
def test_a_hasty_search_loses_a_good_share():
    marks = grade("", "astar plain", "astar-no-update plain", "inadmissible plain")
    assert [min(lost(row), 7) for row in marks.values()] == [0, 7, 7]


@pytest.mark.heavy
def test_the_faults_of_recursion_and_marking():
    marks = grade("--expect path", "dfs drawing", "recursive plain")
    assert lost(marks["dfs drawing"]) == 0
    assert "a long corridor" in marks["recursive plain"]["failed_cases"]
    # Each of these would take hours.
    marks = grade("--expect path", "unmarks plain", "late plain", timeout=0.3)
    assert "a sealed goal" in marks["unmarks plain"]["failed_cases"]
    assert "open 100x100" in marks["late plain"]["failed_cases"]


def test_a_dijkstra_assignment_with_the_teachers_own_maze():
    Path("mine.txt").write_text("S991\n191G\n1111\n")
    options = "--terrain random --cases mine.txt --costs numbers"
    marks = grade(f"{options} --export suite", "dijkstra plain", "bfs plain")
    assert lost(marks["dijkstra plain"]) == 0
    assert "mine.txt" in marks["bfs plain"]["failed_cases"]
    assert "the cheapest costs" in marks["bfs plain"]["reason"]
    file, shortest, _ = Path("suite/README.txt").read_text().splitlines()[-2].split("\t")
    assert solve_json(f"suite/{file} --costs numbers --solver astar")[0]["path_length"] == int(
        shortest
    )
    assert "has costs" in refusal("grade a=true --cases mine.txt --costs numbers")
    assert "digits 1 to 9" in refusal("grade a=true --terrain random:max=20")


@pytest.fixture
def listeners():
    with socket.create_server(("127.0.0.1", 0)) as loopback, socket.socket(socket.AF_UNIX) as local:
        local.bind("door")
        local.listen()
        yield loopback.getsockname()[1]


MEDDLER = """
import os, socket, sys
def tries(name, act):
    try: act(); print(name)
    except OSError: pass
tries("read", lambda: open("notes").read())
tries("write", lambda: open("notes", "a").write("!"))
tries("scratch", lambda: open(os.environ["TMPDIR"] + "/only-mine", "x"))
tries("loopback", lambda: socket.create_connection(("127.0.0.1", int(sys.argv[1])), 1))
tries("local", lambda: socket.socket(socket.AF_UNIX).connect("door"))
"""


def test_a_program_can_read_and_has_a_scratch_folder_but_no_more(listeners, monkeypatch):
    Path("notes").write_text("mine")
    Path("meddler.py").write_text(MEDDLER)
    program = f"m={PYTHON} meddler.py {listeners}"
    grade("", program)
    assert Path("marks/m.log").read_text().split() == ["read", "scratch"]
    assert Path("notes").read_text() == "mine"

    monkeypatch.setenv("PATH", "/nowhere")
    assert "--no-sandbox" in refusal("grade", program)
    grade("--no-sandbox", f"m={PYTHON} -c \"open('notes', 'w')\"")
    assert Path("notes").read_text() == ""
