"""What a worker is sent, and what it does with it."""

import os
import shlex
import tempfile
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mazemark.cluster import program
from mazemark.errors import InputError
from mazemark.manifest import first_difference


@dataclass(frozen=True)
class Job:
    """A whole sweep, with copies of the files it reads."""

    arguments: list[str]
    plan: dict[str, str]
    version: str
    folder: str
    #: Each file's mode and compressed bytes, by its absolute path.
    files: dict[str, tuple[int, bytes]]


@dataclass(frozen=True)
class FinishedShard:
    index: int
    manifest: dict[str, Any]
    compressed_csv: bytes
    log: str


def pack(sweep: program.DryRun) -> Job:
    commands = [text.partition("=")[2] for text in sweep.options.get("external", [])]
    words = [word for command in commands for word in shlex.split(command)]
    scripts = [word for word in words if not word.startswith("/") and os.access(word, os.R_OK)]
    if stream := next((name for name in sweep.files if not Path(name).is_file()), None):
        raise InputError(f"{stream} cannot be sent to workers; save it as a file")
    paths = filter(Path.is_file, map(Path, [*sweep.files, *scripts]))
    return Job(
        arguments=sweep.portable_arguments()
        + ([] if "threads" in sweep.options else ["--threads=1"]),
        plan=sweep.manifest["plan"],
        version=program.version(),
        folder=str(Path.cwd()),
        files={
            os.path.normpath(path.absolute()): (
                path.stat().st_mode,
                zlib.compress(path.read_bytes(), 1),
            )
            for path in paths
        },
    )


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


def run_shard(index: int, count: int, job: Job, scratch: str) -> FinishedShard:
    # A worker can join after the others were checked.
    if (version := program.version()) != job.version:
        raise InputError(f"the worker on {os.uname().nodename} has {version}, not {job.version}")
    with tempfile.TemporaryDirectory(dir=scratch) as root:
        folder = _unpack(job, Path(root))
        arguments = [*job.arguments, f"--shard={index}/{count}", f"--input-root={root}"]
        manifest = program.dry_run(arguments, folder).manifest
        if difference := first_difference(manifest["plan"], job.plan, ignoring=("shard",)):
            raise InputError(f"a worker's copy of the sweep differs in {difference}")
        # Through a pipe, so that the program ends with a worker that is killed.
        done = program.call(["run", *arguments], folder)
    # Status 3 with every row there means that some are invalid, which merge reports.
    if done.returncode not in (0, 3) or done.stdout.count(b"\n") != manifest["rows"] + 1:
        raise program.failure(done)
    return FinishedShard(
        index,
        manifest | {"complete": True},
        zlib.compress(done.stdout, 1),
        done.stderr.decode(errors="replace"),
    )
