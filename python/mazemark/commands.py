"""The parser of the commands that `mazemark` hands over, whose help and errors match its own."""

import argparse
import functools
import re
import signal
import sys
from collections.abc import Sequence
from typing import Any, NoReturn

from mazemark import _core
from mazemark.errors import did_you_mean, printable

_LAYOUT = functools.partial(argparse.RawDescriptionHelpFormatter, max_help_position=27, width=80)


def items_of(text: str) -> list[str]:
    return [item.strip() for item in re.split("[,;]", text) if item.strip()]


def unwind_on_signals() -> None:
    """A scheduler or a closed terminal then removes the drafts, as Ctrl-C does."""
    for ending in [signal.SIGTERM, signal.SIGHUP]:
        if signal.getsignal(ending) != signal.SIG_IGN:
            signal.signal(ending, lambda number, _: sys.exit(128 + number))


class Parser(argparse.ArgumentParser):
    def __init__(self, prog: str, description: str, **settings: Any) -> None:
        super().__init__(
            prog, description=description, formatter_class=_LAYOUT, allow_abbrev=False, **settings
        )

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"mazemark: error: {printable(message)}; --help lists the options\n")

    def add_version(self) -> None:
        version = f"mazemark {_core.VERSION}"
        self.add_argument("--version", action="version", version=version, help=argparse.SUPPRESS)

    def subcommands(self) -> "argparse._SubParsersAction[Command]":
        return self.add_subparsers(
            title="Commands", required=True, metavar="COMMAND", dest="command", parser_class=Command
        )


class Command(Parser):
    """Its help has the common options, then the examples, then the other options."""

    def __init__(
        self,
        prog: str,
        description: str,
        synopsis: str,
        examples: Sequence[str],
        common: Sequence[str],
        passes_on: bool = False,
    ) -> None:
        super().__init__(prog, f"{description}.", usage=f"%(prog)s {synopsis}", add_help=False)
        self._names = ["--help"]
        self._common, self._passes_on = common, passes_on
        self._first = self.add_argument_group("Common options")
        self.add_argument_group("Examples", "\n".join(f"%(prog)s {line}" for line in examples))
        self._others = self.add_argument_group("More options")
        self.add_argument("-h", "--help", action="help", help=argparse.SUPPRESS)

    def option(self, name: str, value: str, text: str, **settings: Any) -> None:
        """An option with no `value` is a flag. One with choices takes any letter case."""
        self._names.append(name)
        settings |= {"metavar": value} if value else {"action": "store_true"}
        if "choices" in settings:
            settings.setdefault("type", str.lower)
        group = self._first if name in self._common else self._others
        group.add_argument(name, help=text, **settings)

    def list_option(self, name: str, value: str, text: str, **settings: Any) -> None:
        self.option(name, value, text, type=items_of, action="extend", default=[], **settings)

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        """A misspelt option is named before the one that it leaves missing."""
        words = list(sys.argv[1:] if args is None else args)
        for word in words[: words.index("--") if "--" in words else None]:
            name = word.partition("=")[0]
            if (
                re.fullmatch(r"--?[a-z][\w-]+", name, re.I)
                and name not in self._names
                and not self._passes_on
            ):
                self.error(f"unrecognised option {name!r}{did_you_mean(name, self._names)}")
        return super().parse_known_args(words, namespace)
