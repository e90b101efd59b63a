"""Whole games of random against random."""

from numpy import int64, uint64

from ..statistics.tally import DRAWN, ENDING, PLAYS, SWING, TURNS, WINNER
from . import duel as d
from .duel import Duel
from .jit import Array, Integer, inline, kernel, local_array
from .luck import roll, start
from .rule_arrays import RuleArrays


@inline
def counted_step(duel: Duel, first: Integer, second: Integer, log: Array, pairs: Array) -> None:
    """Play an exchange, and count it in the figures for that pair of cards."""
    before = d.lead(duel)
    d.step(duel, first, second, log)
    pairs[first, second, PLAYS] += 1
    pairs[first, second, SWING] += d.lead(duel) - before


@inline
def write_outcome(duel: Duel, outcome: Array) -> None:
    lead = d.lead(duel)
    outcome[WINNER] = DRAWN if lead == 0 else lead < 0
    outcome[ENDING], outcome[TURNS] = duel.numbers[d.ENDING], duel.numbers[d.TURNS]


@kernel
def play(
    arrays: RuleArrays,
    key: Integer,
    first_game: int,
    piles: Array,
    log: Array,
    outcomes: Array,
    pairs: Array,
) -> None:
    """Play a game for each row of `outcomes`. The last one stays in `log`."""
    duel = Duel(piles, local_array(d.NUMBERS, int64), local_array(1, uint64), arrays.effects)
    for game in range(len(outcomes)):
        duel.luck[0] = start(key, first_game + game)
        d.deal(duel, arrays.house, arrays.decks, log)
        while duel.numbers[d.ENDING] == d.PLAYING:
            rolls = roll(duel.luck)
            first, second = d.random_card(duel, 0, rolls[0]), d.random_card(duel, 1, rolls[1])
            counted_step(duel, first, second, log, pairs)
        write_outcome(duel, outcomes[game])
