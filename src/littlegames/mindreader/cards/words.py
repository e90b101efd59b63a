"""Card text as a list of words, without the differences that do not matter."""

import re
import unicodedata
from functools import cache

from .clauses import Wording

Words = tuple[str, ...]

WORD = re.compile(r"\d+|[^\W\d]+|\S")  # a number, a run of letters, or any other sign
POSSESSIVE = re.compile(r"(?<=\w)['\u2018\u2019\u02bc]s\b")
SAME_WORDS = {"a": "1", "an": "1", "one": "1", "lives": "life"}


def words_in(text: str) -> Words:
    """Drop letter case, spacing, plurals, a final full stop, and "the" before "opponent"."""
    visible = "".join(each for each in text if unicodedata.category(each) != "Cf")
    plain = POSSESSIVE.sub("", visible.casefold()).strip().removesuffix(".")
    words = [_usual_form(word) for word in WORD.findall(plain)]
    with_next = zip(words, [*words[1:], ""], strict=False)
    return tuple(word for word, after in with_next if (word, after) != ("the", "opponent"))


def _usual_form(word: str) -> str:
    if word in SAME_WORDS:
        return SAME_WORDS[word]
    return word if word == "s" else word.removesuffix("s")


@cache
def forms_of(wording: Wording) -> tuple[Words, ...]:
    """Each way to write a wording, the usual one first. Only its N is left a capital."""
    written = filter(None, (wording.words, wording.for_one, *wording.also))
    return tuple(tuple("N" if word == "n" else word for word in words_in(each)) for each in written)
