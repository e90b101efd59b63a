"""Whole games of random against random."""

from littlegames.lab.statistics.tally import DRAWN, ENDING, PLAYS, SWING, TURNS, WINNER

from . import duel
from .jit import Array, Integer, inline, kernel
from .luck import roll, start


@inline
def counted_step(
    table: Array, first: Integer, second: Integer, luck: Array, log: Array, pairs: Array
) -> None:
    """Play an exchange, and count it in the figures for that pair of cards."""
    before = duel.lead(table)
    duel.step(table, first, second, luck, log)
    pairs[first, second, PLAYS] += 1
    pairs[first, second, SWING] += duel.lead(table) - before


@inline
def write_outcome(table: Array, outcome: Array) -> None:
    lead = duel.lead(table)
    outcome[WINNER] = DRAWN if lead == 0 else lead < 0
    outcome[ENDING], outcome[TURNS] = table[duel.ENDING], table[duel.TURNS]


@kernel
def play(
    rules: Array,
    key: Integer,
    first_game: int,
    table: Array,
    luck: Array,
    log: Array,
    outcomes: Array,
    pairs: Array,
) -> None:
    """Play a game for each row of `outcomes`. The last one stays in `table` and `log`."""
    for game in range(len(outcomes)):
        luck[0] = start(key, first_game + game)
        duel.deal(table, rules, luck, log)
        while table[duel.ENDING] == duel.PLAYING:
            rolls = roll(luck)
            first, second = (
                duel.random_card(table, 0, rolls[0]),
                duel.random_card(table, 1, rolls[1]),
            )
            counted_step(table, first, second, luck, log, pairs)
        write_outcome(table, outcomes[game])
