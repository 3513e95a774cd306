"""NAME.meta.json, which says what a CSV was meant to hold.

The program that writes it spells out all that follows from its plan, so no rule of plans is here.
"""

import json
from collections import defaultdict
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from mazemark.analysis import format_1
from mazemark.errors import InputError

_NEWEST_FORMAT = 3
_MAKER = "mazemark {version} ({type}, {compiler}) on {host} ({cpu}, {system}), threads {threads}"
#: These options name a program of the user's. A report shows a placeholder, and never runs it.
OUTSIDE_OPTIONS = {"external": "COMMAND", "gppc": "PROGRAM"}
_KEYS_OF_A_SOLVER = tuple(f"{option} " for option in [*OUTSIDE_OPTIONS, "expect"])

Settings = dict[str, str]


@dataclass(frozen=True)
class Manifest:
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
    filter: str = ""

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


def _without_programs(content: dict[str, Any]) -> dict[str, object]:
    """A report is made to be shared, so it does not rely on the writer to have left them out."""
    plan, source = content.get("plan", {}), content["source"]
    replay: dict[str, Settings] = {}
    for solver, settings in content["replay"].items():
        hidden = {
            option: f"{solver}={placeholder}"
            for option, placeholder in OUTSIDE_OPTIONS.items()
            if option in settings or f"{option} {solver}" in plan
        }
        replay[solver] = settings | hidden
        if hidden:
            replay[solver].pop("solver", None)
    return {
        "source": {name: source[name] for name in source if not name.startswith(_KEYS_OF_A_SOLVER)},
        "replay": replay,
    }


def manifest_path(csv: Path) -> Path:
    return csv.with_suffix(".meta.json")


def read_manifest(csv: Path) -> Manifest | None:
    path = manifest_path(csv)
    if not path.exists():
        return None
    try:
        content = json.loads(path.read_bytes())
        if content["mazemark_format"] > _NEWEST_FORMAT:
            raise InputError(f"{path} is from a later version of mazemark; upgrade to read it")
        if content["mazemark_format"] == 1:
            content |= format_1.derived_keys(content["plan"])
        content |= _without_programs(content)
        return Manifest(**{f.name: content[f.name] for f in fields(Manifest) if f.name in content})
    except InputError:
        raise
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise InputError(f"{path} is not the manifest of a mazemark run: {error!r}") from error
