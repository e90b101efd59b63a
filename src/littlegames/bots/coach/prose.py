"""The coach's judgement in words."""

from collections.abc import Sequence
from typing import Any

from littlegames.mindreader import CARDS, Card, View
from littlegames.mindreader.wording import list_cards

from ..outlook import Outlook
from .hints import reason_for
from .judging import NOTABLE, mix_for
from .phrases import percents, tell_mix
from .review import Review
from .story import YOU, Person

NO_MISTAKES = f"No choice cost as much as {100 * NOTABLE:.0f} points of winning chance."


def hint(view: View) -> list[str]:
    return tell_hint(view, mix_for(view))


def tell_hint(view: View, mix: dict[Card, float]) -> list[str]:
    """The recommended mix, and a reason that is true of this position."""
    return [f"Recommended mix: {tell_mix(mix)}.", reason_for(Outlook(view), percents(mix))]


def tell_mistakes(reviewed: Review, kinds: Sequence[Card] = CARDS, me: Person = YOU) -> list[str]:
    """A paragraph for each of a review's `mistakes`, in order, and for a costly resignation."""
    told = [" ".join(tell_mistake(costly, kinds, me)) for costly in reviewed["costly"]]
    if (given_up := -reviewed["resigning"]) >= NOTABLE:
        told.append(
            f"Turn {reviewed['resigned']}: resigning cost about "
            f"{100 * given_up:.0f} points of winning chance."
        )
    return told or [NO_MISTAKES]


def tell_mistake(costly: dict[str, Any], kinds: Sequence[Card], me: Person) -> list[str]:
    """What one choice cost, the position, the reason and the better play."""
    cards = {card.id: card for card in kinds}
    better = {cards[each]: share for each, share in costly["better"].items()}
    position = "Lives {}:{}.".format(*costly["life"])
    position += f" Hand: {list_cards(cards[each] for each in costly['hand'])}."
    reason = costly["reason"]
    for who, banned in zip(("They", "You"), costly["banned"][::-1], strict=True):
        if banned and (ban := f"{who} may not {banned}") not in reason:
            reason = f"{ban}. {reason}"
    return [
        f"Turn {costly['turn']}: {cards[costly['played']].label} cost about "
        f"{100 * costly['cost']:.0f} points of winning chance.",
        position,
        reason if me == YOU else f'The coach would tell {me.object}: "{reason}"',
        f"Better: {tell_mix(better) if len(better) > 1 else next(iter(better)).label}.",
    ]
