import base64
import html
import os
import re
import shutil
import subprocess
import threading
from itertools import permutations
from pathlib import Path
from types import SimpleNamespace

import matplotlib
import polars as pl
import pytest

import mazemark as mm
from mazemark.analysis.report import pictures
from support.cli import CASES, ROOT, mazemark, names_of, solve_json
from support.results import analyze, four_mazes, report, write_results

PROBE = """<script>onload = () => { document.title = ["probe",
  [...document.images].filter(image => image.naturalWidth > 0).length,
  document.documentElement.scrollWidth <= innerWidth].join(" ") }</script>"""
FIGURES = 10
TINY = {"width": 2, "height": 1, "moves": 4, "rules": ""}
TINY_ROW = {"maze": "file:m.txt", "solver": "bfs", "visited": 2, "expanded": 1}
TINY_ROW |= {"time_ns": 100, "prepare_ns": None}
without_figures = pytest.mark.usefixtures("without_figures")


def sections(page):
    return re.findall("<(?:h2|summary)>(.*?)</", page)


@pytest.fixture(scope="module")
def sweep(tmp_path_factory):
    """The folder of a report with all its figures, made under settings that would break them."""
    folder = tmp_path_factory.mktemp("sweep")
    mazemark(
        "run --generator noise --size 9,25x15,41 --density 0.2,0.3 --count 100 "
        "--endpoints corners,connected --out s.csv",
        cwd=folder,
    )
    with matplotlib.rc_context({"text.usetex": True}):
        before = matplotlib.rcParams.copy()
        done = analyze("report", folder / "s.csv", "--out", folder / "r.html", "--figures", folder)
        kept_settings = dict.__eq__(matplotlib.rcParams, before)
    page = (folder / "r.html").read_text()
    return SimpleNamespace(folder=folder, page=page, log=done.stderr, kept_settings=kept_settings)


def test_a_sweep_is_answered_first_and_then_shown(sweep):
    page = sweep.page
    answer = page[: page.index("<h2>")]
    assert "<h1>How do DFS and BFS compare across sizes and densities?</h1>" in answer
    assert re.search(r"Between random connected cells, DFS visits .*(0\.[89]|1\.0)\d?×", answer)
    topics = ["The endpoints decide", "Size", "Density", "What goes with the work"]
    assert all(f"<b>{topic}.</b>" in answer for topic in topics) and "Percolation" not in answer
    assert "<img" in answer and "http" not in re.sub('"data:[^"]*"', "", page)
    for file_type in ["png", "svg", "pdf"]:
        assert len(list(sweep.folder.glob(f"*.{file_type}"))) == FIGURES
    assert (sweep.folder / "visited-by-size-and-density.svg").exists()
    assert page.count("data:image/png") == 2
    # A trend with size keeps to one shape.
    by_size = (sweep.folder / "visited-by-size.svg").read_text()
    assert ">41</text>" in by_size and "25×15" not in by_size


def test_each_command_of_the_page_runs_as_it_is_copied(sweep):
    commands = re.findall("<code>mazemark-analyze (.*?)</code>", html.unescape(sweep.page))
    for command in commands:
        assert " settings, as it holds" not in analyze(command).stderr
    assert len(list(Path().glob("*.pdf"))) == len(commands) == FIGURES - 1


def test_the_command_ends_on_the_opening_answer_and_the_reports_place(sweep):
    *answer, place = sweep.log.split("\n\n")
    assert place == f"The report is {sweep.folder / 'r.html'}\n"
    opening = re.findall(r"<p><b>(.*?)</b>(.*?)</p>", sweep.page)[:2]
    assert [text.split() for text in answer[-2:]] == ["".join(text).split() for text in opening]
    assert max(map(len, "\n".join(answer[-2:]).splitlines())) <= 80
    assert len(sweep.log.splitlines()) <= 20


@without_figures
def test_a_picture_is_that_of_its_command_under_its_rules():
    mazemark("run --generator noise --size 15 --count 9 --moves 8:cut=always --out s.csv")
    page = report("s.csv")
    assert "15×15 noise (8:cut=always moves)" in page
    drawn = re.findall(r'png;base64,(.*?)".*\n<pre class="command"><code>mazemark (.*?)<', page)
    assert len(drawn) == 2
    for picture, command in drawn:
        assert "--moves 8:cut=always" in command
        mazemark(f"{command} --picture p.png --force")
        assert Path("p.png").read_bytes() == base64.b64decode(picture)


