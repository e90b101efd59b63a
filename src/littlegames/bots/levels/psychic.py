"""`psychic`: `hard`, plus a second network that answers the habits that it has read."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from littlegames.mindreader import Card, View
from littlegames.mindreader.cards import TYPES
from littlegames.mindreader.wording import count

from .. import facts as f
from ..mixes import fill_mix
from ..networks import general
from ..networks.asking import inputs_from, sound_logits
from ..networks.layers import forward, shipped
from ..reading import situations, tallies
from ..reading.inputs import INPUTS, confidence, describe
from .computer import Computer


class Psychic(Computer):
    def __init__(self, rng: Random) -> None:
        super().__init__(rng)
        self._memory = [0.0] * tallies.MEMORY
        self._game = [0] * situations.GAME
        self._expecting = False
        self._seen: Counter[str] = Counter()  # their cards in finished games, by type
        situations.start_game(self._game)

    def choose(self, view: View) -> Card:
        return f.pick(self._rng, view, self.mix(view))

    def game_over(self, view: View) -> None:
        self._catch_up(view)
        self._seen.update(each.theirs.type for each in view.history if each.theirs)
        situations.start_game(self._game)

    def recall(self, views: Sequence[View]) -> None:
        *earlier, last = views
        for view in earlier:
            self.watch(view)
        if last.result:
            self.game_over(last)

    def watch(self, view: View) -> list[int]:
        """Follow a turn, and return its facts."""
        self._catch_up(view)
        facts, self._expecting = f.facts_of(view), bool(view.legal)
        if self._expecting:
            tallies.expect(self._memory, self._game, facts)
        return facts

    def expect(self, view: View) -> list[float]:
        """The chance of the opponent playing each type. Being asked changes none of its moves."""
        self._catch_up(view)
        memory = self._memory.copy()
        tallies.expect(memory, self._game.copy(), f.facts_of(view))
        return memory[tallies.GUESS : tallies.GUESS + len(TYPES)]

    def mix(self, view: View) -> list[float]:
        """The chance of playing each card."""
        facts, inputs = self.watch(view), [0.0] * INPUTS
        general.encode_up_to_threats(facts, inputs)
        describe(self._memory, self._game, inputs)
        prices = confidence(self._memory) * forward(shipped("psychic"), inputs)
        general.score_cards(facts, prices.tolist(), answer := [0.0] * f.SLOTS)
        sound = sound_logits(facts, inputs_from(facts, inputs))
        logits = [usual + more for usual, more in zip(sound, answer, strict=True)]
        fill_mix(facts, logits, mix := [0.0] * f.SLOTS)
        return mix

    def report(self) -> list[str]:
        """Plain counts. A habit takes the hands to prove, and `history` reads those."""
        if not self._seen:
            return ["I have seen none of your cards in a finished game."]
        attacks, blocks, throws = (count(self._seen[each], each) for each in TYPES)
        cards = count(self._seen.total(), "card")
        return [f"In the games I remember, you played {cards}: {attacks}, {blocks} and {throws}."]

    def _catch_up(self, view: View) -> None:
        if len(view.history) < self._game[situations.TURNS]:  # The last game was abandoned.
            situations.start_game(self._game)
            self._expecting = False
        for exchange in view.history[self._game[situations.TURNS] :]:
            mine, theirs = (f.type_number(card.type if card else None) for card in exchange[:2])
            damage = exchange.theirs.figures.damage if exchange.theirs else 0
            if self._expecting and exchange.theirs:
                tallies.learn(self._memory, self._game, theirs, damage)
            situations.remember(self._game, mine, theirs, damage)
            self._expecting = False
