"""Builds mazemark again, from a copy of the working tree."""

import os
import shutil
import subprocess
from pathlib import Path

from support.cli import ROOT


def call(*words, **options):
    """A compiler cache, where there is one, spares a copy what the checkout has compiled."""
    cache = {"CMAKE_CXX_COMPILER_LAUNCHER": "ccache"} if shutil.which("ccache") else {}
    here = str(Path.cwd())
    # pip would call the compiler g++, which the cache takes for another than CMake's c++.
    own = {"CCACHE_BASEDIR": here, "TMPDIR": here, "CXX": os.environ.get("CXX", "c++")}
    options.setdefault("env", os.environ | cache | own)
    done = subprocess.run(list(map(str, words)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout


def preloading(name, folder):
    """Gives an environment in which programs have support/NAME.c preloaded."""
    library = folder / f"{name}.so"
    call("cc", "-shared", "-fPIC", "-o", library, ROOT / f"tests/support/{name}.c")
    return os.environ | {"LD_PRELOAD": str(library), "ASAN_OPTIONS": "verify_asan_link_order=0"}


def repository(name="repository"):
    """The working tree, with whatever is not yet committed."""
    unwanted = shutil.ignore_patterns(".*", "build", "build-*", "dist", "__pycache__", "*.so")
    shutil.copytree(ROOT, name, ignore=unwanted)
    for words in ["init -b main", "add .", "-c user.name=test -c user.email= commit -m copy"]:
        call("git", *words.split(), cwd=name)
    return Path(name).resolve()
