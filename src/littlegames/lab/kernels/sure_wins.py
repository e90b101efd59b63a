"""Cards that win the game whatever the opponent does."""

from littlegames.bots import facts as f
from littlegames.bots.facts import Facts, FactsToFill
from littlegames.bots.outcomes import may_win_now, my_stats, their_stats

from . import duel as d
from .duel import Duel
from .jit import inline, subroutine

# Whether the players run out of plays can depend on random picks, so an exchange is tried this many
# times.
TRIES = 32


@inline
def mark_sure_wins(duel: Duel, trial: Duel, seat: int, facts: FactsToFill) -> None:
    """Fill in the SURE_WINS of `facts`. `trial` is a spare game, for playing exchanges out."""
    me, them = my_stats(facts), their_stats(facts)
    for card in range(facts[f.KINDS]):
        if f.playable(facts, card) and may_win_now(facts, card, me, them):
            is_sure = not f.decks_are_empty(facts) or always_ends(duel, trial, seat, card, facts)
            facts[f.SURE_WINS + card] = is_sure


@subroutine
def always_ends(duel: Duel, trial: Duel, seat: int, card: int, facts: Facts) -> bool:
    """Whether playing `card` ends the game against every possible reply.

    Both decks must be empty. The opponent's hand can then be deduced, so using it reveals no
    secret.
    """
    trial.luck[0] = 0
    for place in range(facts[f.KINDS] + 1):
        reply = place if place < facts[f.KINDS] else f.NO_CARD
        if not f.may_reply(facts, reply):
            continue
        first, second = (reply, card) if seat else (card, reply)
        for _ in range(TRIES):
            copy_into(trial, duel)
            d.step(trial, first, second)
            if not d.is_over(trial):
                return False
            if trial.progress[d.ENDING] != d.NO_PLAYS:  # Chance has no say in the other endings.
                break
    return True


@inline
def copy_into(trial: Duel, duel: Duel) -> None:
    """Copy a game into `trial`, except for the known cards, which do not affect how it ends."""
    for seat in range(2):
        for number in range(d.SIDE_NUMBERS):
            trial.sides[seat, number] = duel.sides[seat, number]
        for pile in range(d.PILES):
            for place in range(duel.sides[seat, pile]):
                trial.piles[seat, pile, place] = duel.piles[seat, pile, place]
    for number in range(d.PROGRESS):
        trial.progress[number] = duel.progress[number]
