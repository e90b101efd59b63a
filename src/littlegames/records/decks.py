"""Deck files for the Silly Card Game."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from littlegames.silly import GameModel
from littlegames.support.errors import FieldError, blame
from littlegames.support.program import PROGRAM
from littlegames.support.text_files import read_lines, read_text

from .deck_lines import Line, looks_like_cards, parse_line

MOST_HEADINGS = 10  # lines above the cards: a title, a date, a spreadsheet's header
MOST_IN_A_TITLE = 4  # numbers, as in "Deck 1 2 3 4"
RECORD = re.compile(r'"game"\s*:\s*"(silly|mindreader)"')


def read_deck(path: Path, rules: Mapping[str, int]) -> list[int]:
    """Read one deck, laid out over any number of lines."""
    with blame(path):
        return parse_deck(read_text(path), rules)


def parse_deck(text: str, rules: Mapping[str, int]) -> list[int]:
    """Read a deck's text, and check its cards against the house rules."""
    lines = list(_lines_with_words(enumerate(text.splitlines(), 1)))
    if not lines:
        raise ValueError("it holds no cards")
    headings = _count_headings(lines, rules["ranks"] * rules["copies"])
    deck = [card for line in lines[headings:] for card in line.cards()]
    GameModel.check_deck(deck, rules["ranks"], rules["copies"])
    return deck


def read_decks(path: Path, rules: Mapping[str, int]) -> Iterator[list[int]]:
    """Stream a file of one deck a line."""
    with blame(path):
        found = False
        for index, line in enumerate(_lines_with_words(read_lines(path))):
            if not found and index < MOST_HEADINGS and _is_heading(line, least=2):
                continue
            deck = line.cards()
            with blame(f"line {line.number}"):
                GameModel.check_deck(deck, rules["ranks"], rules["copies"])
            found = True
            yield deck
        if not found:
            raise ValueError("it holds no decks")


def looks_like_a_deck(text: str) -> bool:
    """Whether text begins as a deck does, under any house rules."""
    lines = (parse_line(0, line) for line in text[:1000].splitlines())
    return looks_like_cards([word for line in lines for word in line.words], least=3)


def _lines_with_words(texts: Iterable[tuple[int, str]]) -> Iterator[Line]:
    for number, text in texts:
        if RECORD.search(text):
            what = "it is a game's record, not a deck"
            raise FieldError(
                f"{what}; `{PROGRAM} replay` shows it", "deck", f"{what}; load it as a record"
            )
        if text and (line := parse_line(number, text)).words:
            yield line


def _count_headings(lines: list[Line], deck_size: int) -> int:
    """How many lines at the top are headings and not cards.

    A heading may hold a few numbers, but only if exactly a whole deck is left below it.
    """
    top = lines[: min(MOST_HEADINGS, len(lines) - 1)]

    def count(least: int) -> int:
        return next((at for at, line in enumerate(top) if not _is_heading(line, least)), len(top))

    headings = count(least=min(deck_size, MOST_IN_A_TITLE + 1))
    whole_deck_below = sum(len(line.words) for line in lines[headings:]) == deck_size
    return headings if whole_deck_below else count(least=1)


def _is_heading(line: Line, least: int) -> bool:
    """Whether a line can be skipped. A row of cards with a typo must be reported instead."""
    return not line.only_cards and not looks_like_cards(line.words, least)
