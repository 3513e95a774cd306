"""Reads results from a CSV or a frame into typed columns, refusing values that could be misread."""

import io
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate, pairwise
from pathlib import Path
from typing import BinaryIO, NamedTuple

import polars as pl

from mazemark import _core
from mazemark.analysis.dialect import Dialect, column_name, sniff
from mazemark.errors import InputError

STATUSES = _core.statuses()

#: A column that the user has added gets this before its name, so that it clashes with none of ours.
OWN = "own:"
Types = Mapping[str, _core.ColumnType]
COLUMN_TYPES = dict(_core.column_types())

#: The other columns are read only when they are asked for, so a CSV may lack them.
_USED = [
    *("maze", "generator", "width", "height", "density", "endpoints", "moves", "rules", "filter"),
    *("wall_fraction", "optimal_length", "checksum", "map", "family", "bucket", "terrain"),
    *("solver", "status", "path_length", "steps", "visited", "expanded", "peak_frontier"),
    *("time_ns", "prepare_ns", "index_bytes", "reachable"),
]
_TYPES = {name: kind for name, kind in COLUMN_TYPES.items() if name in _USED}
#: Every format has these.
_NEEDED = [name for name, _ in _core.column_types(1) if name in _USED]
_NEVER_EMPTY = ["maze", "solver", "status", "width", "height", "moves", "wall_fraction"]
#: These name a setting or a bucket, and are never averaged.
_LABELS = ["width", "height", "moves", "bucket"]

_SMALL_FILE = 2**18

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
    #: The file has these columns, whether or not they were read.
    columns: list[str]


class Check(NamedTuple):
    column: str
    is_faulty: pl.Expr
    expected: str
    #: It is no fault under rules where a move can cost a fraction.
    needs_unit_costs: bool = False


def _names_of(origin: Origin, columns: list[str], types: Types) -> list[str]:
    """The columns that are not read get names that cannot clash."""
    names = [name if name in COLUMN_TYPES else OWN + name for name in columns]
    for name in types:
        if (times := names.count(name)) > 1 or (not times and name in _NEEDED):
            fault = "repeated" if times else "missing"
            raise InputError(f"{origin}: the column {name.removeprefix(OWN)} is {fault}")
    return [name if name in types else f"_{i}" for i, name in enumerate(names)]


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


def _trimmed(fields: pl.LazyFrame, first_line: int, types: Types) -> pl.LazyFrame:
    """Every wanted column as text, with its line number."""
    present = fields.collect_schema()
    text = fields.select(
        pl.col(name).cast(pl.String).str.strip_chars(' \t\r"').replace("", None)
        if name in present
        else pl.lit(None, pl.String).alias(name)
        for name in [*types, "spare"]
    )
    is_header = pl.col("status").str.to_lowercase().eq_missing("status")
    return text.with_row_index("line", first_line).filter(
        pl.any_horizontal(pl.col(_NEEDED).is_not_null()) & ~is_header
    )


def _number(name: str) -> pl.Expr:
    return pl.col(name).str.replace(",", ".", literal=True).cast(pl.Float64, strict=False)


def _whole(name: str) -> pl.Expr:
    """A seed can have more digits than a float keeps."""
    return pl.col(name).str.replace(r"[.,]00?$", "").cast(pl.UInt64, strict=False)


