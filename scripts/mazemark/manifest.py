"""NAME.meta.json, which says what a CSV was meant to hold."""

import json
from collections import defaultdict
from dataclasses import dataclass, fields
from pathlib import Path

from mazemark.errors import InputError

_FORMAT_VERSION = 1
_MAKER = "mazemark {version} ({type}, {compiler}) on {host} ({cpu}, {system}), threads {threads}"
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
    parts: list[dict[str, str]]

    @property
    def filters(self) -> str:
        return " ".join(
            name if self.plan[name] == "true" else f"{name}={self.plan[name]}"
            for name in _FILTERS
            if name in self.plan
        )

    def facts(self) -> dict[str, str]:
        """The plan, then each machine and build with the shards or rows that it made."""
        own = {**self.machine, **self.build, "version": self.version, "threads": str(self.threads)}
        is_merged = any("shard" in part for part in self.parts)
        shares: dict[str, list[str]] = {}
        for part in self.parts if is_merged else [*self.parts, own]:
            maker = _MAKER.format_map(defaultdict(lambda: "unknown", part))
            rows = f" up to row {part['up to row']}" if "up to row" in part else ""
            shares.setdefault(maker, []).append(part.get("shard", "") + rows)
        lines = [f"{maker}: {', '.join(made)}".rstrip(": ") for maker, made in shares.items()]
        return {**self.plan, "made by": "\n".join(lines)}


def first_difference(
    one: dict[str, str], other: dict[str, str], ignoring: tuple[str, ...] = ()
) -> str | None:
    """A setting that two plans differ in, with both values."""
    for name in sorted(one.keys() | other.keys()):
        if one.get(name) != other.get(name) and not name.startswith(ignoring):
            return f"{name} ({one.get(name, 'not set')} and {other.get(name, 'not set')})"
    return None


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
