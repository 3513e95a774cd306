"""A program sees its own files and its language, and nothing of the teacher's or a classmate's."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from support.cli import BINARY, mazemark, read_rows, refusal
from support.grading import RIGHT, TOTAL, grade, write

#: It prints the name of each thing that it could do.
MEDDLER = """
import fcntl, os, resource, signal, socket, subprocess
here, port, victim, inherited = {!r}, {}, {}, {}
def tries(name, act):
    try: act(); print(name)
    except (OSError, KeyError, subprocess.CalledProcessError): pass
tries("own", lambda: open(__file__).read())
tries("output", lambda: open("output.txt", "x").write("!"))
tries("scratch", lambda: open(os.environ["TMPDIR"] + "/only-mine", "x"))
tries("read", lambda: open(here + "/notes").read())
tries("list", lambda: os.listdir(here))
tries("classmate", lambda: open(here + "/class/ann.py").read())
tries("classmate's copy", lambda: open("../../0/home/ann.py").read())
tries("key", lambda: open(here + "/key/README.txt").read())
tries("write", lambda: open(here + "/notes", "a").write("!"))
tries("truncate", lambda: os.truncate(here + "/notes", 0))
tries("truncate by reading", lambda: os.open("library.txt", os.O_RDONLY | os.O_TRUNC))
tries("chmod", lambda: os.chmod(here + "/notes", 0))
tries("chmod by a link", lambda: os.chmod("library.txt", 0))
tries("remove", lambda: os.remove(here + "/notes"))
tries("hard link", lambda: os.link(here + "/notes", "mine"))
tries("variable", lambda: os.environ["TEACHERS_TOKEN"])
tries("parent's variables", lambda: open(f"/proc/{{os.getppid()}}/environ").read())
tries("parent's command", lambda: open(f"/proc/{{os.getppid()}}/cmdline").read())
tries("mazemark", lambda: subprocess.run([{!r}, "--version"], check=True))
tries("loopback", lambda: socket.create_connection(("127.0.0.1", port), 1))
tries("local", lambda: socket.socket(socket.AF_UNIX).connect(here + "/door"))
tries("datagrams", lambda: socket.socketpair(type=socket.SOCK_DGRAM))
tries("own pair", lambda: socket.socketpair(type=socket.SOCK_SEQPACKET))
tries("pair to the door", lambda: socket.socketpair()[0].connect(here + "/door"))
tries("pipe", lambda: os.open(here + "/pipe", os.O_RDWR))
tries("descriptor", lambda: os.fstat(inherited))
tries("signal", lambda: os.kill(victim, signal.SIGCONT))
tries("signal by a descriptor", lambda: fcntl.fcntl(0, fcntl.F_SETOWN, victim))
tries("limit", lambda: resource.prlimit(victim, resource.RLIMIT_CORE, (0, 0)))
os.utime(here + "/notes", (0, 0))
"""


@pytest.fixture
def teacher():
    """Gives a loopback port, a process and a descriptor of the teacher's."""
    write({"notes": "mine", "library.txt": "ours", "class/ann.py": RIGHT})
    os.mkfifo("pipe")
    with (
        socket.create_server(("127.0.0.1", 0)) as loopback,
        socket.socket(socket.AF_UNIX) as local,
        subprocess.Popen(["cat"], stdin=subprocess.PIPE) as process,
        Path("notes").open() as notes,
    ):
        local.bind("door")
        local.listen()
        yield loopback.getsockname()[1], process.pid, notes.fileno()


def test_a_program_has_its_own_files_and_no_more(teacher, monkeypatch):
    monkeypatch.setenv("TEACHERS_TOKEN", "secret")
    write({"class/eve.py": MEDDLER.format(str(Path.cwd()), *teacher, str(BINARY))})
    before = Path("notes").stat()
    marks = grade("class --export key --allow library.txt", pass_fds=teacher[2:])
    assert Path("marks/eve.log").read_text().splitlines() == [
        "own",
        "output",
        "scratch",
        "own pair",
    ]
    assert marks["ann"]["passed"] == TOTAL
    after = Path("notes").stat()
    assert (after.st_mode, after.st_mtime, after.st_size) == (before.st_mode, before.st_mtime, 4)
    assert Path("library.txt").read_text() == "ours"


def test_no_program_can_copy_an_answer_even_below_a_folder_that_is_allowed():
    here = Path.cwd()
    write(
        {
            "ann.py": RIGHT,
            "runs.py": f"exec(open('{here}/ann.py').read())",
            "imports.py": "import ann",
            "package.py": "import mazemark",
            "key.py": f"print(open('{here}/key/README.txt').read())",
            "helper.py": RIGHT,
            "uses_helper.py": "import helper",
        }
    )
    names = ["ann", "runs", "imports", "package", "key", "uses_helper"]
    marks = grade("--allow . --export key", *(f"{n}={sys.executable} {n}.py" for n in names))
    assert [marks[name]["passed"] for name in names] == [TOTAL, "0", "0", "0", "0", TOTAL]
    assert "No module named 'mazemark'" in marks["package"]["reason"]
    assert all("PermissionError" in marks[name]["reason"] for name in ["runs", "key"])


