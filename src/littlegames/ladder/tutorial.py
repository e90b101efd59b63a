"""The first rung's prompts. Each follows from the player's view, so none has to be remembered."""

from littlegames.bots.rivals.tells import TELLS
from littlegames.mindreader import View
from littlegames.mindreader.cards import BEATEN_BY
from littlegames.mindreader.wording import ban_reason, one

from .climb import TUTORIAL, Climb

TYPES_LESSON = (
    "You both pick a card in secret. Attack beats throw, throw beats block, and block beats "
    "attack. Only the winning card acts."
)
BLOCKS_LESSON = "A block that stops an attack returns to its owner's hand, to be played again."
BANS_LESSON = "Some throws ban a type when they win. The loser may not play that type for one turn."
STRIP_LESSON = (
    "The strip shows the types that you both played. Later rivals keep their tells secret, "
    "and that is where to look for them."
)
LESSONS = {1: TYPES_LESSON, 2: BLOCKS_LESSON, 3: BANS_LESSON, 4: STRIP_LESSON}  # by turn


def tutorial_prompts(climb: Climb, view: View) -> list[str]:
    """What to tell the player before they choose. There is nothing outside the tutorial."""
    if climb["playing"] != TUTORIAL.id or view.result or view.turn not in LESSONS:
        return []
    lesson = LESSONS[view.turn]
    if lesson == BANS_LESSON and (side := view.me if view.me.banned else view.opponent).banned:
        whose = "you" if side is view.me else TUTORIAL.name
        lesson += f" For {whose}, {ban_reason(view, side)}."
    return [lesson, *_advice(climb, view)]


def _advice(climb: Climb, view: View) -> list[str]:
    past = [exchange.from_other_seat() for exchange in view.history]
    coming = TELLS[climb["tells"][TUTORIAL.id]].calls_for(past)
    if coming is None:
        return []
    if coming == view.opponent.banned:
        return [f"{TUTORIAL.name} may not {coming} this turn, so it cannot follow its tell."]
    answer = BEATEN_BY[coming]
    tell = f"{TUTORIAL.name} has a tell: it {coming}s whenever it can."
    if any(card.type == answer for card in view.legal):
        return [f"{tell} Play {one(answer)}!"]
    return [f"{tell} {one(answer).capitalize()} would beat that, but you have none to play."]
