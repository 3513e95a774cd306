"""A CSV that went through a spreadsheet gives the same rows, or a message with the cause."""

import re

import polars as pl
import pytest

import mazemark as mm
from mazemark.analysis.reader import NamedFrame, read_rows
from mazemark.errors import InputError
from support.results import four_mazes, write_results


def each_line(change):
    return lambda text: "".join(change(line) + "\n" for line in text.splitlines())


SAVINGS = {
    "semicolons and decimal commas": lambda text: text.replace(",", ";").replace(".", ","),
    "tabs": lambda text: text.replace(",", "\t"),
    "bom and crlf": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "old mac": lambda text: text.replace("\n", "\r"),
    "reordered": each_line(lambda line: ",".join(reversed(line.split(",")))),
    "quoted": each_line(lambda line: '"' + line.replace(",", '","') + '"'),
    "extra column": each_line(lambda line: line + ",note"),
    "header case": lambda text: text.replace("path_length", "Path Length").replace("maze", "MAZE"),
    "title and empty rows": lambda text: "My run\n\n" + text.replace("\nb,", "\n,,,\n\nb,") + "\n",
    "no last newline": str.rstrip,
    "floats": lambda text: text.replace(",10,", ",10.0,").replace(",1000", ",1E+03"),
}


@pytest.mark.parametrize("saving", SAVINGS)
def test_same_rows(saving):
    path = write_results(four_mazes())
    clean = read_rows(path)
    path.write_bytes(SAVINGS[saving](path.read_text()).encode())
    saved = read_rows(path)
    assert saved.frame.rows() == clean.frame.rows()
    assert not saved.is_cut_short


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"visited": "1,000"}, "line 3: visited is '1,000'; expected a number without thousands"),
        ({"path_length": "1.234"}, "line 3: path_length is '1.234'"),
        ({"path_length": 1.5, "moves": 8, "rules": "diagonal=1"}, "line 3: path_length is '1.5'"),
        ({"rules": "cut=both", "moves": 8}, "line 3: "),
        ({"moves": 6}, "line 3: the number of moves"),
        ({"density": "25%"}, "line 3: density is '25%'"),
        ({"status": "won"}, "line 3: status is 'won'"),
        ({"path_length": None}, "line 3: path_length is empty"),
        ({"solver": None}, "line 3: solver is empty"),
    ],
)
def test_bad_value(change, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        read_rows(write_results([{"maze": "a"}, {"maze": "b"} | change]))


def test_a_frame_gives_the_rows_of_its_csv():
    path = write_results(four_mazes())
    frame = pl.read_csv(path).rename({"path_length": "Path Length"}).with_columns(own=[1, 2])
    assert read_rows(NamedFrame("", frame)).frame.rows() == read_rows(path).frame.rows()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda rows: rows.with_columns(visited=-1), "the frame new[1]: row 0: visited is '-1'"),
        (lambda rows: rows.with_columns(visited=[1]), "the frame new[1] is not a sound table"),
        (lambda rows: rows.drop("status"), "the frame new[1]: the column status is missing"),
        (lambda rows: rows.clear(), "the frame new[1] has no rows"),
    ],
)
def test_a_frame_gets_the_checks_of_a_csv(change, cause):
    frame = pl.read_csv(write_results(four_mazes()))
    with pytest.raises(InputError, match=re.escape(cause)):
        mm.compare(old=frame, new=[frame, change(frame)])


def test_the_library_spells_remedies_as_keywords_and_leaves_names_alone():
    path = write_results({"maze": "a", "solver": name} for name in ["--a", "{b}", "c"])
    with pytest.raises(InputError, match=re.escape("--a, {b}, c; give solvers=['A', 'B'] or")):
        mm.compare(path)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text.encode("utf-16"), "UTF-16"),
        (lambda text: text.replace("visited", "seen").encode(), "column visited is missing"),
        (lambda text: text.replace("0.25", "0,25").encode(), "line 2: status is 'dfs'"),
        (lambda text: text.replace("1000", "1,000").encode(), "line 2: checksum is '000'"),
        (lambda text: text.replace(",xa,", ",xa,,more").encode(), "line 2: an extra field"),
        (lambda text: text.splitlines()[0].encode(), "no rows"),
        (lambda text: b"", "no header"),
    ],
)
def test_bad_file(damage, cause):
    path = write_results(four_mazes())
    path.write_bytes(damage(path.read_text()))
    with pytest.raises(InputError, match=cause):
        read_rows(path)
