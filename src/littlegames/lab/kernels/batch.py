"""Many duels in step with each other, for players that think in arrays."""

from collections.abc import Sequence

import numpy as np
from numpy import uint64

from littlegames.bots import facts as f
from littlegames.lab.statistics.tally import OUTCOME, new_pairs
from littlegames.mindreader import Rules

from . import duel
from .duel import BAN, DECK, HAND, KNOWN, LIFE, SIDE, copies
from .jit import Array, Integer, inline, kernel
from .luck import roll, start
from .piles import SIZE
from .random_duels import counted_step, write_outcome


def rules_row(rules: Rules) -> Array:
    return np.array([getattr(rules, name) for name in duel.RULES], np.int64)


def new_logs(count: int, max_turns: int) -> Array:
    return np.zeros((count, duel.FIRST_ENTRY + duel.ENTRY * max_turns), np.int16)


class Duels:
    """A game in each lane. Methods take `lanes`, an array of lane numbers, and answer in its order.

    `key` and a game's number fix its luck, whichever lane plays it.
    """

    def __init__(self, rules: Sequence[Rules], key: int) -> None:
        rows = {each: rules_row(each) for each in set(rules)}
        self.rules = np.array([rows[each] for each in rules])
        self.tables = np.zeros((len(rules), duel.TABLE), np.int16)
        self.logs = new_logs(len(rules), max(each.max_turns for each in rows))
        self.outcomes = np.zeros((len(rules), OUTCOME), np.int64)  # filled as games end
        self.pairs = new_pairs()
        self._luck = np.zeros((len(rules), 2, 1), uint64)  # one stream deals, the other chooses
        self._key = uint64(key)

    def reset(self, lanes: Array, games: Array) -> None:
        """Deal the games with these numbers."""
        _reset(self.tables, self.rules, self._luck, self.logs, lanes, games, self._key)

    def observe(self, lanes: Array) -> Array:
        """What each seat sees, as `bots.facts` lays it out: [seat, lane, fact]."""
        facts = np.empty((2, len(lanes), f.FACTS), np.int16)
        _observe(self.tables, lanes, facts)
        return facts

    def choose(self, lanes: Array, mixes: Array) -> Array:
        """Draw a card from each of [seat, lane] mixes; a mix of zeros gives NO_CARD."""
        cards = np.empty((2, len(lanes)), np.int64)
        _choose(self._luck, lanes, mixes, cards)
        return cards

    def step(self, lanes: Array, cards: Array) -> Array:
        """Play [seat, lane] cards, and tell which games ended. One illegal card stops them all."""
        if not _all_legal(self.tables, lanes, cards):
            raise ValueError("a card is not legal, or its game is over")
        _step(self.tables, self._luck, self.logs, lanes, cards, self.outcomes, self.pairs)
        return self.tables[lanes, duel.ENDING] != duel.PLAYING


@kernel
def _reset(
    tables: Array, rules: Array, luck: Array, logs: Array, lanes: Array, games: Array, key: Integer
) -> None:
    for row in range(len(lanes)):
        lane = lanes[row]
        luck[lane, 0, 0], luck[lane, 1, 0] = start(key, games[row]), start(~key, games[row])
        duel.deal(tables[lane], rules[lane], luck[lane, 0], logs[lane])


@inline
def _write_facts(table: Array, seat: int, facts: Array) -> None:
    mine, theirs = seat * SIDE, (1 - seat) * SIDE
    for card in range(f.KINDS):
        facts[f.HAND + card] = copies(table, mine + HAND, card)
        facts[f.DECK + card] = copies(table, mine + DECK, card)
        facts[f.MY_KNOWN + card] = copies(table, mine + KNOWN, card)
        facts[f.THEIR_KNOWN + card] = copies(table, theirs + KNOWN, card)
        theirs_left = copies(table, theirs + HAND, card) + copies(table, theirs + DECK, card)
        facts[f.THEIR_UNSEEN + card] = theirs_left - facts[f.THEIR_KNOWN + card]
    facts[f.MY_LIFE], facts[f.THEIR_LIFE] = table[mine + LIFE], table[theirs + LIFE]
    facts[f.MY_BAN], facts[f.THEIR_BAN] = table[mine + BAN], table[theirs + BAN]
    facts[f.THEIR_HAND], facts[f.THEIR_DECK] = (
        table[theirs + HAND + SIZE],
        table[theirs + DECK + SIZE],
    )
    facts[f.TURNS_LEFT] = table[duel.MAX_TURNS] - table[duel.TURNS]
    facts[f.TIE_EFFECTS] = table[duel.TIES_LAND]


@kernel
def _observe(tables: Array, lanes: Array, facts: Array) -> None:
    for row in range(len(lanes)):
        _write_facts(tables[lanes[row]], 0, facts[0, row])
        _write_facts(tables[lanes[row]], 1, facts[1, row])


@kernel
def _choose(luck: Array, lanes: Array, mixes: Array, cards: Array) -> None:
    for row in range(len(lanes)):
        rolls = roll(luck[lanes[row], 1])
        for seat in range(2):
            mix, weight = mixes[seat, row], 0.0
            for card in range(f.KINDS):
                weight += mix[card]
            weight *= rolls[seat] / 2.0**32
            cards[seat, row] = f.NO_CARD
            for card in range(f.KINDS):
                if mix[card] > 0 and weight >= 0:
                    cards[seat, row] = card
                    weight -= mix[card]


@kernel
def _all_legal(tables: Array, lanes: Array, cards: Array) -> bool:
    for row in range(len(lanes)):
        table = tables[lanes[row]]
        for seat in range(2):
            card = cards[seat, row]
            if 0 <= card < f.KINDS:
                allowed = card // f.PER_TYPE != table[seat * SIDE + BAN]
                allowed &= copies(table, seat * SIDE + HAND, card) > 0
            else:
                allowed = card == f.NO_CARD and duel.legal_count(table, seat) == 0
            if not allowed or table[duel.ENDING] != duel.PLAYING:
                return False
    return True


@kernel
def _step(
    tables: Array,
    luck: Array,
    logs: Array,
    lanes: Array,
    cards: Array,
    outcomes: Array,
    pairs: Array,
) -> None:
    for row in range(len(lanes)):
        lane = lanes[row]
        counted_step(tables[lane], cards[0, row], cards[1, row], luck[lane, 0], logs[lane], pairs)
        write_outcome(tables[lane], outcomes[lane])
