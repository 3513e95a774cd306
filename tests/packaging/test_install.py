"""Each way to get mazemark runs the main job, in a folder outside the checkout."""

import os
import shutil
from pathlib import Path

import pytest

from support.building import call, repository
from support.cli import ROOT, mazemark, run_rows

SWEEP = "--size 15 --count 5"
EXAMPLE = ROOT / "docs/examples/cpp"


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    if "CONDA_PREFIX" in os.environ or not shutil.which("dpkg-shlibdeps"):
        pytest.skip("a .deb is made of Debian's libraries")
    folder = tmp_path_factory.mktemp("packages")
    call("cpack", "--config", ROOT / "build/CPackConfig.cmake", "-B", folder)
    return folder


def check_example(*settings, folder="b"):
    call("cmake", "-G", "Ninja", "-S", EXAMPLE, "-B", folder, *settings)
    call("cmake", "--build", folder, "--target", "compass")
    shutil.copy(f"{folder}/compass", ".")
    rows = run_rows(f"{SWEEP} --solver compass,bfs", program="./compass")
    assert [row["status"] for row in rows[::2]] == [row["status"] for row in rows[1::2]]
    assert rows[1::2] == run_rows(f"{SWEEP} --solver bfs")
    assert "compass" in mazemark("list", program="./compass").stdout

    shutil.copy("compass", "rebuilt")
    with Path("rebuilt").open("ab") as program:
        program.write(b"another build")
    for solver, status in [("compass", 2), ("bfs", 0)]:
        run = f"run {SWEEP} --solver {solver} --resume --out {folder}-{solver}"
        mazemark(f"{run}0.csv --shard 0/2", program="./compass")
        mazemark(f"{run}1.csv --shard 1/2", program="./rebuilt")
        mazemark(f"{run}0.csv --shard 0/2", program="./rebuilt", status=status)
        done = mazemark(f"merge {folder}-{solver}0.csv {folder}-{solver}1.csv", status=status)
        assert ("compass has changed" in done.stderr) == bool(status)


def test_the_deb_names_its_dependencies_and_runs_unpacked(packages):
    (deb,) = packages.glob("*.deb")
    assert "libspdlog" in call("dpkg-deb", "--field", deb, "Depends")
    call("dpkg-deb", "--extract", deb, ".")
    assert run_rows(SWEEP, program="usr/bin/mazemark") == run_rows(SWEEP)
    micro = ["--size=9", "--benchmark_filter=solve/bfs/kruskal", "--benchmark_min_time=0.01"]
    assert "visited=" in call("usr/bin/mazemark-micro", *micro)
    micro = ["--size=9,15,21", "--generator=cave", "--endpoints=connected", "--complexity"]
    table = call(
        "usr/bin/mazemark-micro", *micro, "--benchmark_min_time=0.001", "--benchmark_format=csv"
    )
    assert "generate/cave/native_BigO" in table and "endpoints connected" in table


def test_the_archive_holds_what_install_gives(packages):
    call("cmake", "--install", ROOT / "build", "--prefix", "installed")
    call(
        "tar",
        "--extract",
        "--strip-components=1",
        "--one-top-level=unpacked",
        "--file",
        *packages.glob("*.tar.gz"),
    )
    installed, unpacked = (
        {path.relative_to(top) for path in Path(top).rglob("*")}
        for top in ["installed", "unpacked"]
    )
    assert installed == unpacked
    assert run_rows(SWEEP, program="unpacked/bin/mazemark") == run_rows(SWEEP)
    alone = mazemark("report a.csv", status=2, program="unpacked/bin/mazemark", env={"PATH": ""})
    assert "pip install" in alone.stderr


def test_a_consumer_with_find_package():
    call("cmake", "--install", ROOT / "build", "--prefix", "prefix")
    Path("prefix").rename("moved")
    check_example(f"-DCMAKE_PREFIX_PATH={Path('moved').resolve()}")


def test_the_installed_headers_serve_the_api_pages_example():
    call("cmake", "--install", ROOT / "build", "--prefix", "prefix")
    assert not Path("prefix/include/mazemark/manifest.hpp").exists()
    prefix = f"-DCMAKE_PREFIX_PATH={Path('prefix').resolve()}"
    call("cmake", "-G", "Ninja", "-S", EXAMPLE, "-B", "b", prefix)
    call("cmake", "--build", "b", "--target", "landmark")
    astar, landmark = (int(line.split()[1]) for line in call("b/landmark").splitlines())
    assert 0 < landmark < astar


def test_a_consumer_with_fetch_content_needs_nothing_of_our_tests():
    without = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in ["GTest", "benchmark"]]
    settings = [f"-DMAZEMARK_GIT_URL={repository().as_uri()}", *without]
    call("cmake", "-G", "Ninja", "-S", EXAMPLE, "-B", "b", *settings)
    assert "mazemark-tests" not in Path("b/build.ninja").read_text()
    # From a folder inside what was fetched, the sources have the paths that the cache knows.
    fetched = Path("b/_deps/mazemark-src").resolve()
    settings += [f"-DFETCHCONTENT_SOURCE_DIR_MAZEMARK={fetched}", "-DCMAKE_BUILD_TYPE=Release"]
    check_example(*settings, folder=fetched / "build")


def test_the_core_builds_without_the_other_libraries_and_serves_the_example():
    others = ["Boost", "PNG", "spdlog", "PkgConfig", "nlohmann_json", "GTest", "benchmark"]
    without = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in others]
    settings = ["-G", "Ninja", "-DMAZEMARK_CORE_ONLY=ON", *without]
    # From a folder inside a copy, the sources have the paths that the cache knows.
    call("cmake", "-S", repository(), "-B", "repository/build", *settings)
    call("cmake", "--build", "repository/build")
    call("cmake", "--install", "repository/build", "--prefix", "prefix")
    Path("CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.22)\nproject(user CXX)\nfind_package(mazemark REQUIRED)\n"
        f"add_executable(landmark {EXAMPLE}/landmark.cpp)\n"
        "target_link_libraries(landmark mazemark::engine)\n"
    )
    call("cmake", "-B", "b", f"-DCMAKE_PREFIX_PATH={Path('prefix').resolve()}", *without)
    call("cmake", "--build", "b")
    assert call("b/landmark").startswith("astar ")
