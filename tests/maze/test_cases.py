"""Mazes whose answers follow from the definitions, in the forms that people type."""

import csv

import pytest

from support.cli import CASES, solve_json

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
