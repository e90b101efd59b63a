"""Every way in which chance can make one exchange go."""

from collections import Counter
from collections.abc import Iterator, Sequence

from .cards import Card
from .game import Game

Path = tuple[Card, ...]  # the cards that chance picks, in order


def branches(game: Game, first: Card | None, second: Card | None) -> Iterator[tuple[float, Game]]:
    """Yield each game that can follow this exchange and the next draws, with its probability.

    `game` is left as it is. Many random picks make very many branches, so take only what you need.
    """
    waiting: list[Path] = [()]
    while waiting:
        chance = _Following(waiting.pop())
        twin = game.copy(chance)
        twin.step(first, second)
        waiting += chance.paths_not_taken
        yield chance.probability, twin


class _Following:
    """Chance that follows a path. Past its end it takes the first card, and notes the others."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._taken: Path = ()
        self.paths_not_taken: list[Path] = []
        self.probability = 1.0

    def pick(self, seat: int, pile: Sequence[Card]) -> Card:
        copies = Counter(pile)
        if len(self._taken) < len(self._path):
            card = self._path[len(self._taken)]
        else:
            card, *others = copies
            self.paths_not_taken += [(*self._taken, other) for other in others]
        self._taken += (card,)
        self.probability *= copies[card] / len(pile)
        return card

    def draw(self, seat: int, deck: Sequence[Card]) -> Card:
        return self.pick(seat, deck)

    def disarm(self, seat: int, hand: Sequence[Card]) -> Card:
        return self.pick(seat, hand)
