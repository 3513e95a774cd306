"""The page's sweeps, against `mazemark run` and `mazemark summary`."""

import csv
import re
import struct
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from support.cli import mazemark, names_of, read_rows, run_rows
from support.playground import command_shown, saved

GENERATORS, SOLVERS = ",".join(names_of("generators")), ",".join(names_of("solvers"))


def experiment(opened, **values):
    return opened(
        "view=experiment&" + "&".join(f"run-{name}={value}" for name, value in values.items())
    )


def finished(page):
    page.click("#run")
    expect(page.locator("#status")).to_contain_text("Finished", timeout=120_000)
    return saved(page, "#save-csv").rename("page.csv")


def untimed(path):
    return [{name: row[name] for name in row if name != "prepare_ns"} for row in read_rows(path)]


@pytest.mark.parametrize(
    "values",
    [
        {
            "generator": GENERATORS,
            "solver": SOLVERS,
            "size": "9x7",
            "density": "native,0.45",
            "count": 5,
        },
        {
            "generator": GENERATORS,
            "solver": "dfs,jps,ch,hub-labels",
            "size": "70x45",
            "density": "0.3",
            "count": 3,
            "moves": 8,
        },
        {
            "solver": "astar,dijkstra,astar:heuristic=landmarks",
            "terrain": "mud:cost=2.7",
            "moves": "8:cut=one:step=mean",
            "count": 10,
            "endpoints": "random",
            "seed": 2**64 - 1,
        },
    ],
    ids=["all", "prepared", "terrain"],
)
def test_the_csv_has_the_rows_of_the_command_that_is_shown(opened, values):
    page = experiment(opened, **values)
    rows = untimed(finished(page))
    mazemark(f"run {command_shown(page, '#run-command')}")
    assert rows == untimed("results.csv") and len(rows) > 100


def test_the_means_and_intervals_are_those_of_the_analysis(opened):
    # Tiny mazes repeat, some have no path, and the wall follower misses a few or most of the rest.
    values = {"generator": "noise", "size": "3,21", "density": "0.05,0.35", "count": 60}
    page = experiment(opened, **values, endpoints="random", solver="dfs,bfs,wall-follower")
    path = finished(page)
    summary = list(csv.DictReader(mazemark(f"summary {path} --format csv").stdout.splitlines()))
    table = [row.split("\t") for row in page.inner_text("#means").strip().splitlines()[1:]]
    assert {row["standing"] for row in summary} == {"", "apart"}
    for (*_, solver, mazes, _, compared, length, visited), row in zip(table, summary, strict=True):
        assert solver == row["solver"] + " (apart)" * bool(row["standing"])
        assert [mazes, compared] == [row["mazes"], row["compared"]]
        figures = [float(text.replace(",", "")) for text in f"{length} ± {visited}".split("±")]
        names = ["path_length", "path_length_ci", "visited", "visited_ci"]
        assert figures == pytest.approx([float(row[name]) for name in names], abs=0.051)
    assert page.locator(".chart").count() == 4
    assert f"bfs at 21x21: {round(float(summary[-2]['visited']), 2)} ±" in page.text_content(
        "#charts"
    )
    mazemark(f"report {path} --out report.html")


@pytest.mark.parametrize("terrain", ["flat", "mud"])
def test_the_saved_means_are_those_of_the_analysis(opened, terrain):
    values = {"generator": "noise", "size": "3,21", "density": "0.05,0.35", "count": 60}
    solvers = "dfs,bfs,wall-follower"
    page = experiment(opened, **values, endpoints="random", solver=solvers, terrain=terrain)
    words = f"summary {finished(page)} --metric path_length,visited --format csv"
    summary = csv.DictReader(mazemark(words).stdout.splitlines())
    page.select_option("#experiment-form [name=endpoints]", "corners")
    means = csv.DictReader(saved(page, "#save-means").read_text().splitlines())
    for mean, row in zip(means, summary, strict=True):
        assert mean["size"] == f"{row['width']}x{row['height']}" and mean["terrain"] == terrain
        for name in ["generator", "density", "endpoints", "solver", "standing", "compared"]:
            assert mean[name] == row[name]
        for name in ["path_length", "path_length_ci", "visited", "visited_ci"]:
            assert float(mean[name]) == pytest.approx(float(row[name]))


