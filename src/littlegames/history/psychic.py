"""`psychic` with a past: what it starts from, and what it expects before each choice.

It is shown old games only as the other seat saw them, so it plays as if it had sat there.
"""

from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

from littlegames.bots.coach.phrases import one
from littlegames.bots.levels.psychic import Psychic
from littlegames.mindreader import View
from littlegames.mindreader.cards import TYPES
from littlegames.records import Record
from littlegames.records.mindreader import views_in

REMEMBERED = 10  # finished games; within them, its tallies fade play by play
ENOUGH_TURNS = 500  # Recalling takes time, and ten usual games have about half as many.


class Guess(NamedTuple):
    turn: int
    expected: str  # a type
    confidence: float
    by_chance: float  # that type's share of the player's legal hand, so for their eyes only


def remembered(newest_first: Iterable[tuple[Record, int]]) -> list[tuple[Record, int]]:
    """The games that it starts from, oldest first. No more than those are read."""
    games, turns = [], 0
    for record, seat in newest_first:
        games.append((record, seat))
        turns += len(record["turns"])
        if len(games) == REMEMBERED or turns >= ENOUGH_TURNS:
            break
    return games[::-1]


def psychic_for(
    earlier: Sequence[tuple[Record, int]], rng: Random, since: Sequence[tuple[Record, int]] = ()
) -> Psychic:
    """One that started from the player's `earlier` games and seats, and played those `since`.

    All are finished, and oldest first. Making it from them keeps a restart from changing its play.
    """
    psychic = Psychic(rng)
    for record, seat in [*remembered(reversed(earlier)), *since]:
        psychic.recall(views_in(record)[1 - seat])
    return psychic


def guess(psychic: Psychic, views: Sequence[View], seat: int) -> Guess | None:
    """What it expects of `seat` this turn, from its own view; None if they have no card to play."""
    view = views[seat]
    if not view.legal:
        return None
    chances = dict(zip(TYPES, psychic.expect(views[1 - seat]), strict=True))
    expected = max(TYPES, key=lambda card_type: chances[card_type])
    share = sum(card.type == expected for card in view.legal) / len(view.legal)
    return Guess(view.turn, expected, chances[expected], share)


def catch_up(psychic: Psychic, record: Record, seat: int) -> list[Guess]:
    """Take it through a game's turns so far, in place of `recall`, and return what it guessed."""
    guesses = []
    for views in list(zip(*views_in(record), strict=True))[: len(record["turns"])]:
        guesses.append(guess(psychic, views, seat))
        psychic.watch(views[1 - seat])
    return [each for each in guesses if each]


def tell_guess(guesses: Sequence[Guess], view: View) -> list[str]:
    """Its guess at the turn just revealed, and the game's count. `view` is the player's.

    A guess at a turn that is still to be played is passed over.
    """
    played = [exchange.mine and exchange.mine.type for exchange in view.history]
    shown = [each for each in guesses if each.turn <= len(played)]
    if not shown:
        return []
    last, right = shown[-1], [each.expected == played[each.turn - 1] for each in shown]
    by_chance = sum(each.by_chance for each in shown)
    tally = f"{sum(right)} of {len(shown)} right; chance would give {by_chance:.1f}."
    if last.turn < len(played):
        return [f"You had no card to play, so I made no guess. {tally}"]
    verdict = "right" if right[-1] else "wrong"
    return [f"I expected {one(last.expected)} ({last.confidence:.0%}): {verdict}. {tally}"]