@pytest.mark.parametrize(
    ("group", "row"),
    [
        ({}, {"visited": 3}),
        ({}, {"solver": "bfs:no=such"}),
        ({}, {"maze": "file:gone.txt"}),
        ({}, {"prepare_ns": 60e9}),
        ({"width": 30_000, "height": 30_000}, {}),
    ],
)
def test_no_picture_is_drawn_of_other_counts_or_of_a_long_search(group, row):
    Path("m.txt").write_text("SG")
    assert pictures.picture(TINY, [TINY_ROW])
    assert pictures.picture(TINY | group, [TINY_ROW | row]) is None


def test_a_maze_that_never_comes_is_not_waited_for(monkeypatch):
    os.mkfifo("m.txt")
    monkeypatch.setattr(pictures, "_SECONDS_TO_DRAW", 0.01)
    before = set(threading.enumerate())
    assert pictures.picture(TINY, [TINY_ROW]) is None
    Path("m.txt").write_text("")
    for thread in set(threading.enumerate()) - before:
        thread.join()


@without_figures
def test_a_replay_command_gives_its_row():
    mazemark("run --generator kruskal --size 31 --count 9 --max-expanded 150 --out s.csv")
    page = report("s.csv")
    rows = re.findall(r'"status">(\w+)<.*>([\d,]+)</td><td class="replay">mazemark (.*?)<', page)
    assert "gave_up" in {status for status, _, _ in rows}
    for status, visited, command in rows:
        (answer,) = solve_json(command[6:], status=int(status != "found"))
        assert (answer["status"], str(answer["visited"])) == (status, visited)


def test_many_solvers_and_kinds_give_few_figures():
    orders = ",".join(f"dfs:order={''.join(order)}" for order in permutations("RDLU"))
    kinds = ",".join(names_of("generators"))
    mazemark(
        f"run --generator {kinds} --size 15,21 --density 0.3,0.4 --count 3 "
        f"--solver {orders} --out s.csv"
    )
    page = report("s.csv")
    assert page.count("<img") <= 15 and "6 of the 24 solvers" in page


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_the_page_loads_in_a_browser_wide_and_narrow(sweep):
    Path("probed.html").write_text(sweep.page + PROBE)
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
        assert f"<title>probe {FIGURES + 2} true</title>" in shown.stdout


@without_figures
def test_findings_come_from_the_mazes_that_all_solved():
    page = report(write_results(four_mazes()))
    assert "visits 0.35× as many cells as BFS" in page and "is 1.67× as long as that of BFS" in page
    assert "1 unsolvable, and 1 that some solver did not solve" in page


def test_files_and_one_solver_get_no_trends():
    mazemark("run --solver bfs --out s.csv", CASES / "core")
    page = report("s.csv")
    assert "Size and density" not in sections(page) and "How does BFS fare on these" in page


def test_an_incomplete_run_with_nothing_solvable_says_so():
    mazemark(
        "run --generator noise --size 9,11 --density 0.9 --endpoints corners --count 3 --out s.csv"
    )
    Path("s.csv").write_text("".join(Path("s.csv").read_text().splitlines(True)[:-3]))
    page = report("s.csv")
    assert "is incomplete: it has 9 of 12 rows" in page
    assert "there are no means" in page and "Unsolvable mazes" in sections(page)


def test_users_text_stays_text():
    hostile = {"maze": "a; rm x", "solver": "<script>$\\x$", "generator": "../../<i>"}
    write_results([hostile, hostile | {"solver": "bfs"}])
    assert "--maze 'a; rm x'" in report("results.csv --figures f")
    markup = Path("report.html").read_text()
    assert "<script>" not in markup and "<i>" not in markup
    assert {path.stem[-9:] for path in Path("f").iterdir()} == {"by-solver"}


@without_figures
def test_an_outside_solvers_command_is_not_shared():
    solver = f"mine=env TOKEN=hunter2 python3 {ROOT / 'docs/examples/solver.py'}"
    mazemark("run --size 5 --count 2 --timeout 7 --out s.csv --external", solver)
    page = report("s.csv")
    assert "hunter2" not in page
    assert "--external mine=COMMAND --timeout 7" in page


