import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest

from support.cli import BINARY, ROOT, mazemark, refusal
from support.grading import PYTHON, RIGHT, TOTAL, grade


def student(name, old="", new="", code=RIGHT):
    assert old in code
    Path(f"{name}.py").write_text(code.replace(old, new) if old else code)
    return f"{name}={PYTHON} {name}.py"


def smallest(name):
    return Path(f"marks/{name}.txt").read_text().split()[2:]


def test_the_usual_faults_are_caught_and_shrunk():
    marks = grade(
        "--strict",
        student("right"),
        student("never_up", ", (r - 1, c)"),
        student("stack", "popleft", "pop"),
        student("ghost", ' if grid[r][c] != "#"'),
        student("diagonal", "(r, c + 1),", "(r + 1, c + 1), (r, c + 1),"),
        student("backwards", "reversed(path)", "path"),
        student("xy", "*reversed(path)", "[cell[::-1] for cell in reversed(path)]"),
        student("leaps", "reversed(path)", "[start, goal]"),
        student("unsure", "if goal in parents", "if parents[1, 1] and goal in parents"),
    )
    assert (marks["right"]["passed"], marks["right"]["reason"]) == (TOTAL, "")
    assert [path.name for path in Path("marks").glob("right.*")] == ["right.html"]
    assert [row for row in smallest("never_up") if row != "."] == ["G", "S"]
    assert Path("marks/never_up.log").read_text() == "No path\n"
    assert "goal above" in marks["never_up"]["failed_cases"]
    assert set("".join(smallest("ghost"))) - {"."} == {"#", "G", "S"}
    reasons = {
        "stack": "a shortest one",
        "ghost": "is a wall",
        "diagonal": "is not one move",
        "backwards": "backwards",
        "xy": "column before its row",
        "leaps": "is not one move",
        "unsure": "KeyError",
    }
    for name, reason in reasons.items():
        assert reason in marks[name]["reason"] and marks[name]["passed"] != TOTAL
        assert name in "".join(ElementTree.parse(f"marks/{name}.svg").getroot().itertext())


def test_the_example_passes_the_random_mazes_too():
    table = mazemark("grade --timeout 600", student("right")).stdout
    assert "36/36" in table


def test_other_inputs_answers_and_expectations():
    subprocess.run(
        ["g++", "-std=c++17", "-o", "bfs", ROOT / "tests/support/student.cpp"], check=True
    )
    programs = "right=./bfs", "square=./bfs square", "cells=./bfs counts-cells"
    for answer, passing in [("length", {"right"}), ("'says:Path is'", {"right", "cells"})]:
        marks = grade(f"--input matrix --answer {answer}", *programs, count=8)
        assert {name for name, row in marks.items() if row["passed"] == row["total"]} == passing
    assert not Path("marks/cells.txt").exists()

    from_one = student("one", "*reversed(path)", "[[r + 1, c + 1] for r, c in reversed(path)]")
    assert grade("--strict --base 1", from_one)["one"]["passed"] == TOTAL
    assert grade("--expect path", student("dfs", "popleft", "pop"))["dfs"]["passed"] == TOTAL
    solver = f"json={PYTHON} {ROOT}/docs/examples/solver.py"
    assert grade("--protocol json", solver)["json"]["passed"] == TOTAL


@pytest.mark.parametrize("options", ["", "--no-sandbox"])
@pytest.mark.heavy
def test_a_broken_program_costs_only_its_own_marks_and_leaves_no_process(options):
    # On one maze it also keeps the pipes open, which must not hold up the marks.
    escapee = (
        "import os, time\nif not os.fork():\n    os.setsid()\n"
        "    if grid != ['SG']: os.closerange(0, 3)\n    time.sleep(600)\n"
    )
    marker = str(Path("escapee.py").resolve())
    student("escapee", code=RIGHT + escapee)
    marks = grade(
        options,
        "missing=./nowhere",
        "floods=yes",
        student("crashes", code="import os, sys\nsys.stderr.buffer.write(b'\\xff')\nos.abort()"),
        f"escapee={PYTHON} {marker}",
        student("right"),
    )
    assert [row["passed"] for row in marks.values()] == ["0", "0", "0", TOTAL, TOTAL]
    causes = ["cannot start", "output ran past", "signal 6"]
    assert all(cause in row["reason"] for cause, row in zip(causes, marks.values(), strict=False))
    assert subprocess.run(["pgrep", "-f", marker]).returncode == 1


def test_a_program_that_hangs_is_spared_most_cases():
    marks = grade(
        "", student("hangs", "parents: dict", "while rows > 1: pass\nparents: dict"), timeout=0.05
    )["hangs"]
    assert marks["reason"] == "no answer in 0.05 s" and "open 100x100" in marks["failed_cases"]
    assert "a loop" in marks["not_run"] and "a loop" not in marks["failed_cases"]


def test_a_reader_of_the_table_that_the_shell_started_is_no_orphan():
    script = 'exec > >(cat); exec "$0" grade a=true --count 0'
    assert b"/28" in subprocess.check_output(["bash", "-c", script, BINARY])


def test_a_command_that_names_the_working_folder_can_be_marked_again():
    for _ in range(2):
        assert grade("", student("right") + " .")["right"]["passed"] == TOTAL


def test_names_stay_text():
    names = ["=1+1", '../O\'Neil, "Z"', "Zoë <b>", "+x"]
    marks = grade("", *(f"{name}=true" for name in names))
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
        ("'b=cat --file=b.txt' --out . --force", "one of the inputs"),
    ],
)
def test_bad_usage(words, cause):
    Path("b.txt").write_text("mine")
    assert cause in refusal(f"grade {words}")
    assert Path("b.txt").read_text() == "mine"
