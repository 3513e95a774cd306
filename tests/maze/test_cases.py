"""Mazes whose answers follow from the definitions, in the forms that people type."""

import csv
from pathlib import Path

import pytest

from support.cli import CASES, mazemark, refusal, run_rows, solve_json

ANSWERS = list(csv.DictReader((CASES / "answers.csv").read_text().splitlines()))


@pytest.mark.parametrize(
    "case", ANSWERS, ids=lambda case: "{file} {options} {solver}".format(**case)
)
def test_answer(case):
    (answer,) = solve_json(
        f"{case['options']} --solver {case['solver']}",
        CASES / case["file"],
        status=0 if case["status"] == "found" else 1,
    )
    assert answer["status"] == case["status"]
    assert answer["path_length"] == (int(case["path_length"]) if case["path_length"] else None)
    if case["status"] != "gave_up":
        assert [answer["visited"], answer["expanded"]] == [
            int(case["visited"]),
            int(case["expanded"]),
        ]


def test_classic_path():
    expected = "1,1 2,1 3,1 3,2 3,3 3,4 3,5 4,5 5,5 6,5 7,5 7,6 7,7 7,8 8,8"
    answers = solve_json("--solver dfs,backtrack,bfs", CASES / "core/classic.csv")
    assert [" ".join(f"{r},{c}" for r, c in a["path"]) for a in answers] == [expected] * 3


BROUGHT = list(csv.DictReader((CASES / "brought/answers.csv").read_text().splitlines()))
#: Any other file of those that may be refused must be solved.
CAUSES = {
    "blank-corridor.txt": "line 2: this empty line could be a row of floor",
    "cases-with-sizes.txt": "2 mazes, on lines 3..5, 8..10",
    "pacman-stray-letter.txt": "unknown character 'B'",
    "settings.yaml": "there is no maze in it",
    "trailing-coordinates.txt": "--start 0,0 --goal 2,0",
    "two-matrices.txt": "2 mazes, on lines 1..3, 5..7",
    "two-mazes.txt": "2 mazes, on lines 1..3, 5..7",
    "utf16.txt": "it is UTF-16 text",
    "zero-is-wall.csv": "--wall 0 gives a path",
}


@pytest.mark.parametrize("case", BROUGHT, ids=lambda case: "{file} {options}".format(**case))
def test_a_file_of_each_kind_that_people_bring(case):
    path = CASES / "brought" / case["file"]
    if "refused" in case["status"] and case["file"] in CAUSES:
        assert CAUSES[case["file"]] in refusal("solve", path)
        return
    (row,) = run_rows(f"{case['options']} --solver bfs", path)
    assert row["path_length"] == case["path_length"] != ""
    assert solve_json(f"--solver bfs --maze {row['maze']}")[0]["visited"] == int(row["visited"])


MISREAD = list(csv.DictReader((CASES / "misread/answers.csv").read_text().splitlines()))
#: These are refused, with these words. If they are options, they then give the answer.
REFUSALS = {
    "bars-and-underscores.txt": "--wall '|_'",
    "costs.txt": "; --costs numbers gives a path",
    "goal-is-first-open-cell.txt": "give --start",
    "image-0-255.npy": "--wall 0",
    "letter-floor-open-field.txt": "--wall m",
    "mms-rooms.num": "a list of coordinates",
    "one-is-open-one-gap.txt": "--wall 0",
    "own-drawing.png": "what its coloured spots mark",
    "size-and-start.txt": "; --line 2..6 --start 3,3 gives a path",
    "two-costs.txt": "; --costs numbers gives a path",
    "wall-list.txt": "a list of coordinates",
    "white-walls.png": "--wall light",
}


@pytest.mark.parametrize("case", MISREAD, ids=lambda case: case["file"])
def test_a_file_that_is_easy_to_misread(case):
    path, options = CASES / "misread" / case["file"], case["options"]
    if case["file"] in REFUSALS:
        options = REFUSALS[case["file"]]
        assert "refused" in case["status"] and options in refusal("solve", path)
        if not options.startswith("--"):
            return
    (row,) = run_rows(f"{options} --solver bfs", path)
    assert row["status"] in case["status"]
    assert case["path_length"] in [row["path_length"], ""]


def test_run_says_how_it_read_each_kind_and_names_every_bad_file():
    Path("d").mkdir()
    for name, rows in {"a": "S.#\n..G", "b": "S#.\n..G", "c": "0 1\n0 0"}.items():
        Path("d", name).write_text(rows)
    told = mazemark("run d").stderr
    assert "d/a and 1 more: text; '#' is wall" in told and "d/c: text; '1' is wall" in told
    for name in "xy":
        Path("d", name).write_text("S.#\n.G")
    assert all(words in refusal("run d") for words in ["2 files", "d/x: line", "d/y: line"])


def test_a_pacman_layout_may_be_full_of_dots():
    Path("m.lay").write_text("%%%%%%%\n%.....%\n%.%%% %\n%... P%\n%%%%%%%\n")
    assert solve_json("--solver bfs m.lay")[0]["path_length"] == 2


@pytest.mark.parametrize(("old", "new"), [(",", ", "), (",", ";"), (" ", '" "'), (",\n", ",,\n")])
def test_a_separator_that_ends_each_row_is_no_cell(old, new):
    text = (CASES / "misread/trailing-comma-space-floor.csv").read_text()
    Path("m.csv").write_text(text.replace(old, new))
    assert solve_json("--solver bfs m.csv")[0]["path_length"] == 20
