"""What a worker is sent, and what it does with it."""

import contextlib
import os
import subprocess
import tempfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mazemark.cluster import program
from mazemark.errors import InputError

_SECONDS_BETWEEN_LOOKS = 0.2


@dataclass(frozen=True)
class Job:
    """A whole sweep, with copies of the files it reads."""

    version: str
    arguments: list[str]
    folder: str
    #: Each file has its mode and compressed bytes here, by its absolute path.
    files: dict[str, tuple[int, bytes]]


@dataclass(frozen=True)
class FinishedShard:
    manifest: dict[str, Any]
    compressed_csv: bytes
    warnings: list[str]


def pack(version: str, arguments: list[str], files: list[str]) -> Job:
    # The collector's JSON has this mark in place of each byte that is not UTF-8.
    for name in files:
        if "\ufffd" in name and not Path(name).exists():
            raise InputError(f"{name} cannot be sent to workers, as its name is not UTF-8")
    copies = {
        os.path.normpath(path.absolute()): (
            path.stat().st_mode,
            zlib.compress(path.read_bytes(), 1),
        )
        for path in map(Path, files)
    }
    return Job(version, arguments, str(Path.cwd()), copies)


def _unpack(job: Job, root: Path) -> Path:
    """Mirrors the sender's tree under `root`. Returns the mirror of its working folder."""
    for name, (mode, content) in job.files.items():
        path = root / name.lstrip("/")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(zlib.decompress(content))
        path.chmod(mode & 0o700 | 0o400)
    folder = root / job.folder.lstrip("/")
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def _output_of(run: subprocess.Popen[bytes], is_wanted: Callable[[], bool]) -> tuple[bytes, bytes]:
    while is_wanted():
        with contextlib.suppress(subprocess.TimeoutExpired):
            return run.communicate(timeout=_SECONDS_BETWEEN_LOOKS)
    run.terminate()
    return run.communicate()


def run_shard(
    index: int, count: int, job: Job, scratch: str, is_wanted: Callable[[], bool]
) -> FinishedShard:
    # A worker can join after the others were checked.
    if (version := program.version()) != job.version:
        raise InputError(f"the worker on {os.uname().nodename} has {version}, not {job.version}")
    with tempfile.TemporaryDirectory(dir=scratch) as root:
        # The rows come through a pipe, so that the program ends with a worker that is killed.
        run = program.start(
            "run",
            [
                *job.arguments,
                f"--shard={index}/{count}",
                f"--input-root={root}",
                "--log-format=json",
            ],
            cwd=_unpack(job, Path(root)),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        )
        csv, errors = _output_of(run, is_wanted)
    log = program.Log.parse(errors)
    if log.manifest is None:
        raise log.failure(run.returncode)
    return FinishedShard(log.manifest, zlib.compress(csv, 1), log.messages("warning"))
