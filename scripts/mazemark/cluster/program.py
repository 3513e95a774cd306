"""The mazemark program on this machine's PATH."""

import json
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mazemark.errors import InputError, WorkError

#: These concern this machine alone.
_LOCAL_OPTIONS = {"out", "force", "resume", "config", "dry-run"}


def call(
    arguments: Sequence[str], folder: Path | None = None
) -> subprocess.CompletedProcess[bytes]:
    try:
        return subprocess.run(
            ["mazemark", *arguments], cwd=folder, capture_output=True, stdin=subprocess.DEVNULL
        )
    except OSError as error:
        raise InputError(f"cannot run mazemark from the PATH: {error.strerror}") from error


def failure(done: subprocess.CompletedProcess[bytes]) -> Exception:
    message = done.stderr.decode(errors="replace").rpartition("mazemark: error: ")[2].strip()
    kind = InputError if done.returncode == 2 else WorkError
    return kind(message or f"mazemark ended with status {done.returncode}")


def version() -> str:
    try:
        return call(["--version"]).stdout.decode(errors="replace").strip() or "a broken mazemark"
    except InputError:
        return "no mazemark on its PATH"


@dataclass(frozen=True)
class DryRun:
    #: From the command line and the config file. A flag has no values.
    options: dict[str, list[str]]
    files: list[str]
    manifest: dict[str, Any]

    def portable_arguments(self) -> list[str]:
        return [
            f"--{name}={value}" if values else f"--{name}"
            for name, values in self.options.items()
            if name not in _LOCAL_OPTIONS
            for value in values or [""]
        ]


def dry_run(arguments: Sequence[str], folder: Path | None = None) -> DryRun:
    done = call(["run", "--dry-run", *arguments], folder)
    if done.returncode != 0:
        raise failure(done)
    return DryRun(**json.loads(done.stdout))
