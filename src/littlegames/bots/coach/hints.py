"""Why a mix is recommended. Each reason speaks only where it is true, and the first one wins."""

from collections import Counter

from littlegames.mindreader import Card
from littlegames.mindreader.cards import BEATEN_BY, BEATS, Block

from ..outlook import Outlook
from .phrases import against, gains, listed, odds, one, payoff, why_no

Mix = dict[Card, int]  # percents, likeliest first

CLEAR = 0.1  # a difference in chances that is worth mentioning
MIXED_IN = 20  # A type with this many percent keeps an opponent guessing.


def reason_for(outlook: Outlook, mix: Mix) -> str:
    best = next(iter(mix))
    if outlook.wins_for_sure(best):
        winner = "Each of these" if len(mix) > 1 else best.label
        return f"{winner} wins the game now, whatever they do."
    if len(set(outlook.view.legal)) == 1:
        return f"{best.label} is your only choice."
    if outlook.last_turn:
        return f"This is the last turn. {_last_turn(outlook, best)}"
    reason = (
        _unopposed(outlook, best)
        or _finishing(outlook, best)
        or _surviving(outlook, best)
        or _beats_nothing(outlook, best)
        or _unbeatable(outlook, best)
        or _guessing(outlook, mix)
        or _likelier(outlook, best)
        or f"{best.label} loses to {one(BEATEN_BY[best.type])}, but {payoff(outlook, best)}."
    )
    if fatal := outlook.replies_ending(best, "lost"):
        reason += f" Beware: {best.label} loses the game {against(outlook, fatal)}."
    return reason


def _last_turn(outlook: Outlook, card: Card) -> str:
    if finishing := _finishing(outlook, card):
        return finishing
    if level := outlook.replies_ending(card, "drawn"):
        return f"{card.label} draws the game {against(outlook, level)}."
    if all(outlook.always(each, "lost") for each in outlook.view.legal):
        return "No card of yours can save the game."
    return f"{card.label} cannot save the game."


def _unopposed(outlook: Outlook, card: Card) -> str | None:
    if outlook.replies != [None]:
        return None
    if isinstance(card, Block):
        return (
            f"They have no legal card, so {card.label} wins the exchange, but has nothing to block."
        )
    does = listed(gains(outlook, card) or ["wins the exchange"])
    return f"They have no legal card, so {card.label} {does}."


def _finishing(outlook: Outlook, card: Card) -> str | None:
    if beaten := outlook.replies_ending(card, "won"):
        return f"{card.label} wins the game {against(outlook, beaten)}."
    return None


def _surviving(outlook: Outlook, card: Card) -> str | None:
    if not all(outlook.survives(card, reply) for reply in outlook.replies):
        return None
    for other in outlook.view.legal:
        if fatal := outlook.replies_ending(other, "lost"):
            return (
                f"{card.label} keeps you alive whatever they play; "
                f"{other.label} loses the game {against(outlook, fatal)}."
            )
    return None


def _beats_nothing(outlook: Outlook, card: Card) -> str | None:
    """For a card whose prey they cannot play, when they may have something else."""
    prey = BEATS[card.type]
    if outlook.of_type(prey):
        return None
    fact = f"{card.label} beats no card of theirs, as {why_no(outlook, prey)}"
    ties = outlook.of_type(card.type)
    if ties and card.lands(ties[0], outlook.view.rules.tie_effects):
        return f"{fact}, but it lands on a tie, as does their {card.type}."
    if not outlook.of_type(BEATEN_BY[card.type]):
        return f"{fact}, but none beats it either."
    if card.figures.all_in:
        return f"{fact}."
    return f"{fact}; playing it spares your other cards."


def _unbeatable(outlook: Outlook, card: Card) -> str | None:
    threat = BEATEN_BY[card.type]
    if outlook.of_type(threat):
        return None
    fact = f"Nothing beats {card.label} now, as {why_no(outlook, threat)}"
    tie_effects = outlook.view.rules.tie_effects
    landing = [reply for reply in outlook.of_type(card.type) if reply.lands(card, tie_effects)]
    if not landing:
        return f"{fact}. It {payoff(outlook, card)}."
    worst = max(map(outlook.their_damage, landing))
    return f"{fact}, but a tied {card.type} lands too" + (
        f", for up to {worst} damage." if worst else "."
    )


def _guessing(outlook: Outlook, mix: Mix) -> str | None:
    shares: Counter[str] = Counter()
    leaders: dict[str, Card] = {}
    for card, percent in mix.items():
        shares[card.type] += percent
        leaders.setdefault(card.type, card)
    answers = [
        f"{card.label} beats {one(BEATS[card.type])}"
        for card in leaders.values()
        if shares[card.type] >= MIXED_IN and outlook.of_type(BEATS[card.type])
    ]
    return f"Keep them guessing: {listed(answers)}." if len(answers) > 1 else None


def _likelier(outlook: Outlook, card: Card) -> str | None:
    prey, threat = BEATS[card.type], BEATEN_BY[card.type]
    if outlook.chance_of(prey) < outlook.chance_of(threat) + CLEAR:
        return None
    return (
        f"{card.label} beats {prey}s and loses to {threat}s. "
        f"Counting cards, they hold {odds(outlook, prey)} and {odds(outlook, threat)}."
    )
