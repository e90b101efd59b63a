"""The Mind Reading rules, on a `table` of int16.

`log` receives every draw and turn. Where it is None, Numba compiles that away, along with the
tracking of known cards, which random players never look at.
"""

from numpy import int64, uint64

from littlegames.bots.facts import KINDS, NO_CARD, NO_TYPE, PER_TYPE
from littlegames.mindreader.rules import LIMITS

from . import effects as e
from .effects import BASIC, EFFECTS
from .jit import Array, Integer, inline
from .luck import below, roll
from .piles import SIZE, WIDTH, add, mask, nth

# A table has a side for each seat. The game's own numbers lie in seat 0's.
DECK, HAND, KNOWN, LIFE = range(0, 4 * WIDTH, WIDTH)
BAN, TURNS, ENDING, TIES_LAND, MAX_TURNS = range(LIFE + 1, LIFE + 6)
SIDE = 4 * WIDTH
TABLE = 2 * SIDE
KNOCKOUT, NO_PLAYS, TURN_LIMIT, PLAYING = range(4)

# A log has each seat's count of draws and its draws, then an entry a turn.
SEAT_DRAWS = 1 + KINDS * LIMITS["specials"][1]
FIRST_ENTRY = 2 * SEAT_DRAWS
PLAYED, DISARMED, LIVES, ENTRY = range(0, 8, 2)

RULES = ("lives", "hand", "basics", "specials", "tie_effects", "max_turns")


@inline
def copies(table: Array, pile: Integer, card: Integer) -> Integer:
    return table[uint64(pile + card)] - (table[uint64(pile + card - 1)] if card else 0)


@inline
def draw(table: Array, seat: int, rolled: Integer, log: Array) -> None:
    side = seat * SIDE
    card = nth(table, side + DECK, below(rolled, table[side + DECK + SIZE]))
    add(table, side + DECK, card, -1)
    add(table, side + HAND, card, 1)
    if log is not None and card != NO_CARD:
        log[seat * SEAT_DRAWS] += 1
        log[seat * SEAT_DRAWS + log[seat * SEAT_DRAWS]] = card


@inline
def both_draw(table: Array, luck: Array, log: Array) -> None:
    first, second = roll(luck)
    draw(table, 0, first, log)
    draw(table, 1, second, log)


@inline
def banned_places(table: Array, seat: int) -> tuple[Integer, Integer]:
    """Where the banned cards start in the sorted hand, and how many they are."""
    ban = table[seat * SIDE + BAN]
    first = seat * SIDE + HAND + ban * PER_TYPE
    before = table[uint64(first - 1)] * (ban > 0)
    return before, table[uint64(first + PER_TYPE - 1)] - before


@inline
def legal_count(table: Array, seat: int) -> Integer:
    return table[seat * SIDE + HAND + SIZE] - banned_places(table, seat)[1]


@inline
def random_card(table: Array, seat: int, rolled: Integer) -> Integer:
    before, banned = banned_places(table, seat)
    place = int64(below(rolled, legal_count(table, seat)))
    return nth(table, seat * SIDE + HAND, place + banned * (place >= before))


@inline
def begin_turn(table: Array, luck: Array, log: Array) -> None:
    both_draw(table, luck, log)
    if legal_count(table, 0) + legal_count(table, 1) == 0:
        table[ENDING] = NO_PLAYS


@inline
def deal(table: Array, rules: Array, luck: Array, log: Array) -> None:
    """Start a game under `rules`, which are in the order of RULES."""
    for side in (0, SIDE):
        for pile in (DECK, HAND, KNOWN):
            mask(table, side + pile, 0)
        for card in range(KINDS):
            add(table, side + DECK, card, rules[2] if BASIC[card] else rules[3])
        table[side + LIFE], table[side + BAN] = rules[0], NO_TYPE
    table[TURNS], table[ENDING] = 0, PLAYING
    table[TIES_LAND], table[MAX_TURNS] = rules[4], rules[5]
    if log is not None:
        log[0] = log[SEAT_DRAWS] = 0
    for _ in range(rules[1]):
        both_draw(table, luck, log)
    begin_turn(table, luck, log)


