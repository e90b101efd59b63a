"""A rival follows its tell when it can, and otherwise plays as its level does."""

from random import Random

from littlegames.mindreader import Card, View

from .. import facts as f
from ..arrays import Floats, filled
from ..levels import LEVELS
from ..levels.computer import Computer
from ..levels.hard import hard_mix
from ..levels.normal import normal_mix
from .roster import Rung
from .tells import TELLS


class Rival(Computer):
    def __init__(self, rung: Rung, rng: Random, tell: str | None = None) -> None:
        """Given no tell, it draws one of its rung's, and keeps it."""
        super().__init__(rng)
        self._rung, self._tell = rung, TELLS[tell or rng.choice(rung.tells)]
        self._level = LEVELS[rung.level].make(rng)

    def choose(self, view: View) -> Card:
        wanted = self._tell.calls_for(view.history)
        cards = sorted({card for card in view.legal if card.type == wanted})
        if not cards or self._rng.random() >= self._rung.follows:
            return self._level.choose(view)
        liking = dict(zip(view.rules.kinds, self._mix(view).tolist(), strict=False))
        weights = [liking[card] for card in cards]
        return self._rng.choices(cards, weights if any(weights) else None)[0]

    def _mix(self, view: View) -> Floats:
        """The tell names only a type, so the level picks among the cards of that type."""
        facts = f.facts_of(view)
        if self._rung.level == "hard":
            return hard_mix(facts)
        return filled(facts, normal_mix, f.SLOTS)
