"""Reads results from a CSV or a frame into typed columns, refusing values that could be misread."""

from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, NamedTuple

import polars as pl

from mazemark import _core
from mazemark.analysis.dialect import Dialect, column_name, sniff
from mazemark.errors import InputError

STATUSES = _core.statuses()

#: The analysis has no use for the other columns, so a CSV may lack them.
_USED = [
    *("maze", "generator", "width", "height", "density", "endpoints", "moves", "rules", "filter"),
    *("wall_fraction", "optimal_length", "checksum", "map", "family", "bucket", "terrain"),
    *("solver", "status", "path_length", "steps", "visited", "expanded", "peak_frontier"),
    *("time_ns", "prepare_ns", "index_bytes"),
]
_TYPES = {name: kind for name, kind in _core.column_types() if name in _USED}
#: Every format has these.
_NEEDED = [name for name, _ in _core.column_types(1) if name in _USED]
_NEVER_EMPTY = ["maze", "solver", "status", "width", "height", "moves", "wall_fraction"]
#: These name a setting or a bucket, and are never averaged.
_LABELS = ["width", "height", "moves", "bucket"]

# "1.000" and "1,000" could be a thousand, so a whole number may end in two zeros at most.
_WHOLE = r"^[0-9]{1,20}([.,]00?)?$|^[0-9]([.,][0-9]+)?[eE]\+?0*1?[0-9]$"
_GENERATED_ID = r"^([^/]+/){4,5}s\d+/n\d+(/r\d+)?(/t\d)?$"


@dataclass(frozen=True)
class NamedFrame:
    name: str
    frame: pl.DataFrame

    def __str__(self) -> str:
        return self.name


Origin = Path | NamedFrame


@dataclass(frozen=True)
class Rows:
    frame: pl.DataFrame
    is_cut_short: bool


class Check(NamedTuple):
    column: str
    is_faulty: pl.Expr
    expected: str
    #: It is no fault under rules where a move can cost a fraction.
    needs_unit_costs: bool = False


def _names_of(origin: Origin, columns: list[str]) -> list[str]:
    """The columns that are not used get names that cannot clash."""
    for name in _TYPES:
        if (times := columns.count(name)) > 1 or (not times and name in _NEEDED):
            raise InputError(f"{origin}: the column {name} is {'repeated' if times else 'missing'}")
    return [name if name in _TYPES else f"_{i}" for i, name in enumerate(columns)]


def _scan(file: BinaryIO, names: list[str], dialect: Dialect) -> pl.LazyFrame:
    # One spare column catches rows with too many fields.
    return pl.scan_csv(
        file,
        has_header=False,
        schema=dict.fromkeys([*names, "spare"], pl.String),
        separator=dialect.separator,
        eol_char=dialect.line_end,
        skip_lines=dialect.lines_above_header,
        truncate_ragged_lines=True,
        missing_columns="insert",
        extra_columns="ignore",
        encoding="utf8-lossy",
    )


def _trimmed(fields: pl.LazyFrame, first_line: int) -> pl.LazyFrame:
    """Every used column as text, with its line number."""
    present = fields.collect_schema()
    text = fields.select(
        pl.col(name).cast(pl.String).str.strip_chars(' \t\r"').replace("", None)
        if name in present
        else pl.lit(None, pl.String).alias(name)
        for name in [*_TYPES, "spare"]
    )
    is_header = pl.col("status").str.to_lowercase().eq_missing("status")
    return text.with_row_index("line", first_line).filter(
        pl.any_horizontal(pl.col(_NEEDED).is_not_null()) & ~is_header
    )


def _columns(*kinds: _core.ColumnType) -> list[str]:
    return [name for name, kind in _TYPES.items() if kind in kinds]


def _number(name: str) -> pl.Expr:
    return pl.col(name).str.replace(",", ".", literal=True).cast(pl.Float64, strict=False)


def _checks() -> list[Check]:
    """A row is refused for the first of these that it fails."""

    def unless(name: str, sound: pl.Expr, expected: str) -> Check:
        return Check(name, pl.col(name).is_not_null() & ~sound.fill_null(False), expected)

    def whole(name: str) -> Check:
        return unless(name, pl.col(name).str.contains(_WHOLE), plain)

    def whole_if_flat(name: str) -> Check:
        sound = pl.col(name).str.contains(_WHOLE) | pl.col("terrain").is_not_null()
        return unless(name, sound, plain)._replace(needs_unit_costs=True)

    def within(name: str, least: float, most: float, expected: str) -> Check:
        return unless(name, _number(name).is_between(least, most), expected)

    kind, status = _core.ColumnType, pl.col("status").str.to_lowercase()
    counts, costs = _columns(kind.whole), _columns(kind.cost)
    plain = "a number without thousands separators"
    return [
        Check("spare", pl.col("spare").is_not_null(), "no more fields than the header has"),
        *(Check(name, pl.col(name).is_null(), "a value") for name in _NEVER_EMPTY),
        unless("status", status.is_in(STATUSES), f"one of {', '.join(STATUSES)}"),
        unless("checksum", pl.col("checksum").str.contains("^[xX]"), "an x and hex digits"),
        *map(whole, counts),
        *(within(name, 1, 1e9, "from 1 to a billion") for name in ["width", "height"]),
        *(within(name, 0, 1e20, plain) for name in costs),
        *(within(name, 0, 1, "a fraction") for name in _columns(kind.fraction)),
        *(Check(name, (status == "found") & pl.col(name).is_null(), "a length") for name in costs),
        *(whole_if_flat(name) for name in costs),
    ]