def test_text_in_a_csv_stays_text(opened):
    texts = ["=1+1", " +1", "-1", "@a", 'a,"b"\nc']
    text = opened().evaluate("(row) => csvOf([{...row}])", [*texts, -1, None])
    assert list(csv.reader(text.splitlines(keepends=True)))[1] == [
        *(f"'{formula}" for formula in texts[:4]),
        *[texts[4], "-1", ""],
    ]


def test_a_saved_chart_stands_alone(opened):
    solvers = ["dfs", "bfs", "greedy", "astar:weight=1.25:heuristic=landmarks:ties=low-g"]
    values = {"generator": "noise", "size": "9,15", "density": "0.2", "count": 5}
    page = experiment(opened, **values, solver=",".join(solvers))
    page.emulate_media(color_scheme="dark")
    finished(page)
    png = saved(page, "figure >> nth=1 >> text=Save PNG").read_bytes()
    assert png.startswith(b"\x89PNG") and struct.unpack(">I", png[16:20])[0] > 1500
    path = saved(page, "figure >> nth=1 >> text=Save SVG")
    assert path.name == "noise-visited-cells-by-size-at-0.2.svg"
    words = "".join(ElementTree.parse(path).getroot().itertext())
    for phrase in ["Mean visited cells by size", "connected", "in cells", "15x15", "95%", "blind"]:
        assert phrase in words
    alone = page.context.new_page()
    alone.goto(path.resolve().as_uri())
    assert "".join(alone.locator(".legend text").all_text_contents()) == "".join(solvers)
    colours = alone.eval_on_selector_all(
        ".legend g", "(marks) => marks.map((mark) => getComputedStyle(mark).stroke)"
    )
    assert len(set(colours)) == len(solvers)
    frame = alone.locator("rect").bounding_box()
    for box in (text.bounding_box() for text in alone.locator("text").all()):
        assert 0 <= box["x"] <= frame["width"] - box["width"]
        assert 0 <= box["y"] <= frame["height"] - box["height"]


def test_equal_visits_are_called_arithmetic_and_the_ends_that_are_advised_differ(opened):
    page = experiment(opened, generator="noise", size=51, density=0.15)
    finished(page)
    expect(page.locator("#even-note")).to_contain_text("arithmetic")
    visits = []
    for ends in page.locator("#even-note code").all_inner_texts():
        page.select_option("#experiment-form [name=endpoints]", ends)
        finished(page)
        expect(page.locator("#even-note")).to_be_hidden()
        means = csv.DictReader(saved(page, "#save-means").read_text().splitlines())
        visits.append({row["solver"]: float(row["visited"]) for row in means})
    assert [min(each, key=each.get) for each in visits] == ["bfs", "dfs"]


def test_a_stop_keeps_the_rows_so_far(opened):
    page = experiment(opened, generator="wilson", size=501, density="native", count=200_000)
    page.click("#run")
    expect(page.locator("#status")).to_have_text(re.compile("Running: [1-9]"))
    page.click("#stop")
    done = int(re.search(r"Stopped: ([\d,]+) of", page.inner_text("#status"))[1].replace(",", ""))
    expect(page.locator("#save-means")).to_be_disabled()
    saved(page, "#save-csv").rename("renamed.csv")
    assert "renamed.csv is incomplete" in mazemark("summary renamed.csv").stderr
    *rows, ending = untimed("renamed.csv")
    assert ending["maze"] == f"# stopped after {done} of 200000 mazes"
    assert len(run_rows("renamed.csv --solver bfs")) == done
    mazemark(f"run --generator wilson --size 501 --count {done} --out so-far.csv")
    assert rows == untimed("so-far.csv")


def test_what_cannot_be_run_is_named(opened):
    page = experiment(opened)
    for name, bad, cause in [
        ("size", "5000", "limit of 2048; ask for less, or run: mazemark run"),
        ("count", "1000000", "rows are past"),
        ("density", "<b>2", "<b>2"),
        ("density", ",".join(f"0.0000{digit}..1/0.0001" for digit in range(100)), "past the limit"),
        ("generator", "kruskl", "kruskal"),
    ]:
        field = page.locator(f"#experiment-form [name={name}]")
        good = field.input_value()
        field.fill(bad)
        page.click("#run")
        expect(page.locator("#plan-error")).to_contain_text(cause)
        field.fill(good)
    page.fill("#experiment-form [name=count]", "3")
    finished(page)
    page.wait_for_url(re.compile("view=experiment&run-count=3$"))
