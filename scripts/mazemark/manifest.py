"""NAME.meta.json, which says what a CSV was meant to hold."""

import json
from dataclasses import dataclass, fields
from pathlib import Path

from mazemark.errors import InputError

_FORMAT_VERSION = 1
_SOLVER_SETTINGS = ("solver", "max-expanded", "external", "timeout")
_FILTERS = ["solvable", "min-length", "max-length", "unique-path"]


@dataclass(frozen=True)
class Manifest:
    plan: dict[str, str]
    rows: int
    complete: bool
    version: str
    build: dict[str, str]
    machine: dict[str, str]
    threads: int

    @property
    def filters(self) -> str:
        return " ".join(
            name if self.plan[name] == "true" else f"{name}={self.plan[name]}"
            for name in _FILTERS
            if name in self.plan
        )

    def first_difference(self, other: "Manifest") -> str | None:
        """A setting that makes the mazes of the two differ, with both values."""
        for name in sorted(self.plan.keys() | other.plan.keys()):
            ours, theirs = self.plan.get(name, "none"), other.plan.get(name, "none")
            if ours != theirs and not name.startswith(_SOLVER_SETTINGS):
                return f"{name} ({ours} and {theirs})"
        return None

    def facts(self) -> dict[str, str]:
        return {
            **self.plan,
            "mazemark": self.version,
            "build": ", ".join(self.build.values()),
            "threads": str(self.threads),
            **self.machine,
        }


def manifest_path(csv: Path) -> Path:
    return csv.with_suffix(".meta.json")


def read_manifest(csv: Path) -> Manifest | None:
    path = manifest_path(csv)
    if not path.exists():
        return None
    try:
        content = json.loads(path.read_bytes())
        if content["mazemark_format"] != _FORMAT_VERSION:
            raise InputError(f"{path} is from a later version of mazemark; upgrade to read it")
        return Manifest(**{field.name: content[field.name] for field in fields(Manifest)})
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"{path} is not a mazemark manifest: {error!r}") from error
