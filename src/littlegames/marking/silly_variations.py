"""How students' Silly programs differ from ours: one fair reading, and the usual mistakes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product

from littlegames.silly import GameModel, Queue, Stack

from .variations import Variation

VERDICTS = ("a higher", "an equal", "a lower")
LOSES, BURIES = "loses the top card", "buries the top card under the rest"
NEW_CARD = "starts the discards with a card from the deal stack"
OLD_TOP = "still compares the next card with it"
NO_CARD = "counts the next card as higher"
# The moments at which a program may see one card left in the deal stack, and turn over too early.
TWO_ARE_OWED, ANY_PENALTY, EACH_CARD, EACH_TURN = range(4)


class RecordedModel(GameModel):
    """The model, which also knows the cards that a record says were played."""

    plays: Sequence[object] = ()


class WinsBeforeThePenalty(RecordedModel):
    def _take(self, hand: Queue[int], owed: int) -> list[int]:
        return super()._take(hand, 0 if hand.empty() else owed)


class DealsInBlocks(RecordedModel):
    def _deal(self) -> None:
        super()._deal()
        size = self.rules["hand"]
        self._hands = [Queue(), Queue()]
        for place, card in enumerate(self.deck[: 2 * size]):
            self._hands[place // size].enqueue(card)


class DealsFromTheBottom(RecordedModel):
    def _fill_deal_stack(self, deck: list[int]) -> None:
        super()._fill_deal_stack(deck[::-1])


class TurnsOverBackwards(RecordedModel):
    def _turn_over(self) -> None:
        super()._turn_over()
        cards, self._deal_stack = self.deal_pile(), Stack()
        self._fill_deal_stack(cards[::-1])


class TurnsOverTooLate(RecordedModel):
    def _take(self, hand: Queue[int], owed: int) -> list[int]:
        left = len(self.deal_pile())
        return super()._take(hand, min(owed, left) if left else owed)


class ShufflesTheDiscards(RecordedModel):
    """A record does not say how the discards were shuffled, so they go back face down.

    A face-down card is -1 if it comes from the first turn-over, -2 from the second, and so on.
    When it is played, it may prove to be any card of that turn-over which has not yet shown up.
    """

    def new_game(self) -> None:
        self._unseen: dict[int, Counter[int]] = {}
        super().new_game()

    def play_turn(self) -> tuple[int, str, list[int]]:
        if self._hands[self.seat].peek() in self._unseen:
            raise ValueError("the record does not say which card is played")
        turn = super().play_turn()
        if not self.over and self.turns < len(self.plays):
            self._turn_up_next_card(self.plays[self.turns])
        return turn

    def _turn_up_next_card(self, played: object) -> None:
        front, *others = self.hand(self.seat)
        if front in self._unseen and isinstance(played, int) and self._unseen[front][played]:
            self._unseen[front][played] -= 1
            self._hands[self.seat] = Queue()
            for card in (played, *others):
                self._hands[self.seat].enqueue(card)

    def _turn_over(self) -> None:
        super()._turn_over()
        cards, self._deal_stack = self.deal_pile(), Stack()
        face_down = -1 - len(self._unseen)
        self._unseen[face_down] = Counter(cards)
        self._fill_deal_stack([face_down] * len(cards))

    def _check_for_repeat(self) -> None:
        """A game that is shuffled as it goes cannot be caught in a loop."""


def _with_penalties(penalties: Sequence[int]) -> type[RecordedModel]:
    """`penalties` are for a higher, an equal and a lower card, in place of 0, 1 and 2."""

    class WrongPenalties(RecordedModel):
        def _take(self, hand: Queue[int], owed: int) -> list[int]:
            return super()._take(hand, penalties[owed])

    return WrongPenalties


def _keeping_no_top_card(fate: str, then: str) -> type[RecordedModel]:
    """A model whose turn-over leaves no discard.

    `fate` says what becomes of the top card, and `then` what the next card is compared with.
    """

    class KeepsNoTopCard(RecordedModel):
        def _turn_over(self) -> None:
            if self._discard_stack.empty():  # Earlier in this penalty, it was turned over whole.
                return
            self._old_top = self.discard_top
            if fate == BURIES:
                self._deal_stack.push(self._old_top)
            super()._turn_over()
            self._discard_stack.pop()
            if then == NEW_CARD and not self._deal_stack.empty():
                self._discard_stack.push(self._deal_stack.pop())

        @property
        def discard_top(self) -> int:
            if self._discard_stack.empty():
                return self._old_top if then == OLD_TOP else 0
            return super().discard_top

    return KeepsNoTopCard


def _turning_over_early(moment: int, *, loses_last_card: bool) -> type[RecordedModel]:
    """A model that turns over while one card is still in the deal stack.

    Doing so as soon as the stack is empty would be no mistake, since the same cards are taken.
    """

    class TurnsOverEarly(RecordedModel):
        def _take(self, hand: Queue[int], owed: int) -> list[int]:
            if (moment == TWO_ARE_OWED and owed == 2) or (moment == ANY_PENALTY and owed):
                self._turn_over_if_low()
            taken = []
            for _ in range(owed):
                if moment == EACH_CARD:
                    self._turn_over_if_low()
                taken += super()._take(hand, 1)
            if moment == EACH_TURN:
                self._turn_over_if_low()
            return taken

        def _turn_over_if_low(self) -> None:
            if len(self.deal_pile()) < 2:
                if loses_last_card:
                    self._deal_stack = Stack()
                self._turn_over()

    return TurnsOverEarly


def _mistakes_in_the_deal() -> Iterator[Variation]:
    yield Variation(
        "It deals in blocks, a whole hand at a time, and not alternately.", DealsInBlocks
    )
    yield Variation(
        "It deals from the end of the deck, which must be listed top first.", DealsFromTheBottom
    )
    for size in range(3, 11):
        yield Variation(f"It deals hands of {size} cards.", rules={"hand": size})


def _wrong_penalties() -> Iterator[Variation]:
    for penalties in [*product([0], range(4), range(4)), (2, 1, 0)]:
        faults = [
            f"{taken} for {card} card (not {owed})"
            for owed, (card, taken) in enumerate(zip(VERDICTS, penalties, strict=True))
            if taken != owed
        ]
        if faults:
            sentence = f"It has a wrong penalty: it takes {' and '.join(faults)}."
            yield Variation(sentence, _with_penalties(penalties))


def _mistakes_in_turning_over() -> Iterator[Variation]:
    yield Variation(
        "It shuffles the discards when it turns them over, or otherwise changes their order. "
        "The oldest discard must be taken first.",
        ShufflesTheDiscards,
        last_resort=True,
    )
    yield Variation(
        "It turns the discards over backwards, so that the newest is taken first.",
        TurnsOverBackwards,
    )
    yield Variation(
        "It turns the discards over too late: a player who owes two cards takes only one if that "
        "empties the deal stack.",
        TurnsOverTooLate,
    )
    too_early = "It turns the discards over too early, while the deal stack still holds a card."
    for moment in (TWO_ARE_OWED, ANY_PENALTY, EACH_CARD, EACH_TURN):
        for loses_last_card in (False, True):
            yield Variation(too_early, _turning_over_early(moment, loses_last_card=loses_last_card))
    for fate, then in product((LOSES, BURIES), (NEW_CARD, OLD_TOP, NO_CARD)):
        sentence = f"When it turns the discards over, it {fate}, and {then}."
        yield Variation(sentence, _keeping_no_top_card(fate, then))


READINGS = (Variation("A last card wins before its penalty is taken.", WinsBeforeThePenalty),)
MISTAKES = (*_mistakes_in_the_deal(), *_wrong_penalties(), *_mistakes_in_turning_over())
