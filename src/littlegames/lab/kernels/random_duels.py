"""Whole games of random against random."""

from numpy import uint64

from littlegames.bots.arrays import Ints

from ..statistics.tally import DRAWN, ENDING, PLAYS, SWING, TURNS, WINNER
from . import duel as d
from .duel import Duel
from .jit import inline, kernel
from .luck import roll, start
from .rule_arrays import RuleArrays
from .state import State, duel_in


@inline
def counted_step(duel: Duel, first: int, second: int, pairs: Ints) -> None:
    """Play an exchange, and count it in the figures for that pair of cards."""
    before = d.lead(duel)
    d.step(duel, first, second)
    pairs[first, second, PLAYS] += 1
    pairs[first, second, SWING] += d.lead(duel) - before


@inline
def write_outcome(duel: Duel, outcome: Ints) -> None:
    lead = d.lead(duel)
    leader = 0 if lead > 0 else 1
    outcome[WINNER] = DRAWN if lead == 0 else leader
    outcome[ENDING], outcome[TURNS] = duel.progress[d.ENDING], duel.progress[d.TURNS]


@kernel
def play(
    state: State, arrays: RuleArrays, key: uint64, first_game: int, outcomes: Ints, pairs: Ints
) -> None:
    """Play a game in lane 0 for each row of `outcomes`. The last one stays in its log."""
    duel = duel_in(state, arrays, 0)
    for game in range(len(outcomes)):
        duel.luck[0] = start(key, first_game + game)
        d.deal(duel, arrays.house[0], arrays.decks[0])
        while not d.is_over(duel):
            rolls = roll(duel.luck)
            first, second = d.random_card(duel, 0, rolls[0]), d.random_card(duel, 1, rolls[1])
            counted_step(duel, first, second, pairs)
        write_outcome(duel, outcomes[game])
