"""NumPy files, read and written a stretch of rows at a time. Nothing is ever unpickled."""

import math
import tokenize
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from mazemark._arguments import require_room
from mazemark.errors import InputError, WorkError
from mazemark.output import record_input

#: A member past this size may not unpack to more than `_MOST_RATIO` times what it takes.
_SMALL = 2**28
_MOST_RATIO = 200
_LARGEST = 2**35
_BROKEN = (ValueError, EOFError, SyntaxError, tokenize.TokenError, zipfile.BadZipFile, zlib.error)

Opener = Callable[[], AbstractContextManager[IO[bytes]]]


@contextmanager
def reading(name: object, *signs_of_damage: type[Exception]) -> Iterator[None]:
    """Names the file in whatever goes wrong, and records it as an input."""
    damage: tuple[type[Exception], ...] = (
        *_BROKEN,
        *signs_of_damage,
        LookupError,
        TypeError,
        RuntimeError,
        OverflowError,
    )
    try:
        if isinstance(name, Path) and name.is_file():
            record_input(name)
        yield
    except OSError as error:
        raise InputError(f"cannot read {name}: {error.strerror or error}") from error
    except InputError as error:
        raise InputError(str(error) if str(name) in str(error) else f"{name}: {error}") from None
    except WorkError:
        raise
    except damage as error:
        raise InputError(f"{name} is broken: {error!r:.200}") from error


class ArrayFile:
    def __init__(self, name: str, opener: Opener, size: int) -> None:
        self.name, self._open = name, opener
        with reading(name), opener() as file:
            is_first_version = npy.read_magic(file) == (1, 0)
            read = npy.read_array_header_1_0 if is_first_version else npy.read_array_header_2_0
            self.shape, self._is_by_column, self.dtype = read(file)
            self._start = file.tell()
        if self.dtype.hasobject:
            raise InputError(f"{name} holds pickled objects, which are never loaded")
        if self.dtype.kind not in "biufU" or not self.shape or min(self.shape) < 0:
            raise InputError(f"{name} is no array of numbers: it is {self.dtype} {self.shape}")
        self.row_bytes = math.prod(self.shape[1:]) * self.dtype.itemsize
        if self._start + len(self) * self.row_bytes > size or not self.row_bytes:
            raise InputError(f"{name} claims the shape {self.shape}, but has {size:,} bytes")

    @classmethod
    def at(cls, path: Path) -> "ArrayFile":
        with reading(path):
            return cls(str(path), lambda: path.open("rb"), path.stat().st_size)

    def __len__(self) -> int:
        return self.shape[0]

    def require_shape(self, *shape: int | None) -> None:
        """None stands for any length."""
        fits = len(shape) == len(self.shape) and self.dtype.kind != "U"
        if not fits or any(
            want not in (None, got) for want, got in zip(shape, self.shape, strict=True)
        ):
            wanted = ", ".join("any" if length is None else str(length) for length in shape)
            raise InputError(f"{self.name} has the shape {self.shape}, not ({wanted})")

    def chunks(self, rows: int) -> Iterator[NDArray[Any]]:
        if self._is_by_column:
            whole = self.rows(0, len(self))
            yield from (whole[first : first + rows] for first in range(0, len(self), rows))
            return
        with reading(self.name), self._open() as file:
            file.seek(self._start)
            for first in range(0, len(self), rows):
                yield self._read(file, min(rows, len(self) - first))

    def rows(self, first: int, end: int) -> NDArray[Any]:
        with reading(self.name), self._open() as file:
            file.seek(self._start + (0 if self._is_by_column else first * self.row_bytes))
            if self._is_by_column:
                return self._read(file, len(self)).reshape(self.shape[::-1]).T[first:end]
            return self._read(file, end - first)

    def _read(self, file: IO[bytes], rows: int) -> NDArray[Any]:
        shape = (rows, *self.shape[1:])
        require_room(shape, self.dtype.itemsize)
        return np.frombuffer(file.read(rows * self.row_bytes), self.dtype).reshape(shape)


class Archive:
    """A zip file, as `.npz` and `.zanj` are."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with reading(path), zipfile.ZipFile(path) as archive:
            self.members = {member.filename: member for member in archive.infolist()}
        packed = path.stat().st_size
        for name, member in self.members.items():
            most = max(_SMALL, _MOST_RATIO * min(member.compress_size, packed))
            self._require_at_most(name, min(most, _LARGEST))
            # Other methods can unpack without bound in a single step.
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise InputError(f"{path} is packed in a way that NumPy does not use")
            if member.flag_bits & 1:
                raise InputError(f"{path} is encrypted")
        total = sum(member.file_size for member in self.members.values())
        if total > max(4 * _SMALL, _MOST_RATIO * packed):
            raise InputError(f"{path} would unpack to {total:,} bytes, which is past the limit")

    def _require_at_most(self, name: str, most: int) -> None:
        if name not in self.members:
            raise InputError(f"{self.path} has no {name!r:.80}")
        if (size := self.members[name].file_size) > most:
            raise InputError(
                f"{self.path}: {name!r:.80} would unpack to {size:,} bytes, "
                f"past the limit of {most:,} for a file of its size"
            )

    @contextmanager
    def _opened(self, name: str) -> Iterator[IO[bytes]]:
        with zipfile.ZipFile(self.path) as archive, archive.open(name) as file:
            yield file

    def array(self, name: str) -> ArrayFile:
        self._require_at_most(name, _LARGEST)
        size = self.members[name].file_size
        return ArrayFile(f"{self.path}: {name}", partial(self._opened, name), size)

    def text(self, name: str) -> bytes:
        """JSON takes many times its size once it is parsed, so it has a lower limit."""
        self._require_at_most(name, max(_SMALL // 8, min(_SMALL, 50 * self.path.stat().st_size)))
        with self._opened(name) as file:
            return file.read(self.members[name].file_size)


def append_rows(path: Path, rows: NDArray[Any], total: int) -> None:
    """The first call begins a file that will have `total` rows like these."""
    with path.open("ab") as file:
        if file.tell() == 0:
            header = {"descr": rows.dtype.str, "fortran_order": False}
            npy.write_array_header_1_0(file, header | {"shape": (total, *rows.shape[1:])})
        file.write(np.ascontiguousarray(rows).data)
