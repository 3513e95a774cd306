"""The page's sweeps, against `mazemark run` and `mazemark-analyze`."""

import csv
import re

import pytest
from playwright.sync_api import expect

from support.cli import analyze, mazemark, names_of, read_rows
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
    summary = list(csv.DictReader(analyze(f"summary {path} --format csv").stdout.splitlines()))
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
    analyze(f"report {path} --out report.html")


def test_a_stop_keeps_the_rows_so_far(opened):
    page = experiment(opened, generator="wilson", size=501, density="native", count=200_000)
    page.click("#run")
    expect(page.locator("#status")).to_have_text(re.compile("Running: [1-9]"))
    page.click("#stop")
    done = int(re.search(r"Stopped: ([\d,]+) of", page.inner_text("#status"))[1].replace(",", ""))
    rows = untimed(saved(page, "#save-csv"))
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
