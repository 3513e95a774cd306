"""Marks follow the algorithm, and not the printing."""

from pathlib import Path

import pytest

from support import grading
from support.cli import ROOT, refusal, solve_json
from support.grading import PYTHON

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
    **dict.fromkeys(["dots", "framed-dots", "listed-dots"], "a drawing with '.'"),
    **dict.fromkeys(["bits", "packed-bits", "listed-bits", "numpy-bits", "booleans"], "with '1'"),
    **dict.fromkeys(["steps", "touching-steps"], "a drawing with step numbers"),
    **dict.fromkeys(["raises", "exits", "infinite"], "pairs in brackets"),
}


def grade(options, *students, timeout=600):
    programs = [each if "=" in each else f"{each}={STUDENT} {each}" for each in students]
    return grading.grade(options, *programs, timeout=timeout)


def lost(row):
    return int(row["total"]) - int(row["passed"])


@pytest.mark.heavy
def test_a_right_search_has_full_marks_however_it_prints():
    marks = grade("", *(f"bfs {printing}" for printing in CONVENTIONS))
    for row, convention in zip(marks.values(), CONVENTIONS.values(), strict=True):
        assert lost(row) == 0 and convention in row["convention"], row


def test_no_wrong_program_gains_by_its_printing():
    printings = ["plain", "letters", "drawing", "dots", "bits", "steps", "raises"]
    marks = grade("", *(f"greedy {printing}" for printing in printings), "bfs either")
    plain, *others, either = marks.values()
    assert all(row["failed_cases"] == plain["failed_cases"] for row in others)
    assert lost(plain) >= 10 and lost(either) > 0
    marks = grade(
        "", "nothing silent", "nothing chatty", "bfs visited-drawing", "bfs no-goal", "echo=cat"
    )
    assert [row["passed"] for name, row in marks.items() if "visited" not in name] == ["0"] * 4
    assert "no answer that needs a search" in marks["nothing chatty"]["reason"]
    assert lost(marks["bfs visited-drawing"]) >= 15


@pytest.mark.heavy
def test_the_floor_and_the_visited_cells_are_no_path():
    students = "floor dots", "floor bits", "visited bits", "visited steps", "visited dots"
    assert {row["passed"] for row in grade("", *students).values()} == {"0"}


@pytest.mark.parametrize("options", ["--input matrix", "--terrain mud", "--terrain random"])
def test_the_input_is_no_path(options):
    assert grade(options, "echo=cat")["echo"]["passed"] == "0"


def test_a_program_that_prints_only_lengths_is_told_of_the_option():
    marks = grade("", "bfs length", "nothing chatty")
    assert ["--answer length" in row["reason"] for row in marks.values()] == [True, False]
    assert lost(grade("--answer length", "bfs length")["bfs length"]) == 0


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
