"""No control character in a name, a title or a program's output reaches a terminal or an SVG."""

import re
from pathlib import Path
from xml.etree import ElementTree

from support.cli import mazemark

ODD = "é\x01\x1b[2J\x7f\x9b\uffff"


def shown(words, *verbatim, status=0):
    done = mazemark(words, *verbatim, status=status)
    text = done.stdout + done.stderr
    assert not re.search("[\x00-\x08\x0b-\x1f\x7f-\x9f]", text)
    return text


def text_in(svg):
    return "".join(ElementTree.parse(svg).getroot().itertext())


def test_the_output_of_a_program():
    Path("odd.py").write_text(f"import sys; sys.exit({ODD!r})")
    assert "é\\x01" in shown("grade 'odd=python3 odd.py' --count 0 --no-sandbox --out marks")
    assert "é\\x01" in text_in("marks/odd.svg")
    assert "é\\x01" in shown("run --size 5 --count 1 --external 'odd=python3 odd.py'", status=3)


def test_the_name_of_a_file():
    for command in ["solve", "summary", "dataset audit"]:
        assert "é\\x01" in shown(command, ODD, status=2)
    Path(ODD).write_text("S.\n.G\n")
    assert "é\\x01" in shown("solve", ODD)


def test_a_title_and_the_name_of_a_solver():
    Path("r.csv").write_text(mazemark("run --size 5,7 --count 3").stdout.replace("dfs", ODD))
    assert "é\\x01" in shown("summary r.csv")
    shown("plot r.csv --y visited --out p.svg --title", ODD)
    assert text_in("p.svg").count("é\\x01") == 2
    shown("report r.csv --out r.html --figures plots")
    assert "é\\x01" in "".join(map(text_in, Path("plots").glob("*.svg")))
