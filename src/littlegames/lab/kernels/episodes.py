"""A learning agent's games: one pass over the lanes plays, deals again and observes.

The agent has seat 0. Its actions and observations are numbered as `toolkits.moves` has them.
"""

from typing import NamedTuple

import numpy as np
from numpy import float32
from numpy.typing import NDArray

from littlegames.bots import facts as f
from littlegames.bots.arrays import Flags, Floats, Ints
from littlegames.mindreader import Rules

from . import duel as d
from .batch import Duels, count_pile, is_legal, write_position
from .duel import Duel
from .jit import inline, kernel
from .luck import roll
from .random_duels import write_outcome
from .rule_arrays import RuleArrays
from .state import CHOOSING, State, duel_in

AGENT, OPPONENT = range(2)
PILES = f.MY_LIFE // f.SLOTS
NO_SUCH_CARD = -1


class Progress(NamedTuple):
    """What the last step did in each lane."""

    played: Ints  # the agent's card
    rewards: Floats
    ended: Flags


class Episodes(Duels):
    """A lane whose game has ended is dealt another at its next step, which plays nothing.

    An `extended` observation has the rest of the position, and then both seats' discards.
    """

    def __init__(self, rules: Rules, lanes: int, *, extended: bool, logged: bool = False) -> None:
        super().__init__([rules], lanes, key=0, logged=logged)
        self._extended = extended
        self.progress = Progress(np.zeros(lanes, np.int64), np.zeros(lanes), np.zeros(lanes, bool))

    def reset(self, lanes: Ints, games: Ints) -> None:
        super().reset(lanes, games)
        self.progress.ended[lanes] = False

    def advance(self, actions: Ints, replies: Ints | None = None) -> None:
        """Step every lane. `replies` are the opponent's legal cards; None plays them at random."""
        state, arrays = self._state, self._arrays
        _advance(state, arrays, self._kinds, actions, replies, self.progress, self.outcomes)

    def seen(self) -> tuple[NDArray[float32], NDArray[np.int8]]:
        """The agent's observations and masks, a row for each lane."""
        singles = (f.CARD_TABLE if self._extended else f.MY_COUNTERS) - f.MY_LIFE
        discard_piles = 2 if self._extended else 0
        width = (PILES + discard_piles) * self._kinds + singles
        numbers = np.empty((len(self.lanes), width), float32)
        masks = np.empty((len(self.lanes), self._kinds + 1), np.int8)
        facts = np.empty(f.CARD_TABLE, np.int32)
        _show(self._state, self._arrays, self._kinds, singles, discard_piles, facts, numbers, masks)
        return numbers, masks


@inline
def card_of(action: int, kinds: int) -> int:
    if action == kinds:
        return f.NO_CARD
    return action if action < kinds else NO_SUCH_CARD


@inline
def payoff(duel: Duel) -> int:
    return np.sign(d.lead(duel)) if d.is_over(duel) else 0


@kernel
def _advance(
    state: State,
    arrays: RuleArrays,
    kinds: int,
    actions: Ints,
    replies: Ints | None,
    progress: Progress,
    outcomes: Ints,
) -> None:
    played, rewards, ended = progress
    for lane in range(len(actions)):
        duel = duel_in(state, arrays, lane)
        card = card_of(actions[lane], kinds)
        if ended[lane]:
            d.deal(duel, arrays.house[0], state.decks[lane])
            played[lane], rewards[lane], ended[lane] = f.NO_CARD, 0, False
        elif not is_legal(duel, AGENT, card):
            played[lane], rewards[lane], ended[lane] = f.NO_CARD, -1, True
        else:
            if replies is None:
                rolled, _ = roll(state.luck[lane, CHOOSING])
                reply = d.random_card(duel, OPPONENT, rolled)
            else:
                reply = replies[lane]
            d.step(duel, card, reply)
            played[lane], rewards[lane] = card, payoff(duel)
            ended[lane] = d.is_over(duel)
            if ended[lane]:
                write_outcome(duel, outcomes[lane])


@kernel
def _show(
    state: State,
    arrays: RuleArrays,
    kinds: int,
    singles: int,
    discard_piles: int,
    facts: Ints,
    numbers: Floats,
    masks: Ints,
) -> None:
    for lane in range(len(numbers)):
        duel, row = duel_in(state, arrays, lane), numbers[lane]
        write_position(duel, AGENT, facts)
        for pile in range(PILES):
            for card in range(kinds):
                row[pile * kinds + card] = facts[pile * f.SLOTS + card]
        for place in range(singles):
            row[PILES * kinds + place] = facts[f.MY_LIFE + place]
        for seat in range(discard_piles):
            start = (PILES + seat) * kinds + singles
            for card in range(kinds):
                row[start + card] = 0
            count_pile(duel, seat, d.DISCARDS, row, start)
        for action in range(kinds + 1):
            masks[lane, action] = is_legal(duel, AGENT, card_of(action, kinds))
