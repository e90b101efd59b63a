"""The coach's judgement in words."""

from collections.abc import Sequence
from typing import Any

from littlegames.bots import facts as f
from littlegames.mindreader import CARDS, Card, View
from littlegames.mindreader.cards import BEATEN_BY, BEATS, TYPES
from littlegames.mindreader.cards.figures import all_in_bonus

from .judging import NOTABLE, appraise, cost_of

RARE, CLEAR = 0.005, 0.1  # a share too small to list; a difference worth mentioning
MOSTLY = 0.8  # a share so large that the mix keeps nobody guessing


def hint(view: View) -> list[str]:
    """The recommended mix, and a reason that is true of this position."""
    _, after, mix = appraise(view)
    shares = [f"{card.name} {share:.0%}" for card, share in mix.items() if share >= RARE]
    return [f"Recommended mix: {', '.join(shares)}.", _why(view, mix) + _warning(after, mix)]


def _warning(after: dict[Card, float], mix: dict[Card, float]) -> str:
    worst = min(after, key=lambda card: after[card])
    if (cost := cost_of(worst, after, mix)) < NOTABLE or mix[worst] >= RARE:
        return ""
    return f" {worst.name} would cost about {100 * cost:.0f} points of winning chance."


def _why(view: View, mix: dict[Card, float]) -> str:
    (best, share), facts = next(iter(mix.items())), f.facts_of(view)
    if len(mix) == 1:
        return f"{best.name} is your only choice."
    held = {kind: _chance_of_playable(facts, number) for number, kind in enumerate(TYPES)}
    prey, threat = BEATS[best.type], BEATEN_BY[best.type]
    damage = best.damage + all_in_bonus(len(view.hand) - 1, best.discards_per_damage)
    if not any(held.values()):
        return "They have no legal card, so whatever you play wins the exchange."
    if not held[threat]:
        why = (
            f"they may not {threat}" if view.opponent.banned == threat else f"they hold no {threat}"
        )
        return f"{best.name} cannot lose this exchange: {why}."
    if damage >= view.opponent.life and held[prey]:
        return (
            f"{best.name} ends the game if it meets their {prey}, which they {_hold(held[prey])}."
        )
    if held[prey] > held[threat] + CLEAR:
        return (
            f"{best.name} beats {prey}s, which they {_hold(held[prey])}; "
            f"{threat}s they {_hold(held[threat])}."
        )
    if share < MOSTLY:
        return f"If they expect {best.name} they can {threat}, so keep them guessing."
    return f"{best.name} loses to their {threat}s, but is worth the risk ({best.text})."


def _hold(chance: float) -> str:
    if chance in (0, 1):
        return "surely hold" if chance else "cannot play"
    return f"hold about {min(max(chance, 0.01), 0.99):.0%} of the time"


def _chance_of_playable(facts: f.Row, kind: int) -> float:
    unseen = f.total(facts, f.THEIR_UNSEEN)
    known, wanted = f.of_type(facts, f.THEIR_KNOWN, kind), f.of_type(facts, f.THEIR_UNSEEN, kind)
    chance = f.chance_of_any(known, wanted, unseen, unseen - facts[f.THEIR_DECK])
    return 0.0 if facts[f.THEIR_BAN] == kind else chance


def tell_mistakes(reviewed: dict[str, Any], kinds: Sequence[Card] = CARDS) -> list[str]:
    names, lines = {card.id: card.name for card in kinds}, []
    for number in reviewed["mistakes"]:
        turn = reviewed["turns"][number - 1]
        mix = ", ".join(
            f"{names[card]} {share:.0%}" for card, share in turn["mix"].items() if share >= 0.05
        )
        cost = (
            f"{names[turn['played']]} cost about {100 * turn['cost']:.0f} points of winning chance"
        )
        lines.append(f"Turn {number}: {cost}. Sound play was {mix}.")
    return lines or [f"No choice cost as much as {100 * NOTABLE:.0f} points of winning chance."]
