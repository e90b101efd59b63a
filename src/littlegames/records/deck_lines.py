"""One line of a deck file: its label, its comment and its cards, as people write them."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

FACES = {"a": 1, "t": 10, "j": 11, "q": 12, "k": 13, "ace": 1, "jack": 11, "queen": 12, "king": 13}
LONGEST_WORD = 32  # No card is longer, and normalising a long run of accents takes quadratic time.
FULL_WIDTH = {ord(wide): ord(wide) - 0xFEE0 for wide in map(chr, range(0xFF01, 0xFF5F))}

# Brackets and quotes separate too, so pasted code or a spreadsheet's export reads the same.
WORD = re.compile(r"""[^\s,;|\[\](){}"'`\u2018\u2019\u201c\u201d\u3001\u200b\ufeff\ufe0e\ufe0f]+""")
NUMBER = re.compile(r"[0-9]{1,6}(\.[0-9]{0,20})?(e[+-]?0?[0-9])?")
RANK = rf"1[0-3]|0?[1-9]|{'|'.join(FACES)}"
SUIT = r"[cdhs\u2660-\u2667]|(?:club|diamond|heart|spade)s?"
SUITED = re.compile(rf"({RANK})[-_]?(?:{SUIT})|(?:{SUIT})[-_]?({RANK})")
SUIT_ALONE = re.compile(rf"{SUIT}|of")
SLIP = re.compile(r"[0-9]+.|#.+")  # a mistyped card, such as "7y", or a spreadsheet's error
# A comment begins with // or #. A spreadsheet's #REF! or #N/A is not one, because it stands where a
# card should. Nor is the # in a label such as "Deck #2:".
COMMENT = re.compile(r"(?:#(?!N/A|[A-Z/0]+[!?]|(?<=.#)[0-9]+:)|//).*")
LABEL = re.compile(
    r""".{0,80}[:=] (?:\s*(?:new\ \w+|[\w.]{2,40}(?=\()))?  # Deck 1:   or   deck = List.of
      | "?(?:deck|deal|game)\ ?[0-9]+"?[,;\t]               # a spreadsheet's first column""",
    re.IGNORECASE | re.VERBOSE,
)


class Line(NamedTuple):
    number: int
    labelled: bool
    words: list[str]  # without the label, the comment and any suit that stands alone

    def cards(self) -> list[int]:
        """Raises `ValueError` for a word that is no card."""
        cards = []
        for word in self.words:
            if (card := card_of(word)) is None:
                raise ValueError(
                    f"line {self.number}: {word[:24]!r} is not a card; use numbers or A, J, Q, K"
                )
            cards.append(card)
        return cards

    @property
    def only_cards(self) -> bool:
        return not self.labelled and None not in map(card_of, self.words)


def parse_line(number: int, text: str) -> Line:
    text = COMMENT.sub("", text.translate(FULL_WIDTH)).strip()
    label = LABEL.match(text)
    if label and not looks_like_cards(_words(label[0]), least=3):
        return Line(number, True, _words(text[label.end() :]))
    return Line(number, False, _words(text))


def looks_like_cards(words: list[str], least: int) -> bool:
    """Whether the words are a row of at least `least` cards, and not a title like "Deck 7 of 9".

    Mistyped cards count as cards. More than two thirds of the words must be cards.
    """
    cards = sum(card_of(word) is not None or bool(SLIP.fullmatch(word)) for word in words)
    return cards >= least and 3 * cards > 2 * len(words)


@lru_cache(maxsize=1024)
def card_of(word: str) -> int | None:
    """The number on a card. Its suit plays no part in the game."""
    if len(word) > LONGEST_WORD:
        return None
    word = unicodedata.normalize("NFKC", word).casefold()
    if suited := SUITED.fullmatch(word):
        word = suited[1] or suited[2]
    if NUMBER.fullmatch(word) and float(word).is_integer():
        return int(float(word))
    return FACES.get(word)


def _words(text: str) -> list[str]:
    words = (word[: LONGEST_WORD + 1] for word in WORD.findall(text))
    return [word for word in words if word.isdigit() or not SUIT_ALONE.fullmatch(word.casefold())]
