"""Many duels in step with each other, for players that think in arrays."""

from collections.abc import Sequence
from copy import copy
from typing import NamedTuple

import numpy as np
from numpy import uint64

from littlegames.bots import facts as f
from littlegames.mindreader import Rules

from ..statistics.tally import OUTCOME, new_pairs
from . import duel as d
from . import rule_arrays as r
from .duel import DECK, HAND, KNOWN, Duel, copies
from .jit import Array, Integer, inline, kernel
from .luck import roll, start
from .random_duels import counted_step, write_outcome
from .rule_arrays import RuleArrays, as_arrays, as_piles
from .sure_wins import mark_sure_wins

DEALING, CHOOSING = range(2)  # a lane's two streams of luck


class State(NamedTuple):
    """Each array has a row for each lane."""

    which: Array  # its place in the list of rules
    decks: Array
    piles: Array
    numbers: Array
    luck: Array
    logs: Array


def new_logs(count: int, max_turns: int) -> Array:
    return np.zeros((count, d.FIRST_ENTRY + d.ENTRY * max_turns), np.int16)


class Duels:
    """A game in each lane. Methods take `lanes`, an array of lane numbers, and answer in its order.

    `key` and a game's number fix its luck, whichever lane plays it. Every lane starts with the
    first of `rules`.
    """

    def __init__(self, rules: Sequence[Rules], lanes: int, key: int) -> None:
        self.lanes = np.arange(lanes)
        self.outcomes = np.zeros((lanes, OUTCOME), np.int64)  # filled as games end
        self.pairs = new_pairs()
        self.logs = new_logs(lanes, max(each.max_turns for each in rules))
        self._arrays = RuleArrays(*map(np.stack, zip(*map(as_arrays, rules), strict=True)))
        self._key, self._kinds = uint64(key), max(len(each.kinds) for each in rules)
        self._state = State(
            which=np.zeros(lanes, np.int64),
            decks=self._arrays.decks[[0] * lanes],
            piles=np.zeros((lanes, d.PILES), np.uint16),
            numbers=np.zeros((lanes, d.NUMBERS), np.int64),
            luck=np.zeros((lanes, 2, 1), uint64),
            logs=self.logs,
        )

    def copy(self, lanes: Array) -> "Duels":
        """These games as they stand, in new lanes, with the same luck to come."""
        other = copy(self)
        other._state = State(*(part[lanes] for part in self._state))
        other.lanes, other.logs = np.arange(len(lanes)), other._state.logs
        other.outcomes, other.pairs = self.outcomes[lanes], new_pairs()
        return other

    def use_rules(self, lanes: Array, which: Array) -> None:
        """Give these lanes other places in `rules`. Reset them next."""
        self._state.which[lanes] = which
        self._state.decks[lanes] = self._arrays.decks[which]

    def use_decks(self, lanes: Array, decks: Array) -> None:
        """From the next deal on, give these lanes [lane, seat, kind] copies of each card."""
        self._state.decks[lanes] = as_piles(decks)

    def reset(self, lanes: Array, games: Array) -> None:
        """Deal the games with these numbers."""
        _reset(self._state, self._arrays, lanes, games, self._key)

    def observe(self, lanes: Array) -> Array:
        """What each seat sees, as `bots.facts` lays it out: [seat, lane, fact]."""
        facts = np.empty((2, len(lanes), f.FACTS), np.int16)
        _observe(self._state, self._arrays, lanes, facts)
        return facts

    def choose(self, lanes: Array, mixes: Array) -> Array:
        """Draw a card from each of [seat, lane] mixes; a mix of zeros gives NO_CARD."""
        cards = np.empty((2, len(lanes)), np.int64)
        _choose(self._state.luck, lanes, mixes, self._kinds, cards)
        return cards

    def step(self, lanes: Array, cards: Array) -> Array:
        """Play [seat, lane] cards, and tell which games ended. One illegal card stops them all."""
        if not _all_legal(self._state, self._arrays, lanes, cards):
            raise ValueError("a card is not legal, or its game is over")
        _step(self._state, self._arrays, lanes, cards, self.outcomes, self.pairs)
        return self._state.numbers[lanes, d.ENDING] != d.PLAYING


@inline
def duel_in(state: State, arrays: RuleArrays, lane: Integer) -> Duel:
    effects = arrays.effects[state.which[lane]]
    return Duel(state.piles[lane], state.numbers[lane], state.luck[lane, DEALING], effects)


