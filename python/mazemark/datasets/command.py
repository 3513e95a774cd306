"""The command `mazemark dataset`."""

import argparse
import contextlib
import functools
import json
import os
import re
import sys
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from mazemark import _core
from mazemark.batch import Mazes
from mazemark.commands import Command, Parser, unwind_on_signals
from mazemark.datasets import writing
from mazemark.datasets.auditing import audit
from mazemark.datasets.drawing import draw
from mazemark.datasets.layouts import LAYOUTS, splits_of
from mazemark.datasets.presets import PRESETS, can_walls_repeat, sweep_of
from mazemark.datasets.scoring import score_split
from mazemark.datasets.split import Split
from mazemark.errors import InputError, exit_status, printable
from mazemark.output import Outputs, record_input
from mazemark.sweeps import excluded_hashes

# The bar is drawn only on a terminal.
_progress = functools.partial(tqdm, unit=" mazes", disable=None, leave=False)


def _shown(split: Split) -> Split:
    def chunks() -> Iterator[Mazes]:
        with _progress(desc=printable(split.name), total=split.count) as bar:
            for mazes in split.chunks():
                yield mazes
                bar.update(len(mazes))

    return replace(split, chunks=chunks)


def _write(
    options: argparse.Namespace, writer: _core.CorpusWriter, splits: list[Split], preset: str = ""
) -> int:
    shown = list(map(_shown, splits))
    counts = writing.write(writer, options.layout, shown, options.order, options.augment, preset)
    sizes = ", ".join(f"{count:,} in {name}" for name, count in counts.items())
    print(printable(f"{options.out} has mazes as {options.layout}: {sizes}"), file=sys.stderr)
    return 0


def _drawn(
    options: argparse.Namespace, sweep: _core.Sweep, excluded: writing.Hashes
) -> list[Split]:
    # One maze shows whether the layout can hold them, before the long wait for all.
    sample = draw(sweep, {"train": 1}, excluded, False, lambda _: None)["train"]
    writing.try_out(options.layout, Split.of("train", sample))
    with _progress(desc="drawing", total=sum(options.split.values())) as bar:

        def show(done: int) -> None:
            bar.update(done - bar.n)

        drawn = draw(sweep, options.split, excluded, can_walls_repeat(sweep), show)
    return [Split.of(name, mazes) for name, mazes in drawn.items()]


def _make(options: argparse.Namespace) -> int:
    preset = PRESETS[options.preset]
    options.layout = options.layout or preset.layout
    options.order = writing.order_for(options.layout, options.order, preset.order)
    sweep = sweep_of(preset, options.size, options.seed)
    _core.check_splits(list(options.split))
    recipe = f"{options.preset}, size {options.size or preset.size}, seed {options.seed}"
    with Outputs(options.force):
        excluded = excluded_hashes(options.exclude)
        with writing.staged(options.out, options.force) as writer:
            return _write(options, writer, _drawn(options, sweep, excluded), recipe)


def _convert(options: argparse.Namespace) -> int:
    options.order = writing.order_for(options.layout, options.order)
    with Outputs(options.force), writing.staged(options.out, options.force) as writer:
        return _write(options, writer, splits_of(options.source))


def _import(options: argparse.Namespace) -> int:
    writing.import_dataset(options.dataset, options.corpus)
    return 0


def _audit(options: argparse.Namespace) -> int:
    found = audit(options.source, *options.others)
    print(json.dumps(found, indent=2) if options.format == "json" else printable(found))
    return 0 if found.passed else 1


def _split_to_score(options: argparse.Namespace) -> Split:
    if options.predictions.is_dir():
        raise InputError(
            f"{options.predictions} is a folder; give the dataset, then the predictions"
        )
    splits = {split.name: split for split in splits_of(options.source)}
    name = options.split or ("test" if len(splits) > 1 else next(iter(splits)))
    synonyms = [other for other in splits if _core.purpose_of(other) == _core.purpose_of(name) != 0]
    name = synonyms[0] if synonyms and name not in splits else name
    if name not in splits:
        raise InputError(
            f"{options.source} has no split {name}; give --split, of {', '.join(splits)}"
        )
    return splits[name]


def _score(options: argparse.Namespace) -> int:
    with Outputs(options.force) as outputs:
        split = _split_to_score(options)
        record_input(options.predictions)
        outputs.claim(options.out)
        scored = score_split(split, options.predictions, options.ids_from, options.partial)
        if options.out:
            outputs.write({options.out: scored.per_maze().write_csv().encode()})
    print(json.dumps(scored, indent=2) if options.format == "json" else printable(scored))
    return 0


