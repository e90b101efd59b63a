"""The Mind Reading rules on arrays. `resolve` says what a card does, and this applies it."""

from typing import NamedTuple

import numpy as np

from littlegames.bots import facts as f
from littlegames.bots.arrays import Ints
from littlegames.bots.facts import NO_CARD, NO_TYPE, Facts
from littlegames.bots.outcomes import meeting, outcome_of
from littlegames.mindreader.cards.resolve import (
    NO_EXCHANGE,
    Outcome,
    Stats,
    counters_after,
    life_after,
    result_of,
)

from . import rows  # noqa: F401 (It lets kernels call `bots`.)
from . import rule_arrays as r
from .jit import inline
from .logs import DREW, LIFE, MOVED, PLAYED, note
from .luck import Luck, below, roll


class Duel(NamedTuple):
    """One game. A card is its place in the rules' kinds."""

    piles: Ints  # [seat, pile, place]: each pile's cards, in no order
    known: Ints  # [seat, card]: how many copies the other seat knows to be in this hand
    sides: Ints  # [seat, number]: the size of each pile, and then the numbers below
    progress: Ints  # TURNS, ENDING and MAX_TURNS
    luck: Luck
    cards: Facts  # the rules' blank row of facts
    log: Ints


# Robbed cards wait in a pile of their own until both seats have picked.
DECK, HAND, DISCARDS, ROBBED, PILES = range(5)
LIVES, SHIELD, POWER, POISON, BAN, LAST_RESULT, LAST_TYPE, SIDE_NUMBERS = range(PILES, PILES + 8)
TURNS, ENDING, MAX_TURNS, PROGRESS = range(4)
KNOCKOUT, NO_PLAYS, TURN_LIMIT, PLAYING = range(4)


@inline
def put(duel: Duel, seat: int, pile: int, card: int) -> None:
    duel.piles[seat, pile, duel.sides[seat, pile]] = card
    duel.sides[seat, pile] += 1


@inline
def take(duel: Duel, seat: int, pile: int, place: int | np.uint64) -> int:
    """Take a card out of a pile. The last card fills the gap."""
    card = np.int64(duel.piles[seat, pile, place]).item()
    duel.sides[seat, pile] -= 1
    duel.piles[seat, pile, place] = duel.piles[seat, pile, duel.sides[seat, pile]]
    if pile == HAND:
        duel.known[seat, card] = max(duel.known[seat, card] - 1, 0)
    return card


@inline
def pick_up(duel: Duel, seat: int, card: int) -> None:
    """Put a card in a hand face up, so that the other seat knows that it is there."""
    put(duel, seat, HAND, card)
    duel.known[seat, card] += 1


@inline
def place_in_hand(duel: Duel, seat: int, card: int) -> int:
    """The last place where the card is, or -1 if it is not in the hand."""
    place: int = duel.sides[seat, HAND] - 1
    while place >= 0 and duel.piles[seat, HAND, place] != card:
        place -= 1
    return place


@inline
def draw(duel: Duel, seat: int, rolled: np.uint64) -> None:
    if duel.sides[seat, DECK]:
        card = take(duel, seat, DECK, below(rolled, duel.sides[seat, DECK]))
        put(duel, seat, HAND, card)
        note(duel.log, DREW, seat, card)


@inline
def move_at_random(duel: Duel, seat: int, source: int, target: int, count: int) -> None:
    """Move `count` random cards face up between a seat's piles, or all if there are fewer."""
    for _ in range(min(count, duel.sides[seat, source])):
        card = take(duel, seat, source, below(roll(duel.luck)[0], duel.sides[seat, source]))
        note(duel.log, MOVED, seat, card)
        if target == HAND:
            pick_up(duel, seat, card)
        else:
            put(duel, seat, target, card)


@inline
def is_banned(duel: Duel, seat: int, card: int) -> bool:
    return bool(duel.cards[f.TYPE + card] == duel.sides[seat, BAN])


