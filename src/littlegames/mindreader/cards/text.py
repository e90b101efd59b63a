"""From a card's clauses to its printed text, and back."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import TypeVar

from .clauses import (
    ACTIONS,
    CONDITIONS,
    MOST_CLAUSES,
    RETURNS,
    TRIGGERS,
    Action,
    Clause,
    Condition,
    Trigger,
    Wording,
)
from .nearest import nearest_wording
from .words import Words, forms_of, words_in

Part = TypeVar("Part", Trigger, Condition, Action)

LONGEST_TEXT = 2_000
JOINS = re.compile(r"\. |\b(?:and then|and|then)\b", re.IGNORECASE)
NO_EFFECT = ACTIONS[Action.NOTHING].words


def text_of(card_type: str, clauses: Sequence[Clause]) -> str:
    """The text that is printed on a card. `read_text` makes the same clauses of it."""
    if tuple(clauses) == (RETURNS,):
        return "returns to your hand"
    return "; ".join(phrases_of(card_type, clauses)) or NO_EFFECT


def phrases_of(card_type: str, clauses: Sequence[Clause]) -> list[str]:
    """The words of each clause. A bonus for discards joins the damage that it adds to."""
    phrases: list[str] = []
    for before, clause in zip((None, *clauses), clauses, strict=False):
        if clause.action == Action.DAMAGE_PER_DISCARD:
            bonus = ACTIONS[clause.action].with_number(clause.amount)
            if before and before.action == Action.DAMAGE and before.opening == clause.opening:
                phrases[-1] += f", {bonus}"
            else:
                phrases.append(clause.opening + bonus.replace("+1", "1 damage"))
        elif (card_type, clause.action, clause.trigger) == ("block", Action.STEAL, Trigger.LANDS):
            phrases.append(clause.opening + "the blocked attack joins your hand")
        else:
            phrases.append(str(clause))
    return phrases


def check_limits(card_type: str, clauses: Sequence[Clause]) -> None:
    """Raise `ValueError` unless a card table could hold a card with these clauses."""
    # Every block returns without saying so, which is why that clause is not counted.
    stated = [clause for clause in clauses if (card_type, clause) != ("block", RETURNS)]
    if (count := len(phrases_of(card_type, stated))) > MOST_CLAUSES:
        raise ValueError(f"the card has {count} clauses; the limit is {MOST_CLAUSES}")
    for clause in clauses:
        _check_numbers(clause, str(clause))


def read_text(text: str) -> tuple[Clause, ...]:
    """The clauses that a text states, in its order.

    Raises `ValueError` with the first clause that is not understood, and the nearest that is.
    """
    if len(text) > LONGEST_TEXT:
        raise ValueError(f"a card's text has at most {LONGEST_TEXT:,} characters")
    lines = unicodedata.normalize("NFKC", text).replace(";", "\n").splitlines()
    clauses: list[Clause] = []
    for line in lines:
        if words := words_in(line):
            shown = " ".join(line.split())[:120]
            if not (understood := _clauses_in(words)):
                raise ValueError(
                    f'{shown!r} is not understood; the nearest wording is "{_advice_for(line)}"'
                )
            for clause in understood:
                _check_numbers(clause, shown)
            clauses += understood
    return tuple(clauses)


def _clauses_in(words: Words) -> list[Clause]:
    """One clause, or two for "1 damage, +1 per 2 cards discarded". Empty if not understood."""
    trigger, condition, threshold = Trigger.LANDS, Condition.NONE, 0
    if triggered := _part_at_start(TRIGGERS, words):
        trigger, _, words = triggered
    if conditional := _part_at_start(CONDITIONS, words):
        condition, threshold, words = conditional
    actions = []
    while words and (found := _part_at_start(ACTIONS, words)):
        action, amount, words = found
        actions.append(Clause(action, amount, trigger, condition, threshold))
    with_bonus = [each.action for each in actions] == [Action.DAMAGE, Action.DAMAGE_PER_DISCARD]
    return actions if not words and (len(actions) == 1 or with_bonus) else []


def _part_at_start(
    wordings: Mapping[Part, Wording], words: Words
) -> tuple[Part, int, Words] | None:
    """Match a wording at the start of `words`, up to a comma or their end.

    Returns the trigger, condition or action, its N, and the remaining words. None if none matches.
    """
    for part, wording in wordings.items():
        for form in forms_of(wording):
            start, rest = words[: len(form)], words[len(form) :]
            is_whole = not rest or (rest[0] == "," and len(rest) > 1)
            if is_whole and (number := _number_if_same(form, start)) is not None:
                # A form such as "+1 per card discarded" has no N to read, and means 1.
                has_no_n = wording.most > 0 and "N" not in form
                return part, 1 if has_no_n else number, rest[1:]
    return None


def _number_if_same(form: Words, words: Words) -> int | None:
    """The number in the place of the form's N, 0 if it has none, or None if the words differ."""
    if len(form) != len(words):
        return None
    number = 0
    for expected, word in zip(form, words, strict=True):
        if expected == "N" and word.isdecimal():
            number = int(word)
        elif expected != word:
            return None
    return number


def _check_numbers(clause: Clause, shown: str) -> None:
    if wording := _wording_out_of_range(clause):
        raise ValueError(
            f'{shown!r} is out of range: in "{wording.words}", N is from 1 to {wording.most}'
        )


def _wording_out_of_range(clause: Clause) -> Wording | None:
    numbers = [(ACTIONS[clause.action], clause.amount)]
    if clause.condition != Condition.NONE:
        numbers.append((CONDITIONS[clause.condition], clause.threshold))
    for wording, number in numbers:
        if wording.most and not 1 <= number <= wording.most:
            return wording
    return None


def _advice_for(line: str) -> str:
    """Suggest a wording for a line that is not understood.

    The commonest slip is to join clauses with something other than a semicolon, so the line is
    split at those joins first.
    """
    sentences = [each for each in JOINS.split(line) if words_in(each)] or [line]
    clauses = [clause for each in sentences[:MOST_CLAUSES] for clause in _likely_meant(each)]
    return "; ".join(map(str, clauses[:MOST_CLAUSES]))


def _likely_meant(sentence: str) -> list[Clause]:
    pieces = [_clauses_in(words) for words in map(words_in, sentence.split(",")) if words]
    clauses = [clause for piece in pieces for clause in piece]
    if clauses and all(pieces) and not any(map(_wording_out_of_range, clauses)):
        return clauses
    return [nearest_wording(words_in(sentence))]
