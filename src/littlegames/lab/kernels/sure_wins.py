"""Cards that win the game whatever the opponent does, found by playing each exchange out."""

from numpy import int64, uint16, uint64

from littlegames.bots import facts as f

from . import duel as d
from . import rows  # noqa: F401 (It lets kernels call `bots`.)
from .duel import HAND, Duel
from .jit import Array, inline, local_array
from .piles import add, nth

# Whether the plays run out can hang on what a disarm takes, with a chance of a half at most.
TRIES = 32


@inline
def mark_sure_wins(duel: Duel, seat: int, facts: Array) -> None:
    hand_size = d.size(duel, seat, HAND)
    for card in range(facts[f.KINDS]):
        if f.playable(facts, card) and f.may_win_now(facts, card, hand_size):
            facts[f.SURE_WINS + card] = beats_every_reply(duel, seat, card, facts)


@inline
def beats_every_reply(duel: Duel, seat: int, card: int, facts: Array) -> bool:
    piles, numbers = local_array(d.PILES, uint16), local_array(d.NUMBERS, int64)
    trial = Duel(piles, numbers, local_array(1, uint64), duel.effects)
    trial.luck[0] = 0
    for reply in range(f.NO_CARD, -1, -1):
        if facts[f.KINDS] <= reply < f.NO_CARD or not f.may_reply(facts, reply):
            continue
        for _ in range(TRIES):
            play_out(duel, trial, seat, card, reply)
            if numbers[d.ENDING] == d.PLAYING or (-1 if seat else 1) * d.lead(trial) <= 0:
                return False
            if numbers[d.ENDING] != d.NO_PLAYS:
                break
            if not f.decks_are_empty(facts):  # It would hang on hidden cards.
                return False
    return True


@inline
def play_out(duel: Duel, trial: Duel, seat: int, card: int, reply: int) -> None:
    """Make `trial` a copy of the duel, hand the opponent the reply, and play the exchange."""
    for place in range(d.PILES):
        trial.piles[place] = duel.piles[place]
    for place in range(d.NUMBERS):
        trial.numbers[place] = duel.numbers[place]
    their_hand = (1 - seat) * d.SIDE + HAND
    if reply != f.NO_CARD and not d.copies(trial, 1 - seat, HAND, reply):
        add(trial.piles, their_hand, nth(trial.piles, their_hand, 0), -1)
        add(trial.piles, their_hand, reply, 1)
    first, second = (reply, card) if seat else (card, reply)
    d.step(trial, first, second, None)