@inline
def legal_count(duel: Duel, seat: int) -> int:
    count: int = duel.sides[seat, HAND]
    if duel.sides[seat, BAN] != NO_TYPE:
        for place in range(duel.sides[seat, HAND]):
            # Subtracting the boolean avoids a branch that would often be mispredicted.
            count -= is_banned(duel, seat, duel.piles[seat, HAND, place])
    return count


@inline
def random_card(duel: Duel, seat: int, rolled: np.uint64) -> int:
    """Any legal card, copies counted, or NO_CARD.

    The card is moved to the end of the hand, where `step` finds it at once.
    """
    legal = legal_count(duel, seat)
    if legal == 0:
        return NO_CARD
    place = np.int64(below(rolled, legal)).item()
    if legal < duel.sides[seat, HAND]:
        place = place_of_legal_card(duel, seat, place)
    last = duel.sides[seat, HAND] - 1
    card = np.int64(duel.piles[seat, HAND, place]).item()
    duel.piles[seat, HAND, place] = duel.piles[seat, HAND, last]
    duel.piles[seat, HAND, last] = card
    return card


@inline
def place_of_legal_card(duel: Duel, seat: int, skipped: int) -> int:
    """The place in the hand of a legal card, after skipping `skipped` other legal ones."""
    place = -1
    while skipped >= 0:
        place += 1
        is_legal = not is_banned(duel, seat, duel.piles[seat, HAND, place])
        skipped -= is_legal  # Only a legal card counts. As in `legal_count`, this avoids a branch.
    return place


@inline
def both_draw(duel: Duel) -> None:
    first, second = roll(duel.luck)
    draw(duel, 0, first)
    draw(duel, 1, second)


@inline
def begin_turn(duel: Duel) -> None:
    both_draw(duel)
    if legal_count(duel, 0) == 0 and legal_count(duel, 1) == 0:
        duel.progress[ENDING] = NO_PLAYS


@inline
def deal(duel: Duel, house: Ints, decks: Ints) -> None:
    if len(duel.log):
        duel.log[0] = 0
    for seat in range(2):
        for number in range(SIDE_NUMBERS):
            duel.sides[seat, number] = 0
        duel.sides[seat, LIVES], duel.sides[seat, BAN] = house[r.LIVES], NO_TYPE
        duel.sides[seat, LAST_RESULT], duel.sides[seat, LAST_TYPE] = NO_EXCHANGE, NO_TYPE
        for card in range(duel.cards[f.KINDS]):
            duel.known[seat, card] = 0
            for _ in range(decks[seat, card]):
                put(duel, seat, DECK, card)
    duel.progress[TURNS], duel.progress[ENDING] = 0, PLAYING
    duel.progress[MAX_TURNS] = house[r.MAX_TURNS]
    for _ in range(house[r.HAND]):
        both_draw(duel)
    begin_turn(duel)


@inline
def lay_down(duel: Duel, seat: int, card: int) -> Stats:
    """Play a card, and return the seat's stats as it is shown."""
    note(duel.log, PLAYED, seat, card)
    if card != NO_CARD:
        take(duel, seat, HAND, place_in_hand(duel, seat, card))
    side = duel.sides
    return Stats(
        side[seat, LIVES],
        side[seat, HAND],
        side[seat, SHIELD],
        side[seat, POWER],
        side[seat, POISON],
        side[seat, LAST_RESULT],
        side[seat, LAST_TYPE],
    )


@inline
def pay_discards(duel: Duel, seat: int, mine: Outcome) -> None:
    if mine.discards_hand:
        while duel.sides[seat, HAND]:
            put(duel, seat, DISCARDS, take(duel, seat, HAND, 0))
    elif mine.discards:
        move_at_random(duel, seat, HAND, DISCARDS, mine.discards)


@inline
def change_numbers(duel: Duel, seat: int, stats: Stats, mine: Outcome, theirs: Outcome) -> None:
    side = duel.sides
    side[seat, LIVES], side[seat, BAN] = life_after(stats, mine, theirs), theirs.ban
    side[seat, SHIELD], side[seat, POWER], side[seat, POISON] = counters_after(stats, mine, theirs)
    note(duel.log, LIFE, seat, side[seat, LIVES])


