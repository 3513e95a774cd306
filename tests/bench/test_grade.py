import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from support.cli import BINARY, ROOT, mazemark, read_rows, refusal

RIGHT = (ROOT / "docs/examples/student.py").read_text()
PYTHON = f"{sys.executable} -S"
TOTAL = "23"


def student(name, old="", new="", code=RIGHT):
    assert old in code
    Path(f"{name}.py").write_text(code.replace(old, new) if old else code)
    return f"{name}={PYTHON} {name}.py"


def grade(options, *programs):
    mazemark(f"grade {options} --out marks --force", *programs)
    return {row["name"]: row for row in read_rows("marks/marks.csv")}


def smallest(name):
    return Path(f"marks/{name}.txt").read_text().split()[2:]


def test_the_usual_faults_are_caught_and_shrunk():
    marks = grade(
        "",
        student("right"),
        student("never_up", ", (r - 1, c)"),
        student("stack", "popleft", "pop"),
        student("ghost", ' if grid[r][c] != "#"'),
        student("diagonal", "(r, c + 1),", "(r + 1, c + 1), (r, c + 1),"),
        student("backwards", "reversed(path)", "path"),
        student("xy", "*reversed(path)", "[cell[::-1] for cell in reversed(path)]"),
        student("leaps", "reversed(path)", "[start, goal]"),
        student("unsure", "if goal in parents", "if True"),
    )
    assert (marks["right"]["passed"], marks["right"]["reason"]) == (TOTAL, "")
    assert not list(Path("marks").glob("right.*"))
    assert smallest("never_up") == ["G", "S"]
    assert Path("marks/never_up.log").read_text() == "No path\n"
    assert "goal above" in marks["never_up"]["failed_cases"]
    assert sorted("".join(smallest("ghost")).replace(".", "")) == ["#", "G", "S"]
    reasons = {
        "stack": "a shortest one",
        "ghost": "is a wall",
        "diagonal": "is not one move",
        "backwards": "backwards",
        "xy": "column before its row",
        "leaps": "",
        "unsure": "KeyError",
    }
    for name, reason in reasons.items():
        assert reason in marks[name]["reason"] and marks[name]["passed"] != TOTAL
        assert name in "".join(ElementTree.parse(f"marks/{name}.svg").getroot().itertext())


def test_no_row_column_or_wall_can_go_from_the_smallest_maze():
    def fails(rows):
        maze = f"{len(rows)} {len(rows[0])}\n" + "\n".join(rows)
        printed = [
            subprocess.check_output([sys.executable, f"{name}.py"], input=maze, text=True)
            for name in ["right", "stack"]
        ]
        return printed[0].count("(") != printed[1].count("(")

    grade("", student("right"), student("stack", "popleft", "pop"))
    rows = smallest("stack")
    text = "/".join(rows)
    smaller = [
        *(rows[:r] + rows[r + 1 :] for r in range(len(rows))),
        *([row[:c] + row[c + 1 :] for row in rows] for c in range(len(rows[0]))),
        *(f"{text[:i]}.{text[i + 1 :]}".split("/") for i, mark in enumerate(text) if mark == "#"),
    ]
    assert fails(rows)
    assert not any(fails(less) for less in smaller if set("SG") <= set("".join(less)))


def test_other_inputs_answers_and_expectations():
    subprocess.run(
        ["g++", "-std=c++17", "-o", "bfs", ROOT / "tests/support/student.cpp"], check=True
    )
    programs = "right=./bfs", "square=./bfs square", "cells=./bfs counts-cells"
    for answer, passing in [("length", {"right"}), ("'says:Path is'", {"right", "cells"})]:
        marks = grade(f"--input matrix --answer {answer}", *programs)
        assert {name for name, row in marks.items() if row["passed"] == TOTAL} == passing
    assert not Path("marks/cells.txt").exists()

    from_one = student("one", "*reversed(path)", "[[r + 1, c + 1] for r, c in reversed(path)]")
    assert grade("--base 1", from_one)["one"]["passed"] == TOTAL
    assert grade("--expect path", student("dfs", "popleft", "pop"))["dfs"]["passed"] == TOTAL
    solver = f"json={PYTHON} {ROOT}/docs/examples/solver.py"
    assert grade("--protocol json", solver)["json"]["passed"] == TOTAL


def test_a_broken_program_costs_only_its_own_marks_and_leaves_no_process():
    escapee = "import os, time\nif not os.fork():\n    os.setsid()\n    time.sleep(600)\n"
    marker = str(Path("escapee.py").resolve())
    student("escapee", code=escapee + RIGHT)
    marks = grade(
        "--timeout 1 --count 0",
        "missing=./nowhere",
        "hangs=sleep 600",
        "floods=yes",
        student("crashes", code="import os, sys\nsys.stderr.buffer.write(b'\\xff')\nos.abort()"),
        f"escapee={PYTHON} {marker}",
        student("right"),
    )
    assert [row["passed"] for row in marks.values()] == ["0", "0", "0", "0", "15", "15"]
    causes = ["cannot start", "no answer in 1 s", "output ran past", "signal 6"]
    assert all(cause in row["reason"] for cause, row in zip(causes, marks.values(), strict=False))
    assert subprocess.run(["pgrep", "-f", marker]).returncode == 1


def test_a_reader_of_the_table_that_the_shell_started_is_no_orphan():
    script = 'exec > >(cat); exec "$0" grade a=true --count 0'
    assert b"/15" in subprocess.check_output(["bash", "-c", script, BINARY])


def test_names_stay_text():
    names = ["=1+1", '../O\'Neil, "Z"', "Zoë <b>", "+x"]
    marks = grade("--count 0", *(f"{name}=true" for name in names))
    assert list(marks) == ["'=1+1", names[1], names[2], "'+x"]
    assert [path.name for path in Path().iterdir()] == ["marks"]
    assert len(list(Path("marks").glob("*.txt"))) == 4
    assert "Zoë <b>" in ElementTree.parse("marks/Zoë <b>.svg").getroot().itertext()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("", "name a program"),
        ("true", "NAME=COMMAND"),
        ("a=true a=true", "two programs"),
        ("a=true --answer says", "says:TEXT"),
        ("a=true --protocol json --base 1", "its own"),
        ("b=true --out .", "--force"),
        ("'b=cat b.txt' --out . --force", "one of the inputs"),
    ],
)
def test_bad_usage(words, cause):
    Path("b.txt").write_text("mine")
    assert cause in refusal(f"grade {words}")
    assert Path("b.txt").read_text() == "mine"