@kernel
def _reset(state: State, arrays: RuleArrays, lanes: Array, games: Array, key: Integer) -> None:
    for row, lane in enumerate(lanes):
        state.luck[lane, DEALING, 0] = start(key, games[row])
        state.luck[lane, CHOOSING, 0] = start(~key, games[row])
        house = arrays.house[state.which[lane]]
        d.deal(duel_in(state, arrays, lane), house, state.decks[lane], state.logs[lane])


@inline
def write_position(duel: Duel, house: Array, seat: int, kinds: int, facts: Array) -> None:
    """Fill a row of facts up to its card table."""
    other, numbers = 1 - seat, duel.numbers
    for place in range(f.MY_LIFE):
        facts[place] = 0
    for card in range(kinds):
        known = copies(duel, other, KNOWN, card)
        left = copies(duel, other, HAND, card) + copies(duel, other, DECK, card)
        facts[f.HAND + card] = copies(duel, seat, HAND, card)
        facts[f.DECK + card] = copies(duel, seat, DECK, card)
        facts[f.MY_KNOWN + card] = copies(duel, seat, KNOWN, card)
        facts[f.THEIR_KNOWN + card] = known
        facts[f.THEIR_UNSEEN + card] = left - known
    facts[f.MY_LIFE], facts[f.THEIR_LIFE] = numbers[d.LIFE + seat], numbers[d.LIFE + other]
    facts[f.MY_BAN], facts[f.THEIR_BAN] = numbers[d.BAN + seat], numbers[d.BAN + other]
    facts[f.THEIR_HAND], facts[f.THEIR_DECK] = d.size(duel, other, HAND), d.size(duel, other, DECK)
    facts[f.TURNS_LEFT] = numbers[d.MAX_TURNS] - numbers[d.TURNS]
    facts[f.TIE_EFFECTS] = house[r.TIE_EFFECTS]


@kernel
def _observe(state: State, arrays: RuleArrays, lanes: Array, facts: Array) -> None:
    for row, lane in enumerate(lanes):
        duel, which = duel_in(state, arrays, lane), state.which[lane]
        for seat in range(2):
            out, card_table = facts[seat, row], arrays.card_table[which]
            write_position(duel, arrays.house[which], seat, card_table[f.KINDS - f.CARD_TABLE], out)
            for place in range(f.FACTS - f.CARD_TABLE):
                out[f.CARD_TABLE + place] = card_table[place]
            mark_sure_wins(duel, seat, out)


@kernel
def _choose(luck: Array, lanes: Array, mixes: Array, kinds: int, cards: Array) -> None:
    for row, lane in enumerate(lanes):
        rolls = roll(luck[lane, CHOOSING])
        for seat in range(2):
            mix, weight = mixes[seat, row], 0.0
            for card in range(kinds):
                weight += mix[card]
            weight *= rolls[seat] / 2.0**32
            chosen = f.NO_CARD
            for card in range(kinds):
                chosen = card if (mix[card] > 0) & (weight >= 0) else chosen
                weight -= mix[card]
            cards[seat, row] = chosen


@inline
def is_legal(duel: Duel, seat: int, card: Integer) -> bool:
    if not 0 <= card < f.SLOTS:
        return bool(card == f.NO_CARD and d.legal_count(duel, seat) == 0)
    banned = duel.numbers[d.BAN_FROM + seat] <= card < duel.numbers[d.BAN_TO + seat]
    return bool(copies(duel, seat, HAND, card) > 0 and not banned)


@kernel
def _all_legal(state: State, arrays: RuleArrays, lanes: Array, cards: Array) -> bool:
    for row, lane in enumerate(lanes):
        duel = duel_in(state, arrays, lane)
        if duel.numbers[d.ENDING] != d.PLAYING:
            return False
        if not (is_legal(duel, 0, cards[0, row]) and is_legal(duel, 1, cards[1, row])):
            return False
    return True


@kernel
def _step(
    state: State, arrays: RuleArrays, lanes: Array, cards: Array, outcomes: Array, pairs: Array
) -> None:
    for row, lane in enumerate(lanes):
        duel = duel_in(state, arrays, lane)
        counted_step(duel, cards[0, row], cards[1, row], state.logs[lane], pairs)
        write_outcome(duel, outcomes[lane])
