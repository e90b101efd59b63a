"""Silly Card Game: every rule of the game, and no input or output."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from hashlib import sha256
from random import Random

from .queue import Queue
from .stack import Stack

RANKS = 13
COPIES = 4
HAND = 7
MOST_RANKS = 100
MOST_COPIES = 16
ALL_REMEMBERED = 10_000
PENALTIES = {"higher": 0, "equal": 1, "lower": 2}


class GameModel:
    """One game, from the deal to the result. Seats are 0 and 1."""

    def __init__(
        self,
        deck: Sequence[int] | None = None,
        *,
        ranks: int = RANKS,
        copies: int = COPIES,
        hand: int = HAND,
        rng: Random | None = None,
    ) -> None:
        """Set up a game, ready for its first turn.

        Args:
            deck: The deal stack from the top down, or None to shuffle.
            ranks: The highest number on a card.
            copies: How many cards carry each number.
            hand: How many cards each player is dealt.
            rng: Where the shuffle gets its chance.

        Raises:
            ValueError: If a rule is out of range or the deck is wrong.
        """
        self._rules = {"ranks": ranks, "copies": copies, "hand": hand}
        self.check_rules(ranks, copies, hand)
        if deck is None:
            deck = self._full_deck(ranks, copies)
            self._shuffle(deck, rng or Random())
        self.check_deck(deck, ranks, copies)
        self._deck = list(deck)
        self._deal_stack: Stack[int] = Stack()
        self._discard_stack: Stack[int] = Stack()
        self._hands: list[Queue[int]] = [Queue(), Queue()]
        self._turns = 0
        self._turned_over = False
        self._short_draw = False
        self._winner: int | None = None
        self._endless = False
        self._turn_overs = 0
        self._positions: set[bytes] = set()
        self._stack_deck()
        self._deal(hand)

    @staticmethod
    def check_rules(
        ranks: int = RANKS, copies: int = COPIES, hand: int = HAND
    ) -> None:
        """Make sure that a game can be dealt under these house rules.

        Args:
            ranks: The highest number on a card.
            copies: How many cards carry each number.
            hand: How many cards each player is dealt.

        Raises:
            ValueError: If it cannot; the message names the rule.
        """
        for name, value, most in (
            ("ranks", ranks, MOST_RANKS),
            ("copies", copies, MOST_COPIES),
            ("hand", hand, (MOST_RANKS * MOST_COPIES - 1) // 2),
        ):
            if type(value) is not int or not 1 <= value <= most:
                raise ValueError(
                    f"{name} must be a whole number from 1 to {most}, "
                    f"not {value!r:.40}"
                )
        if ranks * copies <= 2 * hand:
            raise ValueError(
                f"hand={hand} needs {2 * hand + 1} cards, for two hands and "
                f"a discard, but ranks x copies makes {ranks * copies}"
            )

    @staticmethod
    def check_deck(deck: Sequence[int], ranks: int, copies: int) -> None:
        """Make sure that a deck holds exactly the right cards.

        Args:
            deck: The cards, in any order.
            ranks: The highest number on a card.
            copies: How many cards should carry each number.

        Raises:
            ValueError: If not; the message lists missing and extra cards.
        """
        held = Counter(deck)
        wanted = Counter(GameModel._full_deck(ranks, copies))
        faults = [
            f"{fault}: {GameModel._list_cards(cards)}"
            for fault, cards in (
                ("missing", wanted - held),
                ("extra", held - wanted),
            )
            if cards
        ]
        if faults:
            raise ValueError(
                f"the deck needs {copies} each of 1 to {ranks}; "
                + "; ".join(faults)
            )

    @property
    def rules(self) -> dict[str, int]:
        """Returns: The house rules, by name."""
        return dict(self._rules)

    @property
    def deck(self) -> list[int]:
        """Returns: The deal stack as it was before the deal, top first."""
        return list(self._deck)

    @property
    def turns(self) -> int:
        """Returns: How many turns have been played."""
        return self._turns

    @property
    def seat(self) -> int:
        """Returns: The seat that plays next."""
        return self._turns % 2

    @property
    def discard_top(self) -> int:
        """Returns: The card that the next one played will cover."""
        return self._discard_stack.peek()

    @property
    def turned_over(self) -> bool:
        """Returns: Whether the last turn turned the discards over."""
        return self._turned_over

    @property
    def short_draw(self) -> bool:
        """Returns: Whether the last turn owed more cards than were left."""
        return self._short_draw

    @property
    def winner(self) -> int | None:
        """Returns: The seat that has won, or None if neither has."""
        return self._winner

    @property
    def over(self) -> bool:
        """Returns: Whether the game is won, or known to be endless."""
        return self._winner is not None or self._endless

    def hand(self, seat: int) -> list[int]:
        """List a player's queue.

        Args:
            seat: Whose queue.

        Returns:
            Its cards, front first.
        """
        queue = self._hands[seat].copy()
        cards = []
        while not queue.empty():
            cards.append(queue.dequeue())
        return cards

    def deal_pile(self) -> list[int]:
        """List the deal stack.

        Returns:
            Its cards, top first.
        """
        return self._list_stack(self._deal_stack)

    def discard_pile(self) -> list[int]:
        """List the discard stack.

        Returns:
            Its cards, top first.
        """
        return self._list_stack(self._discard_stack)

    def play_turn(self) -> tuple[int, str, list[int]]:
        """Play the next turn.

        Returns:
            The card played; the verdict, "higher", "equal" or "lower";
            and the cards taken, fewer than the penalty if none were left.

        Raises:
            RuntimeError: If the game is over.
        """
        if self.over:
            raise RuntimeError("the game is over")
        seat = self.seat
        card = self._hands[seat].dequeue()
        verdict = self._compare(card, self.discard_top)
        self._discard_stack.push(card)
        penalty = PENALTIES[verdict]
        taken = self._take(seat, penalty)
        self._short_draw = len(taken) < penalty
        self._turns += 1
        self._check_for_end(seat)
        return card, verdict, taken

    @staticmethod
    def _full_deck(ranks: int, copies: int) -> list[int]:
        """Make an unshuffled deck.

        Args:
            ranks: The highest number on a card.
            copies: How many cards carry each number.

        Returns:
            The cards in rising order.
        """
        return [rank for rank in range(1, ranks + 1) for _ in range(copies)]

    @staticmethod
    def _shuffle(cards: list[int], rng: Random) -> None:
        """Shuffle in place, by Fisher-Yates.

        Args:
            cards: The cards to shuffle.
            rng: The source of chance.
        """
        for last in reversed(range(1, len(cards))):
            pick = rng.randint(0, last)
            cards[last], cards[pick] = cards[pick], cards[last]

    @staticmethod
    def _list_cards(cards: Counter[int]) -> str:
        """Word a collection of cards for an error message.

        Args:
            cards: How many there are of each number.

        Returns:
            Text such as "3, 12 (x2)".
        """
        words = [
            str(card) if count == 1 else f"{card} (x{count})"
            for card, count in sorted(cards.items())
        ]
        more = ", ..." if len(words) > MOST_RANKS else ""
        return ", ".join(words[:MOST_RANKS]) + more

    @staticmethod
    def _list_stack(stack: Stack[int]) -> list[int]:
        """List a stack without disturbing it.

        Args:
            stack: The stack to read.

        Returns:
            Its cards, top first.
        """
        stack = stack.copy()
        cards = []
        while not stack.empty():
            cards.append(stack.pop())
        return cards

    @staticmethod
    def _compare(card: int, covered: int) -> str:
        """Judge a card against the one that it covers.

        Args:
            card: The card played.
            covered: The top of the discard stack.

        Returns:
            "higher", "equal" or "lower".
        """
        if card > covered:
            return "higher"
        return "equal" if card == covered else "lower"

    def _stack_deck(self) -> None:
        """Put the deck on the deal stack, with its first card on top."""
        for card in reversed(self._deck):
            self._deal_stack.push(card)

    def _deal(self, hand: int) -> None:
        """Deal the opening cards: the hands in rotation, then one discard.

        Args:
            hand: How many cards each player gets.
        """
        for _ in range(hand):
            for queue in self._hands:
                queue.enqueue(self._deal_stack.pop())
        self._discard_stack.push(self._deal_stack.pop())

    def _take(self, seat: int, penalty: int) -> list[int]:
        """Move penalty cards from the deal stack to the back of a queue.

        Args:
            seat: Who takes them.
            penalty: How many are owed.

        Returns:
            The cards taken, in order.
        """
        self._turned_over = False
        taken = []
        for _ in range(penalty):
            if self._deal_stack.empty():
                self._turn_over()
            if not self._deal_stack.empty():
                card = self._deal_stack.pop()
                self._hands[seat].enqueue(card)
                taken.append(card)
        return taken

    def _turn_over(self) -> None:
        """Refill the deal stack with every discard but the top one."""
        held = self._discard_stack.pop()
        while not self._discard_stack.empty():
            self._deal_stack.push(self._discard_stack.pop())
        self._discard_stack.push(held)
        self._turned_over = True

    def _check_for_end(self, seat: int) -> None:
        """Decide whether the turn just played has ended the game.

        Args:
            seat: Who has just played.
        """
        if self._hands[seat].empty():
            self._winner = seat
        elif self._turned_over:
            # Only a turn-over refills the deal stack, so every loop holds
            # one, and these are the only positions worth remembering.
            position = self._fingerprint()
            self._endless = position in self._positions
            self._remember(position)

    def _remember(self, position: bytes) -> None:
        """Keep a turn-over's position, unless the game is very long.

        Then one is kept each time that the count doubles, so memory stays
        flat. A loop must still come to hold one, and so is still found.

        Args:
            position: Its fingerprint.
        """
        self._turn_overs += 1
        doubled = self._turn_overs.bit_count() == 1
        if self._turn_overs <= ALL_REMEMBERED or doubled:
            self._positions.add(position)

    def _fingerprint(self) -> bytes:
        """Sum up the position, so that a long game can remember thousands.

        Returns:
            A SHA-256 digest of whose turn it is and where every card lies.
            No two texts are known that share one.
        """
        piles = (*self._hands, self._deal_stack, self._discard_stack)
        position = "|".join(map(str, (self.seat, *piles)))
        return sha256(position.encode()).digest()
