"""Grades programs as a teacher would."""

import sys
from pathlib import Path

from support.cli import ROOT, mazemark, read_rows

RIGHT = (ROOT / "docs/examples/student.py").read_text()
PYTHON = f"{sys.executable} -S"
#: This many cases are built in.
TOTAL = "28"


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


def grade(options, *programs, count=0, timeout=600, **running):
    """No load makes a program miss this timeout. exam_test.cpp has the tests that need a clock."""
    words = f"grade {options} --count {count} --timeout {timeout} --out marks --force"
    mazemark(words, *programs, **running)
    return {row["name"]: row for row in read_rows("marks/marks.csv")}
