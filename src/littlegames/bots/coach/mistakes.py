"""Why one card was better than another. As with hints, the first true reason wins."""

from littlegames.mindreader import Card
from littlegames.mindreader.cards import BEATEN_BY, BEATS, Block
from littlegames.mindreader.wording import count

from ..outlook import Outlook
from .hints import CLEAR
from .phrases import against, gains, listed, odds, one, payoff, why_no


def reason_against(outlook: Outlook, played: Card, better: Card) -> str:
    if outlook.wins_for_sure(better):
        return f"{better.label} wins the game now, whatever they do."
    return (
        _fatal(outlook, played, better)
        or _missed_finish(outlook, played, better)
        or _lost_hand(outlook, played, better)
        or _unopposed(outlook, played, better)
        or _same_type(outlook, played, better)
        or _beats_nothing(outlook, played)
        or _riskier(outlook, played, better)
        or _stakes(outlook, played, better)
    )


def _fatal(outlook: Outlook, played: Card, better: Card) -> str | None:
    fatal = outlook.replies_ending(played, "lost")
    if outlook.last_turn:
        avoidable = [reply for reply in fatal if outlook.ending(better, reply) != "lost"]
    else:
        avoidable = [reply for reply in fatal if outlook.survives(better, reply)]
    if not avoidable:
        return None
    saves = "does not" if outlook.last_turn else "keeps you alive"
    return f"{played.label} loses the game {against(outlook, avoidable)}; {better.label} {saves}."


def _missed_finish(outlook: Outlook, played: Card, better: Card) -> str | None:
    won = outlook.replies_ending(better, "won")
    if any(outlook.ending(played, reply) != "won" for reply in won):
        return f"{better.label} wins the game {against(outlook, won)}."
    return None


def _lost_hand(outlook: Outlook, played: Card, better: Card) -> str | None:
    others = len(outlook.view.hand) - 1
    if not played.figures.all_in or better.figures.all_in:
        return None
    return (
        f"{played.label} throws away {count(others, 'other card')}, win or lose, "
        f"for {outlook.my_damage(played)} damage at best."
    )


def _unopposed(outlook: Outlook, played: Card, better: Card) -> str | None:
    if outlook.replies != [None]:
        return None

    def does(card: Card) -> str:
        if isinstance(card, Block):
            return f"{card.label} has nothing to block"
        return f"{card.label} {listed(gains(outlook, card) or ['wins the exchange'])}"

    return f"They have no legal card, so {does(better)}, while {does(played)}."


def _same_type(outlook: Outlook, played: Card, better: Card) -> str | None:
    if played.type != better.type:
        return None
    alike = f"{better.label} wins and loses the same exchanges"
    weaker = outlook.my_damage(better) < outlook.my_damage(played)
    has_prey = outlook.of_type(BEATS[better.type])
    if (weaker or not has_prey) and not better.figures.all_in:
        return f"{alike}, and does not spend {played.label}."
    return f"{alike}, and {payoff(outlook, better)}." if has_prey else f"{alike}."


def _beats_nothing(outlook: Outlook, card: Card) -> str | None:
    prey = BEATS[card.type]
    if outlook.of_type(prey):
        return None
    return f"{card.label} beats no card of theirs, as {why_no(outlook, prey)}."


def _riskier(outlook: Outlook, played: Card, better: Card) -> str | None:
    threat, other = BEATEN_BY[played.type], BEATEN_BY[better.type]
    if outlook.chance_of(threat) < outlook.chance_of(other) + CLEAR:
        return None
    if not outlook.of_type(other):
        return (
            f"{played.label} loses to {one(threat)}. "
            f"Nothing beats {better.label} now, as {why_no(outlook, other)}."
        )
    return (
        f"{played.label} loses to {threat}s and {better.label} to {other}s. "
        f"Counting cards, they hold {odds(outlook, threat)} and {odds(outlook, other)}."
    )


def _stakes(outlook: Outlook, played: Card, better: Card) -> str:
    if not outlook.of_type(BEATS[better.type]):
        return f"{played.label} {payoff(outlook, played)}, but is worth more later."
    return f"{better.label} {payoff(outlook, better)}; {played.label} {payoff(outlook, played)}."
