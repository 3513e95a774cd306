"""Published maps. MAZEMARK_PUBLIC_DATA names a folder with movingai/, images/ and ros/."""

import os
import shutil
from pathlib import Path

import pytest

from support.cli import mazemark, parse_rows, run_rows

FOLDER = os.environ.get("MAZEMARK_PUBLIC_DATA")
pytestmark = pytest.mark.skipif(not FOLDER, reason="MAZEMARK_PUBLIC_DATA is not set")


@pytest.mark.heavy
def test_a_sample_of_every_scenario_has_the_published_costs():
    shutil.copytree(Path(FOLDER, "movingai"), "maps", copy_function=shutil.copyfile)
    Path("maps").chmod(0o755)
    costs = []
    for path in sorted(Path("maps").glob("*.scen")):
        version, *queries = path.read_text().strip().splitlines()
        sample = queries if "lak203d" in path.name else queries[:: len(queries) // 15]
        path.write_text("\n".join([version, *sample]))
        costs += [float(query.split()[-1]) for query in sample]

    done = mazemark("run maps --solver astar,dijkstra,jps,hub-labels")
    assert f"{len(costs)} of {len(costs)} published costs agree" in done.stderr
    rows = parse_rows(done.stdout)
    assert [float(row["path_length"] or 0) for row in rows] == pytest.approx(
        [cost for cost in costs for _ in range(4)], abs=0.006
    )
    assert sum(row["status"] == "no_path" for row in rows) == 4 * 10


def test_pictures_have_their_known_shortest_paths():
    rows = run_rows("--solver bfs", Path(FOLDER, "images"))
    assert {Path(row["maze"]).stem: row["path_length"] for row in rows} == {
        "braid200": "596",
        "normal": "308",
        "tiny": "15",
    }


@pytest.mark.parametrize(("name", "free"), [("depot", 170_587), ("tb3_sandbox", 7_903)])
def test_a_ros_map_has_its_free_cells(name, free):
    mazemark("scenario --out m.scen", Path(FOLDER, f"ros/{name}.yaml"))
    row = run_rows("m.scen --solver astar")[0]
    cells = int(row["width"]) * int(row["height"])
    assert cells * (1 - float(row["wall_fraction"])) == pytest.approx(free, abs=1)
