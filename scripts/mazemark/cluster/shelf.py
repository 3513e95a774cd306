"""OUT.shards/, where finished shards wait until all can be merged."""

import fcntl
import json
import os
import re
import zlib
from pathlib import Path

from mazemark.cluster.worker import FinishedShard
from mazemark.errors import InputError
from mazemark.manifest import first_difference, manifest_path, read_manifest

_OURS = re.compile(r"(\d+)-of-(\d+)\.(csv|meta\.json)(\.partial)?")


def _write_whole(path: Path, content: bytes) -> None:
    draft = path.with_name(f"{path.name}.partial")
    with draft.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def _lock(descriptor: int, out: Path) -> None:
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError as error:
        raise InputError(f"another process is writing {out}") from error


class Shelf:
    """It holds a lock until the process ends. A shard's CSV is there only once it is whole."""

    def __init__(self, out: Path) -> None:
        self._folder = out.with_name(f"{out.name}.shards")
        self._folder.mkdir(parents=True, exist_ok=True)
        _lock(os.open(self._folder, os.O_RDONLY), out)
        self._out = out

    def shards(self) -> dict[tuple[int, int], Path]:
        """By number and count."""
        matches = ((_OURS.fullmatch(path.name), path) for path in self._folder.glob("*.csv"))
        return {(int(match[1]), int(match[2])): path for match, path in matches if match}

    def require_plan(self, plan: dict[str, str]) -> None:
        for path in self.shards().values():
            manifest = read_manifest(path)
            if difference := first_difference(
                manifest.plan if manifest else {}, plan, ignoring=("shard",)
            ):
                raise InputError(f"cannot resume: {path} and this sweep differ in {difference}")

    def give_up_old_result(self) -> None:
        """For --force, so that a later --resume does not find it in the way."""
        if self._out.is_file():
            with self._out.open("ab") as file:
                _lock(file.fileno(), self._out)
                file.truncate(0)

    def keep(self, shard: FinishedShard, count: int) -> None:
        path = self._folder / f"{shard.index}-of-{count}.csv"
        _write_whole(
            manifest_path(path),
            json.dumps(shard.manifest | {"describes": path.name}, indent=2).encode(),
        )
        _write_whole(path, zlib.decompress(shard.compressed_csv))

    def clear(self) -> None:
        for path in sorted(self._folder.iterdir()):
            if _OURS.fullmatch(path.name):
                path.unlink()

    def remove_if_empty(self) -> None:
        if not any(self._folder.iterdir()):
            self._folder.rmdir()