def _checks(types: Types) -> list[Check]:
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

    def columns(*kinds: _core.ColumnType) -> list[str]:
        return [name for name, own in types.items() if own in kinds]

    kind, status = _core.ColumnType, pl.col("status").str.to_lowercase()
    counts, costs = columns(kind.whole), columns(kind.cost)
    plain = "a number without thousands separators"
    return [
        Check("spare", pl.col("spare").is_not_null(), "no more fields than the header has"),
        *(Check(name, pl.col(name).is_null(), "a value") for name in _NEVER_EMPTY),
        unless("status", status.is_in(STATUSES), f"one of {', '.join(STATUSES)}"),
        unless("checksum", pl.col("checksum").str.contains("^[xX]"), "an x and hex digits"),
        *map(whole, counts),
        *(within(name, 1, 1e9, "from 1 to a billion") for name in ["width", "height"]),
        *(within(name, 0, 1e20, plain) for name in costs),
        *(within(name, 0, 1, "a fraction") for name in columns(kind.fraction)),
        *(within(name, -1e300, 1e300, "a number") for name in columns(kind.real)),
        *(
            unless(name, _whole(name).is_not_null(), "a whole number")
            for name in columns(kind.seed)
        ),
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


def _for_analysis(types: Types) -> list[pl.Expr]:
    # Each scenario is a population of its own; other files are told apart by size alone.
    scenario = pl.col("maze").str.extract(r"^(file:.*?):line=")
    checksum = pl.col("checksum").str.to_lowercase()
    kind = _core.ColumnType
    return [
        pl.col("maze"),
        pl.coalesce("generator", scenario, pl.lit("files")).cast(pl.Categorical),
        pl.col("endpoints", "rules").str.to_lowercase().fill_null("").cast(pl.Categorical),
        pl.col("terrain").fill_null("").cast(pl.Categorical),
        pl.col("filter").cast(pl.Categorical).alias("filters"),
        pl.when(checksum.is_not_null()).then(checksum.hash()).alias("checksum"),
        _unit(checksum).hash().alias("unit"),
        pl.col("solver", "map", "family").cast(pl.Categorical),
        pl.col("status").str.to_lowercase().cast(pl.Enum(STATUSES), strict=False),
        *(pl.col(name) for name, own in types.items() if own == kind.text and name not in _TYPES),
        *(_whole(name) for name, own in types.items() if own == kind.seed),
        *(
            _number(name).cast(pl.Int32 if name in _LABELS else pl.Float64, strict=False)
            for name, own in types.items()
            if own not in (kind.text, kind.seed)
        ),
    ]


def _as_written(name: str, kind: _core.ColumnType) -> pl.Expr:
    if kind == _core.ColumnType.text:
        return pl.col(name).str.to_lowercase() if name == "status" else pl.col(name)
    if kind == _core.ColumnType.seed:
        return _whole(name)
    return _number(name).cast(
        pl.Int64 if kind == _core.ColumnType.whole else pl.Float64, strict=False
    )


def _require_sound(
    frame: pl.DataFrame, text: pl.LazyFrame, checks: list[Check], place: str
) -> None:
    """Rows that are alike in their rules and their fault stand or fall with the first of them."""
    kind = ["moves", "rules", "fault"]
    firsts = frame.select("line", *kind).filter(pl.struct(kind).hash().is_first_distinct())
    for line, moves, parameters, fault in firsts.iter_rows():
        check = None if fault is None else checks[fault]
        if check is None or check.needs_unit_costs:
            try:
                rules = _core.Rules(str(moves), parameters or "")
            except InputError as error:
                raise InputError(f"{place} {line}: {error.cause}") from error
            if check is None or not rules.has_unit_costs(_core.Ground.flat):
                continue
        value = text.filter(line=line).select(check.column).collect(engine="streaming").item()
        found = "is empty" if value is None else f"is {value[:40]!r}"
        subject = "an extra field" if check.column == "spare" else check.column.removeprefix(OWN)
        raise InputError(f"{place} {line}: {subject} {found}; expected {check.expected}")


def _checked(
    origin: Origin, text: pl.LazyFrame, types: Types, values: list[pl.Expr], is_cut_short: bool
) -> pl.DataFrame:
    checks = _checks(types)
    fault = pl.coalesce(
        pl.when(check.is_faulty).then(pl.lit(number, pl.UInt8))
        for number, check in enumerate(checks)
    )
    try:
        frame = text.select("line", *values, fault=fault).collect(engine="streaming")
    except pl.exceptions.PolarsError as error:
        cause = str(error).splitlines()[0][:200]
        raise InputError(f"{origin} is not a sound table: {cause}") from error
    if is_cut_short:
        frame = frame.head(-1)
    if frame.is_empty():
        raise InputError(f"{origin} has no rows")
    _require_sound(
        frame, text, checks, f"{origin}: {'line' if isinstance(origin, Path) else 'row'}"
    )
    return frame.drop("fault")


def _read(origin: Origin, types: Types, values: list[pl.Expr]) -> Rows:
    """A frame's values are taken as text too, so that it gets the same checks and results."""
    if isinstance(origin, NamedFrame):
        columns = list(map(column_name, origin.frame.columns))
        names = zip(origin.frame.columns, _names_of(origin, columns, types), strict=True)
        text = _trimmed(origin.frame.lazy().rename(dict(names)), 0, types)
        return Rows(_checked(origin, text, types, values, False).drop("line"), False, columns)
    dialect = sniff(origin)
    # Polars takes no path that is not UTF-8, but it takes the open file.
    with origin.open("rb") as file:
        fields = _scan(file, _names_of(origin, dialect.columns, types), dialect)
        text = _trimmed(fields, dialect.lines_above_header + 1, types)
        frame = _checked(origin, text, types, values, dialect.is_cut_short)
    return Rows(frame.drop("line"), dialect.is_cut_short, dialect.columns)


def read_rows(origin: Origin, extra: Types | None = None) -> Rows:
    """Gives what the analysis works on. An extra column that the file lacks is empty."""
    types = {**(extra or {}), **_TYPES}
    return _read(origin, types, _for_analysis(types))


def _read_as_one(files: dict[Path, bytes], dialect: Dialect, types: Types) -> dict[Path, Rows]:
    origin = next(iter(files))
    names = _names_of(origin, dialect.columns, types)
    text = _trimmed(_scan(io.BytesIO(b"".join(files.values())), names, dialect), 0, types)
    frame = _checked(origin, text, types, _for_analysis(types), False)
    lines = [0, *accumulate(content.count(b"\n") for content in files.values())]
    spans = pairwise(frame["line"].search_sorted(pl.Series(lines), "left"))
    frame = frame.drop("line")
    return {
        path: Rows(frame[first:end], False, dialect.columns)
        for path, (first, end) in zip(files, spans, strict=True)
        if end > first
    }


def read_many(origins: Sequence[Origin], extra: Types) -> Iterator[Rows]:
    """A query costs milliseconds however few its rows, so small files of one kind share one."""
    kinds: dict[str, tuple[Dialect, dict[Path, bytes]]] = {}
    for path in origins:
        if not (isinstance(path, Path) and path.is_file() and path.stat().st_size < _SMALL_FILE):
            continue
        dialect, content = sniff(path), path.read_bytes()
        # Each line must be one row, so that the rows can be given back to their files.
        is_plain = content.endswith(b"\n") and b'"' not in content and dialect.line_end == "\n"
        if is_plain and not dialect.lines_above_header and not dialect.is_cut_short:
            kinds.setdefault(repr(dialect), (dialect, {}))[1][path] = content
    known: dict[Path, Rows] = {}
    for dialect, files in kinds.values():
        # A fault is found again below, where its own file and line can be named.
        with suppress(InputError):
            known |= _read_as_one(files, dialect, {**extra, **_TYPES})
    for origin in origins:
        yield (isinstance(origin, Path) and known.get(origin)) or read_rows(origin, extra)


def read_whole(path: Path) -> Rows:
    """Gives the columns of the newest format, and then the user's own, as text."""
    own = [OWN + name for name in sniff(path).columns if name and name not in COLUMN_TYPES]
    types = COLUMN_TYPES | dict.fromkeys(own, _core.ColumnType.text)
    return _read(path, types, [_as_written(name, kind) for name, kind in types.items()])
