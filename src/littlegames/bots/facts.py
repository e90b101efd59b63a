"""A view as a row of whole numbers, the form in which the levels think.

The simulator's kernel fills the same row. Functions that take `Facts` are plain Python at the
console and are compiled unchanged by the simulator, so they keep to loops and numbers.
A card is its place in the game's `rules.kinds`, and all that is known of it is in the row.
"""

from collections.abc import Iterable, MutableSequence, Sequence
from functools import lru_cache
from itertools import islice
from random import Random

from littlegames.mindreader import CARDS, Card, Rules, View
from littlegames.mindreader.card_set import MOST_KINDS
from littlegames.mindreader.cards.resolve import (
    ATTACK,
    BLOCK,
    COUNTERS,
    NO_TYPE,
    THROW,
    type_number,
)
from littlegames.mindreader.view import stats_of
from littlegames.support.errors import BadInputError

__all__ = ["ATTACK", "BLOCK", "NO_TYPE", "THROW", "type_number"]

# These three are lists at the console, and rows of an array once the simulator has compiled them.
Facts = Sequence[int]  # one player's view, as it is laid out below
FactsToFill = MutableSequence[int]
Numbers = MutableSequence[float]  # a row to fill, such as a network's inputs

SLOTS = 2 * MOST_KINDS  # A game with fewer kinds leaves the last ones at zero.
NO_CARD = SLOTS

# The position: five piles, each with a count of every card, then single numbers.
HAND, DECK, MY_KNOWN, THEIR_KNOWN, THEIR_UNSEEN, MY_LIFE = range(0, 6 * SLOTS, SLOTS)
THEIR_LIFE, MY_BAN, THEIR_BAN, THEIR_HAND, THEIR_DECK = range(MY_LIFE + 1, MY_LIFE + 6)
TURNS_LEFT, TIE_EFFECTS, MY_COUNTERS = range(THEIR_DECK + 1, THEIR_DECK + 4)
# From MY_COUNTERS on, the position matters only to cards that need a text.
THEIR_COUNTERS = MY_COUNTERS + len(COUNTERS)
MY_LAST_RESULT = THEIR_COUNTERS + len(COUNTERS)
THEIR_LAST_RESULT, MY_LAST_TYPE, THEIR_LAST_TYPE = range(MY_LAST_RESULT + 1, MY_LAST_RESULT + 4)
MY_DISCARDS, THEIR_DISCARDS, CARD_TABLE = range(THEIR_LAST_TYPE + 1, THEIR_LAST_TYPE + 4)
# The card table has four columns: each card's type, two of its figures, and where its script
# begins. FIRST_OF_TYPE then gives the number of the first card of each type.
TYPE, DAMAGE, ALL_IN, SCRIPT, FIRST_OF_TYPE = (CARD_TABLE + SLOTS * n for n in range(5))
KINDS = FIRST_OF_TYPE + NO_TYPE  # how many kinds of card the game has
HAS_CLASSIC_CARDS = KINDS + 1  # whether those kinds are the classic twelve
LENGTH = KINDS + 2  # the length of the whole row
SURE_WINS = LENGTH + 1  # for each card, whether it wins the game now against every reply
SCRIPTS = SURE_WINS + SLOTS  # The cards' scripts end the row, one after another.


@lru_cache
def places_in(rules: Rules) -> dict[str, int]:
    """Each card's number, by id."""
    return {card.id: place for place, card in enumerate(rules.kinds)}


@lru_cache
def card_table(rules: Rules) -> list[int]:
    """The end of a row, from CARD_TABLE on. A card with code of its own raises `BadInputError`."""
    row = [0] * SCRIPTS
    for place, card in enumerate(rules.kinds):
        if card.has_own_code:
            raise BadInputError(
                f"{card.name} has code of its own, which Normal, Hard, Psychic, the coach and "
                "the fast simulator cannot read; Easy and your own bots can play it"
            )
        row[TYPE + place] = type_number(card.type)
        row[DAMAGE + place], row[ALL_IN + place] = card.figures.damage, card.figures.all_in
        row[SCRIPT + place] = len(row)
        row += card.script
        for later_type in range(row[TYPE + place] + 1, NO_TYPE + 1):
            row[FIRST_OF_TYPE + later_type] += 1
    row[HAS_CLASSIC_CARDS], row[LENGTH] = int(rules.kinds == CARDS), len(row)
    return row[CARD_TABLE:]


