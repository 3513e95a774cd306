"""Each way to get mazemark runs the main job, in a folder outside the checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support.cli import BINARY, ROOT, mazemark, run_rows

SWEEP = "--size 15 --count 5"
EXAMPLE = ROOT / "docs/examples/cpp"


def call(*words, **options):
    done = subprocess.run(list(map(str, words)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    if "CONDA_PREFIX" in os.environ or not shutil.which("dpkg-shlibdeps"):
        pytest.skip("a .deb is made of Debian's libraries")
    folder = tmp_path_factory.mktemp("packages")
    call("cpack", "--config", ROOT / "build/CPackConfig.cmake", "-B", folder)
    return folder


@pytest.fixture(scope="module")
def git_url(tmp_path_factory):
    """The working tree, with whatever is not yet committed."""
    folder = tmp_path_factory.mktemp("repository")
    unwanted = shutil.ignore_patterns(".*", "build*", "*.egg-info", "__pycache__", "results")
    shutil.copytree(ROOT, folder, ignore=unwanted, dirs_exist_ok=True)
    for words in ["init -b main", "add .", "-c user.name=test -c user.email= commit -m copy"]:
        call("git", *words.split(), cwd=folder)
    return folder.as_uri()


def check_example(*settings):
    call("cmake", "-G", "Ninja", "-S", EXAMPLE, "-B", "b", *settings)
    call("cmake", "--build", "b", "--target", "compass")
    rows = run_rows(f"{SWEEP} --solver compass,bfs", program="b/compass")
    assert [row["status"] for row in rows[::2]] == [row["status"] for row in rows[1::2]]
    assert rows[1::2] == run_rows(f"{SWEEP} --solver bfs")
    assert "compass" in mazemark("list", program="b/compass").stdout


def test_the_deb_names_its_dependencies_and_runs_unpacked(packages):
    (deb,) = packages.glob("*.deb")
    assert "libspdlog" in call("dpkg-deb", "--field", deb, "Depends")
    call("dpkg-deb", "--extract", deb, ".")
    assert run_rows(SWEEP, program="usr/bin/mazemark") == run_rows(SWEEP)
    micro = ["--size=9", "--benchmark_filter=solve/bfs/kruskal", "--benchmark_min_time=0.01"]
    assert "visited=" in call("usr/bin/mazemark-micro", *micro)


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


def test_a_consumer_with_fetch_content_needs_nothing_of_our_tests(git_url):
    without = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in ["GTest", "benchmark"]]
    check_example(f"-DMAZEMARK_GIT_URL={git_url}", *without)
    assert "mazemark-tests" not in Path("b/build.ninja").read_text()


def test_pip_installs_a_wheel_and_a_git_url(git_url):
    mazemark(f"run {SWEEP} --out r.csv")
    call(sys.executable, "-m", "venv", "v")
    call("git", "clone", git_url, "clone")
    call("v/bin/pip", "wheel", "--no-deps", "./clone")
    shutil.rmtree("clone")
    for source in [*Path().glob("*.whl"), f"git+{git_url}"]:
        call("v/bin/pip", "install", "--no-compile", source)
        call("v/bin/mazemark-analyze", "report", "r.csv", "--force")
        assert "found a shortest path" in Path("report.html").read_text()
        assert (
            call("v/bin/mazemark-analyze", "--version").split()[1]
            == mazemark("--version").stdout.split()[1]
        )
        call("v/bin/pip", "uninstall", "--yes", "mazemark")


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("s", ["solve", "scenario"]),
        ("run --solver dfs,b", ["dfs,backtrack", "dfs,bfs", "dfs,bidirectional"]),
        ("generate --generator w", ["wilson"]),
        ("solve --pi", ["--picture"]),
    ],
)
def test_bash_completion(typed, offered):
    script = f"""source "$0"; COMP_WORDS=(mazemark {typed}); COMP_CWORD={len(typed.split())}
        _mazemark; echo "${{COMPREPLY[@]}}" """
    path = {"PATH": f"{BINARY.parent}:{os.environ['PATH']}"}
    assert (
        call("bash", "-c", script, ROOT / "bench/cli/completion.bash", env=path).split() == offered
    )
