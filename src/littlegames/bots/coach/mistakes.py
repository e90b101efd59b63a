"""Why one card was better than another. The first true reason wins."""

from littlegames.mindreader import Card
from littlegames.mindreader.cards import BEATEN_BY, BEATS, Block
from littlegames.mindreader.wording import count

from ..outlook import Outlook
from . import clues
from .phrases import against, payoff, unopposed


def reason_against(outlook: Outlook, played: Card, better: Card) -> str:
    if outlook.wins_for_sure(better):
        return f"{better.label} wins the game now, whatever they do."
    return (
        _fatal(outlook, played, better)
        or _missed_finish(outlook, played, better)
        or _lost_hand(outlook, played, better)
        or _unopposed(outlook, played, better)
        or " ".join(
            filter(None, [_clue(outlook, played, better), _stakes(outlook, played, better)])
        )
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
    does, while_played = unopposed(outlook, better), unopposed(outlook, played)
    return f"They have no legal card, so {does}, while {while_played}."


def _clue(outlook: Outlook, played: Card, better: Card) -> str | None:
    """The weightiest fact that tells against `played`, or for `better`."""
    if played.type == better.type:
        return clues.beats_nothing(outlook, played)
    threat, other = BEATEN_BY[played.type], BEATEN_BY[better.type]
    for_better = clues.held(outlook, BEATS[better.type]) and not clues.held(outlook, other)
    return (
        clues.beats_nothing(outlook, played)
        or clues.unbeatable(outlook, better)
        or (clues.known(outlook, played) if clues.held(outlook, threat) else None)
        or (clues.known(outlook, better) if for_better else None)
        or (clues.race(outlook) if isinstance(better, Block) else None)
        or clues.exposed(outlook, better)
        or clues.outnumbers(outlook, BEATS[better.type], BEATS[played.type])
    )


def _same_type(outlook: Outlook, played: Card, better: Card) -> str:
    alike = f"{better.label} wins and loses the same exchanges"
    weaker = outlook.my_damage(better) < outlook.my_damage(played)
    has_prey = outlook.of_type(BEATS[better.type])
    if (weaker or not has_prey) and not better.figures.all_in:
        return f"{alike}, and does not spend {played.label}."
    return f"{alike}, and {payoff(outlook, better)}." if has_prey else f"{alike}."


def _stakes(outlook: Outlook, played: Card, better: Card) -> str:
    if played.type == better.type:
        return _same_type(outlook, played, better)
    live = [card for card in (better, played) if outlook.of_type(BEATS[card.type])]
    said = [f"{card.label} {payoff(outlook, card)}" for card in live]
    if better not in live and not better.figures.all_in:
        said.append(f"{better.label} saves {played.label} for later")
    return "; ".join(said) + "." if said else ""
