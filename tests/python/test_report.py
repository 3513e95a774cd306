import html
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support.cli import CASES, ROOT, analyze, mazemark
from support.results import four_mazes, write_results

PROBE = """<script>onload = () => { document.title = ["probe",
  [...document.images].filter(image => image.naturalWidth > 0).length,
  document.documentElement.scrollWidth <= innerWidth].join(" ") }</script>"""


def report(words):
    analyze(f"report {words} --out r.html")
    return Path("r.html").read_text()


def sections(page):
    return re.findall("<h2>(.*)</h2>", page)


@pytest.fixture
def sweep():
    mazemark("run --generator noise --size 9,17,33 --density 0.2,0.3 --count 20 --out s.csv")
    return "s.csv"


def test_a_sweep_gets_every_section_and_commands_that_replay(sweep):
    page = report(f"{sweep} --figures f")
    assert len(sections(page)) == 11
    assert "http" not in re.sub('"data:[^"]*"', "", page)
    assert (
        len(list(Path("f").glob("*.png")))
        == len(list(Path("f").glob("*.svg")))
        == page.count("<img")
        == 8
    )
    visited, command = re.search(r'>([\d,]+)</td><td class="replay">mazemark (.*?)<', page).groups()
    assert f"visited {visited}," in mazemark(html.unescape(command)).stdout


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_the_page_loads_in_a_browser_wide_and_narrow(sweep):
    Path("probed.html").write_text(report(sweep) + PROBE)
    for width in [1400, 500]:
        browser = [
            "chromium",
            "--headless",
            "--no-sandbox",
            "--user-data-dir=profile",
            "--dump-dom",
        ]
        shown = subprocess.run(
            [*browser, f"--window-size={width},900", "probed.html"],
            capture_output=True,
            text=True,
            timeout=120,
        )
        assert "<title>probe 8 true</title>" in shown.stdout


def test_findings_come_from_the_mazes_that_all_solved():
    page = report(write_results(four_mazes()))
    assert "the path of dfs is 2.00× the optimal length." in page
    assert "dfs visits 0.35× as many cells as bfs." in page
    assert "The share solvable is 75%." in page
    assert "1 unsolvable, and 1 that some solver did not solve" in page


def test_files_and_one_solver_get_no_trends_and_no_scatter():
    mazemark("run --solver bfs --out s.csv", CASES / "core")
    assert sections(report("s.csv"))[:2] == ["Time per solve", "Worst mazes"]


def test_an_incomplete_run_with_nothing_solvable_says_so():
    mazemark("run --generator noise --size 9,11 --density 0.9 --count 3 --out s.csv")
    Path("s.csv").write_text("".join(Path("s.csv").read_text().splitlines(True)[:-3]))
    page = report("s.csv")
    assert "is incomplete: it has 9 of 12 rows" in page
    assert sections(page)[0] == "Unsolvable mazes"


def test_users_text_stays_text():
    hostile = {"maze": "a; rm x", "solver": "<script>$\\x$", "generator": "../../<i>"}
    page = report(f"{write_results([hostile])} --figures f")
    assert "<script>" not in page and "<i>" not in page
    assert "--maze 'a; rm x'" in html.unescape(page)
    assert sorted(path.name for path in Path("f").iterdir()) == [
        "time-..-..-i.png",
        "time-..-..-i.svg",
    ]


def test_an_outside_solvers_command_is_not_shared():
    solver = f"mine=env TOKEN=hunter2 python3 {ROOT / 'docs/examples/solver.py'}"
    mazemark("run --size 5 --count 2 --timeout 7 --out s.csv --external", solver)
    page = html.unescape(report("s.csv"))
    assert "hunter2" not in page
    assert "--external mine=COMMAND --timeout 7" in page


def test_the_users_matplotlib_settings_are_neither_changed_nor_used(sweep):
    Path("matplotlibrc").write_text("text.usetex: True\n")
    check = (
        "import matplotlib; before = matplotlib.rcParams.copy()\n"
        "from mazemark.analysis.command import main\n"
        "assert main(['report', 's.csv']) == 0 and dict.__eq__(matplotlib.rcParams, before)"
    )
    subprocess.run([sys.executable, "-c", check], check=True)


def test_a_lone_shard_is_not_taken_for_the_sweep():
    mazemark("run --size 5 --count 4 --shard 1/3 --out s.csv")
    assert "these are 1 of its 3 shards" in report("s.csv")
