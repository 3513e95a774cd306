"""Files that the commands write. An old file stays whole until its replacement is."""

import os
import secrets
import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path

from mazemark.errors import InputError, WorkError


def require_free(paths: Iterable[Path], inputs: Iterable[Path], force: bool) -> None:
    existing = [path for path in paths if path.is_file() or path.is_dir()]
    for source in filter(Path.exists, inputs):
        if any(path.samefile(source) for path in existing):
            raise InputError(f"{source} is one of the inputs; choose another name")
    if folder := next(filter(Path.is_dir, existing), None):
        raise InputError(f"cannot write {folder}: it is a folder")
    if existing and not force:
        raise InputError(f"{existing[0]} exists; choose another name, or give --force")


def _write_draft(draft: Path, path: Path, content: bytes) -> None:
    draft.parent.mkdir(parents=True, exist_ok=True)
    with draft.open("xb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    if path.exists():
        shutil.copymode(path, draft)


def write(files: Mapping[Path, bytes]) -> None:
    """Replaces none of the files until all are on the disk."""
    drafts: dict[Path, Path] = {}
    try:
        for path, content in files.items():
            if path == Path("/dev/stdout") or (path.exists() and not path.is_file()):
                path.write_bytes(content)
                continue
            drafts[path] = path.resolve().with_name(f".mazemark-{secrets.token_hex(4)}.partial")
            _write_draft(drafts[path], path, content)
        for path, draft in drafts.items():
            draft.replace(path.resolve())
    except BrokenPipeError:
        raise
    except OSError as error:
        raise WorkError(f"cannot write {path}: {error.strerror}") from error
    finally:
        for draft in filter(Path.exists, drafts.values()):
            draft.unlink()
