import pytest

from support.cli import mazemark, refusal, solve_json


def test_shows_the_path_the_counts_and_a_drawing():
    shown = mazemark("solve - --solver bfs", input="2 3\nS#G\n...\n").stdout
    assert shown.endswith(
        "bfs: found, path length 4, visited 5, expanded 4, peak frontier 1\n"
        "(0,0) (1,0) (1,1) (1,2) (0,2)\nS#G\n***\n"
    )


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
