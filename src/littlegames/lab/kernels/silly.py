"""The Silly rules, compiled for speed.

The deal stack and the discards under the top card act as one first-in, first-out line, so no
turn-over is needed. That line and the two players' queues are rows of `lines`. Cards are taken from
the front of a row and added at its back, so its contents move to the right. After a burst of ROUNDS
rounds they are slid back to the start, so that no index has to wrap around.
"""

import numpy as np
from numpy import int64, uint8, uint64

from littlegames.bots.arrays import Ints
from littlegames.lab.statistics.tally import DRAWN, ENDING, SHORT_DRAW, TURNS, WINNER

from .jit import inline, kernel
from .luck import Luck, below, roll, start

ROUNDS = 256  # rounds in a burst; a round is a turn for each player
PILE, SAVED = 2, 3  # rows of `lines`, after the two players' queues
OUT_OF_CARDS, ENDLESS = range(2)
ZERO, ONE = uint64(0), uint64(1)


def new_lines(cards: int) -> Ints:
    return np.zeros((SAVED + 1, cards + 2 * ROUNDS + 2), uint8)


@inline
def shuffle(deck: Ints, ordered: Ints, luck: Luck) -> None:
    """Fill `deck` by the inside-out Fisher-Yates shuffle. One roll gives numbers for two cards."""
    rolls = ZERO, ZERO
    for place in range(len(deck)):
        rolls = (rolls[1], ZERO) if place & 1 else roll(luck)
        other = below(rolls[0], place + 1)
        deck[uint64(place)] = deck[other]
        deck[other] = ordered[uint64(place)]


@inline
def slide(line: Ints, front: uint64, back: uint64) -> uint64:
    """Move a line's cards to the start of its row, and return how many there are."""
    for place in range(int64(back - front)):
        line[uint64(place)] = line[front + uint64(place)]
    return back - front


@inline
def penalty(card: int, top: int) -> uint64:
    """Cards to draw: 2 for a card below the top one, 1 for an equal card, and 0 for a higher."""
    return uint64(card <= top) + uint64(card < top)


@inline
def same_as_saved(lines: Ints, sizes: tuple[uint64, uint64, uint64], save: bool) -> bool:
    """Compare the position with the saved one, or save it. The top card follows from the rest."""
    saved, place = lines[SAVED], 0
    for row in range(SAVED):
        lines[row, sizes[row]] = 0  # No card is 0, so this marks the end.
        for column in range(int64(sizes[row]) + 1):
            if save:
                saved[place] = lines[row, column]
            elif saved[place] != lines[row, column]:
                return False
            place += 1
    return not save


@inline
def play_deck(deck: Ints, hand: int, lines: Ints, outcome: Ints, trace: Ints | None) -> None:
    """Play one deal out. `trace`, unless None, gets each turn's card and its queue's new size."""
    first, second, pile = lines[0], lines[1], lines[PILE]
    for place in range(hand):
        first[uint64(place)], second[uint64(place)] = (
            deck[uint64(2 * place)],
            deck[uint64(2 * place + 1)],
        )
    top = deck[2 * hand]
    back_1 = back_2 = uint64(hand)
    back = uint64(len(deck) - 2 * hand - 1)
    for place in range(int64(back)):
        pile[uint64(place)] = deck[uint64(2 * hand + 1 + place)]
    outcome[SHORT_DRAW], outcome[ENDING] = 0, OUT_OF_CARDS
    bursts = 0
    while True:
        front = ZERO
        for round_ in range(ROUNDS):
            # Both queues lose a card a round, so `at` is the front of both. Two cards are always
            # copied to a queue's back, and the penalty says how many of them count. A branch on the
            # penalty would be slower, since it cannot be predicted.
            at, turn = uint64(round_), 2 * (bursts * ROUNDS + round_)
            card, answer = first[at], second[at]

            pile[back] = top
            back += ONE
            owed = penalty(card, top)
            if front + owed > back:
                owed, outcome[SHORT_DRAW] = ONE, 1
            first[back_1], first[back_1 + ONE] = pile[front], pile[front + ONE]
            back_1, front = back_1 + owed, front + owed
            if trace is not None and turn < len(trace):
                trace[turn, 0], trace[turn, 1] = card, back_1 - at - ONE
            if back_1 == at + ONE:
                outcome[WINNER], outcome[TURNS] = 0, turn + 1
                return

            pile[back] = card
            back += ONE
            owed = penalty(answer, card)
            if front + owed > back:
                owed, outcome[SHORT_DRAW] = ONE, 1
            second[back_2], second[back_2 + ONE] = pile[front], pile[front + ONE]
            back_2, front, top = back_2 + owed, front + owed, answer
            if trace is not None and turn + 1 < len(trace):
                trace[turn + 1, 0], trace[turn + 1, 1] = answer, back_2 - at - ONE
            if back_2 == at + ONE:
                outcome[WINNER], outcome[TURNS] = 1, turn + 2
                return

        back_1, back_2 = slide(first, uint64(ROUNDS), back_1), slide(second, uint64(ROUNDS), back_2)
        back = slide(pile, front, back)
        bursts += 1
        # Brent's method: a position saved at each power of two must recur if the deal loops.
        is_power_of_two = bursts & (bursts - 1) == 0
        if same_as_saved(lines, (back_1, back_2, back), is_power_of_two):
            outcome[WINNER], outcome[ENDING], outcome[TURNS] = DRAWN, ENDLESS, 0
            return


@kernel
def shuffle_decks(ordered: Ints, key: uint64, first_game: int, luck: Luck, decks: Ints) -> None:
    for game in range(len(decks)):
        luck[0] = start(key, first_game + game)
        shuffle(decks[game], ordered, luck)


@kernel
def play_decks(decks: Ints, hand: int, lines: Ints, outcomes: Ints, trace: Ints | None) -> None:
    for game in range(len(decks)):
        play_deck(decks[game], hand, lines, outcomes[game], trace)
