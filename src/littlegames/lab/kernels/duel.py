"""The Mind Reading rules, for any cards.

`log` receives every draw and turn. Where it is None, Numba compiles that away, along with the
tracking of known cards, which random players never look at.
"""

from typing import NamedTuple

from numpy import int64, uint64

from littlegames.bots.facts import NO_CARD, NO_TYPE
from littlegames.mindreader.card_set import MOST_CARDS

from . import rule_arrays as r
from .jit import Array, Integer, inline
from .luck import below, roll
from .piles import SIZE, WIDTH, add, mask, move_nth, nth


class Duel(NamedTuple):
    piles: Array
    numbers: Array
    luck: Array
    effects: Array


# Each seat has three piles and four numbers. The game's own numbers follow.
DECK, HAND, KNOWN, SIDE = range(0, 4 * WIDTH, WIDTH)
PILES = 2 * SIDE
LIFE, BAN, BAN_FROM, BAN_TO, TURNS = range(0, 10, 2)
ENDING, MAX_TURNS, NUMBERS = range(TURNS + 1, TURNS + 4)
KNOCKOUT, NO_PLAYS, TURN_LIMIT, PLAYING = range(4)

# A log has each seat's count of draws and its draws, then an entry a turn.
SEAT_DRAWS = 1 + MOST_CARDS
FIRST_ENTRY = 2 * SEAT_DRAWS
PLAYED, DISARMED, LIVES, ENTRY = range(0, 8, 2)


@inline
def before(duel: Duel, seat: int, pile: int, card: Integer) -> Integer:
    """How many cards of a pile sort before this one."""
    return int64(duel.piles[uint64(seat * SIDE + pile) + uint64(card)])


@inline
def size(duel: Duel, seat: int, pile: int) -> Integer:
    return before(duel, seat, pile, SIZE)


@inline
def copies(duel: Duel, seat: int, pile: int, card: Integer) -> Integer:
    return before(duel, seat, pile, int64(card) + 1) - before(duel, seat, pile, card)


@inline
def draw(duel: Duel, seat: int, rolled: Integer, log: Array) -> None:
    place = below(rolled, size(duel, seat, DECK))
    card = move_nth(duel.piles, seat * SIDE + DECK, place, seat * SIDE + HAND)
    if log is not None and card != NO_CARD:
        log[seat * SEAT_DRAWS] += 1
        log[seat * SEAT_DRAWS + log[seat * SEAT_DRAWS]] = card


@inline
def both_draw(duel: Duel, log: Array) -> None:
    first, second = roll(duel.luck)
    draw(duel, 0, first, log)
    draw(duel, 1, second, log)


@inline
def banned_places(duel: Duel, seat: int) -> tuple[Integer, Integer]:
    """Where the banned cards start in the sorted hand, and how many they are."""
    start = before(duel, seat, HAND, duel.numbers[BAN_FROM + seat])
    return start, before(duel, seat, HAND, duel.numbers[BAN_TO + seat]) - start


@inline
def legal_count(duel: Duel, seat: int) -> Integer:
    return size(duel, seat, HAND) - banned_places(duel, seat)[1]


@inline
def random_card(duel: Duel, seat: int, rolled: Integer) -> Integer:
    start, banned = banned_places(duel, seat)
    place = int64(below(rolled, legal_count(duel, seat)))
    return nth(duel.piles, seat * SIDE + HAND, place + banned * (place >= start))


@inline
def begin_turn(duel: Duel, log: Array) -> None:
    both_draw(duel, log)
    if legal_count(duel, 0) + legal_count(duel, 1) == 0:
        duel.numbers[ENDING] = NO_PLAYS


@inline
def deal(duel: Duel, house: Array, decks: Array, log: Array) -> None:
    piles, numbers = duel.piles, duel.numbers
    for seat in range(2):
        for lane in range(WIDTH):
            piles[seat * SIDE + DECK + lane] = decks[seat, lane]
        mask(piles, seat * SIDE + HAND, 0)
        mask(piles, seat * SIDE + KNOWN, 0)
        numbers[LIFE + seat], numbers[BAN + seat] = house[r.LIVES], NO_TYPE
        numbers[BAN_FROM + seat] = numbers[BAN_TO + seat] = 0
        if log is not None:
            log[seat * SEAT_DRAWS] = 0
    numbers[TURNS], numbers[ENDING], numbers[MAX_TURNS] = 0, PLAYING, house[r.MAX_TURNS]
    for _ in range(house[r.HAND]):
        both_draw(duel, log)
    begin_turn(duel, log)


