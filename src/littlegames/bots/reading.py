"""Running tallies of an opponent's play, set against what their hand would explain anyway.

Every pattern keeps predicting their next type, and is trusted as far as it has been right.
No habit has a detector of its own. Like `facts`, this is compiled unchanged by the simulator.
"""

from math import exp, log

from . import facts as f
from . import situations as s
from .facts import KINDS, Row
from .features import FEATURES
from .situations import CELLS, PATTERNS, UNKNOWN, cell_of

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
WARM_UP = 12  # plays until the reading counts in full


def expect(memory: Row, game: Row, facts: Row) -> None:
    """Predict the opponent's type, by their hand alone (ODDS) and by their habits (GUESS)."""
    s.look(game, facts)
    share, cards = f.hidden_share(facts), 0.0
    for card in range(KINDS):
        memory[CARD_ODDS + card] = f.likely_playable(facts, card, share) + 1e-4
        cards += memory[CARD_ODDS + card]
    for kind in range(3):
        memory[ODDS + kind] = memory[GUESS + kind] = 0
    for card in range(KINDS):
        memory[CARD_ODDS + card] /= cards
        memory[ODDS + card // f.PER_TYPE] += memory[CARD_ODDS + card]
    weights = 0.0
    for pattern in range(len(PATTERNS)):
        (cell, pivot), guess, total = cell_of(game, pattern), GUESSES + 3 * pattern, 0.0
        for kind in range(3):
            at = CELL * cell + (kind - pivot) % 3
            lean = (
                1.0
                if cell == UNKNOWN
                else (memory[at + SEEN] + PRIOR) / (memory[at + EXPECTED] + PRIOR)
            )
            memory[guess + kind] = memory[ODDS + kind] * lean
            total += memory[guess + kind]
        weight = exp(memory[TRUST + pattern])
        weights += weight
        for kind in range(3):
            memory[guess + kind] /= total
            memory[GUESS + kind] += weight * memory[guess + kind]
    for kind in range(3):
        memory[GUESS + kind] /= weights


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
    for kind in range(3):
        odds, here = memory[ODDS + kind], kind == played
        evidence = log((HABIT_ODDS if here else 1.0) / (1 + (HABIT_ODDS - 1) * odds))
        for pattern in range(len(PATTERNS)):
            cell, pivot = cell_of(game, pattern)
            if cell != UNKNOWN:
                at = CELL * cell + (kind - pivot) % 3
                memory[at + SEEN] = KEEP_CELL * memory[at + SEEN] + here
                memory[at + EXPECTED] = KEEP_CELL * memory[at + EXPECTED] + odds
                memory[at + COUNT] += here
                memory[at + EVIDENCE] += evidence
        # A type that they wanted and did not play is probably not in their hand.
        wanted = max(0.0, memory[GUESS + kind] - odds) / (1 - odds)
        memory[MISSED + kind] = 0.6 * memory[MISSED + kind] + (0.0 if here else 2 * wanted)
        hit = _gain(memory[GUESS + played], memory[ODDS + played])
        memory[HITS + kind] += (1 - KEEP_HITS[kind]) * (hit - memory[HITS + kind])
    for pattern in range(len(PATTERNS)):
        gain = _gain(memory[GUESSES + 3 * pattern + played], memory[ODDS + played])
        memory[TRUST + pattern] = KEEP_TRUST * memory[TRUST + pattern] + gain
    for card in range(KINDS):
        memory[CARDS_SEEN + card] = KEEP_CARDS * memory[CARDS_SEEN + card] + (card == theirs)
        memory[CARDS_EXPECTED + card] = (
            KEEP_CARDS * memory[CARDS_EXPECTED + card] + memory[CARD_ODDS + card]
        )
    memory[OBSERVED] += 1


def _gain(guessed: float, by_hand: float) -> float:
    return max(-2.0, min(2.0, log(guessed / by_hand)))
