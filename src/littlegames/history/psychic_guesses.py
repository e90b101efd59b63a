"""What `psychic` expects of a player before each choice, and how often it has been right."""

from collections.abc import Sequence
from typing import NamedTuple

from littlegames.bots.levels.psychic import Psychic
from littlegames.mindreader import View
from littlegames.mindreader.cards import TYPES
from littlegames.mindreader.wording import one
from littlegames.records import Record
from littlegames.records.mindreader import views_in

NO_GUESS = "You had no choice between types of card, so I made no guess."


class Guess(NamedTuple):
    turn: int
    expected: str  # a type
    confidence: float
    # That type's share of the player's legal hand. It tells of their hand, so only they may see it.
    by_chance: float


def guess(psychic: Psychic, views: Sequence[View], seat: int) -> Guess | None:
    """What `psychic` expects `seat` to play, from its own view. None if there is no choice."""
    view = views[seat]
    if len({card.type for card in view.legal}) < 2:
        return None
    chances = dict(zip(TYPES, psychic.expect(views[1 - seat]), strict=True))
    expected = max(TYPES, key=lambda card_type: chances[card_type])
    share = sum(card.type == expected for card in view.legal) / len(view.legal)
    return Guess(view.turn, expected, chances[expected], share)


def catch_up(psychic: Psychic, record: Record, seat: int) -> list[Guess]:
    """Show `psychic` a game's turns so far, as `recall` would, and return what it guessed."""
    guesses = []
    for views in list(zip(*views_in(record), strict=True))[: len(record["turns"])]:
        guesses.append(guess(psychic, views, seat))
        psychic.watch(views[1 - seat])
    return [each for each in guesses if each]


def tell_guess(guesses: Sequence[Guess], view: View) -> list[str]:
    """`psychic`'s guess at the turn just played, and its tally. `view` is the player's.

    A guess at a turn that is still to be played is passed over.
    """
    played = [exchange.mine.type if exchange.mine else None for exchange in view.history]
    shown = [each for each in guesses if each.turn <= len(played)]
    if not shown:
        return [NO_GUESS] if played else []
    last, right = shown[-1], [each.expected == played[each.turn - 1] for each in shown]
    by_chance = sum(each.by_chance for each in shown)
    tally = f"{sum(right)} of {len(shown)} right; chance would give {by_chance:.1f}."
    if last.turn < len(played):
        return [f"{NO_GUESS} {tally}"]
    verdict = "I saw that coming" if right[-1] else "You fooled me"
    return [f"{verdict}: I expected {one(last.expected)} ({last.confidence:.0%}). {tally}"]