def position_of(view: View, slots: int = SLOTS) -> list[int]:
    """The start of a row, up to CARD_TABLE, with that many slots a pile."""
    me, them, places = view.me, view.opponent, places_in(view.rules)
    row = []
    for pile in (view.hand, view.deck, me.known, them.known, them.unseen):
        counts = [0] * slots
        for card in pile:
            if card.id not in places:
                raise BadInputError(f"{card.name} is not in the cards of this game's Rules")
            counts[places[card.id]] += 1
        row += counts
    last = view.history[-1] if view.history else None
    mine = stats_of(me.life, me.hand_size, me.counters, last)
    their_last = last.from_other_seat() if last else None
    theirs = stats_of(them.life, them.hand_size, them.counters, their_last)
    return [
        *row,
        *(me.life, them.life, type_number(me.banned), type_number(them.banned)),
        *(them.hand_size, them.deck_size, view.rules.max_turns - len(view.history)),
        int(view.rules.tie_effects),
        *(*me.counters, *them.counters),
        *(mine.last_result, theirs.last_result, mine.last_type, theirs.last_type),
        *(len(me.discards), len(them.discards)),
    ]


def facts_of(view: View) -> list[int]:
    """A view's whole row. Its SURE_WINS are left at zero, since only an `Outlook` can find them."""
    return position_of(view) + card_table(view.rules)


def pick(rng: Random, view: View, mix: Iterable[float]) -> Card:
    """Draw a card from a mix: a weight for each slot."""
    kinds = view.rules.kinds
    return rng.choices(kinds, list(islice(mix, len(kinds))))[0]


def total(facts: Facts, pile: int) -> int:
    """How many cards a pile holds."""
    cards = 0
    for card in range(facts[KINDS]):
        cards += facts[pile + card]
    return cards


def of_type(facts: Facts, pile: int, card_type: int) -> int:
    """How many cards of a type a pile holds."""
    cards = 0
    for card in range(facts[FIRST_OF_TYPE + card_type], facts[FIRST_OF_TYPE + card_type + 1]):
        cards += facts[pile + card]
    return cards


def type_of(facts: Facts, card: int) -> int:
    card_type: int = NO_TYPE if card == NO_CARD else facts[TYPE + card]
    return card_type


def playable(facts: Facts, card: int) -> int:
    """How many copies of a card may be played."""
    copies: int = facts[HAND + card]
    return 0 if facts[TYPE + card] == facts[MY_BAN] else copies


def can_play(facts: Facts) -> bool:
    copies = 0
    for card in range(facts[KINDS]):
        copies += playable(facts, card)
    return copies > 0


def may_reply(facts: Facts, reply: int) -> bool:
    """Whether the opponent might play this card now. For NO_CARD, whether they might have none."""
    ban = facts[THEIR_BAN]
    if reply != NO_CARD:
        if facts[TYPE + reply] == ban:
            return False
        if facts[THEIR_KNOWN + reply]:
            return True
        return bool(facts[THEIR_UNSEEN + reply] and facts[THEIR_HAND] > total(facts, THEIR_KNOWN))
    hidden = facts[THEIR_HAND] - total(facts, THEIR_KNOWN)
    banned = 0  # the most cards of their hand that could be of the banned type
    if ban != NO_TYPE:
        banned = of_type(facts, THEIR_KNOWN, ban) + min(hidden, of_type(facts, THEIR_UNSEEN, ban))
    return bool(banned == facts[THEIR_HAND])


def decks_are_empty(facts: Facts) -> bool:
    return bool(facts[THEIR_DECK] == 0 and total(facts, DECK) == 0)


def hidden_share(facts: Facts) -> float:
    """The chance that any one of the opponent's unseen cards is in their hand."""
    unseen = total(facts, THEIR_UNSEEN)
    share: float = (unseen - facts[THEIR_DECK]) / unseen if unseen else 0.0
    return share


def my_hidden_share(facts: Facts) -> float:
    """The chance that any one of my cards which the opponent has not seen is in my hand."""
    hidden = total(facts, HAND) - total(facts, MY_KNOWN)
    return hidden / max(hidden + total(facts, DECK), 1)


def likely_playable(facts: Facts, card: int, share: float) -> float:
    """How many copies of a card the opponent can be expected to have ready."""
    copies: float = facts[THEIR_KNOWN + card] + share * facts[THEIR_UNSEEN + card]
    return 0.0 if facts[TYPE + card] == facts[THEIR_BAN] else copies


def chance_of_any(known: int, wanted: int, unseen: int, hidden: int) -> float:
    """The chance that a hand holds at least one wanted card.

    It is known to hold `known` of them. Its `hidden` other cards are drawn from `unseen` cards, of
    which `wanted` would do.
    """
    none = 0.0 if known else 1.0
    for taken in range(hidden):
        none *= max(0, unseen - wanted - taken) / (unseen - taken)
    return 1 - none
