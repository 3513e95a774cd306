import json
import math
from pathlib import Path

import polars as pl
import pytest
from pytest import approx

from mazemark.analysis.report import lengths
from mazemark.analysis.report.outline import outline_of
from mazemark.analysis.report.scenarios import scenario_findings, scenarios_of
from mazemark.analysis.report.standings import standings_of
from mazemark.analysis.results import load
from support.cli import manifest_of, mazemark
from support.results import analyze, compared, four_mazes, query, report, write_results


def scenarios(rows, baseline=None):
    return scenarios_of(outline_of(load([write_results(rows)])), baseline)


def entries():
    """Three queries on one map and one on another, where preparing costs three times as much."""
    for line, place in enumerate(["dao/a.map"] * 3 + ["rooms/b.map"]):
        scale = 3 if line == 3 else 1
        index = {"prepare_ns": 1000 * scale, "index_bytes": 50 * scale}
        yield query(place, line, "astar", time_ns=800)
        yield query(place, line, "slow", time_ns=900, expanded=None)
        yield query(place, line, "greedy", time_ns=400, path_length=10 + line)
        yield query(place, line, "ch", time_ns=100, **index)
        yield query(place, line, "twin", time_ns=100, path_length=10.00000001, **index)
        yield query(place, line, "fat", time_ns=100, **index | {"index_bytes": 999})
        yield query(place, line, "flaky", time_ns=1, status="found" if line else "invalid")


def test_the_undominated_are_beaten_by_none_on_all_four():
    standings = {row["solver"]: row for row in scenarios(entries()).standings.to_dicts()}
    best = {solver for solver, row in standings.items() if row["is_undominated"]}
    assert best == {"astar", "greedy", "ch", "twin"}
    assert standings["flaky"]["is_apart"]
    assert (standings["ch"]["prepare_ns"], standings["ch"]["index_bytes"]) == (2000, 100)
    assert (standings["greedy"]["ratio"], standings["greedy"]["worst_ratio"]) == approx((1.15, 1.3))


def test_a_competition_entry_is_not_weighed_against_our_preparation():
    rows = outline_of(load([write_results(entries())])).results.rows
    solvers = ["astar", "ch", "fat"]
    queries = rows.filter(pl.col("solver").is_in(solvers)).cast({"solver": pl.String})
    standings = standings_of(queries, solvers, entries=["ch"])
    assert set(standings.filter("is_undominated")["solver"]) == {"astar", "fat"}


def test_giving_up_on_a_hard_query_wins_no_rank():
    rows = [query("dao/a.map", line, "astar", time_ns=t) for line, t in enumerate([10, 20, 9000])]
    rows += [query("dao/a.map", line, "quitter", time_ns=40) for line in range(3)]
    rows[-1] |= {"status": "gave_up", "path_length": None}
    standings = scenarios(rows).standings.select("solver", "time_ns", "is_undominated")
    assert standings.rows() == [("astar", 15, True), ("quitter", 40, False)]


def test_the_lines_are_means_in_spans_of_length():
    rows = []
    for line, (length, time, expanded) in enumerate([(4, 500, 2), (6, 125, 6), (100, 10, 30)]):
        own = {"path_length": length, "optimal_length": length}
        rows += [
            query("dao/a.map", line, "astar", time_ns=1000, **own),
            query("dao/a.map", line, "jps", time_ns=time, expanded=expanded, **own),
        ]
    found = scenarios(rows)
    for draw, means in [(lengths.speed_up, [math.sqrt(2 * 8), 100]), (lengths.expansions, [4, 30])]:
        x, y = draw(found).figure.axes[0].lines[1].get_data()
        assert (list(x), list(y)) == ([5, 100], approx(means))


def test_many_families_and_solvers_give_few_panels_and_lines():
    found = scenarios(
        (query(f"f{i}/a.map", 2, f"s{j}", time_ns=100 - j) for i in range(20) for j in range(9)),
        baseline="s5",
    )
    panels = lengths.speed_up(found).figure.axes
    assert (len(panels), len(panels[0].lines)) == (12, 6)
    assert found.panels[-1] == "9 other families"
    assert {"s5", "s8"} <= set(found.lines)


def test_the_report_has_the_figures():
    write_results(entries())
    page = report("results.csv --figures f")
    assert "Speed-up over A*" in page and "ch is 8× as fast" in page and "not ranked: flaky" in page
    names = {"speed-up-by-length", "expanded-by-length", "suboptimality"}
    names |= {"time-by-preparation", "time-by-index"}
    assert names <= {path.stem for path in Path("f").glob("*.png")}


@pytest.mark.usefixtures("without_figures")
def test_the_baseline_is_the_one_asked_for():
    write_results(entries())
    assert "Speed-up over greedy" in report("results.csv --solvers ch,greedy")
    assert "Speed-up over slow" in report("results.csv --solvers ch,greedy --baseline slow")


def test_scenarios_under_different_rules_are_not_pooled():
    found = scenarios(
        query("dao/a.map", 2, solver, rules=rules, time_ns=time)
        for rules, quick in [("cut=one", 100), ("", 1)]
        for solver, time in [("astar", 200), ("greedy", quick)]
    )
    assert found.panels == ["dao, 8:cut=one moves"]
    assert "with 8:cut=one moves, greedy is 2× as fast" in next(scenario_findings(found))[1]
    rows, _ = compared("results.csv --baseline astar --metric time_ns")
    assert {(row["rules"], round(float(row["speed_up"]))) for row in rows} == {
        ("cut=one", 2),
        ("", 200),
    }


@pytest.mark.parametrize(
    "change",
    [
        {"path_length": 0, "optimal_length": 0, "expanded": 0, "time_ns": 0},
        {"status": "no_path", "path_length": None, "optimal_length": None},
        {"status": "crashed", "path_length": None, "time_ns": None},
    ],
)
def test_a_baseline_with_nothing_to_compare_still_gives_a_page(change):
    other = change if "optimal_length" in change else {}
    write_results([query("d/a.map", 2, "astar", **change), query("d/a.map", 2, "jps", **other)])
    assert "Details" in report("results.csv --baseline astar")


def test_a_baseline_needs_rows_and_scenarios():
    write_results(four_mazes())
    for name, cause in [("ch", "give one of dfs, bfs"), ("bfs", "no row names a map")]:
        assert cause in analyze(f"report results.csv --baseline {name}", status=2).stderr


@pytest.mark.usefixtures("without_figures")
@pytest.mark.parametrize("replay", [{"gppc": "bfs=/secret/run"}, {"solver": "bfs"}])
def test_a_gppc_program_is_neither_shown_nor_drawn(replay):
    mazemark("run --size 5 --count 2 --solver bfs --out s.csv")
    manifest = manifest_of("s.csv")
    for part in ["plan", "source"]:
        manifest[part] |= {"gppc bfs": "/secret/run", "expect bfs": "1", "timeout": "7"}
    manifest["replay"]["bfs"] = replay
    Path("s.meta.json").write_text(json.dumps(manifest))
    page = report("s.csv")
    assert "/secret" not in page and "expect bfs</dt>" not in page and "--gppc bfs=COMMAND" in page
    assert "It is not drawn" in page
