"""The usual mistakes of a student's engine, each as the model with one step changed."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from typing import Any

from . import GameModel, Queue, Stack

VERDICTS = ("a higher", "an equal", "a lower")
LOSES, BURIES = "loses the top card", "buries the top card under the rest"
NEW_CARD = "starts the discards with a card from the deal stack"
OLD_TOP = "still compares the next card with it"
NO_CARD = "counts the next card as higher"


class DealsInBlocks(GameModel):
    def _deal(self) -> None:
        super()._deal()
        size = self.rules["hand"]
        self._hands = [Queue(), Queue()]
        for place, card in enumerate(self.deck[: 2 * size]):
            self._hands[place // size].enqueue(card)


class DealsFromTheBottom(GameModel):
    def _fill_deal_stack(self, deck: list[int]) -> None:
        super()._fill_deal_stack(deck[::-1])


class WrongPenalties(GameModel):
    """`penalties` are for a higher, an equal and a lower card: in place of 0, 1 and 2."""

    def __init__(self, penalties: Sequence[int], deck: list[int], **rules: Any) -> None:
        self._penalties = penalties
        super().__init__(deck, **rules)

    def _take(self, hand: Queue[int], owed: int) -> list[int]:
        return super()._take(hand, self._penalties[owed])


class WinsBeforeThePenalty(GameModel):
    def _take(self, hand: Queue[int], owed: int) -> list[int]:
        return super()._take(hand, 0 if hand.empty() else owed)


class TurnsOverBackwards(GameModel):
    def _turn_over(self) -> None:
        super()._turn_over()
        cards, self._deal_stack = self.deal_pile(), Stack()
        self._fill_deal_stack(cards[::-1])


class KeepsNoTopCard(GameModel):
    """A turn-over leaves no discard, and engines differ in what the next card then covers."""

    def __init__(self, fate: str, then: str, deck: list[int], **rules: Any) -> None:
        self._fate, self._then = fate, then
        super().__init__(deck, **rules)

    def _turn_over(self) -> None:
        if self._discard_stack.empty():  # Earlier in this penalty, it was turned over whole.
            return
        self._old_top = self.discard_top
        if self._fate == BURIES:
            self._deal_stack.push(self._old_top)
        super()._turn_over()
        self._discard_stack.pop()
        if self._then == NEW_CARD and not self._deal_stack.empty():
            self._discard_stack.push(self._deal_stack.pop())

    @property
    def discard_top(self) -> int:
        if self._discard_stack.empty():
            return self._old_top if self._then == OLD_TOP else 0
        return super().discard_top


# Each sentence, with what makes a model that it is true of from a deck and house rules.
MISTAKES: dict[str, Callable[..., GameModel]] = {
    "It deals in blocks, a whole hand at a time, and not alternately.": DealsInBlocks,
    "It deals from the end of the deck, which must be listed top first.": DealsFromTheBottom,
    "It lets a last card win before its penalty is taken.": WinsBeforeThePenalty,
    "It turns the discards over backwards, so that the newest is taken first.": TurnsOverBackwards,
}
for penalties in [*product([0], range(4), range(4)), (2, 1, 0)]:
    if faults := [
        f"{taken} for {card} card (not {owed})"
        for owed, (card, taken) in enumerate(zip(VERDICTS, penalties, strict=True))
        if taken != owed
    ]:
        sentence = f"It has a wrong penalty: it takes {' and '.join(faults)}."
        MISTAKES[sentence] = partial(WrongPenalties, penalties)
for fate, then in product((LOSES, BURIES), (NEW_CARD, OLD_TOP, NO_CARD)):
    sentence = f"When it turns the discards over, it {fate}, and {then}."
    MISTAKES[sentence] = partial(KeepsNoTopCard, fate, then)