@inline
def lay_down(table: Array, seat: int, card: Integer, log: Array) -> None:
    add(table, seat * SIDE + HAND, card, -1)
    if log is not None and copies(table, seat * SIDE + KNOWN, int64(card)):
        add(table, seat * SIDE + KNOWN, card, -1)


@inline
def pick_up(table: Array, seat: int, card: Integer, log: Array) -> None:
    add(table, seat * SIDE + HAND, card, 1)
    if log is not None:
        add(table, seat * SIDE + KNOWN, card, 1)


@inline
def show_card(table: Array, seat: int, card: Integer, effect: Array, log: Array) -> Integer:
    """Play a card, and return how many others were in the hand."""
    others = table[seat * SIDE + HAND + SIZE] - 1
    lay_down(table, seat, card, log)
    mask(table, seat * SIDE + HAND, effect[e.KEEPS_HAND])
    if log is not None:
        mask(table, seat * SIDE + KNOWN, effect[e.KEEPS_HAND])
    return others


@inline
def take_effect(
    table: Array, seat: int, effect: Array, others: Integer, luck: Array, log: Array
) -> None:
    """A card that does not land has an effect of nothing, so no branch asks who won."""
    theirs = (1 - seat) * SIDE
    table[seat * SIDE + LIFE] += effect[e.HEALS]
    table[theirs + LIFE] -= effect[e.DAMAGE]
    table[theirs + BAN] = effect[e.BANS]
    pick_up(table, seat, effect[e.RETURNS], log)
    pick_up(table, seat, effect[e.STEALS], log)
    if not effect[e.RARE]:
        return
    if effect[e.DISCARDS_PER_DAMAGE]:
        table[theirs + LIFE] -= others // effect[e.DISCARDS_PER_DAMAGE]
    for _ in range(effect[e.DRAWS]):
        draw(table, seat, roll(luck)[0], log)
    if effect[e.DISARMS]:
        lost = nth(table, theirs + HAND, below(roll(luck)[0], table[theirs + HAND + SIZE]))
        lay_down(table, 1 - seat, lost, log)
        if log is not None:
            log[FIRST_ENTRY + ENTRY * table[TURNS] + DISARMED + 1 - seat] = lost
    if effect[e.UNOPPOSED] and table[theirs + HAND + SIZE] + table[theirs + DECK + SIZE] == 0:
        lay_down(table, seat, effect[e.RETURNS], log)


@inline
def step(table: Array, first: Integer, second: Integer, luck: Array, log: Array) -> None:
    """Play one exchange of legal cards, and begin the next turn or end the game."""
    ties_land = uint64(table[TIES_LAND])
    effects = EFFECTS[ties_land, first, second], EFFECTS[ties_land, second, first]
    entry = FIRST_ENTRY + ENTRY * table[TURNS]
    if log is not None:
        log[entry + PLAYED], log[entry + PLAYED + 1] = first, second
        log[entry + DISARMED] = log[entry + DISARMED + 1] = NO_CARD
    others = (
        show_card(table, 0, first, effects[0], log),
        show_card(table, 1, second, effects[1], log),
    )
    take_effect(table, 0, effects[0], others[0], luck, log)
    take_effect(table, 1, effects[1], others[1], luck, log)
    if log is not None:
        for seat in range(2):
            log[entry + LIVES + seat] = table[seat * SIDE + LIFE]
            if effects[1 - seat][e.PROBES]:
                for lane in range(WIDTH):
                    table[seat * SIDE + KNOWN + lane] = table[seat * SIDE + HAND + lane]
    table[TURNS] += 1
    if min(table[LIFE], table[SIDE + LIFE]) <= 0:
        table[ENDING] = KNOCKOUT
    elif table[TURNS] == table[MAX_TURNS]:
        table[ENDING] = TURN_LIMIT
    else:
        begin_turn(table, luck, log)


@inline
def lead(table: Array) -> Integer:
    """How many more lives seat 0 has."""
    return table[LIFE] - table[SIDE + LIFE]
