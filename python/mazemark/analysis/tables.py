"""A frame laid out as text, Markdown or CSV."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass

import polars as pl

from mazemark.analysis.results import GROUP_KEYS


@dataclass(frozen=True)
class Column:
    name: str
    heading: str
    #: Numbers have one, and are aligned to the right.
    number_format: str | None = None
    #: What stands in for a missing value.
    absent: str = "-"
    #: False for what people need not see, as it is the default throughout.
    is_shown: bool = True

    def show(self, value: object) -> str:
        if value is None:
            return self.absent
        return value if isinstance(value, str) else (self.number_format or "{}").format(value)


def group_columns(groups: pl.DataFrame) -> list[Column]:
    def departs_from(name: str, *defaults: object) -> bool:
        return not set(groups[name]) <= set(defaults)

    return [
        Column("generator", "generator"),
        Column("width", "width", "{}"),
        Column("height", "height", "{}"),
        Column("density", "density", "{:g}", absent="native"),
        Column("endpoints", "endpoints", is_shown=departs_from("endpoints", "corners", "")),
        Column("moves", "moves", "{}", is_shown=departs_from("moves", 4)),
        Column("filters", "filters", is_shown=departs_from("filters", "")),
    ]


@dataclass(frozen=True)
class Table:
    frame: pl.DataFrame
    columns: list[Column]

    @property
    def shown(self) -> list[Column]:
        return [column for column in self.columns if column.is_shown]

    def _rows(self) -> Iterator[dict[str, object]]:
        """A row for no one group has no settings to show, not even a default."""
        for row in self.frame.iter_rows(named=True):
            is_pooled = "group" in row and row["group"] is None
            yield row | {name: "" for name in GROUP_KEYS if is_pooled and row[name] is None}

    def cells(self) -> list[list[str]]:
        return [[column.show(row[column.name]) for column in self.shown] for row in self._rows()]

    def as_text(self) -> str:
        lines = [[column.heading for column in self.shown], *self.cells()]
        widths = [max(map(len, cells)) for cells in zip(*lines, strict=True)]
        return "".join(
            "  ".join(
                cell.rjust(width) if column.number_format else cell.ljust(width)
                for cell, width, column in zip(line, widths, self.shown, strict=True)
            ).rstrip()
            + "\n"
            for line in lines
        )

    def as_markdown(self) -> str:
        def inert(text: str) -> str:
            return re.sub(r"[\\|<>*_`~&$\[\]]", r"\\\g<0>", " ".join(text.splitlines()))

        rule = ["---:" if column.number_format else "---" for column in self.shown]
        lines = [[column.heading for column in self.shown], rule, *self.cells()]
        return "".join(f"| {' | '.join(map(inert, line))} |\n" for line in lines)

    def as_csv(self) -> str:
        """Every column, unrounded."""

        def inert(value: object) -> object:
            is_formula = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
            return f"'{value}" if is_formula else value

        buffer = io.StringIO()
        writer = csv.writer(buffer, lineterminator="\n")
        writer.writerow(column.name for column in self.columns)
        writer.writerows(
            [inert(row[column.name]) for column in self.columns] for row in self._rows()
        )
        return buffer.getvalue()
