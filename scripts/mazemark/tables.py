"""A frame laid out for people."""

from dataclasses import dataclass

import polars as pl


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
        return self.absent if value is None else (self.number_format or "{}").format(value)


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

    def cells(self) -> list[list[str]]:
        return [
            [column.show(row[column.name]) for column in self.shown]
            for row in self.frame.iter_rows(named=True)
        ]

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
