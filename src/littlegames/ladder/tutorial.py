"""The first rung's prompts. Each follows from the player's view, so none has to be remembered."""

from littlegames.bots.outlook import Outlook
from littlegames.bots.rivals.tells import TELLS
from littlegames.mindreader import View
from littlegames.mindreader.card_set import CLASSIC
from littlegames.mindreader.cards import BEATEN_BY
from littlegames.mindreader.wording import one

from .climb import TUTORIAL, Climb

# One for each of the first turns. With the advice after it, each must fit a phone's table.
LESSONS = (
    "Attack beats throw, throw beats block, and block beats attack.",
    "A block that stops an attack returns to its owner's hand.",
    "Some throws ban a type: the loser may not play it for one turn.",
    "Later rivals hide their tells. Watch the types that they play.",
)


def tutorial_prompts(climb: Climb, view: View) -> list[str]:
    """What to tell the player before they choose, until they have beaten the first rival."""
    is_learning = climb["playing"] == TUTORIAL.id and TUTORIAL.id not in climb["beaten"]
    if not is_learning or climb["deck"] != CLASSIC or view.result or view.turn > len(LESSONS):
        return []
    return [LESSONS[view.turn - 1], *_advice(climb["tells"][TUTORIAL.id], view)]


def _advice(tell: str, view: View) -> list[str]:
    coming = TELLS[tell].calls_for([exchange.from_other_seat() for exchange in view.history])
    if coming is None:
        return []
    if coming == view.opponent.banned:
        return [f"You banned {TUTORIAL.name}'s {coming}, so its tell is no help this turn."]
    expected = f"{TUTORIAL.name}'s tell says {one(coming)}."
    outlook = Outlook(view)
    replies = outlook.of_type(coming)
    if not replies:
        return [f"{expected} But it has none to play."]
    # Of two cards that would end the game, name the one that costs less if the tell fails.
    for card in sorted(view.legal, key=lambda card: card.figures.all_in):
        if all(outlook.ending(card, reply) == "won" for reply in replies):
            return [f"{expected} {card.label} would beat that and win."]
    for card_type, outcome in ((BEATEN_BY[coming], "beat"), (coming, "tie with")):
        # With the game going on, All-In would cost a newcomer their hand.
        cards = [card for card in view.legal if card.type == card_type and not card.figures.all_in]
        if cards:
            best = max(cards, key=lambda card: card.figures.damage)
            return [f"{expected} {best.label} would {outcome} that."]
    return [expected]
