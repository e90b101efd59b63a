"""Running tallies of an opponent's play, set against what their hand would explain anyway.

Every pattern keeps predicting their next type, and is trusted as far as it has been right.
No habit has a detector of its own. Like `facts`, this is compiled unchanged by the simulator.
"""

from math import copysign, exp, log

from littlegames.bots import facts as f
from littlegames.bots.facts import KINDS, Row
from littlegames.bots.networks.features import FEATURES

from . import situations as s
from .situations import CELLS, PATTERNS, UNKNOWN

# A memory is one row of floats. Each cell has these for the three types, counted from its pivot.
SEEN, EXPECTED, COUNT, EVIDENCE, CELL = range(0, 15, 3)
TRUST = CELL * CELLS * len(PATTERNS)  # a log score for each pattern
GUESSES = TRUST + len(PATTERNS)  # each pattern's prediction for this turn
CARDS_SEEN = GUESSES + 3 * len(PATTERNS)
CARDS_EXPECTED, CARD_ODDS = CARDS_SEEN + KINDS, CARDS_SEEN + 2 * KINDS
ODDS, GUESS, MISSED, HITS = range(CARD_ODDS + KINDS, CARD_ODDS + KINDS + 12, 3)
OBSERVED = HITS + 3
MEMORY = OBSERVED + 1

READS = KINDS + 25  # inputs that the network gets after the features
INPUTS, CONFIDENCE = FEATURES + READS, FEATURES + 24

PRIOR = 0.8  # made-up plays that agree with the hand, to steady a young tally
KEEP_CELL, KEEP_TRUST, KEEP_CARDS = 0.98, 0.96, 0.99  # so that a changed habit is unlearned
KEEP_HITS = (0.7, 0.93, 0.99)
HABIT_ODDS = 3.0  # EVIDENCE tests a type being this much more tempting than its share of the hand
FOR_HABIT = log(HABIT_ODDS)
WARM_UP = 12  # plays until the reading counts in full


