"""A folder of submissions is built and marked, and its marks go where a teacher needs them."""

import json
from html.parser import HTMLParser
from pathlib import Path

import pytest

from support.cli import ROOT, mazemark, refusal
from support.grading import RIGHT, TOTAL, grade, write

STACK = RIGHT.replace("popleft", "pop")
#: Each of these prints the word that its other file gives it.
SEVERAL_FILES = {
    "py/solve.py": "import words\nprint(words.WORD)",
    "py/test_solve.py": "import solve",
    "py/course.py": "",
    "py/words.py": "WORD = 'python'",
    "c/src/-a.c": '#include "b.h"\n#include "course.h"\nint main() { say(word()); }',
    "c/src/b.c": 'const char* word(void) { return "c"; }',
    "c/include/b.h": "const char* word(void);",
    "java/test/BTest.java": "import org.junit.Test;",
    "cpp/main.cpp": '#include <cstdio>\n#include "word.cpp"\nint main() { puts(word); }',
    "cpp/word.cpp": 'const char* word = "c++";',
    "cpp/test.cpp": "int main() {}",
    "java/hw/A.java": "package hw;\npublic class A { public static void main(String[] a) "
    "{ System.out.println(B.WORD); } }",
    "java/hw/B.java": 'package hw;\nclass B { static String WORD = "java"; }',
    "Zoë O'Neil.java": "public class Main {\n public static void main(String[] a) "
    '{ System.out.println("alone"); } }',
}


@pytest.mark.heavy
def test_each_language_is_built_by_its_extension():
    write({f"class/{name}": text for name, text in SEVERAL_FILES.items()})
    write({"lib/course.h": "void say(const char*);", "lib/course.py": ""})
    write({"lib/course.c": "#include <stdio.h>\nvoid say(const char* word) { puts(word); }"})
    Path("class/java/hw/C.java").write_bytes(b"// Jos\xe9")
    marks = grade("class --allow lib")
    printed = {name: Path(f"marks/{name}.log").read_text().strip() for name in marks}
    assert printed == {
        "Zoë O'Neil": "alone",
        "c": "c",
        "cpp": "c++",
        "java": "java",
        "py": "python",
    }


class Text(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.text, self.tags = "", set()
        self.feed(Path(path).read_text())

    def handle_data(self, data):
        self.text += data

    def handle_starttag(self, tag, _attributes):
        self.tags.add(tag)


def test_each_student_has_a_mark_a_reason_and_a_page():
    write(
        {
            "class/ann.py": RIGHT + "open('output.txt', 'x')",
            "class/bob/search.py": STACK,
            "class/<img>.py": "print('<script>')",
            "class/cat.c": "int main() { return missing; }",
            "class/dan.pdf": "",
            "class/eve/one.py": RIGHT,
            "class/eve/two.py": RIGHT,
            "class/.DS_Store": "",
        }
    )
    before = sorted(Path("class").rglob("*"))
    marks = grade("class")
    assert list(marks) == ["<img>", "ann", "bob", "cat", "dan", "eve"]
    assert (marks["ann"]["percent"], marks["cat"]["percent"]) == ("100.0", "0.0")
    assert float(marks["bob"]["percent"]) == round(100 * int(marks["bob"]["passed"]) / 28, 1)
    reasons = {"cat": "cat.c:1:21: error", "dan": "no source", "eve": "one.py and two.py"}
    for name, words in {**reasons, "bob": "a shortest one"}.items():
        assert words in marks[name]["reason"] and words in Text(f"marks/{name}.html").text
    assert "28 of 28" in Text("marks/ann.html").text and "svg" in Text("marks/bob.html").tags
    page = Text("marks/<img>.html")
    assert "<script>" in page.text and not page.tags & {"script", "img"}
    assert sorted(Path("class").rglob("*")) == before


def test_another_language_has_commands_and_a_library_is_at_hand():
    write({"course/search.py": RIGHT, "class/a b;.sh": "python3 -m search", "class/c.sh": "exit 3"})
    marks = grade("class --allow course --build 'cp {} built' --run './built'")
    assert marks["a b;"]["passed"] == TOTAL and "exit status 3" in marks["c"]["reason"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("class --run 'pyhton3 {}'", "'pyhton3': it is not on the PATH"),
        ("class --build 'gxx {}' --run ./a", "'gxx': it is not on the PATH"),
        ("class --run 'python3 mian.py'", "check --build and --run"),
        ("class --build true", "--build needs --run"),
        ("class --allow nowhere", "does not exist"),
        ("class --format gradescope", "one submission"),
        ("class --fail-below 80", "--fail-below"),
        ("class --out class/ann.py", "ann.py"),
        ("class --out class", "need another folder"),
        ("clas", "no folder 'clas'"),
        ("other", "--build and --run"),
    ],
)
def test_a_slip_of_the_teachers_is_nobodys_zero(words, cause):
    write({"class/ann.py": RIGHT, "class/bob.py": RIGHT, "other/a.rs": "", "other/b.rs": ""})
    out = "" if "--out" in words else "--out marks"
    assert cause in mazemark(f"grade {words} --count 0 {out}", status=(2, 3)).stderr
    assert not Path("marks/marks.csv").exists()


def test_a_missing_compiler_stops_the_command():
    write({"class/ann.c": "int main() {}"})
    assert "'gcc': it is not on the PATH" in refusal("grade class", env={"PATH": "/nowhere"})


def test_a_tool_that_needs_more_than_the_sandbox_shows_stops_the_command():
    write({"class/a.x": "", "settings": "", "tools/shim": f"#!/bin/sh\ncat {Path.cwd()}/settings"})
    Path("tools/shim").chmod(0o755)
    path = {"PATH": f"{Path.cwd()}/tools:/usr/bin:/bin"}
    assert "does not run in the sandbox" in refusal("grade class --run shim", env=path)
    assert grade("class --run shim --allow settings", env=path)["a"]["passed"] == "0"


@pytest.mark.parametrize("program", ["submission", "me=./submission"])
def test_gradescope_has_a_test_for_each_case(program):
    write({"submission/main.py": "import search", "submission/search.py": STACK})
    results = json.loads(mazemark(f"grade {program} --format gradescope --timeout 600").stdout)
    tests = results["tests"]
    assert len(tests) == 36 and all(test["max_score"] == 1 and test["name"] for test in tests)
    assert 0 < sum(test["score"] for test in tests) == results["score"] < 36
    assert all(bool(test["output"]) != bool(test["score"]) for test in tests)
    assert "a shortest one" in results["output"] and "/s1/" not in json.dumps(results)


def test_the_key_and_the_marks_are_no_part_of_the_work_beside_them():
    write({"main.py": "import os\nprint(*os.listdir())"})
    for _ in range(2):
        grade("me=. --export key")
    assert Path("marks/me.log").read_text() == "main.py\n"


def test_a_low_mark_fails_a_students_own_check():
    write({"stack.py": STACK})
    for program, share, status in [
        (ROOT / "docs/examples/student.py", "1", 0),
        ("stack.py", "0.9", 1),
        ("me=.", "30%", 0),
    ]:
        table = mazemark(f"grade {program} --timeout 600 --fail-below {share}", status=status)
        assert "/36" in table.stdout
