"""Rounding chances and mixes for a reader."""

from collections.abc import Mapping

from littlegames.mindreader import Card
from littlegames.mindreader.wording import count


def percent(chance: float, is_certain: bool) -> str:
    """Text such as "61%". Only a result that is certain is called 0% or 100%."""
    if is_certain and round(chance, 6) in (0, 1):
        return f"{round(100 * chance)}%"
    return f"{min(max(round(100 * chance), 1), 99)}%"


def tell_often(tenths: int) -> str:
    """Text such as "7 times in 10", which nobody takes for a chance of winning. Empty for 0."""
    if tenths == 10:
        return "every time"
    return f"{count(tenths, 'time')} in 10" if tenths else ""


def whole_parts(mix: Mapping[Card, float], total: int) -> dict[Card, int]:
    """Share out `total` whole parts as a mix does, largest first. Cards with none are left out."""
    exact = {card: total * share / sum(mix.values()) for card, share in mix.items()}
    whole = {card: int(share) for card, share in exact.items()}
    most_rounded_down = sorted(exact, key=lambda card: whole[card] - exact[card])
    for card in most_rounded_down[: total - sum(whole.values())]:
        whole[card] += 1
    largest_first = sorted(exact, key=lambda card: -exact[card])
    return {card: whole[card] for card in largest_first if whole[card]}