def _unit(checksum: pl.Expr) -> pl.Expr:
    """The variants of one generated maze are one unit, whatever density, endpoints or terrain."""
    maze = pl.col("maze")
    # These are the generator, size, seed and number. A pattern would take far longer to give them.
    fields, is_flat = maze.str.split_exact("/", 6).struct, pl.col("terrain").is_null()
    draw = [pl.when(is_flat).then(fields[place]).otherwise(fields[place + 1]) for place in [4, 5]]
    parts = [fields[0], fields[1], *draw]
    return (
        pl.when(maze.str.starts_with("file:"))
        .then(pl.coalesce(checksum, maze))
        .when(maze.str.contains(_GENERATED_ID))
        .then(pl.concat_str(parts, separator="/"))
        .otherwise(maze)
    )


def _typed(text: pl.LazyFrame) -> pl.LazyFrame:
    fault = pl.coalesce(
        pl.when(check.is_faulty).then(pl.lit(number, pl.UInt8))
        for number, check in enumerate(_checks())
    )
    # Each scenario is a population of its own; other files are told apart by size alone.
    scenario = pl.col("maze").str.extract(r"^(file:.*?):line=")
    checksum = pl.col("checksum").str.to_lowercase()
    return text.select(
        "line",
        "maze",
        pl.coalesce("generator", scenario, pl.lit("files")).cast(pl.Categorical),
        pl.col("endpoints", "rules").str.to_lowercase().fill_null("").cast(pl.Categorical),
        pl.col("terrain").fill_null("").cast(pl.Categorical),
        pl.col("filter").cast(pl.Categorical).alias("filters"),
        pl.when(checksum.is_not_null()).then(checksum.hash()).alias("checksum"),
        _unit(checksum).hash().alias("unit"),
        pl.col("solver", "map", "family").cast(pl.Categorical),
        pl.col("status").str.to_lowercase().cast(pl.Enum(STATUSES), strict=False),
        *(
            _number(name).cast(pl.Int32 if name in _LABELS else pl.Float64, strict=False)
            for name, kind in _TYPES.items()
            if kind != _core.ColumnType.text
        ),
        fault=fault,
    )


def _require_sound(frame: pl.DataFrame, text: pl.LazyFrame, place: str) -> None:
    """Rows that are alike in their rules and their fault stand or fall with the first of them."""
    kind = ["moves", "rules", "fault"]
    firsts = frame.select("line", *kind).filter(pl.struct(kind).hash().is_first_distinct())
    checks = _checks()
    for line, moves, parameters, fault in firsts.iter_rows():
        check = None if fault is None else checks[fault]
        if check is None or check.needs_unit_costs:
            try:
                rules = _core.Rules(str(moves), parameters)
            except InputError as error:
                raise InputError(f"{place} {line}: {error.cause}") from error
            if check is None or not rules.has_unit_costs(_core.Ground.flat):
                continue
        value = text.filter(line=line).select(check.column).collect(engine="streaming").item()
        found = "is empty" if value is None else f"is {value[:40]!r}"
        subject = "an extra field" if check.column == "spare" else check.column
        raise InputError(f"{place} {line}: {subject} {found}; expected {check.expected}")


def _rows(origin: Origin, text: pl.LazyFrame, is_cut_short: bool) -> Rows:
    try:
        frame = _typed(text).collect(engine="streaming")
    except pl.exceptions.PolarsError as error:
        cause = str(error).splitlines()[0][:200]
        raise InputError(f"{origin} is not a sound table: {cause}") from error
    if is_cut_short:
        frame = frame.head(-1)
    if frame.is_empty():
        raise InputError(f"{origin} has no rows")
    _require_sound(frame, text, f"{origin}: {'line' if isinstance(origin, Path) else 'row'}")
    return Rows(frame.drop("line", "fault"), is_cut_short)


def read_rows(origin: Origin) -> Rows:
    """A frame's values are taken as text too, so that it gets the same checks and results."""
    if isinstance(origin, NamedFrame):
        columns = origin.frame.columns
        names = _names_of(origin, list(map(column_name, columns)))
        fields = origin.frame.lazy().rename(dict(zip(columns, names, strict=True)))
        return _rows(origin, _trimmed(fields, 0), is_cut_short=False)
    dialect = sniff(origin)
    # Polars takes no path that is not UTF-8, but it takes the open file.
    with origin.open("rb") as file:
        fields = _scan(file, _names_of(origin, dialect.columns), dialect)
        return _rows(origin, _trimmed(fields, dialect.lines_above_header + 1), dialect.is_cut_short)
