"""The answer's model under house rules, with a chosen deck and with its piles on view."""

from collections import Counter
from collections.abc import Sequence
from hashlib import sha256
from random import Random

from littlegames.answers.silly import game_model as answer
from littlegames.answers.silly.stack import Stack
from littlegames.support.errors import FieldError
from littlegames.support.numbers import whole_number

RANKS, COPIES, HAND = answer.RANKS, answer.COPIES, answer.HAND_SIZE
MOST_RANKS, MOST_COPIES = 100, 16
ALL_REMEMBERED = 10_000  # Up to this many turn-overs, the position at every one is remembered.


class GameModel(answer.GameModel):
    """The rules and the state of the Silly Card Game. Call `play_turn` until it is `over`.

    Raises `ValueError` if a rule is out of range or the deck does not hold the right cards.

    Args:
        deck: The first game's deal stack, top card first. By default it is shuffled.
        ranks: The highest card. The lowest is 1.
        copies: How many there are of each card.
        hand: How many cards each player is dealt.
        rng: What shuffles the deck. Give a seeded one to repeat a game.
    """

    def __init__(
        self,
        deck: Sequence[int] | None = None,
        *,
        ranks: int = RANKS,
        copies: int = COPIES,
        hand: int = HAND,
        rng: Random | None = None,
    ) -> None:
        self.rules = self.check_rules(ranks, copies, hand)
        if deck is not None:
            self.check_deck(deck, self.rules["ranks"], self.rules["copies"])
        self._next_deck = deck
        self._rng = rng or Random()
        self.deck: list[int] = []  # as this game was dealt, top first
        self._turn_overs = 0
        super().__init__()

    def new_game(self) -> None:
        """Deal a new game, keeping the score. Only the first game uses the given deck."""
        if self._next_deck is None:
            self.deck = _full_deck(self.rules["ranks"], self.rules["copies"])
            self._rng.shuffle(self.deck)
        else:
            self.deck, self._next_deck = list(map(int, self._next_deck)), None
        self._turn_overs = 0
        self._clear_table()
        self._fill_deal_stack(self.deck)
        self._deal()

    def _deal(self) -> None:
        for _ in range(self.rules["hand"]):
            for hand in self._hands:
                hand.enqueue(self._deal_stack.pop())
        self._discard_stack.push(self._deal_stack.pop())

    @staticmethod
    def check_rules(ranks: int = RANKS, copies: int = COPIES, hand: int = HAND) -> dict[str, int]:
        """The rules by name. Raises a `ValueError` that names one, if no game can be dealt."""
        ranks = whole_number("ranks", ranks, 1, MOST_RANKS)
        copies = whole_number("copies", copies, 1, MOST_COPIES)
        hand = whole_number("hand", hand, 1, (MOST_RANKS * MOST_COPIES - 1) // 2)
        if ranks * copies <= 2 * hand:
            raise FieldError(
                f"hand={hand} needs {2 * hand + 1} cards, for two hands and "
                f"a discard, but ranks x copies makes {ranks * copies}",
                "hand",
                f"must leave a card to discard after two are dealt from {ranks * copies} cards",
            )
        return {"ranks": ranks, "copies": copies, "hand": hand}

    @staticmethod
    def check_deck(deck: Sequence[int], ranks: int, copies: int) -> None:
        """Raise a `ValueError` that lists the missing and extra cards, if there are any."""
        held, wanted = Counter(deck), Counter(_full_deck(ranks, copies))
        wrong = {"missing": wanted - held, "extra": held - wanted}
        faults = [f"{fault}: {_listed(cards)}" for fault, cards in wrong.items() if cards]
        if faults:
            raise ValueError(f"the deck needs {copies} each of 1 to {ranks}; {'; '.join(faults)}")

    def deal_pile(self) -> list[int]:
        """The cards of the deal stack, top first."""
        return _cards_in(self._deal_stack)

    def discard_pile(self) -> list[int]:
        """The cards of the discard stack, top first."""
        return _cards_in(self._discard_stack)

    def _check_for_repeat(self) -> None:
        """Find an endless game, without using ever more memory in a very long one.

        After ALL_REMEMBERED turn-overs, a position is remembered only when their count reaches a
        power of two. One of those must fall inside any loop, so the loop is still found.
        """
        digest = sha256(self._position().encode()).hexdigest()
        self._endless = digest in self._positions_seen
        self._turn_overs += 1
        if self._turn_overs <= ALL_REMEMBERED or self._turn_overs.bit_count() == 1:
            self._positions_seen.add(digest)


def _full_deck(ranks: int, copies: int) -> list[int]:
    return [rank for rank in range(1, ranks + 1) for _ in range(copies)]


def _listed(cards: Counter[int]) -> str:
    """Text such as "3, 12 (x2)"."""
    words = [str(card) if n == 1 else f"{card} (x{n})" for card, n in sorted(cards.items())]
    return ", ".join(words[:MOST_RANKS]) + (", ..." if len(words) > MOST_RANKS else "")


def _cards_in(stack: Stack[int]) -> list[int]:
    cards = []
    while not stack.empty():
        cards.append(stack.pop())
    for card in reversed(cards):
        stack.push(card)
    return cards
