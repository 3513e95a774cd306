"""Finds the header of a results CSV, however a spreadsheet has saved it."""

import csv
import re
from dataclasses import dataclass
from pathlib import Path

from mazemark.errors import InputError

_SAMPLE_BYTES = 1 << 16


@dataclass(frozen=True)
class Dialect:
    separator: str
    line_end: str
    lines_above_header: int
    columns: list[str]
    #: The file stops in the middle of a row, or in the playground's note that it was stopped.
    is_cut_short: bool


def column_name(text: str) -> str:
    return re.sub(r"[\s-]+", "_", text.strip(' "\r').lower())


def _fields(line: str, separator: str) -> list[str]:
    return next(csv.reader([line.rstrip("\r")], delimiter=separator), [])


def _head_and_tail(path: Path) -> tuple[str, str]:
    try:
        with path.open("rb") as file:
            head = file.read(_SAMPLE_BYTES)
            file.seek(max(0, path.stat().st_size - _SAMPLE_BYTES))
            tail = file.read()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror or 'it is not a file'}") from error
    if b"\0" in head:
        raise InputError(f"{path} is binary or UTF-16; save it as CSV in UTF-8")
    return head.decode("utf-8-sig", "replace"), tail.decode("utf-8", "replace")


def sniff(path: Path) -> Dialect:
    head, tail = _head_and_tail(path)
    line_end = "\n" if "\n" in head or "\r" not in head else "\r"
    for number, line in enumerate(head.split(line_end)):
        for separator in ",;\t|":
            columns = [column_name(field) for field in re.split(re.escape(separator), line)]
            if len({"maze", "solver", "status"} & set(columns)) < 2:
                continue
            last_row = _fields(tail.rpartition(line_end)[2].rpartition("\r")[2], separator)
            is_cut_short = "".join(last_row).strip() != "" and len(last_row) < len(columns)
            return Dialect(separator, line_end, number, columns, is_cut_short)
    raise InputError(f"{path} has no header with maze, solver and status; is it from mazemark run?")
