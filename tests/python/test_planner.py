"""Many queries on one prepared map."""

import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from pytest import approx

import mazemark as mm
from mazemark.errors import InputError

WALLS = mm.generate("noise", size=(90, 70), density=0.3, count=1, seed=5).walls[0]
COSTS = np.random.default_rng(1).uniform(1, 5, WALLS.shape)
STARTS, GOALS = np.random.default_rng(2).choice(np.argwhere(~WALLS), (2, 60))
RULES = [(4, None), (8, None), ("8:cut=always:diagonal=1", None), (4, COSTS), (8, COSTS)]


def mazes_of(moves, costs, starts=STARTS, goals=GOALS):
    ends = zip(starts, goals, strict=True)
    return [mm.Maze(WALLS, start, goal, moves, costs) for start, goal in ends]


@pytest.mark.parametrize(("moves", "costs"), RULES)
def test_every_way_of_asking_gives_the_checked_lowest_cost(moves, costs):
    mazes = mazes_of(moves, costs)
    planner = mm.Planner(mazes[0])
    lowest = [mm.solve(maze, "dijkstra").length for maze in mazes]
    found = list(map(planner.solve, STARTS, GOALS))
    assert [each.length for each in found] == approx(lowest)
    assert [each.maze for each in found] == mazes
    assert planner.lengths(STARTS, GOALS) == approx([-1 if x is None else x for x in lowest])
    for path, each in zip(planner.paths(STARTS, GOALS), found, strict=True):
        assert np.array_equal(path, each.path)
        assert mm.reward(each.maze, path.tolist() or "no path") == 1


@pytest.mark.parametrize(("moves", "costs"), RULES)
def test_distances_are_to_the_nearest_goal(moves, costs):
    goals = GOALS[[0, 1, 2, 0]]
    each = mm.Mazes.join(mazes_of(moves, costs, goals, goals)).distances()
    nearest = np.where(each < 0, np.inf, each).min(axis=0)
    found = mm.Planner(WALLS, moves, costs, "astar").distances(goals)
    assert found.dtype == each.dtype
    assert found == approx(np.where(np.isinf(nearest), -1, nearest))


def test_threads_share_one_planner():
    planner = mm.Planner(WALLS, 8)
    with ThreadPoolExecutor(8) as pool:
        found = pool.map(planner.solve, [*STARTS] * 50, [*GOALS] * 50)
    lengths = [-1 if each.length is None else each.length for each in found]
    assert lengths == planner.lengths(STARTS, GOALS).tolist() * 50


def test_one_end_serves_for_all_and_no_ends_give_no_answers():
    planner = mm.Planner(WALLS)
    to_one = planner.distances(GOALS[0])[tuple(STARTS.T)]
    assert np.array_equal(planner.lengths(STARTS, GOALS[0]), to_one)
    assert to_one.min() == -1
    assert (len(planner.lengths([], [])), planner.paths([], [])) == (0, [])


def test_a_bad_query_is_refused_by_its_cause():
    planner, wall = mm.Planner(WALLS), np.argwhere(WALLS)[0]
    for call, cause in [
        (lambda: planner.solve(wall, GOALS[0]), r"the start \(.*\) is on a wall"),
        (lambda: planner.solve(STARTS[0], (-1, 0)), "the goal .* is outside"),
        (lambda: planner.lengths(STARTS[:2], [GOALS[0], wall]), "query 1: the goal .* on a wall"),
        (lambda: planner.paths(STARTS[:2], GOALS[:3]), "2 starts but 3 goals"),
        (lambda: planner.paths(STARTS / 2, GOALS), "whole numbers"),
        (lambda: planner.lengths([(2**32, 0)], GOALS), "far outside"),
        (lambda: planner.distances([]), "at least one goal"),
        (lambda: planner.distances([wall]), "on a wall"),
        (lambda: mm.Planner(WALLS, costs=COSTS, solver="jps"), "does not work on terrain"),
        (lambda: mm.Planner(WALLS, solver="bfs,dfs"), "one solver"),
    ]:
        with pytest.raises(InputError, match=cause):
            call()
    with pytest.raises(TypeError, match="one in each process"):
        pickle.dumps(planner)


def test_run_prepares_equal_walls_once():
    mazes = mazes_of(8, None)
    for given in [mazes, mm.Mazes.join(mazes)]:
        assert mm.run(given, "ch")["prepare_ns"].n_unique() == 1