def test_the_users_matplotlib_settings_are_neither_changed_nor_used(sweep):
    assert sweep.kept_settings and sweep.page.count("data:image/svg") == FIGURES


@without_figures
def test_a_lone_shard_is_not_taken_for_the_sweep():
    mazemark("run --size 5 --count 4 --shard 1/3 --out s.csv")
    assert "these are 1 of its 3 shards" in report("s.csv")


@without_figures
def test_a_few_solvable_mazes_do_not_acquit_the_endpoints():
    mazemark("run --generator noise --size 31 --count 3 --endpoints connected,corners --out s.csv")
    page = report("s.csv")
    assert "The endpoints may matter" in page and "about as many" not in page


@without_figures
def test_a_budget_makes_no_trend_from_the_easy_mazes():
    mazemark("run --generator noise --density 0.2 --size 21,31,41 --max-expanded 800 --out s.csv")
    page = report("s.csv")
    assert "From 21×21 to 31×31" in page and "In 1 of 3 settings" in page


@without_figures
def test_shapes_are_not_taken_for_sizes():
    mazemark("run --generator kruskal --size 101x11,11x101,33,201x5 --count 20 --out s.csv")
    page = report("s.csv")
    assert "<b>Size.</b>" not in page and "On 33×33 kruskal" in page


def findings(words):
    return dict(re.findall(r"<p><b>(.*?)\.</b> (.*?)</p>", report(words)))


@without_figures
def test_density_shrinks_the_region_and_not_the_share_visited():
    mazemark("run --generator noise --size 61 --density 0.15,0.3,0.48 --count 500 --out s.csv")
    found = findings("s.csv")
    assert "DFS and BFS each visit about half of the cells that they can reach" in found["Density"]
    assert "The region that can be reached falls from 3,1" in found["Density"]
    assert "40.7% wall" in found["Percolation"]
    assert "BFS visits more cells where the" in found["What goes with the work"]

    old = mm.read_results("s.csv").select(pl.nth(range(30)))
    old.write_csv("old.csv")
    found = findings("old.csv")
    assert "Percolation" in found and not any("reach" in text for text in found.values())


@without_figures
@pytest.mark.parametrize(
    ("options", "threshold"),
    [
        ("--generator noise --density 0.3,0.5 --moves 8:cut=always", None),
        ("--generator noise --density 0.5,0.7 --moves 8:cut=always", "59.3%"),
        ("--generator cave,kruskal --density 0.3,0.5", None),
    ],
)
def test_percolation_is_named_only_where_it_is_crossed(options, threshold):
    mazemark(f"run {options} --size 21 --count 20 --out s.csv")
    text = findings("s.csv").get("Percolation")
    assert threshold in text if threshold else text is None


@without_figures
def test_the_first_generator_does_not_speak_for_the_others():
    mazemark("run --generator noise,kruskal,prim --size 31 --out s.csv")
    found = findings("s.csv")
    assert re.search(
        r"from 1× the shortest on kruskal and prim to \S+ on noise", found["Generators"]
    )
    assert "noise with 30% wall, for example" not in found["DFS against BFS"]


@without_figures
def test_a_parameter_gets_a_finding():
    mazemark("run --generator prim:braid=1,prim,prim:braid=0.5 --size 31 --out s.csv")
    text = findings("s.csv")["The parameter braid"]
    assert text.startswith(
        "As braid goes from 0 to 1 on 31×31 prim mazes, the path of DFS rises from 1×"
    )


def test_counts_of_different_things_are_not_ranked_and_solvers_choose_what_is_drawn():
    mazemark("run --generator kruskal --size 31 --solver dfs,bfs,jps,astar --out s.csv")
    text = findings("s.csv")["Least work"]
    assert "A* visits" in text and "JPS is not ranked, as it counts jump points" in text
    text = findings("s.csv --solvers jps,bfs --figures f")["JPS against BFS"]
    assert "cannot be compared" in text and "as many" not in text
    assert not any("dfs" in path.read_text() for path in Path("f").glob("*.svg"))


@without_figures
def test_paths_that_differ_a_little_are_not_called_equal():
    lengths = {"dfs": 1001, "bfs": 1000}
    write_results(
        {"maze": "a", "solver": solver, "path_length": length} for solver, length in lengths.items()
    )
    assert "is 1.001× as long" in findings("results.csv")["DFS against BFS"]
