"""The inputs of `psychic`'s network: general ones, then its tallies. Compiled like `facts`."""

from math import log

from ..facts import Facts, Numbers
from ..networks import general, standing
from . import situations as s
from . import tallies as t
from .situations import Cues

# Inputs for each type.
SURPRISE, GUESS, LIKING, MISSED, PLAYED_LAST, PLAYED_EARLIER, HELD, BY_TASTE, BY_TYPE = range(9)
TYPES = general.THREATS
TASTES = TYPES + 3 * BY_TYPE
HITS = TASTES + s.TASTES  # how well it has guessed over each of three spans
BEST_TRUST, EXPERIENCE, THEY_WON, CONFIDENCE = range(HITS + 3, HITS + 7)
LAST_DAMAGE, EARLIER_DAMAGE, HELD_BY_TASTE = range(CONFIDENCE + 1, CONFIDENCE + 4)
INPUTS = HELD_BY_TASTE + s.TASTES

WARM_UP = 12  # plays until the reading counts in full


def describe(memory: Numbers, game: Cues, facts: Facts, out: Numbers) -> None:
    """After `tallies.expect`, fill the first INPUTS places of `out`, which must be zero."""
    general.encode_position(facts, out, False)
    for card_type in range(3):
        at, guess = TYPES + BY_TYPE * card_type, memory[t.GUESS + card_type]
        seen, expected = memory[t.SEEN + card_type], memory[t.EXPECTED + card_type]
        out[at + SURPRISE] = log(guess / memory[t.ODDS + card_type])
        out[at + GUESS] = 3 * guess - 1
        out[at + LIKING] = 3 * log((seen + 3) / (expected + 3))
        out[at + MISSED] = memory[t.MISSED + card_type]
        out[at + PLAYED_LAST] = game[s.THEIR_LAST] == card_type
        out[at + PLAYED_EARLIER] = game[s.THEIR_EARLIER] == card_type
        out[at + HELD] = standing.within(game[s.THEIR_HELD + card_type] / s.TENTHS, 6) / 2
        tempting = 0.0  # what they may still hold of this type, weighed by their tastes
        for damage in range(s.HEAVIEST + 1):
            taste = s.taste_of(card_type, damage)
            liking = (memory[t.TASTE_SEEN + taste] + 2) / (memory[t.TASTE_EXPECTED + taste] + 2)
            out[TASTES + taste] = 2 * log(liking)
            out[HELD_BY_TASTE + taste] = (
                standing.within(game[s.HELD_BY_TASTE + taste] / s.TENTHS, 4) / 1.5
            )
            tempting += liking**2 * memory[t.TASTE_ODDS + taste]
        out[at + BY_TASTE] = 2 * min(tempting, 3.0) - 1
    for span in range(len(t.KEEP_HITS)):
        out[HITS + span] = 4 * memory[t.HITS + span]
    best = -1e9
    for pattern in range(len(s.PATTERNS)):
        best = max(best, memory[t.TRUST + pattern])
    out[BEST_TRUST] = best / 5
    out[EXPERIENCE] = log(1 + min(memory[t.OBSERVED], 200)) / 3
    out[THEY_WON] = game[s.OUTCOME] == s.THEY_WON
    out[CONFIDENCE] = min(1.0, memory[t.OBSERVED] / WARM_UP)  # how far to depart from `hard`
    out[LAST_DAMAGE] = min(game[s.THEIR_LAST_DAMAGE], s.HEAVIEST) / 1.5 - 1
    out[EARLIER_DAMAGE] = min(game[s.THEIR_EARLIER_DAMAGE], s.HEAVIEST) / 1.5 - 1
