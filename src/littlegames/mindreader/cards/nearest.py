"""The clause that somebody most likely meant, to suggest when theirs is not understood."""

import re
from collections import Counter
from difflib import get_close_matches
from functools import cache
from itertools import product

from .clauses import ACTIONS, CONDITIONS, KEYWORDS, TRIGGERS, Clause, Condition, Trigger, Wording
from .words import Words, forms_of

# Words that designers bring from other games, and ours for the same thing.
OUR_WORDS = {
    "heal": "gain life",
    "hp": "life",
    "health": "life",
    "dmg": "damage",
    "armor": "shield",
    "armour": "shield",
    "enemy": "opponent",
    "when": "if",
    "less": "fewer",
    "cannot": "may not",
    "look": "see",
    "steal": "take",
    "two": "2",
    "three": "3",
    "four": "4",
    "five": "5",
}
# Phrases that share most of their words with a clause that means the opposite, and ours for each.
# They are written as `words_in` leaves them, with no plural endings.
OUR_PHRASES = {
    r"\b(if|when) (it|you) (win|land|hit)\b": "",
    r"\b(opponent|enemy|they) lose (\w+) (life|hp|health)\b": r"\2 damage",
}
MOST_WORDS = 30  # No clause has more, and comparing a long text would be slow.


def nearest_wording(typed: Words) -> Clause:
    """The clause that shares the most words with `typed`, in any order, with the typed numbers."""
    phrase = " ".join(typed[:MOST_WORDS])
    for theirs, ours in OUR_PHRASES.items():
        phrase = re.sub(theirs, ours, phrase)
    words = [ours for word in phrase.split() for ours in _in_our_vocabulary(word)]
    bag = _bag_of(tuple(words))

    def likeness(candidate: tuple[Clause, Counter[str]]) -> float:
        _, its_bag = candidate
        return (bag & its_bag).total() / (bag.total() + its_bag.total())

    clause, _ = max(_every_clause(), key=likeness)
    if clause.condition != Condition.NONE:
        clause = clause._replace(threshold=_take_number(CONDITIONS[clause.condition], words))
    return clause._replace(amount=_take_number(ACTIONS[clause.action], words))


def _in_our_vocabulary(word: str) -> list[str]:
    if word in OUR_WORDS:
        return OUR_WORDS[word].split()
    if word.isdecimal() or word in _vocabulary():
        return [word]
    return get_close_matches(word, _vocabulary(), n=1, cutoff=0.7)


def _bag_of(words: Words) -> Counter[str]:
    """Count the words, without commas. Every number counts as "N"."""
    return Counter("N" if word.isdecimal() else word for word in words if word != ",")


def _take_number(wording: Wording, words: list[str]) -> int:
    """Remove from `words` the number that best suits a wording's N, and return it within range."""
    if not wording.most:
        return 0
    form = forms_of(wording)[0]
    after_n = form[form.index("N") + 1 :]

    def words_shared(place: int) -> int:
        return sum(a == b for a, b in zip(words[place + 1 :], after_n, strict=False))

    places = [place for place, word in enumerate(words) if word.isdecimal()]
    number = int(words.pop(max(places, key=words_shared))) if places else 1
    return min(max(number, 1), wording.most)


@cache
def _vocabulary() -> list[str]:
    wordings = (*TRIGGERS.values(), *CONDITIONS.values(), *ACTIONS.values())
    return sorted({word for each in wordings for form in forms_of(each) for word in form})


@cache
def _every_clause() -> list[tuple[Clause, Counter[str]]]:
    """Each clause that can be written, with no numbers yet, and the words in it."""
    triggers = {Trigger.LANDS: ()} | {key: forms_of(each)[0] for key, each in TRIGGERS.items()}
    conditions = {Condition.NONE: ()} | {key: forms_of(each)[0] for key, each in CONDITIONS.items()}
    clauses = []
    for trigger, condition, action in product(triggers, conditions, ACTIONS):
        opening = triggers[trigger] + conditions[condition]
        if not (opening and action in KEYWORDS):
            clause = Clause(action, 0, trigger, condition)
            clauses.append((clause, _bag_of(opening + forms_of(ACTIONS[action])[0])))
    return clauses
