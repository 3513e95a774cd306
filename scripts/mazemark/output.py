"""Files that the commands write."""

from collections.abc import Iterable
from pathlib import Path

from mazemark.errors import InputError


def require_free(paths: Iterable[Path], inputs: Iterable[Path], force: bool) -> None:
    existing = [path for path in paths if path.is_file()]
    for source in filter(Path.exists, inputs):
        if any(path.samefile(source) for path in existing):
            raise InputError(f"{source} is one of the inputs; choose another name")
    if existing and not force:
        raise InputError(f"{existing[0]} exists; choose another name, or give --force")


def write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
