"""Players with a habit, written apart from the sparring partners that `psychic` trained on.

Each follows its habit when it holds a legal card for it, and otherwise plays at random.
"""

import numpy as np

from littlegames.bots import facts as f
from littlegames.lab.playing.batched_levels import Batched
from littlegames.mindreader import CARDS

ATTACK, BLOCK, THROW, NONE = 0, 1, 2, -1
KINDS = len(CARDS)  # These play only the classic cards.
TYPE_OF = np.array([f.type_number(card.type) for card in CARDS])
TYPE_PLAYED = np.pad(TYPE_OF, (0, f.NO_CARD + 1 - KINDS), constant_values=NONE)
DAMAGE = np.array([card.figures.damage for card in CARDS])


def shifted(kind, steps):
    """The type that many steps on, where one step leads to the type that beats `kind`."""
    return np.where(kind == NONE, NONE, (kind + steps) % 3)


def pile(facts, start):
    return facts[:, start : start + KINDS]


def by_type(facts, start):
    return pile(facts, start).reshape(len(facts), 3, -1).sum(axis=2)


class Past:
    """What a habit may go by, for the lanes in play. `own` and `other` have the latest first."""

    def __init__(self, player, lanes, facts):
        self.own, self.other = player.own[lanes].T, player.other[lanes].T
        self.turn, self.game, self.facts = player.turn[lanes], player.game[lanes], facts
        self.other_counts = player.other_counts[lanes]
        self.won = (self.own[0] != NONE) & (self.own[0] == shifted(self.other[0], 1))
        self.lost = (self.own[0] != NONE) & (self.own[0] == shifted(self.other[0], 2))
        self.lead = facts[:, f.MY_LIFE] - facts[:, f.THEIR_LIFE]


class Habitual(Batched):
    def __init__(self, lanes, habit):
        self.habit = habit
        self.own, self.other = np.full((2, lanes, 3), NONE)
        self.turn, self.game = np.zeros((2, lanes), int)
        self.other_counts = np.zeros((lanes, 3), int)

    def mix(self, lanes, facts):
        held = np.where(facts[:, f.MY_BAN, None] == TYPE_OF, 0, facts[:, :KINDS])
        wanted = np.asarray(self.habit(Past(self, lanes, facts)))
        if wanted.ndim == 2:  # a rank for each card
            ranks = np.where(held, wanted, -np.inf)
            liked = np.where(ranks == ranks.max(axis=1, keepdims=True), held, 0)
        else:
            liked = np.where(wanted[..., None] == TYPE_OF, held, 0)
        mix = np.where(liked.any(axis=1, keepdims=True), liked, held)
        return np.pad(mix, ((0, 0), (0, f.SLOTS - KINDS))).astype(np.float32)

    def see(self, lanes, facts, mine, theirs, ended):
        for past, cards in ((self.own, mine), (self.other, theirs)):
            latest = TYPE_PLAYED[cards]
            past[lanes] = np.column_stack([latest, past[lanes, :2]])
            past[lanes[ended]] = NONE
        self.other_counts[lanes] += self.other[lanes, :1] == np.arange(3)
        self.other_counts[lanes[ended]] = 0
        self.turn[lanes] = np.where(ended, 0, self.turn[lanes] + 1)
        self.game[lanes] += ended


def turning(habit):
    """Show a habit for five games, then play the counter to its counter."""
    return lambda past: shifted(np.asarray(habit(past)), np.where(past.game >= 5, 2, 0))


LISTED = {
    "favours attacks": lambda past: ATTACK,
    "favours blocks": lambda past: BLOCK,
    "favours throws": lambda past: THROW,
    "cycles by turn": lambda past: past.turn % 3,
    "cycles from its last card": lambda past: shifted(past.own[0], 1),
    "repeats": lambda past: past.own[0],
    "copies": lambda past: past.other[0],
    "beats your last card": lambda past: shifted(past.other[0], 1),
    "win-stay, lose-shift": lambda past: shifted(past.own[0], np.where(past.won, 0, 1)),
}
# Not on that list, but of a kind that psychic keeps a tally for.
TALLIED = {
    "loses to your last card": lambda past: shifted(past.other[0], 2),
    "copies two turns back": lambda past: past.other[1],
    "alternates attack and throw": lambda past: np.where(past.turn % 2 == 0, ATTACK, THROW),
    "two of each type in turn": lambda past: past.turn // 2 % 3,
    "win-shift, lose-stay": lambda past: shifted(past.own[0], np.where(past.won, 2, 0)),
    "attacks after a loss, else throws": lambda past: np.where(past.lost, ATTACK, THROW),
    "blocks when behind, else attacks": lambda past: np.where(past.lead < 0, BLOCK, ATTACK),
    "beats your commonest type": lambda past: shifted(past.other_counts.argmax(axis=1), 1),
}
# Habits of card and hand, and others that the tallies were widened for.
FOREIGN = {
    "plays its hardest hitter": lambda past: DAMAGE[None],
    "plays its last card in the list": lambda past: np.arange(KINDS)[None],
    "plays the type it holds most of": lambda past: by_type(past.facts, f.HAND).argmax(axis=1),
    "copies three turns back": lambda past: past.other[2],
    "goes by its own lives": lambda past: past.facts[:, f.MY_LIFE] % 3,
}
# Written after the shipped network was trained.
FRESH = {
    "plays the type it holds fewest of": lambda past: -by_type(past.facts, f.HAND)[:, TYPE_OF],
    "plays the cards that you have seen": lambda past: pile(past.facts, f.MY_KNOWN) > 0,
    "plays its heals and draws first": lambda past: np.array(
        [[c.figures.heal + c.figures.draw for c in CARDS]]
    ),
    "plays its bans first": lambda past: np.array(
        [[card.figures.ban is not None for card in CARDS]]
    ),
    "beats the type you have most left of": lambda past: shifted(
        by_type(past.facts, f.THEIR_UNSEEN).argmax(axis=1), 1
    ),
}
