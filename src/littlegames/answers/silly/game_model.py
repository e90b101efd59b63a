"""This file holds all the logic of the game, and prints or reads nothing."""

import random
from typing import Optional

from .queue import Queue
from .stack import Stack

PLAYERS = 2  # They sit in seats 0 and 1, and seat 0 plays first.
RANKS = 13  # The cards are numbered from 1 up to this.
COPIES = 4  # The deck has this many cards of each number.
HAND_SIZE = 7  # Each player is dealt this many cards.

# A verdict is how the card played compares with the discard that it covers.
HIGHER, EQUAL, LOWER = "higher", "equal", "lower"
PENALTIES = {HIGHER: 0, EQUAL: 1, LOWER: 2}  # Cards to take, by verdict.


class GameModel:
    """The model deals the cards, plays the turns and keeps the score.

    The score lasts for the whole sitting. All else is about one game.
    """

    def __init__(self) -> None:
        """Start the score at nothing, and deal the first game."""
        self._wins = [0] * PLAYERS
        self._deal_stack: Stack[int] = Stack()
        self._discard_stack: Stack[int] = Stack()
        self._hands: list[Queue[int]] = []  # There is one for each seat.
        self._turns = 0
        self._turned_over = False  # This and the next tell of the last turn.
        self._short_draw = False
        self._winner: Optional[int] = None
        self._endless = False  # It is set when a position comes up again.
        self._positions_seen: set[str] = set()
        self.new_game()

    def new_game(self) -> None:
        """Set up a game with a freshly shuffled deck, keeping the score."""
        deck = list(range(1, RANKS + 1)) * COPIES
        self._shuffle(deck)
        self._clear_table()
        self._fill_deal_stack(deck)
        self._deal()

    def play_turn(self) -> tuple[int, str, list[int]]:
        """Play the next player's front card, and take any cards owed for it.

        Returns:
            The card played, the verdict on it, and the cards taken.

        Raises:
            RuntimeError: If the game is over.
        """
        if self.over:
            raise RuntimeError("the game is over")
        seat = self.seat
        hand = self._hands[seat]
        card = hand.peek()  # It is judged before it covers the discard.
        verdict = self._compare(card, self.discard_top)
        self._discard_stack.push(hand.dequeue())
        taken = self._take(hand, PENALTIES[verdict])
        self._turns += 1
        self._check_for_end(seat)
        return card, verdict, taken

    def hand(self, seat: int) -> list[int]:
        """List the cards in a player's queue, leaving it as it was.

        Args:
            seat: The player's seat.

        Returns:
            The cards, front first.
        """
        hand = self._hands[seat]
        cards = []
        while not hand.empty():
            cards.append(hand.dequeue())
        for card in cards:
            hand.enqueue(card)
        return cards

    def wins(self, seat: int) -> int:
        """Give a player's score.

        Args:
            seat: The player's seat.

        Returns:
            The number of games that the player has won.
        """
        return self._wins[seat]

    @property
    def turns(self) -> int:
        """Return the number of turns played in this game."""
        return self._turns

    @property
    def seat(self) -> int:
        """Return the seat of the player whose turn is next."""
        return self._turns % PLAYERS

    @property
    def discard_top(self) -> int:
        """Return the card on top of the discard stack."""
        return self._discard_stack.peek()

    @property
    def turned_over(self) -> bool:
        """Return True if the last turn turned the discards over."""
        return self._turned_over

    @property
    def short_draw(self) -> bool:
        """Return True if the last turn owed more cards than were left."""
        return self._short_draw

    @property
    def winner(self) -> Optional[int]:
        """Return the seat that has won this game, or None if neither has."""
        return self._winner

    @property
    def over(self) -> bool:
        """Return True if this game is won, or is known to be endless."""
        return self._winner is not None or self._endless

    @staticmethod
    def _shuffle(cards: list[int]) -> None:
        """Shuffle cards by the Fisher-Yates algorithm.

        Args:
            cards: The list to put in a random order.
        """
        for last in range(len(cards) - 1, 0, -1):
            chosen = random.randint(0, last)
            cards[last], cards[chosen] = cards[chosen], cards[last]

    def _clear_table(self) -> None:
        """Start every pile, and all that is known about one game, afresh."""
        self._deal_stack = Stack()
        self._discard_stack = Stack()
        self._hands = [Queue() for _ in range(PLAYERS)]
        self._turns = 0
        self._turned_over = False
        self._short_draw = False
        self._winner = None
        self._endless = False
        self._positions_seen = set()

    def _fill_deal_stack(self, deck: list[int]) -> None:
        """Place a deck in the deal stack.

        Args:
            deck: The cards, of which the first ends up on top.
        """
        for card in reversed(deck):
            self._deal_stack.push(card)

    def _deal(self) -> None:
        """Deal the opening cards: the hands round-robin, then one discard."""
        for _ in range(HAND_SIZE):
            for hand in self._hands:
                hand.enqueue(self._deal_stack.pop())
        self._discard_stack.push(self._deal_stack.pop())

    @staticmethod
    def _compare(card: int, discard: int) -> str:
        """Judge a card against the discard that it covers.

        Args:
            card: The card played.
            discard: The card on top of the discard stack.

        Returns:
            The verdict: HIGHER, EQUAL or LOWER.
        """
        if card > discard:
            return HIGHER
        if card == discard:
            return EQUAL
        return LOWER

    def _take(self, hand: Queue[int], owed: int) -> list[int]:
        """Move the cards owed from the deal stack to the back of a hand.

        Args:
            hand: The queue of the player who owes them.
            owed: The number of cards to take.

        Returns:
            The cards taken, which are too few if no more were left.
        """
        self._turned_over = False
        taken = []
        for _ in range(owed):
            if self._deal_stack.empty():
                self._turn_over()
            # It is still empty if the hands hold all but the top discard.
            if not self._deal_stack.empty():
                card = self._deal_stack.pop()
                hand.enqueue(card)
                taken.append(card)
        self._short_draw = len(taken) < owed
        return taken

    def _turn_over(self) -> None:
        """Refill the deal stack, unshuffled, with all but the top discard."""
        top = self._discard_stack.pop()
        while not self._discard_stack.empty():
            self._deal_stack.push(self._discard_stack.pop())
        self._discard_stack.push(top)
        self._turned_over = True

    def _check_for_end(self, seat: int) -> None:
        """End the game if the last turn won it, or showed it to be endless.

        Args:
            seat: The seat of the player who has just played.
        """
        if self._hands[seat].empty():
            self._winner = seat
            self._wins[seat] += 1
        elif self._turned_over:
            # An endless game keeps turning over, so looking now is enough.
            self._check_for_repeat()

    def _check_for_repeat(self) -> None:
        """Mark the game as endless if it has been in this position before.

        Nobody makes a choice, so what led back here once would do so for ever.
        """
        position = self._position()
        self._endless = position in self._positions_seen
        self._positions_seen.add(position)

    def _position(self) -> str:
        """Take a snapshot of whose turn it is and where every card lies.

        Returns:
            A key that is the same only for the same position.
        """
        parts = [self.seat, self._deal_stack, self._discard_stack, *self._hands]
        return "|".join(str(part) for part in parts)
