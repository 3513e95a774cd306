"""A frame laid out as text, Markdown, LaTeX or CSV."""

import csv
import io
import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import polars as pl

from mazemark.analysis.results import DEFAULT_MOVES, GROUP_KEYS, PRICING_KEYS, SCENARIO_KEYS

TEXT_WIDTH = 100

_LATEX = str.maketrans(
    {
        **{mark: f"\\{mark}" for mark in "&%$#_{}"},
        # At the start of a row, these would be read as arguments of the line break before it.
        **{mark: f"{{{mark}}}" for mark in "[]*"},
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "`": r"\textasciigrave{}",
        '"': r"\texttt{\char34}",
    }
)


@dataclass(frozen=True)
class Column:
    name: str
    heading: str
    #: Numbers have one, and are aligned to the right.
    number_format: str | None = None
    #: What stands in for a missing value.
    absent: str = "-"
    #: It is false for what people need not see, as it is the default throughout.
    is_shown: bool = True
    #: Text that is too wide moves the columns of depth 1 into headings, and then those of depth 2.
    depth: int = 0

    def show(self, value: object) -> str:
        if value is None:
            return self.absent
        return value if isinstance(value, str) else (self.number_format or "{}").format(value)


def pricing_columns(groups: pl.DataFrame, depth: int = 0) -> list[Column]:
    """On flat ground and under plain rules there are none, not even in a CSV or a frame."""
    return [Column(key, key, depth=depth) for key in PRICING_KEYS if any(groups[key])]


def group_columns(groups: pl.DataFrame) -> list[Column]:
    def departs_from(name: str, *defaults: object) -> bool:
        return not set(groups[name]) <= set(defaults)

    return [
        Column("generator", "generator", depth=1),
        Column("width", "width", "{}", depth=2),
        Column("height", "height", "{}", depth=2),
        Column("density", "density", "{:g}", absent="native", depth=2),
        Column(
            "endpoints", "endpoints", is_shown=departs_from("endpoints", "connected", ""), depth=1
        ),
        Column("moves", "moves", "{}", is_shown=departs_from("moves", DEFAULT_MOVES), depth=1),
        *pricing_columns(groups, depth=1),
        Column("filters", "filters", is_shown=departs_from("filters", ""), depth=1),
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
            keys = [*GROUP_KEYS, *SCENARIO_KEYS] if is_pooled else []
            yield row | {name: "" for name in keys if row.get(name) is None}

    def cells(self, most: int | None = None) -> list[list[str]]:
        shown = self.shown
        return [
            [column.show(row[column.name]) for column in shown]
            for row in islice(self._rows(), most)
        ]

    def _text(self, cells: list[list[str]], depth: int) -> list[str]:
        shown = self.shown
        heading = [i for i, column in enumerate(shown) if 0 < column.depth <= depth]
        body = [i for i in range(len(shown)) if i not in heading]
        names = [column.heading for column in shown]
        widths = [max(map(len, column)) for column in zip(names, *cells, strict=True)]

        def line(row: list[str]) -> str:
            pad = [str.rjust if column.number_format else str.ljust for column in shown]
            return "  ".join(pad[i](row[i], widths[i]) for i in body).rstrip()

        sections: dict[str, list[str]] = {}
        for row in cells:
            title = ", ".join(f"{names[i]} {row[i]}" for i in heading if row[i])
            sections.setdefault(title, []).append(line(row))
        lines = []
        for title, rows in sections.items():
            lines += [
                "",
                *textwrap.wrap(title, TEXT_WIDTH, break_on_hyphens=False),
                line(names),
                *rows,
            ]
        return lines[1:]

    def as_text(self) -> str:
        cells = self.cells()
        for depth in range(3):
            lines = self._text(cells, depth)
            if all(len(line) <= TEXT_WIDTH for line in lines):
                break
        return "".join(f"{line}\n" for line in lines)

    def as_markdown(self) -> str:
        def inert(text: str) -> str:
            return re.sub(r"[\\|<>*_`~&$\[\]]", r"\\\g<0>", " ".join(text.splitlines()))

        rule = ["---:" if column.number_format else "---" for column in self.shown]
        lines = [[column.heading for column in self.shown], rule, *self.cells()]
        return "".join(f"| {' | '.join(map(inert, line))} |\n" for line in lines)

    def as_latex(self) -> str:
        def line(row: list[str]) -> str:
            text = " & ".join(" ".join(cell.split()).translate(_LATEX) for cell in row)
            # Two hyphens would be set as a dash.
            return re.sub("-(?=-)", "-{}", text) + r" \\"

        alignment = "".join("r" if column.number_format else "l" for column in self.shown)
        lines = [
            r"% This needs \usepackage{booktabs}.",
            rf"\begin{{tabular}}{{{alignment}}}",
            r"\toprule",
            line([column.heading for column in self.shown]),
            r"\midrule",
            *map(line, self.cells()),
            r"\bottomrule",
            r"\end{tabular}",
        ]
        return "".join(f"{line}\n" for line in lines)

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
