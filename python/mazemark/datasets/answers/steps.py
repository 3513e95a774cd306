"""The ways in which one step of a path is written: as a word, a letter, an arrow or a cell."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from mazemark._arguments import Cell

MOVES = {"right": (0, 1), "down": (1, 0), "left": (0, -1), "up": (-1, 0)}
_STEP_FOR = {
    **MOVES,
    **dict(zip(["east", "south", "west", "north"], MOVES.values(), strict=True)),
    **dict(zip("rdlueswn→↓←↑➡⬇⬅⬆", [*MOVES.values()] * 4, strict=True)),
    **{"↘": (1, 1), "↙": (1, -1), "↖": (-1, -1), "↗": (-1, 1)},
}
_NUMBERS = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_COUNT_FOR = {word: count for count, word in enumerate(_NUMBERS, 1)}
_COUNT_FOR |= {"once": 1, "twice": 2, "thrice": 3}

_NUMBER = rf"(?:\d{{1,3}}(?!\d)|(?:{'|'.join(_NUMBERS)})\b)"
_UNIT = (
    r"(?: more)? (?:times?|steps?|cells?|squares?|spaces?|tiles?|units?|rows?|columns?|moves?)\b"
)
_VERTICAL, _LEVEL = "(?:up|down|north|south)", "(?:left|right|east|west)"
_STRAIGHT = f"{_VERTICAL}|{_LEVEL}"
_DIRECTION = re.compile(_STRAIGHT)
_DIAGONAL = f"{_VERTICAL}[-_]?{_LEVEL}|{_LEVEL}[-_]?{_VERTICAL}"
_PAIR = r"[(\[] {0,9}(-?\d{1,9}) {0,9}, {0,9}(-?\d{1,9}) {0,9}[)\]]"


def _word_pattern(directions: str) -> re.Pattern[str]:
    """A count stands before its word, as in "2 steps up", or after it, as in "up x2"."""
    before = rf"(?P<before>{_NUMBER})(?: ?[x×*] ?|{_UNIT} (?:to the |straight )?| more | )"
    after = (
        rf" ?[x×*] ?{_NUMBER}| (?:by |for |another )?{_NUMBER}(?:x|×|{_UNIT})?"
        rf"| (?:once|twice|thrice)|(?P<bracket> ?\([x×]? ?{_NUMBER}(?:x|×|{_UNIT})?\))"
    )
    return re.compile(
        rf"(?<![a-z\d])(?:{before})?(?a:(?P<word>{directions})(?:wards?)?)(?![a-wyz]|x(?! ?\d))"
        rf"(?(before)|(?P<after>{after})?)",
        re.I,
    )


_WORD = {False: _word_pattern(_STRAIGHT), True: _word_pattern(f"{_DIAGONAL}|{_STRAIGHT}")}
_COUNT = re.compile(rf"\d+|{'|'.join(_COUNT_FOR)}")
_TARGET = re.compile(rf"(?: (?!{_STRAIGHT})[a-z]{{1,12}}){{0,4}} (?:to|until|reach) {_PAIR}")
_CELL = re.compile(_PAIR)
_LETTERS = re.compile(r"(?<![\w'])(?:[UDLR\d×x]+|[NSEW\d×x]+)(?![\w'])")
_LETTER = {
    False: re.compile(r"()([A-Z])[×x]?(\d{0,3})"),
    True: re.compile(r"(\d{0,3})[×x]?([A-Z])()"),
}
_ARROW = re.compile(r"([→↓←↑➡⬇⬅⬆↘↙↖↗])(?: ?[x×] ?(\d{1,3}))?")


@dataclass(slots=True)
class Step:
    #: These are its first place in the text, and the place after its last.
    begin: int
    end: int
    #: This is a move, or for a path of cells the cell itself.
    value: Cell
    count: int | None = None
    #: A move may name the cell that it leads to, in place of a count.
    target: Cell | None = None
    #: A count in brackets may be that of the whole path, if this is its last move.
    may_be_total: bool = False


def _sum_of(names: list[str]) -> Cell:
    steps = [_STEP_FOR[name] for name in names]
    return sum(step[0] for step in steps), sum(step[1] for step in steps)


def words_in(text: str, has_diagonals: bool) -> Iterator[Step]:
    for match in _WORD[has_diagonals].finditer(text):
        word = match["word"].lower()
        step = Step(*match.span(), _STEP_FOR.get(word) or _sum_of(_DIRECTION.findall(word)))
        if count := _COUNT.search((match["before"] or match["after"] or "").lower()):
            step.count = _COUNT_FOR.get(count[0]) or int(count[0])
            step.may_be_total = match["bracket"] is not None
        elif target := _TARGET.match(text, step.end):
            step.target = int(target[1]), int(target[2])
        yield step


def letters_in(text: str, has_diagonals: bool) -> Iterator[Step]:
    """The text "DR D R" has a diagonal. In "DRRD", each letter can only be a move of its own."""
    for match in _LETTERS.finditer(text):
        if has_diagonals and re.fullmatch("[UD][LR]|[LR][UD]|[NS][EW]", match[0]):
            yield Step(*match.span(), _sum_of(list(match[0].lower())))
            continue
        for letter in _LETTER[match[0][0].isdigit()].finditer(text, *match.span()):
            count = letter[1] or letter[3]
            yield Step(*letter.span(), _STEP_FOR[letter[2].lower()], int(count) if count else None)


def arrows_in(text: str) -> Iterator[Step]:
    for match in _ARROW.finditer(text):
        yield Step(*match.span(), _STEP_FOR[match[1]], int(match[2]) if match[2] else None)


def cells_in(text: str) -> Iterator[Step]:
    for match in _CELL.finditer(text):
        yield Step(*match.span(), (int(match[1]), int(match[2])))
