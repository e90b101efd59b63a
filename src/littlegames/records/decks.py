"""Deck files for the Silly Card Game."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from pathlib import Path

from littlegames.silly import GameModel
from littlegames.text.errors import blame

from .files import read_lines, read_text

FACES = {"a": 1, "j": 11, "q": 12, "k": 13, "ace": 1, "jack": 11, "queen": 12, "king": 13}
# Brackets and quotes separate too, so a pasted list or a spreadsheet's export reads the same.
WORD = re.compile(r"""[^\s,;|\[\]"'`\u2018\u2019\u201c\u201d\u200b\ufeff]+""")
NUMBER = re.compile(r"[0-9]{1,6}(\.[0-9]{0,20})?(e[+-]?0?[0-9])?", re.IGNORECASE)
# A spreadsheet's #REF! or #N/A is no comment: it stands where a card should.
COMMENT = re.compile(r"^\s*#(?!N/A|[A-Z/0]+[!?]).*|#\s.*")


def read_deck(path: Path, rules: Mapping[str, int]) -> list[int]:
    """Read one deck, laid out over any number of lines."""
    with blame(path):
        return parse_deck(read_text(path), rules)


def parse_deck(text: str, rules: Mapping[str, int]) -> list[int]:
    """Read a deck's text, and check its cards against the house rules."""
    lines = [(n, words) for n, line in enumerate(text.splitlines(), 1) if (words := _words(line))]
    if not lines:
        raise ValueError("it holds no cards")
    below = sum(len(words) for _, words in lines[1:])
    if below and _is_title(lines[0][1], whole_deck_below=below == rules["ranks"] * rules["copies"]):
        del lines[0]
    deck = [card for number, words in lines for card in _cards(number, words)]
    GameModel.check_deck(deck, rules["ranks"], rules["copies"])
    return deck


def read_decks(path: Path, rules: Mapping[str, int]) -> Iterator[list[int]]:
    """Stream a file of one deck a line."""
    with blame(path):
        lines = ((n, words) for n, line in read_lines(path) if (words := _words(line)))
        found = False
        for index, (number, words) in enumerate(lines):
            if index == 0 and _is_title(words, whole_deck_below=False):
                continue
            deck = _cards(number, words)
            with blame(f"line {number}"):
                GameModel.check_deck(deck, rules["ranks"], rules["copies"])
            found = True
            yield deck
        if not found:
            raise ValueError("it holds no decks")


def _words(line: str) -> list[str]:
    return WORD.findall(COMMENT.sub("", unicodedata.normalize("NFKC", line)))


def _card(word: str) -> int | None:
    if NUMBER.fullmatch(word) and float(word).is_integer():
        return int(float(word))
    return FACES.get(word.casefold())


def _cards(line: int, words: list[str]) -> list[int]:
    cards = []
    for word in words:
        if (card := _card(word)) is None:
            raise ValueError(f"line {line}: {word[:24]!r} is not a card; use numbers or A, J, Q, K")
        cards.append(card)
    return cards


def _is_title(words: list[str], *, whole_deck_below: bool) -> bool:
    """Tell "Deck 7 of 9" from a row of cards with a slip in it, which must be reported."""
    others = sum(_card(word) is None for word in words)
    return others > 0 and (whole_deck_below or 3 * others >= len(words))