@inline
def fill_hand(
    duel: Duel, seat: int, card: int, other_card: int, mine: Outcome, theirs: Outcome
) -> int:
    """Steal, return, draw and recover. Returns the seat's card, or NO_CARD if it left the table."""
    other = 1 - seat
    on_table = NO_CARD if theirs.steals else card
    if mine.steals and other_card != NO_CARD:
        pick_up(duel, seat, other_card)
    other_has_cards = other_card != NO_CARD or duel.sides[other, HAND] + duel.sides[other, DECK] > 0
    if mine.returns and on_table != NO_CARD and other_has_cards:
        pick_up(duel, seat, card)
        on_table = NO_CARD
    for _ in range(mine.draws):
        draw(duel, seat, roll(duel.luck)[0])
    if mine.recovers:
        move_at_random(duel, seat, DISCARDS, HAND, mine.recovers)
    return on_table


@inline
def lose_cards(duel: Duel, seat: int, theirs: Outcome) -> None:
    if theirs.burns | theirs.disarms | theirs.robs:
        move_at_random(duel, seat, DECK, DISCARDS, theirs.burns)
        move_at_random(duel, seat, HAND, DISCARDS, theirs.disarms)
        move_at_random(duel, seat, HAND, ROBBED, theirs.robs)


@inline
def finish_exchange(duel: Duel, seat: int, on_table: int, theirs: Outcome) -> None:
    """Keep any robbed cards, show the hand if it is probed, and discard the played card."""
    while duel.sides[1 - seat, ROBBED]:
        pick_up(duel, seat, take(duel, 1 - seat, ROBBED, 0))
    if theirs.probes:
        for card in range(duel.cards[f.KINDS]):
            duel.known[seat, card] = 0
        for place in range(duel.sides[seat, HAND]):
            duel.known[seat, duel.piles[seat, HAND, place]] += 1
    if on_table != NO_CARD:
        put(duel, seat, DISCARDS, on_table)


@inline
def step(duel: Duel, first: int, second: int) -> None:
    """Play one exchange of legal cards, and begin the next turn or end the game."""
    cards, sides, progress = duel.cards, duel.sides, duel.progress
    stats_0, stats_1 = lay_down(duel, 0, first), lay_down(duel, 1, second)
    met_0, met_1 = meeting(cards, first, second), meeting(cards, second, first)
    outcome_0 = outcome_of(cards, first, met_0, stats_0, stats_1)
    outcome_1 = outcome_of(cards, second, met_1, stats_1, stats_0)
    sides[0, LAST_RESULT], sides[0, LAST_TYPE] = result_of(met_0), f.type_of(cards, first)
    sides[1, LAST_RESULT], sides[1, LAST_TYPE] = result_of(met_1), f.type_of(cards, second)

    pay_discards(duel, 0, outcome_0)
    pay_discards(duel, 1, outcome_1)
    change_numbers(duel, 0, stats_0, outcome_0, outcome_1)
    change_numbers(duel, 1, stats_1, outcome_1, outcome_0)
    on_table_0 = fill_hand(duel, 0, first, second, outcome_0, outcome_1)
    on_table_1 = fill_hand(duel, 1, second, first, outcome_1, outcome_0)
    lose_cards(duel, 0, outcome_1)
    lose_cards(duel, 1, outcome_0)
    finish_exchange(duel, 0, on_table_0, outcome_1)
    finish_exchange(duel, 1, on_table_1, outcome_0)

    progress[TURNS] += 1
    if min(sides[0, LIVES], sides[1, LIVES]) <= 0:
        progress[ENDING] = KNOCKOUT
    elif progress[TURNS] == progress[MAX_TURNS]:
        progress[ENDING] = TURN_LIMIT
    else:
        begin_turn(duel)


@inline
def is_over(duel: Duel) -> bool:
    return bool(duel.progress[ENDING] != PLAYING)


@inline
def lead(duel: Duel) -> int:
    """How many more lives seat 0 has."""
    lives: int = duel.sides[0, LIVES] - duel.sides[1, LIVES]
    return lives
