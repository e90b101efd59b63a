"""Holding a bot to the rules: a fault stops play, and no move is ever substituted."""

from random import Random

from littlegames.mindreader import Card, View
from littlegames.support.errors import BadInputError

from .loading import bot_class, describe


class BotError(BadInputError):
    """A bot raised an exception or chose a card that it may not play."""


def illegality(card: object, view: View) -> str:
    """What is wrong with a bot's choice, if anything."""
    if isinstance(card, Card) and card in view.legal:
        return ""
    legal = ", ".join(card.id for card in view.legal)
    return f"returned {card!r:.60}, which is not a card from view.legal ({legal})"


class Refereed:
    """Wraps a bot in this process, counting its games so that a fault can say where it happened."""

    def __init__(self, player: str, rng: Random) -> None:
        self._player = player
        self._game = 1
        make = bot_class(player)
        try:
            self.bot = make(rng)
        except (Exception, SystemExit) as error:
            raise self._fault("before turn 1", f"raised {describe(error)}") from None

    def choose(self, view: View) -> Card:
        try:
            card = self.bot.choose(view)
        except (Exception, SystemExit) as error:
            raise self._fault(f"turn {view.turn}", f"raised {describe(error)}") from None
        if fault := illegality(card, view):
            raise self._fault(f"turn {view.turn}", fault)
        return card

    def game_over(self, view: View) -> None:
        try:
            if hasattr(self.bot, "game_over"):
                self.bot.game_over(view)
        except (Exception, SystemExit) as error:
            raise self._fault(f"after turn {view.turn}", f"raised {describe(error)}") from None
        self._game += 1

    def _fault(self, when: str, what: str) -> BotError:
        return BotError(f"bot {self._player}, game {self._game}, {when}: it {what}")
