"""Running tallies of an opponent's play, compared with what random play from their hand would give.

Every pattern keeps predicting their next type, and is trusted as far as it has been right. No habit
has a detector of its own. Like `facts`, this is compiled unchanged by the simulator.
"""

from math import copysign, exp, log

from .. import facts as f
from ..facts import Facts, Numbers
from . import situations as s
from .situations import CELLS, HEAVIEST, PATTERNS, TASTES, UNKNOWN, Cues, taste_of

# A memory is one row of floats, which begins with the patterns' cells. For each of the three types,
# a cell holds how often it was played (SEEN) and how often random play would give it (EXPECTED).
SEEN, EXPECTED, CELL = range(0, 9, 3)
TRUST = CELL * CELLS * len(PATTERNS)  # a log score for each pattern
GUESSES = TRUST + len(PATTERNS)  # each pattern's prediction for this turn
TASTE_SEEN = GUESSES + 3 * len(PATTERNS)
TASTE_EXPECTED, TASTE_ODDS = TASTE_SEEN + TASTES, TASTE_SEEN + 2 * TASTES
ODDS, GUESS, MISSED, HITS = range(TASTE_ODDS + TASTES, TASTE_ODDS + TASTES + 12, 3)
OBSERVED = HITS + 3
MEMORY = OBSERVED + 1

PRIOR = 0.8  # Added to both SEEN and EXPECTED, so that a few early plays do not look like a habit.
# How much of a tally survives each play. Old plays fade, so that a changed habit is unlearned.
KEEP_CELL, KEEP_TRUST, KEEP_TASTES = 0.98, 0.96, 0.99
KEEP_HITS = (0.7, 0.93, 0.99)


def expect(memory: Numbers, game: Cues, facts: Facts) -> None:
    """Predict the opponent's type, by their hand alone (ODDS) and by their habits (GUESS)."""
    s.look(game, facts)
    weigh_hand(memory, facts)
    attacks = blocks = throws = 0.0  # the patterns' guesses, each as far as it is trusted
    for pattern in range(len(PATTERNS)):
        attack, block, throw = _guess_of(memory, game, pattern)
        at, trust = GUESSES + 3 * pattern, exp(memory[TRUST + pattern])
        memory[at], memory[at + 1], memory[at + 2] = attack, block, throw
        attacks += trust * attack
        blocks += trust * block
        throws += trust * throw
    memory[GUESS], memory[GUESS + 1], memory[GUESS + 2] = _shares(attacks, blocks, throws)


def _guess_of(memory: Numbers, game: Cues, pattern: int) -> tuple[float, float, float]:
    """The odds of each type by their hand, times their liking for it in this situation."""
    attack, block, throw = places_of(game, pattern)
    if attack == UNKNOWN:
        return _shares(memory[ODDS], memory[ODDS + 1], memory[ODDS + 2])
    return _shares(
        memory[ODDS] * _liking(memory, attack),
        memory[ODDS + 1] * _liking(memory, block),
        memory[ODDS + 2] * _liking(memory, throw),
    )


def _liking(memory: Numbers, at: int) -> float:
    liking: float = (memory[at + SEEN] + PRIOR) / (memory[at + EXPECTED] + PRIOR)
    return liking


def _shares(attack: float, block: float, throw: float) -> tuple[float, float, float]:
    total = attack + block + throw
    return attack / total, block / total, throw / total


def weigh_hand(memory: Numbers, facts: Facts) -> None:
    """How likely each taste and type is, if they play any card that they hold."""
    share, cards = f.hidden_share(facts), 1e-4 * TASTES
    for taste in range(TASTES):
        memory[TASTE_ODDS + taste] = 1e-4
    for card in range(facts[f.KINDS]):
        copies = f.likely_playable(facts, card, share)
        memory[TASTE_ODDS + taste_of(facts[f.TYPE + card], facts[f.DAMAGE + card])] += copies
        cards += copies
    for card_type in range(3):
        memory[ODDS + card_type] = 0
        for damage in range(HEAVIEST + 1):
            memory[TASTE_ODDS + taste_of(card_type, damage)] /= cards
            memory[ODDS + card_type] += memory[TASTE_ODDS + taste_of(card_type, damage)]


def places_of(game: Cues, pattern: int) -> tuple[int, int, int]:
    """Where a pattern now keeps its tallies of attacks, blocks and throws, or UNKNOWN."""
    first, second, pivot = PATTERNS[pattern]
    first, second, pivot = game[first], game[second], game[pivot]
    if first == UNKNOWN or second == UNKNOWN or pivot == UNKNOWN:
        return UNKNOWN, UNKNOWN, UNKNOWN
    at = CELL * (CELLS * pattern + first + 3 * second)
    # A cell's three places are in the order of the types, starting from the pivot.
    return at + (f.ATTACK - pivot) % 3, at + (f.BLOCK - pivot) % 3, at + (f.THROW - pivot) % 3


def learn(memory: Numbers, game: Cues, played: int, damage: int) -> None:
    """After `expect`, take in the type and the damage of the card that the opponent played."""
    odds = memory[ODDS], memory[ODDS + 1], memory[ODDS + 2]
    for pattern in range(len(PATTERNS)):
        gain = _gain(memory[GUESSES + 3 * pattern + played], odds[played])
        memory[TRUST + pattern] = KEEP_TRUST * memory[TRUST + pattern] + gain
        places = places_of(game, pattern)
        if places[0] != UNKNOWN:
            for kind, at in enumerate(places):
                memory[at + SEEN] *= KEEP_CELL
                memory[at + EXPECTED] = KEEP_CELL * memory[at + EXPECTED] + odds[kind]
            memory[places[played] + SEEN] += 1
    hit = _gain(memory[GUESS + played], odds[played])
    for span, keep in enumerate(KEEP_HITS):
        memory[HITS + span] += (1 - keep) * (hit - memory[HITS + span])
    for kind in range(3):
        # A type that they wanted and did not play is probably not in their hand.
        wanted = max(0.0, memory[GUESS + kind] - odds[kind]) / (1 - odds[kind])
        missed = 0.0 if kind == played else 2 * wanted
        memory[MISSED + kind] = 0.6 * memory[MISSED + kind] + missed
    for taste in range(TASTES):
        memory[TASTE_SEEN + taste] *= KEEP_TASTES
        memory[TASTE_EXPECTED + taste] *= KEEP_TASTES
        memory[TASTE_EXPECTED + taste] += memory[TASTE_ODDS + taste]
    memory[TASTE_SEEN + taste_of(played, damage)] += 1
    memory[OBSERVED] += 1


def _gain(guessed: float, by_hand: float) -> float:
    """How much better a guess was than the odds by hand alone: a log ratio, kept within 2."""
    gain = log(guessed / by_hand)
    return gain if -2 < gain < 2 else copysign(2, gain)
