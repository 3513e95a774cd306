"""Reads one results CSV into typed columns, refusing any value that could be misread."""

from dataclasses import dataclass
from pathlib import Path

import polars as pl

from mazemark.analysis.dialect import Dialect, sniff
from mazemark.errors import InputError

STATUSES = ["found", "no_path", "gave_up", "invalid", "timeout", "crashed"]

_TEXT = ["maze", "generator", "endpoints", "solver", "status"]
_COUNTS = ["width", "height", "moves", "visited", "expanded", "peak_frontier", "time_ns"]
_LENGTHS = ["path_length", "optimal_length"]
_FRACTIONS = ["density", "wall_fraction"]
_COLUMNS = _TEXT + _COUNTS + _LENGTHS + _FRACTIONS
_LATER_COUNTS = ["bucket", "prepare_ns", "index_bytes"]
#: Format 1 lacks these.
_LATER_COLUMNS = ["checksum", "filter", "map", "family", *_LATER_COUNTS]
_NEVER_EMPTY = ["maze", "solver", "status", "width", "height", "moves", "wall_fraction"]

# "1.000" and "1,000" could be a thousand, so a whole number may end in two zeros at most.
_WHOLE = r"^\d+([.,]00?)?$|^\d([.,]\d+)?[eE]\+?\d+$"
_VARIANT = r"/[^/]+/[^/]+/(?P<seed_and_number>s\d+/n\d+)(/r\d+)?(/t\d)?$"


@dataclass(frozen=True)
class Rows:
    frame: pl.DataFrame
    is_cut_short: bool


def _scan(path: Path, dialect: Dialect) -> pl.LazyFrame:
    """Every needed column as trimmed text, with its line number."""
    wanted = _COLUMNS + [name for name in _LATER_COLUMNS if name in dialect.columns]
    for name in wanted:
        if (times := dialect.columns.count(name)) != 1:
            raise InputError(f"{path}: the column {name} is {'repeated' if times else 'missing'}")
    # One spare column catches rows with too many fields.
    names = [name if name in wanted else f"_{i}" for i, name in enumerate(dialect.columns)]
    fields = pl.scan_csv(
        path,
        has_header=False,
        schema=dict.fromkeys([*names, "spare"], pl.String),
        separator=dialect.separator,
        eol_char=dialect.line_end,
        skip_lines=dialect.lines_above_header,
        truncate_ragged_lines=True,
        missing_columns="insert",
        extra_columns="ignore",
        encoding="utf8-lossy",
        glob=False,
    )
    text = fields.select(
        pl.col(*wanted, "spare").str.strip_chars(' \t\r"').replace("", None),
        *(pl.lit(None, pl.String).alias(name) for name in _LATER_COLUMNS if name not in wanted),
    )
    is_header = pl.col("status").str.to_lowercase().eq_missing("status")
    return text.with_row_index("line", dialect.lines_above_header + 1).filter(
        pl.any_horizontal(pl.col(_COLUMNS).is_not_null()) & ~is_header
    )


def _number(name: str) -> pl.Expr:
    return pl.col(name).str.replace(",", ".", literal=True).cast(pl.Float64, strict=False)


def _checks() -> list[tuple[str, pl.Expr, str]]:
    """For each fault: its column, the rows that have it, and what was expected."""

    def unless(name: str, sound: pl.Expr, expected: str) -> tuple[str, pl.Expr, str]:
        return name, pl.col(name).is_not_null() & ~sound.fill_null(False), expected

    def is_whole(name: str) -> pl.Expr:
        return pl.col(name).str.contains(_WHOLE)

    def is_length(name: str) -> pl.Expr:
        return is_whole(name) | ((_number("moves") == 8) & _number(name).is_between(0, 1e10))

    status = pl.col("status").str.to_lowercase()
    plain = "a number without thousands separators"
    return [
        ("spare", pl.col("spare").is_not_null(), "no more fields than the header has"),
        *((name, pl.col(name).is_null(), "a value") for name in _NEVER_EMPTY),
        unless("status", status.is_in(STATUSES), f"one of {', '.join(STATUSES)}"),
        unless("checksum", pl.col("checksum").str.contains("^[xX]"), "an x and hex digits"),
        *(unless(name, is_whole(name), plain) for name in _COUNTS + _LATER_COUNTS),
        *(unless(name, is_length(name), plain) for name in _LENGTHS),
        *(unless(name, _number(name).is_between(0, 1), "a fraction") for name in _FRACTIONS),
        *((name, (status == "found") & pl.col(name).is_null(), "a length") for name in _LENGTHS),
    ]


def _typed(text: pl.LazyFrame) -> pl.LazyFrame:
    fault = pl.coalesce(
        pl.when(is_faulty).then(pl.lit(number, pl.UInt8))
        for number, (_, is_faulty, _) in enumerate(_checks())
    )
    # Each scenario is a population of its own; other files are told apart by size alone.
    scenario = pl.col("maze").str.extract(r"^(file:.*?):line=")
    checksum = pl.col("checksum").str.to_lowercase()
    return text.select(
        "line",
        "maze",
        pl.coalesce("generator", scenario, pl.lit("files")).cast(pl.Categorical),
        pl.col("endpoints").str.to_lowercase().fill_null("").cast(pl.Categorical),
        pl.col("filter").cast(pl.Categorical).alias("filters"),
        pl.when(checksum.is_not_null()).then(checksum.hash()).alias("checksum"),
        # The variants of one generated maze are one unit, whatever their density and endpoints.
        pl.when(pl.col("maze").str.starts_with("file:"))
        .then(pl.coalesce(checksum, "maze"))
        .otherwise(pl.col("maze").str.replace(_VARIANT, "/${seed_and_number}"))
        .hash()
        .alias("unit"),
        pl.col("solver", "map", "family").cast(pl.Categorical),
        pl.col("status").str.to_lowercase().cast(pl.Enum(STATUSES), strict=False),
        *(_number(name).cast(pl.Int32, strict=False) for name in [*_COUNTS[:3], "bucket"]),
        *(_number(name) for name in _COUNTS[3:] + _LATER_COUNTS[1:] + _LENGTHS + _FRACTIONS),
        fault=fault,
    )


def read_rows(path: Path) -> Rows:
    dialect = sniff(path)
    text = _scan(path, dialect)
    try:
        frame = _typed(text).collect(engine="streaming")
    except pl.exceptions.PolarsError as error:
        raise InputError(f"{path} is not a sound CSV: {str(error).splitlines()[0]}") from error
    if dialect.is_cut_short:
        frame = frame.head(-1)
    if frame.is_empty():
        raise InputError(f"{path} has no rows")

    faults = frame.select("line", "fault").drop_nulls()
    if not faults.is_empty():
        line, fault = faults.row(0)
        name, _, expected = _checks()[fault]
        value = text.filter(pl.col("line") == line).select(name).collect(engine="streaming").item()
        found = "is empty" if value is None else f"is {value[:40]!r}"
        subject = "an extra field" if name == "spare" else name
        raise InputError(f"{path}: line {line}: {subject} {found}; expected {expected}")
    return Rows(frame.drop("line", "fault"), dialect.is_cut_short)
