"""Files with costs, in the forms that people save them."""

import csv
from pathlib import Path

import numpy as np
import pytest

from support.cli import CASES, mazemark, refusal, run_rows, solve_json

TERRAIN = CASES / "terrain"
ANSWERS = list(csv.DictReader((TERRAIN / "answers.csv").read_text().splitlines()))
CLEAN = "1,2.5,inf,4\n3,0.5,7,1\n9,0,2,6\n"
MAP = "type octile\nheight 3\nwidth 5\nmap\n.TTT.\n.SWS.\n@@.@@\n"


@pytest.mark.parametrize("case", ANSWERS, ids=lambda case: "{file} {options}".format(**case))
def test_answer(case):
    solvers = "dijkstra,astar,astar:heuristic=landmarks"
    for row in run_rows(f"{case['options']} --solver {solvers}", TERRAIN / case["file"]):
        assert row["status"] == case["status"]
        assert float(row["path_length"] or -1) == pytest.approx(float(case["path_length"] or -1))


def checksum_of(text, options="--costs numbers"):
    Path("maze").write_bytes(text if isinstance(text, bytes) else text.encode())
    (row,) = run_rows(f"maze {options} --solver bfs")
    return row["checksum"]


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff1;2,5;Inf;4\r\n3;0,5;7;1\r\n;;;\r\n9;-1;2;6\r\n",
        "Costs of the north field\n3 4\n 1 2.5  # 4\n 3  .5  7 .\n 9   X  2 6\n\nSurveyed in May\n",
        ",0,1,2,3\n0,1,2.5,inf,4\n1,3,0.5,7,1\n2,9,0,2,6\n",
        '"","V1","V2","V3","V4"\n"1",1,2.5,Inf,4\n"2",3,0.5,7,1\n"3",9,0,2,6\n',
        "a,b,c,d\n" + CLEAN,
        "1.0e+00\t2.5e+00\tinf\t4\n3\t5e-01\t7\t1\n9\t0.0\t2\t6\n",
        "costs = [[1, 2.5, np.inf, 4], [3, 0.5, 7, 1], [9, 0, 2, 6]]\n",
        "[[1.  2.5 inf 4. ]\n [3.  0.5 7.  1. ]\n [9.  0.  2.  6. ]]\n",
        CLEAN.replace("1,2.5", "S,2.5"),
    ],
)
def test_a_table_reads_as_the_clean_one(text):
    assert checksum_of(text) == checksum_of(CLEAN)


def test_arrays_and_digits_read_as_tables():
    np.save("costs.npy", np.loadtxt(CLEAN.splitlines(), np.float32, delimiter=","))
    assert checksum_of(Path("costs.npy").read_bytes()) == checksum_of(CLEAN)
    assert checksum_of("Day 15\n3 3\n1 3\n#19\n204\n") == checksum_of("1,1,3\n0,1,9\n2,0,4\n")
    assert checksum_of("193\n219\n", "--costs numbers --wall 9") == checksum_of("103\n210\n")


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (CLEAN, "", "--costs numbers"),
        ("1234\n5678\n9123\n", "", "--costs numbers"),
        (CLEAN.replace("7", "nan"), "--costs numbers", "line 2: cell 3 is NaN"),
        (CLEAN.replace("7", ""), "--costs numbers", "line 2: cell 3 is empty"),
        (CLEAN.replace("6", "six"), "--costs numbers", "line 3: unknown value 'six'"),
        (CLEAN.replace(",6", ""), "--costs numbers", "line 3: ragged"),
        (CLEAN.replace("7", "1e30"), "--costs numbers", "overflow"),
        ("0,1,2,3\n" + CLEAN, "--costs numbers", "costs or column numbers"),
        (CLEAN + "\n" + CLEAN, "--costs numbers", "2 mazes"),
        ("S.~m\n.~mG\n", "--costs ~=5", "'m' has no cost"),
        ("S.TTT\n.~~~.\n", "--costs ~=5", "'T' has no cost"),
        ("#S=~G\n##=~.\n", "--costs ~=5", "'=' has no cost"),
        ("S.~G\n", "--costs water=5", "one character"),
        ("S.~G\n", "--costs ~=deep", "must be a number"),
        ("S.~G\n", "--costs ~=2,~=3", "two costs"),
        ("S.~G\n", "--costs weights", "no file 'weights'"),
        (MAP, "--costs numbers", "symbols, not numbers"),
        ('{"rows": [".."]}', "--costs numbers", "their own costs"),
        ('{"rows": [".."], "costs": [[1]]}', "", "1 lists of 2 numbers"),
        ("P1 2 2 0 0 0 0", "--costs numbers", "no symbols or numbers"),
    ],
)
def test_what_is_unclear_is_refused(text, options, cause):
    Path("maze").write_text(text)
    assert cause in refusal(f"solve maze {options}")


def test_a_legend_is_read_as_people_type_it():
    numbers = checksum_of("S,5,5\n.5,.5,G\n")
    assert checksum_of("SWW\n==G\n", "--costs 'w=5, ==0.5, g=7'") == numbers
    assert checksum_of("10,12,12\n11,11,10\n", "--costs 10=1,11=0.5,12=5") == numbers
    assert checksum_of("A,B,C\n1,5,5\n.5,.5,1\n") == numbers


def test_a_row_of_one_priced_symbol_is_no_rule():
    assert checksum_of("~~~~\nS..G\n", "--costs ~=5") == checksum_of("5555\nS11G\n")


def test_a_scenario_takes_a_weight_file_and_its_rows_need_none():
    Path("a.map").write_text(MAP)
    Path("a.scen").write_text(
        "version 1\n0\ta.map\t5\t3\t0\t0\t4\t0\t0\n0\ta.map\t5\t3\t0\t1\t2\t2\t0\n"
    )
    Path("weights").write_text("terrain weights\r\n. 1\r\n@ 0\r\n\r\nT\t1.5\r\nS 2\r\nW 4\r\n")
    rows = run_rows("a.scen --costs weights --moves 8:step=mean4 --solver astar")
    assert [row["path_length"] for row in rows] == ["5.5", "7"]
    assert rows[0]["terrain"] == "legend:.=1:%40=0:S=2:T=1.5:W=4"
    assert rows[0]["published_length"] == ""
    typed = run_rows("a.scen --costs 'T=1.5, S=2, W=4' --solver astar")
    assert [row["checksum"] for row in typed] == [row["checksum"] for row in rows]
    Path("weights").unlink()
    (again,) = solve_json(f"--maze {rows[1]['maze']} --moves 8:step=mean4 --solver dijkstra")
    assert (again["path_length"], again["steps"]) == (7, 3)
    assert "no place for the costs" in refusal("scenario a.map --costs T=2 --out b.scen")


def test_the_terminal_shows_the_costs():
    text = mazemark("solve --costs ~=5,m=2 --solver bfs,dijkstra", TERRAIN / "river.txt").stdout
    assert "lowest cost 16" in text and "bfs: found, cost 28 in 8 steps" in text
    assert "S.55555.G" in text.replace("*", ".")