@inline
def lay_down(duel: Duel, seat: int, card: Integer, log: Array) -> None:
    add(duel.piles, seat * SIDE + HAND, card, -1)
    if log is not None and copies(duel, seat, KNOWN, card):
        add(duel.piles, seat * SIDE + KNOWN, card, -1)


@inline
def pick_up(duel: Duel, seat: int, card: Integer, log: Array) -> None:
    add(duel.piles, seat * SIDE + HAND, card, 1)
    if log is not None:
        add(duel.piles, seat * SIDE + KNOWN, card, 1)


@inline
def play_card(duel: Duel, seat: int, card: Integer, effect: Array, log: Array) -> Integer:
    """Play a card for its common effects, and return how many others were in the hand.

    A card that does not land has an effect of nothing, so no branch asks who won.
    """
    others, numbers, other = size(duel, seat, HAND) - 1, duel.numbers, 1 - seat
    lay_down(duel, seat, card, log)
    mask(duel.piles, seat * SIDE + HAND, effect[r.KEEPS_HAND])
    if log is not None:
        mask(duel.piles, seat * SIDE + KNOWN, effect[r.KEEPS_HAND])
    pick_up(duel, seat, effect[r.RETURNS], log)
    pick_up(duel, seat, effect[r.EFFECT.steal], log)
    numbers[LIFE + seat] += effect[r.EFFECT.heal]
    numbers[LIFE + other] -= effect[r.EFFECT.damage]
    if log is not None:
        numbers[BAN + other] = effect[r.EFFECT.ban]
    numbers[BAN_FROM + other], numbers[BAN_TO + other] = effect[r.BANS_FROM], effect[r.BANS_TO]
    return others


@inline
def rare_effects(duel: Duel, seat: int, effect: Array, others: Integer, log: Array) -> None:
    other = 1 - seat
    if effect[r.EFFECT.all_in]:
        duel.numbers[LIFE + other] -= others // effect[r.EFFECT.all_in]
    for _ in range(effect[r.EFFECT.draw]):
        draw(duel, seat, roll(duel.luck)[0], log)
    if effect[r.UNOPPOSED] and size(duel, other, HAND) + size(duel, other, DECK) == 0:
        lay_down(duel, seat, effect[r.RETURNS], log)


@inline
def disarm(duel: Duel, victim: int, effect: Array, log: Array) -> None:
    if effect[r.EFFECT.disarm]:
        place = below(roll(duel.luck)[0], size(duel, victim, HAND))
        lost = nth(duel.piles, victim * SIDE + HAND, place)
        lay_down(duel, victim, lost, log)
        if log is not None:
            log[FIRST_ENTRY + ENTRY * duel.numbers[TURNS] + DISARMED + victim] = lost


@inline
def step(duel: Duel, first: Integer, second: Integer, log: Array) -> None:
    """Play one exchange of legal cards, and begin the next turn or end the game."""
    piles, numbers = duel.piles, duel.numbers
    effects = duel.effects[first, second], duel.effects[second, first]
    entry = FIRST_ENTRY + ENTRY * numbers[TURNS]
    if log is not None:
        log[entry + PLAYED], log[entry + PLAYED + 1] = first, second
        log[entry + DISARMED] = log[entry + DISARMED + 1] = NO_CARD
    others = play_card(duel, 0, first, effects[0], log), play_card(duel, 1, second, effects[1], log)
    if effects[0][r.RARE] | effects[1][r.RARE]:
        rare_effects(duel, 0, effects[0], others[0], log)
        rare_effects(duel, 1, effects[1], others[1], log)
        disarm(duel, 1, effects[0], log)
        disarm(duel, 0, effects[1], log)
    if log is not None:
        for seat in range(2):
            log[entry + LIVES + seat] = numbers[LIFE + seat]
            if effects[1 - seat][r.EFFECT.probe]:
                for lane in range(WIDTH):
                    piles[seat * SIDE + KNOWN + lane] = piles[seat * SIDE + HAND + lane]
    numbers[TURNS] += 1
    if min(numbers[LIFE], numbers[LIFE + 1]) <= 0:
        numbers[ENDING] = KNOCKOUT
    elif numbers[TURNS] == numbers[MAX_TURNS]:
        numbers[ENDING] = TURN_LIMIT
    else:
        begin_turn(duel, log)


@inline
def lead(duel: Duel) -> Integer:
    """How many more lives seat 0 has."""
    return duel.numbers[LIFE] - duel.numbers[LIFE + 1]
