"""Many games of Mind Reading, played a turn at a time together, for levels that work on arrays."""

from collections.abc import Sequence
from copy import copy

import numpy as np
from numpy import uint64

from littlegames.bots import facts as f
from littlegames.bots.arrays import Flags, Floats, Ints
from littlegames.mindreader import Rules

from ..statistics.tally import OUTCOME, new_pairs
from . import duel as d
from .duel import DECK, HAND, Duel
from .jit import inline, kernel
from .logs import new_logs
from .luck import Luck, roll, start
from .random_duels import counted_step, write_outcome
from .rule_arrays import RuleArrays, as_arrays
from .state import CHOOSING, DEALING, State, duel_in, new_state
from .sure_wins import mark_sure_wins

# Where the facts have each number for me and for them, and where a duel's side has it.
NUMBERS_OF_BOTH_SIDES = (
    (f.MY_LIFE, f.THEIR_LIFE, d.LIVES),
    (f.MY_BAN, f.THEIR_BAN, d.BAN),
    (f.MY_COUNTERS, f.THEIR_COUNTERS, d.SHIELD),
    (f.MY_COUNTERS + 1, f.THEIR_COUNTERS + 1, d.POWER),
    (f.MY_COUNTERS + 2, f.THEIR_COUNTERS + 2, d.POISON),
    (f.MY_LAST_RESULT, f.THEIR_LAST_RESULT, d.LAST_RESULT),
    (f.MY_LAST_TYPE, f.THEIR_LAST_TYPE, d.LAST_TYPE),
    (f.MY_DISCARDS, f.THEIR_DISCARDS, d.DISCARDS),
)


class Duels:
    """Many games at once. Each is in a lane, which is one row of every array.

    Methods take `lanes`, an array of lane numbers, and answer in its order. `key` and a game's
    number fix its luck, whichever lane plays it. Every lane starts with the first of `rules`. With
    `logged`, each lane keeps the log that its game's record needs.
    """

    def __init__(self, rules: Sequence[Rules], lanes: int, key: int, *, logged: bool = False):
        self.lanes = np.arange(lanes)
        self.outcomes = np.zeros((lanes, OUTCOME), np.int64)  # filled as games end
        self.pairs = new_pairs()
        self.logs = new_logs(lanes, rules, kept=logged)
        self._arrays = as_arrays(rules)
        self._key, self._kinds = uint64(key), max(len(each.kinds) for each in rules)
        self._state = new_state(self._arrays, self.logs)
        self._spare = new_state(self._arrays, new_logs(1, rules, kept=False))

    def copy(self, lanes: Ints) -> "Duels":
        """These games as they stand, in new lanes, with the same luck to come."""
        other = copy(self)
        other._state = State._make(part[lanes] for part in self._state)
        other.lanes, other.logs = np.arange(len(lanes)), other._state.logs
        other._spare = State._make(part.copy() for part in self._spare)
        other.outcomes, other.pairs = self.outcomes[lanes], new_pairs()
        return other

    def use_rules(self, lanes: Ints, which: Ints) -> None:
        """Switch these lanes to the `rules` at the indexes in `which`. Reset them next."""
        self._state.which[lanes] = which
        self._state.decks[lanes] = self._arrays.decks[which]

    def use_decks(self, lanes: Ints, decks: Ints) -> None:
        """From the next deal on, give these lanes [lane, seat, kind] copies of each card."""
        if decks.sum(axis=(1, 2)).max() > self._state.piles.shape[-1]:
            raise ValueError("these decks hold more cards than those of the rules")
        self._state.decks[lanes, :, : decks.shape[-1]] = decks

    def reset(self, lanes: Ints, games: Ints) -> None:
        """Deal the games with these numbers."""
        _reset(self._state, self._arrays, lanes, games, self._key)

    def observe(self, lanes: Ints) -> Ints:
        """What each seat sees, as `bots.facts` lays it out: [seat, lane, fact]."""
        facts = np.empty((2, len(lanes), self._arrays.blank_facts.shape[1]), np.int32)
        _observe(self._state, self._spare, self._arrays, lanes, facts)
        return facts

    def choose(self, lanes: Ints, mixes: Floats) -> Ints:
        """Draw a card from each of [seat, lane] mixes; a mix of zeros gives NO_CARD."""
        cards = np.empty((2, len(lanes)), np.int64)
        _choose(self._state.luck, lanes, mixes, self._kinds, cards)
        return cards

    def step(self, lanes: Ints, cards: Ints) -> Flags:
        """Play [seat, lane] cards, and tell which games ended. If one is illegal, none plays."""
        if not _all_legal(self._state, self._arrays, lanes, cards):
            raise ValueError("a card is not legal, or its game is over")
        _step(self._state, self._arrays, lanes, cards, self.outcomes, self.pairs)
        ended: Flags = self._state.progress[lanes, d.ENDING] != d.PLAYING
        return ended


