import os
import pty
import re

import pytest

from support.cli import mazemark, refusal, run_rows, solve_json


def test_shows_the_path_the_counts_and_a_drawing():
    shown = mazemark("solve - --solver bfs", input="2 3\nS#G\n...\n").stdout
    assert shown.endswith(
        "bfs: found, path length 4, visited 5, expanded 4, peak frontier 1\n"
        "(0,0) (1,0) (1,1) (1,2) (0,2)\nS#G\n***\n"
    )


@pytest.mark.parametrize("no_colour", ["", "1"])
def test_a_terminal_also_shows_the_visited_cells(no_colour):
    screen, terminal = pty.openpty()
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": no_colour}
    mazemark("solve - --solver bfs", input="S.G..\n.....\n", stdout=terminal, env=environment)
    shown = os.read(screen, 4096).decode()
    assert ("\x1b[" in shown) == (not no_colour)
    assert "S*G..\r\noo...\r\n" in re.sub(r"\x1b\[[\d;]+m", "", shown)


def test_a_generator_gives_the_first_maze_of_its_sweep_and_prints_its_id():
    row, _ = run_rows("--generator kruskal --size 21 --seed 4 --count 1")
    shown = mazemark("solve --generator kruskal --size 21 --seed 4").stdout
    assert shown.startswith(row["maze"]) and shown == mazemark(f"solve --maze {row['maze']}").stdout


def test_no_path_is_exit_1_with_nulls():
    assert solve_json("- --solver dfs", input="S#G", status=1) == [
        {
            "solver": "dfs",
            "status": "no_path",
            "path_length": None,
            "visited": 1,
            "expanded": 1,
            "path": None,
        }
    ]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("", "give one maze"),
        ("missing.txt", "cannot read missing.txt"),
        ("--maze kruskal/9x9", "bad maze id"),
        ("--maze kruskal/9x9/native/corners/s1/n0 --start 0,0", "(0,0) is on a wall"),
        ("--maze kruskal/9x9/native/corners/s1/n0 --goal 9,1", "outside"),
    ],
)
def test_bad_usage(words, cause):
    assert cause in refusal(f"solve {words}")


def test_list_shows_parameters_and_guarantees():
    shown = mazemark("list").stdout
    assert all(text in shown for text in ["kruskal", ":braid=0", ":order=RDLU", "4 moves: optimal"])


def test_all_paths_are_listed_up_to_the_limit():
    room = "S...\n....\n....\n...G\n"
    *paths, count = mazemark("solve - --all-paths", input=room).stdout.splitlines()
    assert (len(set(paths)), count) == (184, "184 paths")
    assert solve_json("- --all-paths --limit 5", input=room)[5:] == [
        {"paths": 5, "complete": False}
    ]
    assert mazemark("solve - --all-paths", input="S#G", status=1).stdout == "0 paths\n"
    assert "--all-paths" in refusal("solve - --all-paths --solver bfs")
