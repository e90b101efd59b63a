"""Why a mix is recommended: what ends the game, or else the clues and what the card does."""

from rich.cells import cell_len

from littlegames.mindreader import Card
from littlegames.mindreader.cards import BEATEN_BY, BEATS

from ..outlook import Outlook
from . import clues
from .phrases import against, one, payoff, unopposed

Mix = dict[Card, int]  # percents, likeliest first

MOST_CLUES = 2
LONGEST_REASON = 220  # columns; three lines of a console
MIXED_IN = 20  # A card with this many percent keeps an opponent guessing.


def reason_for(outlook: Outlook, mix: Mix) -> str:
    best = next(iter(mix))
    if outlook.wins_for_sure(best):
        winner = "Each of these" if len(mix) > 1 else best.label
        return f"{winner} wins the game now, whatever they do."
    if len(set(outlook.view.legal)) == 1:
        return f"{best.label} is your only choice."
    if outlook.last_turn:
        return f"This is the last turn. {_last_turn(outlook, best)}"
    if outlook.replies == [None]:
        return f"They have no legal card, so {unopposed(outlook, best)}."
    reason = _finishing(outlook, best) or _surviving(outlook, best) or _guess(outlook, mix)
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


def _guess(outlook: Outlook, mix: Mix) -> str:
    """The weightiest clues, and then the stake."""
    card = next(iter(mix))
    found = (
        clues.beats_nothing(outlook, card) or clues.unbeatable(outlook, card),
        _known(outlook, card),
        clues.race(outlook),
        _forced(outlook, card),
        clues.exposed(outlook, card),
        clues.outnumbers(outlook, BEATS[card.type], BEATEN_BY[card.type]),
    )
    told = [clue for clue in found if clue][:MOST_CLUES]
    rivals = [each for each in mix if each.type != card.type and mix[each] >= MIXED_IN]
    if not told and rivals and outlook.of_type(BEATS[rivals[0].type]):
        return f"Keep them guessing. {_stake(outlook, card)} {_stake(outlook, rivals[0])}"
    told.append(_stake(outlook, card))
    while told[1:] and cell_len(" ".join(told)) > LONGEST_REASON:
        told.pop()
    return " ".join(told)


def _known(outlook: Outlook, card: Card) -> str | None:
    """A known card that is only a danger needs a word on why the risk is run."""
    fact, answer = clues.known(outlook, card), BEATS[card.type]
    if clues.held(outlook, answer) or not clues.held(outlook, BEATEN_BY[card.type]):
        return fact
    if all(each.type != answer for each in outlook.view.legal):
        return f"{fact} You {clues.lack(outlook.view.me, answer)} to punish that."
    return f"{fact} The bet is that they play something else." if outlook.of_type(answer) else fact


def _forced(outlook: Outlook, card: Card) -> str | None:
    """For a hand that lacks the type which would beat the card's own."""
    me, types = outlook.view.me, {each.type for each in outlook.view.legal}
    if types == {card.type}:
        why = f"may not {me.banned}, which leaves" if me.banned else "hold"
        return f"You {why} only {card.type}s."
    missing = BEATEN_BY[card.type]
    if missing in types or not outlook.of_type(missing) or not outlook.of_type(card.type):
        return None
    return f"You {clues.lack(me, missing)}, so the best against {one(card.type)} is to tie it."


def _stake(outlook: Outlook, card: Card) -> str:
    if outlook.of_type(BEATS[card.type]):
        return f"{card.label} {payoff(outlook, card)}."
    ties = outlook.of_type(card.type)
    if ties and card.lands(ties[0], outlook.view.rules.tie_effects):
        return f"{card.label} lands on a tie, as does their {card.type}."
    if card.figures.all_in:
        return f"{card.label} empties your hand."
    return f"Playing {card.label} spares your other cards."