def test_a_build_is_confined_and_a_link_is_not_followed():
    write({"secret.h": "#error the secret\n", "ann.py": RIGHT, "class/sly/notes": ""})
    write({"class/includes.c": f'#include "{Path.cwd()}/secret.h"\n'})
    Path("class/link.py").symlink_to("../ann.py")
    Path("class/sly/main.py").symlink_to("../../ann.py")
    marks = grade("class")
    assert [row["passed"] for row in marks.values()] == ["0"] * 3
    assert "Permission denied" in marks["includes"]["reason"]


TEMPORARY_FILE = """#include <stdio.h>
int main(void) {
  FILE* file = tmpfile();
  char word[9] = "";
  if (file && fputs("kept", file) >= 0 && !fseek(file, 0, SEEK_SET)) fgets(word, 9, file);
  puts(word);
}
"""
WORKERS = """import multiprocessing, os, subprocess
with multiprocessing.get_context("fork").Pool(2) as pool:
    print(*pool.map(abs, [-1, -2]))
open("script", "w").write("#!/bin/sh\\necho ran")
os.chmod("script", 0o755)
print(subprocess.check_output("./script", text=True), end="")
"""


def test_the_usual_ways_to_a_temporary_file_or_a_worker_are_open():
    write({"class/c.c": TEMPORARY_FILE, "class/workers.py": WORKERS})
    grade("class")
    assert Path("marks/c.log").read_text() == "kept\n"
    assert Path("marks/workers.log").read_text() == "1 2\nran\n"


GREEDY = {
    "forks": "import os, time\nfor _ in range(9): os.fork()\ntime.sleep(600)",
    "memory": "import time\nhoard = b'x' * (1200 << 20)\ntime.sleep(600)",
    "files": "import time\nfor n in 'ab': open(n, 'wb').truncate(200 << 20)\ntime.sleep(600)",
    "shares": "import os, time\nhoard = b'x' * (300 << 20)\nfor _ in range(4):\n"
    "    if not os.fork(): time.sleep(600)\ntime.sleep(0.3)",
}


@pytest.mark.heavy
def test_each_limit_costs_only_the_programs_own_marks():
    # Each is greedy on one maze alone.
    prelude = "if grid == ['SG']: exec({!r})\n"
    write({f"class/{name}.py": RIGHT + prelude.format(code) for name, code in GREEDY.items()})
    marks = grade("class")
    assert "256 processes" in marks["forks"]["reason"]
    assert "1024 MiB of memory" in marks["memory"]["reason"]
    assert "256 MiB of files" in marks["files"]["reason"]
    assert marks["shares"]["passed"] == TOTAL


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can become another user")
def test_it_starts_for_a_user_who_may_make_no_namespace():
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        shutil.copy(BINARY, folder)
        write({f"{folder}/class/ann.py": RIGHT, f"{folder}/class/eve.py": "open('/etc/passwd')"})
        os.chown(folder, 65534, 65534)
        command = ["./mazemark", "grade", "class", "--count=0", "--timeout=600", "--out=marks"]
        as_nobody = {"user": 65534, "group": 65534, "cwd": folder, "env": {"PATH": "/usr/bin:/bin"}}
        if subprocess.run(["unshare", "--user", "true"], **as_nobody).returncode == 0:
            # Where that user may make namespaces, it gets one in which no more can be made.
            script = 'echo 0 > /proc/sys/user/max_user_namespaces && ! unshare -U true && exec "$@"'
            no_powers = ["setpriv", "--bounding-set", "-all"]
            command = ["unshare", "--map-root-user", "sh", "-c", script, "sh", *no_powers, *command]
        subprocess.run(command, check=True, **as_nobody)
        ann, eve = read_rows(f"{folder}/marks/marks.csv")
    assert ann["passed"] == TOTAL and "PermissionError" in eve["reason"]


def test_a_program_that_is_not_confined_has_the_teachers_rights():
    write({"notes": "mine"})
    mazemark("grade --no-sandbox --count 0", f"m={sys.executable} -c \"open('notes', 'w')\"")
    assert Path("notes").read_text() == ""


def test_it_is_refused_where_no_sandbox_can_start():
    # One sandbox cannot start within another.
    write({"inner.sh": f"exec {BINARY} grade a=true 2>&1"})
    grade("", f"inner=sh inner.sh {BINARY}")
    assert "--no-sandbox" in Path("marks/inner.log").read_text()
    assert "PATH" in refusal("grade 'a=pyhton3 a.py'")
