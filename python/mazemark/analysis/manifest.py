"""NAME.meta.json, which says what a CSV was meant to hold.

The C++ checks it and spells out all that follows from its plan, so no rule of plans is here.
"""

import json
import os
from collections import defaultdict
from dataclasses import dataclass, fields
from pathlib import Path

from mazemark import _core
from mazemark.errors import InputError

_MAKER = "mazemark {version} ({type}, {compiler}) on {host} ({cpu}, {system}), threads {threads}"

Settings = dict[str, str]


@dataclass(frozen=True)
class Manifest:
    """It leaves out the plan itself, as that has the commands of outside solvers."""

    #: These settings decide the mazes.
    source: Settings
    #: Each solver gives its rows again under these settings. They hold no outside command.
    replay: dict[str, Settings]
    #: This has the shard's `index` and the `count` of shards. A whole run is 0 of 1.
    shard: dict[str, int]
    rows: int
    complete: bool
    version: str
    build: dict[str, str]
    machine: dict[str, str]
    threads: int
    parts: list[dict[str, str]]
    #: Rows of format 1 have no column for their filter, so it stands here.
    filter: str

    def facts(self) -> dict[str, str]:
        """What may be shared: the mazes, the solvers' names, and what made which rows."""
        own = {**self.machine, **self.build, "version": self.version, "threads": str(self.threads)}
        is_merged = any("shard" in part for part in self.parts)
        shares: dict[str, list[str]] = {}
        for part in self.parts if is_merged else [*self.parts, own]:
            maker = _MAKER.format_map(defaultdict(lambda: "unknown", part))
            rows = f" up to row {part['up to row']}" if "up to row" in part else ""
            shares.setdefault(maker, []).append(part.get("shard", "") + rows)
        lines = [f"{maker}: {', '.join(made)}".rstrip(": ") for maker, made in shares.items()]
        return {**self.source, "solvers": ", ".join(self.replay), "made by": "\n".join(lines)}


def difference(one: Settings, other: Settings) -> str | None:
    """A setting that two sources differ in, with both values."""
    for name in sorted(one.keys() | other.keys()):
        if one.get(name) != other.get(name):
            return f"{name} ({one.get(name, 'not set')} and {other.get(name, 'not set')})"
    return None


def manifest_path(csv: Path) -> Path:
    return Path(os.fsdecode(_core.manifest_path(os.fsencode(csv))))


def fits_manifest(csv: Path) -> bool:
    """Whether the rows can be those that its checksums were taken of, as far as they go."""
    return _core.rows_fit_manifest(os.fsencode(csv))


def read_manifest(csv: Path) -> Manifest | None:
    if (found := _core.read_manifest(os.fsencode(csv))) is None:
        return None
    text, maze_filter = found
    content = json.loads(text) | {"filter": maze_filter}
    if "replay" not in content:
        raise InputError(f"{manifest_path(csv)} is the manifest of a corpus, and not of a run")
    return Manifest(**{field.name: content[field.name] for field in fields(Manifest)})