def expect(memory: Row, game: Row, facts: Row) -> None:
    """Predict the opponent's type, by their hand alone (ODDS) and by their habits (GUESS)."""
    s.look(game, facts)
    share, cards = f.hidden_share(facts), 0.0
    for card in range(KINDS):
        memory[CARD_ODDS + card] = f.likely_playable(facts, card, share) + 1e-4
        cards += memory[CARD_ODDS + card]
    memory[ODDS] = memory[ODDS + 1] = memory[ODDS + 2] = 0
    for card in range(KINDS):
        memory[CARD_ODDS + card] /= cards
        memory[ODDS + card // f.PER_TYPE] += memory[CARD_ODDS + card]
    # The three types are written out: a server runs this for every move, as plain Python.
    odds = memory[ODDS], memory[ODDS + 1], memory[ODDS + 2]
    attacks = blocks = throws = 0.0
    for pattern in range(len(PATTERNS)):
        attack, block, throw = odds
        places, guess = places_of(game, pattern), GUESSES + 3 * pattern
        if places[0] != UNKNOWN:
            a, b, t = places
            attack *= (memory[a + SEEN] + PRIOR) / (memory[a + EXPECTED] + PRIOR)
            block *= (memory[b + SEEN] + PRIOR) / (memory[b + EXPECTED] + PRIOR)
            throw *= (memory[t + SEEN] + PRIOR) / (memory[t + EXPECTED] + PRIOR)
        total = attack + block + throw
        memory[guess], memory[guess + 1], memory[guess + 2] = (
            attack / total,
            block / total,
            throw / total,
        )
        weight = exp(memory[TRUST + pattern]) / total
        attacks, blocks, throws = (
            attacks + weight * attack,
            blocks + weight * block,
            throws + weight * throw,
        )
    total = attacks + blocks + throws
    memory[GUESS], memory[GUESS + 1], memory[GUESS + 2] = (
        attacks / total,
        blocks / total,
        throws / total,
    )


def places_of(game: Row, pattern: int) -> tuple[int, int, int]:
    """Where a pattern now keeps its tallies of attacks, blocks and throws, or UNKNOWN."""
    first, second, pivot = PATTERNS[pattern]
    first, second, pivot = game[first], game[second], game[pivot]
    if first == UNKNOWN or second == UNKNOWN or pivot == UNKNOWN:
        return UNKNOWN, UNKNOWN, UNKNOWN
    at = CELL * (CELLS * pattern + first + 3 * second)
    return at + -pivot % 3, at + (1 - pivot) % 3, at + (2 - pivot) % 3


def describe(memory: Row, game: Row, inputs: Row) -> None:
    """After `expect`, fill the inputs that follow the features."""
    for kind in range(3):
        at = FEATURES + 7 * kind
        inputs[at] = log(memory[GUESS + kind] / memory[ODDS + kind])
        inputs[at + 1] = 3 * memory[GUESS + kind] - 1
        inputs[at + 2] = 3 * log((memory[SEEN + kind] + 3) / (memory[EXPECTED + kind] + 3))
        inputs[at + 3] = memory[MISSED + kind]
        inputs[at + 4], inputs[at + 5] = game[s.THEIR_LAST] == kind, game[s.THEIR_EARLIER] == kind
        inputs[at + 6] = 4 * memory[HITS + kind]
    at = FEATURES + 21
    best = -1e9
    for pattern in range(len(PATTERNS)):
        best = max(best, memory[TRUST + pattern])
    inputs[at], inputs[at + 1] = best / 5, log(1 + memory[OBSERVED]) / 3
    inputs[at + 2], inputs[CONFIDENCE] = game[s.OUTCOME] == 1, confidence(memory)
    for card in range(KINDS):
        seen, expected = memory[CARDS_SEEN + card], memory[CARDS_EXPECTED + card]
        inputs[at + 4 + card] = 2 * log((seen + 2) / (expected + 2))


def confidence(memory: Row) -> float:
    """How far to depart from `hard`: not at all before the opponent has shown anything."""
    share: float = min(1.0, memory[OBSERVED] / WARM_UP)
    return share


def learn(memory: Row, game: Row, theirs: int) -> None:
    """After `expect`, take in the card that the opponent played."""
    if theirs == f.NO_CARD:
        return
    played = theirs // f.PER_TYPE
    odds = memory[ODDS], memory[ODDS + 1], memory[ODDS + 2]
    against = _against(odds[0]), _against(odds[1]), _against(odds[2])
    for pattern in range(len(PATTERNS)):
        gain = _gain(memory[GUESSES + 3 * pattern + played], odds[played])
        memory[TRUST + pattern] = KEEP_TRUST * memory[TRUST + pattern] + gain
        places = places_of(game, pattern)
        if places[0] != UNKNOWN:
            for kind, at in enumerate(places):
                memory[at + SEEN] *= KEEP_CELL
                memory[at + EXPECTED] = KEEP_CELL * memory[at + EXPECTED] + odds[kind]
                memory[at + EVIDENCE] -= against[kind]
            at = places[played]
            memory[at + SEEN] += 1
            memory[at + COUNT] += 1
            memory[at + EVIDENCE] += FOR_HABIT
    hit = _gain(memory[GUESS + played], odds[played])
    for span, keep in enumerate(KEEP_HITS):
        memory[HITS + span] += (1 - keep) * (hit - memory[HITS + span])
    for kind in range(3):
        # A type that they wanted and did not play is probably not in their hand.
        wanted = max(0.0, memory[GUESS + kind] - odds[kind]) / (1 - odds[kind])
        memory[MISSED + kind] = 0.6 * memory[MISSED + kind] + 2 * wanted * (kind != played)
    for card in range(KINDS):
        memory[CARDS_SEEN + card] = KEEP_CARDS * memory[CARDS_SEEN + card] + (card == theirs)
        memory[CARDS_EXPECTED + card] = (
            KEEP_CARDS * memory[CARDS_EXPECTED + card] + memory[CARD_ODDS + card]
        )
    memory[OBSERVED] += 1


def _against(odds: float) -> float:
    """The evidence that a turn takes from a habit, before FOR_HABIT is added if it was followed."""
    return log(1 + (HABIT_ODDS - 1) * odds)


def _gain(guessed: float, by_hand: float) -> float:
    gain = log(guessed / by_hand)
    return gain if -2 < gain < 2 else copysign(2, gain)