def _counts(text: str) -> dict[str, int]:
    items = [re.fullmatch(r"\s*([\w-]+)\s*=\s*([1-9]\d{0,8})\s*", item) for item in text.split(",")]
    counts = {item[1]: int(item[2]) for item in items if item}
    if len(counts) != len(items):
        raise argparse.ArgumentTypeError(
            "give each split once, with its count: train=1000,test=1000"
        )
    return counts


def _add_output(command: Command, needs_layout: bool) -> None:
    command.option("--layout", "NAME", ", ".join(LAYOUTS), choices=LAYOUTS, required=needs_layout)
    command.option("--out", "FOLDER", "where the dataset goes", type=Path, required=True)
    command.option("--order", "RDLU", "the labels' tie rule")
    command.option("--augment", "", "add the 8 symmetries of training mazes")


def _parser() -> Parser:
    parser = Parser("mazemark dataset", "Makes, converts, audits and scores maze datasets.")
    parser.add_version()
    commands = parser.subcommands()

    def command(name: str, summary: str, synopsis: str, example: str) -> Command:
        return commands.add_parser(
            name,
            help=summary,
            description=summary,
            synopsis=f"{synopsis} [OPTIONS]",
            examples=[example],
            common=["--out", "--layout", "--split", "--format"],
        )

    make = command(
        "make", "Draw a well-known dataset anew", "PRESET --out FOLDER", "maze-hard --out hard"
    )
    convert = command(
        "convert",
        "Write a dataset in another layout",
        "SOURCE --layout NAME --out FOLDER",
        "hard --layout text --out text",
    )
    check = command("audit", "Look for repeats, leaks, wrong labels and ties", "SOURCE...", "hard")
    score = command(
        "score",
        "Score predictions as legal, optimal and exact",
        "SOURCE PREDICTIONS",
        "hard guesses.npy",
    )
    for each, run in [(make, _make), (convert, _convert), (check, _audit), (score, _score)]:
        each.set_defaults(run=run)
        if each is not make:
            each.add_argument("source", type=Path, help="a corpus, or a dataset in a known layout")

    # The program starts this one to read a paper's layout. With no help, it is not listed.
    importer = commands.add_parser("import", description="", synopsis="", examples=[], common=[])
    importer.set_defaults(run=_import)
    for name in ["dataset", "corpus"]:
        importer.add_argument(name, type=os.fsencode)

    make.add_argument("preset", type=str.lower, choices=PRESETS)
    _add_output(make, needs_layout=False)
    _add_output(convert, needs_layout=True)
    usual = "default: %(default)s"
    make.option("--split", "COUNTS", usual, type=_counts, default="train=1000,test=1000")
    make.option("--seed", "N", usual, type=int, default=1)
    make.option("--size", "N", "as the dataset's authors count it", type=int)
    excluded = "no maze has the walls of one in this dataset"
    make.option("--exclude", "PATH", excluded, type=Path, action="append", default=[])
    check.add_argument(
        "others", type=Path, nargs="*", help="more datasets, to look for leaks between them too"
    )
    score.add_argument(
        "predictions", type=Path, help=".npy, JSON lines, or .txt with an answer a line"
    )
    first = "the number of the first maze, if ids are numbers"
    score.option("--ids-from", "0|1", first, type=int, choices=[0, 1])
    score.option("--split", "NAME", "default: test, or the only one")
    score.option(
        "--partial", "", "score only the mazes that have an answer; by default the rest fail"
    )
    score.option("--out", "CSV", "write a row for each answer", type=Path)
    for each in [check, score]:
        each.option("--format", "NAME", "text or json", choices=["text", "json"], default="text")
    for each in [make, convert, score]:
        each.option("--force", "", "replace an earlier result")
    return parser


def _run(options: argparse.Namespace) -> int:
    try:
        return int(options.run(options))
    except (KeyboardInterrupt, SystemExit):
        if getattr(options, "out", None):
            with contextlib.suppress(OSError):  # The terminal may have closed.
                print(
                    f"mazemark: stopped, with nothing half-written at {options.out}",
                    file=sys.stderr,
                )
        raise


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    unwind_on_signals()
    warnings.formatwarning = lambda message, *_, **__: f"mazemark: warning: {message}\n"
    return exit_status(lambda: _run(options))
