"""The parts that a card's text is made of, and the words for each.

A clause is an action, with an optional trigger and an optional condition before it:

    if it loses,   if you have fewer lives,   2 damage
    (trigger)      (condition)                (action)

`text.py` reads and prints cards from the tables here, and `resolve.py` says what each part does.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import IntEnum, auto
from typing import NamedTuple

TYPES = ("attack", "block", "throw")
MOST_CLAUSES = 10
MOST_LIVES, MOST_CARDS_MOVED, MOST_PER = 20, 5, 9  # the largest N that a wording takes


class Trigger(IntEnum):
    """How the exchange must go for a clause to act: `LANDS`, `LOSES`, `TIES` or `ALWAYS`."""

    LANDS = 0  # It has no words, as it is the usual case.
    LOSES = auto()
    TIES = auto()
    ALWAYS = auto()


class Condition(IntEnum):
    """What must be true when the cards are shown for a clause to act, such as `FEWER_LIVES`."""

    NONE = 0
    FEWER_LIVES = auto()
    MORE_LIVES = auto()
    LOW_LIVES = auto()
    OPPONENT_LOW_LIVES = auto()
    WON_LAST = auto()
    LOST_LAST = auto()
    TIED_LAST = auto()
    ATTACKED_LAST = auto()
    BLOCKED_LAST = auto()
    THREW_LAST = auto()


class Action(IntEnum):
    """What a clause does, such as `DAMAGE`, `HEAL` or `DRAW`."""

    DAMAGE = auto()
    DAMAGE_PER_DISCARD = auto()
    HEAL = auto()
    LOSE_LIVES = auto()
    SHIELD = auto()
    POWER = auto()
    POISON = auto()
    DRAW = auto()
    DISCARD = auto()
    DISCARD_HAND = auto()
    RECOVER = auto()
    DISARM = auto()
    BURN_DECK = auto()
    ROB = auto()
    STEAL = auto()
    PROBE = auto()
    BAN_ATTACK = auto()
    BAN_BLOCK = auto()
    BAN_THROW = auto()
    RETURN = auto()
    NOTHING = auto()
    NO_RETURN = auto()
    FAST = auto()
    SLOW = auto()


class Wording(NamedTuple):
    """How one part of a clause is written. An `N` in the words stands for a number."""

    words: str
    most: int = 0  # the largest N, or 0 if the wording has none
    for_one: str = ""  # what is printed when N is 1, if that is not simply the words with a 1
    also: tuple[str, ...] = ()  # other ways to write it

    def with_number(self, number: int) -> str:
        if number == 1 and self.for_one:
            return self.for_one
        return self.words.replace("N", str(number))


TRIGGERS = {
    Trigger.LOSES: Wording("if it loses"),
    Trigger.TIES: Wording("if it ties"),
    Trigger.ALWAYS: Wording("win, lose or tie"),
}
CONDITIONS = {
    Condition.FEWER_LIVES: Wording("if you have fewer lives"),
    Condition.MORE_LIVES: Wording("if you have more lives"),
    Condition.LOW_LIVES: Wording(
        "if you have N lives or fewer", MOST_LIVES, "if you have 1 life or fewer"
    ),
    Condition.OPPONENT_LOW_LIVES: Wording(
        "if opponent has N lives or fewer", MOST_LIVES, "if opponent has 1 life or fewer"
    ),
    Condition.WON_LAST: Wording("if you won the last exchange"),
    Condition.LOST_LAST: Wording("if you lost the last exchange"),
    Condition.TIED_LAST: Wording("if you tied the last exchange"),
    Condition.ATTACKED_LAST: Wording("if you played an attack last turn"),
    Condition.BLOCKED_LAST: Wording("if you played a block last turn"),
    Condition.THREW_LAST: Wording("if you played a throw last turn"),
}
ACTIONS = {
    Action.DAMAGE: Wording("N damage", MOST_LIVES),
    Action.DAMAGE_PER_DISCARD: Wording(
        "+1 per N cards discarded",
        MOST_PER,
        "+1 per card discarded",
        also=("1 damage per N cards discarded", "1 damage per card discarded"),
    ),
    Action.HEAL: Wording("gain N lives", MOST_LIVES, "gain 1 life"),
    Action.LOSE_LIVES: Wording("lose N lives", MOST_LIVES, "lose 1 life"),
    Action.SHIELD: Wording("gain N shield", MOST_LIVES),
    Action.POWER: Wording("gain N power", MOST_LIVES),
    Action.POISON: Wording("opponent gains N poison", MOST_LIVES),
    Action.DRAW: Wording("draw N cards", MOST_CARDS_MOVED, "draw a card"),
    Action.DISCARD: Wording("discard N random cards", MOST_CARDS_MOVED, "discard a random card"),
    Action.DISCARD_HAND: Wording("discard your hand"),
    Action.RECOVER: Wording(
        "take N random cards from your discards",
        MOST_CARDS_MOVED,
        "take a random card from your discards",
    ),
    Action.DISARM: Wording(
        "opponent discards N random cards", MOST_CARDS_MOVED, "opponent discards a random card"
    ),
    Action.BURN_DECK: Wording(
        "opponent discards N cards from their deck",
        MOST_CARDS_MOVED,
        "opponent discards a card from their deck",
    ),
    Action.ROB: Wording(
        "take N random cards from opponent's hand",
        MOST_CARDS_MOVED,
        "take a random card from opponent's hand",
    ),
    Action.STEAL: Wording(
        "the opposing card joins your hand", also=("the blocked attack joins your hand",)
    ),
    Action.PROBE: Wording("see opponent's hand"),
    Action.BAN_ATTACK: Wording("opponent may not attack next turn"),
    Action.BAN_BLOCK: Wording("opponent may not block next turn"),
    Action.BAN_THROW: Wording("opponent may not throw next turn"),
    Action.RETURN: Wording("returns", also=("returns to your hand",)),
    Action.NOTHING: Wording("no effect"),
    Action.NO_RETURN: Wording("does not return"),
    Action.FAST: Wording("fast"),
    Action.SLOW: Wording("slow"),
}
BANS = {"attack": Action.BAN_ATTACK, "block": Action.BAN_BLOCK, "throw": Action.BAN_THROW}
# These describe the card itself, so they take no trigger or condition, and suit only some types.
KEYWORDS = {
    Action.NO_RETURN: ("block",),
    Action.FAST: ("attack", "throw"),
    Action.SLOW: ("attack", "throw"),
}


class Clause(NamedTuple):
    """One thing that a card does, such as "if it loses, 2 damage". `str(clause)` gives its words.

    Attributes:
        action: What happens when the clause acts.
        amount: The number in the action, or 0 if it has none.
        trigger: How the exchange must go for the clause to act.
        condition: What else must be true for the clause to act.
        threshold: The number in the condition, or 0 if it has none.
    """

    action: Action
    amount: int = 0
    trigger: Trigger = Trigger.LANDS
    condition: Condition = Condition.NONE
    threshold: int = 0

    @property
    def condition_text(self) -> str:
        """Words such as "if you have 4 lives or fewer", or "" if there is no condition."""
        if self.condition == Condition.NONE:
            return ""
        return CONDITIONS[self.condition].with_number(self.threshold)

    @property
    def opening(self) -> str:
        """The trigger and the condition, each with the comma that follows it."""
        trigger = "" if self.trigger == Trigger.LANDS else TRIGGERS[self.trigger].words
        return "".join(f"{part}, " for part in (trigger, self.condition_text) if part)

    def __str__(self) -> str:
        return self.opening + ACTIONS[self.action].with_number(self.amount)


RETURNS = Clause(Action.RETURN)


def clauses_for_type(card_type: str, stated: Iterable[Clause]) -> tuple[Clause, ...]:
    """All the clauses of a card that states these: a block returns unless it says otherwise.

    Raises `ValueError` if they contradict each other or do not suit the type.
    """
    clauses = [clause for clause in stated if clause.action != Action.NOTHING]
    _check_keywords(card_type, clauses)
    if sum(clause.action in BANS.values() for clause in clauses) > 1:
        raise ValueError('a card can ban only one type, so it can say "may not" only once')
    if card_type == "block" and Clause(Action.NO_RETURN) not in clauses:
        return (RETURNS, *(clause for clause in clauses if clause != RETURNS))
    return tuple(clauses)


def _check_keywords(card_type: str, clauses: Sequence[Clause]) -> None:
    for clause in clauses:
        if clause.action in KEYWORDS:
            words, suited = ACTIONS[clause.action].words, KEYWORDS[clause.action]
            if clause.opening:
                raise ValueError(f'"{words}" takes no trigger or condition, as "{clause}" has')
            if card_type not in suited:
                raise ValueError(f'"{words}" is only for {"s and ".join(suited)}s')
    for one, other in ((Action.FAST, Action.SLOW), (Action.RETURN, Action.NO_RETURN)):
        if Clause(one) in clauses and Clause(other) in clauses:
            raise ValueError(f'a card cannot say both "{Clause(one)}" and "{Clause(other)}"')


def meaning_of(clauses: Iterable[Clause]) -> tuple[Clause, ...]:
    """A normal form, equal for clauses that differ only in order or in how amounts are split."""
    totals: Counter[Clause] = Counter()
    bonuses = []
    for clause in clauses:
        # "+1 per 2 cards" twice is not "+1 per 4 cards", so these are not added up.
        if clause.action == Action.DAMAGE_PER_DISCARD:
            bonuses.append(clause)
        else:
            totals[clause._replace(amount=0)] += clause.amount
    merged = [clause._replace(amount=total) for clause, total in totals.items()]
    return tuple(sorted(merged + bonuses))