@kernel
def _reset(state: State, arrays: RuleArrays, lanes: Ints, games: Ints, key: uint64) -> None:
    for row, lane in enumerate(lanes):
        state.luck[lane, DEALING, 0] = start(key, games[row])
        state.luck[lane, CHOOSING, 0] = start(~key, games[row])
        house = arrays.house[state.which[lane]]
        d.deal(duel_in(state, arrays, lane), house, state.decks[lane])


@inline
def write_position(duel: Duel, seat: int, facts: Ints) -> None:
    """Fill a row of facts up to its card table."""
    other, sides = 1 - seat, duel.sides
    for place in range(f.CARD_TABLE):
        facts[place] = duel.cards[place]
    count_pile(duel, seat, HAND, facts, f.HAND)
    count_pile(duel, seat, DECK, facts, f.DECK)
    count_pile(duel, other, HAND, facts, f.THEIR_UNSEEN)
    count_pile(duel, other, DECK, facts, f.THEIR_UNSEEN)
    for card in range(duel.cards[f.KINDS]):
        facts[f.MY_KNOWN + card] = duel.known[seat, card]
        facts[f.THEIR_KNOWN + card] = duel.known[other, card]
        facts[f.THEIR_UNSEEN + card] -= duel.known[other, card]
    for mine, theirs, number in NUMBERS_OF_BOTH_SIDES:
        facts[mine], facts[theirs] = sides[seat, number], sides[other, number]
    facts[f.THEIR_HAND], facts[f.THEIR_DECK] = sides[other, HAND], sides[other, DECK]
    facts[f.TURNS_LEFT] = duel.progress[d.MAX_TURNS] - duel.progress[d.TURNS]


@inline
def count_pile(duel: Duel, seat: int, pile: int, facts: Ints, counts: int) -> None:
    for place in range(duel.sides[seat, pile]):
        facts[counts + duel.piles[seat, pile, place]] += 1


@kernel
def _observe(state: State, spare: State, arrays: RuleArrays, lanes: Ints, facts: Ints) -> None:
    for row, lane in enumerate(lanes):
        spare.which[0] = state.which[lane]
        duel, trial = duel_in(state, arrays, lane), duel_in(spare, arrays, 0)
        for seat in range(2):
            out = facts[seat, row]
            write_position(duel, seat, out)
            for place in range(f.CARD_TABLE, duel.cards[f.LENGTH]):
                out[place] = duel.cards[place]
            mark_sure_wins(duel, trial, seat, out)


@kernel
def _choose(luck: Luck, lanes: Ints, mixes: Floats, kinds: int, cards: Ints) -> None:
    for row, lane in enumerate(lanes):
        rolls = roll(luck[lane, CHOOSING])
        for seat in range(2):
            mix, weight = mixes[seat, row], 0.0
            for card in range(kinds):
                weight += mix[card]
            weight *= rolls[seat] / 2.0**32
            # Walk along the mix until the rolled weight is used up. The loop has no `break` and no
            # `and`, because a branch on a random number is often mispredicted.
            chosen = f.NO_CARD
            for card in range(kinds):
                chosen = card if (mix[card] > 0) & (weight >= 0) else chosen
                weight -= mix[card]
            cards[seat, row] = chosen


@inline
def is_legal(duel: Duel, seat: int, card: int) -> bool:
    if not 0 <= card < f.SLOTS:
        return bool(card == f.NO_CARD and d.legal_count(duel, seat) == 0)
    return d.place_in_hand(duel, seat, card) >= 0 and not d.is_banned(duel, seat, card)


@kernel
def _all_legal(state: State, arrays: RuleArrays, lanes: Ints, cards: Ints) -> bool:
    for row, lane in enumerate(lanes):
        duel = duel_in(state, arrays, lane)
        if d.is_over(duel):
            return False
        if not (is_legal(duel, 0, cards[0, row]) and is_legal(duel, 1, cards[1, row])):
            return False
    return True


@kernel
def _step(
    state: State, arrays: RuleArrays, lanes: Ints, cards: Ints, outcomes: Ints, pairs: Ints
) -> None:
    for row, lane in enumerate(lanes):
        duel = duel_in(state, arrays, lane)
        counted_step(duel, cards[0, row], cards[1, row], pairs)
        write_outcome(duel, outcomes[lane])
