"""Arguments that several commands share."""

import argparse
import errno
import os
import re
import shlex
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NoReturn

from littlegames.mindreader import Rules
from littlegames.mindreader.card_set import CLASSIC, classic_set, set_of
from littlegames.records import mindreader, silly
from littlegames.silly import GameModel
from littlegames.support.errors import blame
from littlegames.support.names import check_typed_name
from littlegames.support.program import PROGRAM
from littlegames.support.streams import printable

LARGEST_SEED = 2**64 - 1
THOUSANDS = re.compile(r"\s*[-+]?[1-9]\d{0,2}(,\d{3})+\s*")
SWITCHES = {"true": True, "yes": True, "on": True, "1": True}
SWITCHES |= {"false": False, "no": False, "off": False, "0": False}
DEFAULT_RULES: dict[str, Mapping[str, Any]] = {
    "silly": silly.DEFAULT_RULES,
    "mindreader": mindreader.DEFAULT_RULES,
}


class Parser(argparse.ArgumentParser):
    """Takes no abbreviations, since a later flag could change what one means."""

    def __init__(self, **options: Any) -> None:
        super().__init__(allow_abbrev=False, **options)

    def error(self, message: str) -> NoReturn:
        super().error(printable(message[:500]))


class OneSetASeat(argparse.Action):
    def __call__(self, parser: Any, args: Any, sets: Any, flag: str | None = None) -> None:
        args.cards = [*(args.cards or []), *sets]
        if len(args.cards) > 2:
            raise argparse.ArgumentError(
                self, "give one deck for both players, or two decks for one each"
            )


def whole_number(least: int, most: int) -> Callable[[str], int]:
    """An argument type with limits. It reads 1,000 and 1_000 as well as 1000, but not 1,5."""

    def parse(text: str) -> int:
        digits = text.replace(",", "") if THOUSANDS.fullmatch(text) else text
        with suppress(ValueError):
            if least <= (number := int(digits)) <= most:
                return number
        raise argparse.ArgumentTypeError(
            f"must be a whole number from {least:,} to {most:,}, not {text[:30]!r}"
        )

    return parse


GAME_NUMBER = whole_number(1, 10**12)


def file_path(text: str) -> Path:
    if not text:
        raise argparse.ArgumentTypeError("the name is empty")
    path = Path(os.path.expanduser(text))  # noqa: PTH111 (Path's own raises on an unknown user)
    try:
        path.stat()
    except OSError as error:
        if error.errno in (errno.ELOOP, errno.ENAMETOOLONG):  # No file can ever be there.
            raise argparse.ArgumentTypeError(f"{text[:200]}: {error.strerror}") from None
    return path


def player_name(text: str) -> str:
    try:
        return check_typed_name(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def add_seed(parser: argparse.ArgumentParser) -> None:
    kind = whole_number(-LARGEST_SEED, LARGEST_SEED)
    parser.add_argument(
        "--seed",
        type=kind,
        metavar="N",
        help="any whole number; the same one gives the same luck again",
    )


def add_rule(parser: argparse.ArgumentParser, game: str) -> None:
    defaults = ", ".join(f"{key}={value}".lower() for key, value in DEFAULT_RULES[game].items())
    parser.add_argument(
        "--rule",
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help=f"change a rule of the game; repeat for more (defaults: {defaults})",
    )


def add_cards(parser: argparse.ArgumentParser, most: int = 2) -> None:
    """Add --cards, which `mindreader_rules` reads. It takes one set, or up to one a seat."""
    about = "the deck: a card table such as mine.csv or book.xlsx#Sheet, or a name that "
    about += f"`{PROGRAM} cards` lists (default: classic)"
    if most == 1:
        parser.add_argument("--cards", nargs=1, metavar="DECK", help=about)
    else:
        about += "; give two decks for one each"
        parser.add_argument("--cards", nargs="+", action=OneSetASeat, metavar="DECK", help=about)


def add_play_options(parser: argparse.ArgumentParser, game: str) -> None:
    add_seed(parser)
    add_rule(parser, game)
    parser.add_argument(
        "--record",
        type=file_path,
        metavar="FILE",
        help="save each game's record in a file, to replay later",
    )


def seed_of(args: argparse.Namespace) -> int:
    """The seed asked for, or a new one that can be quoted to repeat the run."""
    seed: int = int.from_bytes(os.urandom(6)) if args.seed is None else args.seed
    return seed


def house_rules(game: str, settings: Sequence[str]) -> dict[str, Any]:
    """Apply KEY=VALUE settings to a game's defaults, and check the result."""
    with blame("house rules"):
        rules = {**DEFAULT_RULES[game], **rules_given(game, settings)}
        if game == "silly":
            GameModel.check_rules(**rules)
        else:
            Rules(**rules)
    return rules


def mindreader_rules(args: argparse.Namespace, more: Sequence[str] = ()) -> Rules:
    """The rules that --rule and --cards ask for. `more` is further KEY=VALUE, as from a sweep."""
    with blame("house rules"):
        given = rules_given("mindreader", [*args.rule, *more])
    sets = [set_of(name) for name in args.cards or [CLASSIC]]
    with blame("house rules"):
        classic = all(each.name == CLASSIC and each == classic_set() for each in sets)
        if not classic and given.keys() & {"basics", "specials"}:
            raise ValueError("basics and specials shape only the classic deck; use a copies column")
        return Rules(**given, cards=sets)


def rules_given(game: str, settings: Sequence[str]) -> dict[str, Any]:
    """Read KEY=VALUE settings. The game checks their values."""
    defaults = DEFAULT_RULES[game]
    rules: dict[str, Any] = {}
    for setting in settings:
        key, equals, text = (part.strip() for part in setting.lower().partition("="))
        key = key.replace("-", "_")
        if not equals:
            raise ValueError(f"write {setting[:30]!r} as KEY=VALUE")
        if key not in defaults:
            raise ValueError(f"there is no rule {key[:30]!r}; choose from {', '.join(defaults)}")
        if isinstance(defaults[key], bool):
            rules[key] = SWITCHES.get(text, text)
        else:
            rules[key] = int(text) if text.isdecimal() and len(text) < 20 else text
    return rules


@contextmanager
def reproducible(args: argparse.Namespace, seed: int, note: str = "") -> Iterator[None]:
    """Add to a bot's fault the command that brings it about again."""
    from littlegames.arena.faults import BotError

    try:
        yield
    except BotError as error:
        words = [*args.argv, *(["--seed", str(seed)] if args.seed is None else [])]
        command = f"{PROGRAM} {shlex.join(words)}"
        raise BotError(f"{error}\nTo reproduce it{note}: {command}") from None
