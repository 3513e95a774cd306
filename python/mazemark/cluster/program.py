"""The mazemark program on this machine's PATH, and its log in JSON."""

import json
import os
import shutil
import subprocess
import sysconfig
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from mazemark.errors import InputError, WorkError


def _program() -> str:
    """The one on the PATH, or else the one that was installed with this package."""
    folders = [os.environ.get("PATH", ""), sysconfig.get_path("scripts")]
    return shutil.which("mazemark", path=os.pathsep.join(filter(None, folders))) or "mazemark"


def start(command: str, arguments: Sequence[str], **options: Any) -> subprocess.Popen[bytes]:
    try:
        return subprocess.Popen([_program(), command, *arguments], **options)
    except OSError as error:
        raise InputError(f"cannot run mazemark from the PATH: {error.strerror}") from error


def version() -> str:
    try:
        printed, _ = start("--version", [], stdout=subprocess.PIPE).communicate()
    except InputError:
        return "no mazemark on its PATH"
    return printed.decode(errors="replace").strip() or "a broken mazemark"


@dataclass(frozen=True)
class Log:
    entries: list[dict[str, Any]]

    @classmethod
    def parse(cls, text: bytes) -> "Log":
        def entry(line: str) -> dict[str, Any]:
            try:
                return dict(json.loads(line))
            except (ValueError, TypeError):
                # A usage error comes before the log's format is known, and a crash has none.
                return {"level": "error", "message": line}

        return cls([entry(line) for line in text.decode(errors="replace").split("\n") if line])

    def messages(self, level: str) -> list[str]:
        return [entry["message"] for entry in self.entries if entry["level"] == level]

    @property
    def manifest(self) -> dict[str, Any] | None:
        """Only a run that wrote all its rows logs one."""
        return next((entry["manifest"] for entry in self.entries if "manifest" in entry), None)

    def failure(self, status: int) -> Exception:
        message = "\n".join(self.messages("error")) or f"mazemark ended with status {status}"
        return InputError(message) if status == 2 else WorkError(message)
