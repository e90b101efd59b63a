"""Silly Card Game: the generic queue behind each player's hand."""

from __future__ import annotations

from collections import deque
from typing import Generic, TypeVar

T = TypeVar("T")


class Queue(Generic[T]):
    """A first-in, first-out collection of items of type T."""

    def __init__(self) -> None:
        """Make an empty queue."""
        # A list would shift every item each time the front one leaves.
        self._line: deque[T] = deque()

    def enqueue(self, item: T) -> None:
        """Add an item at the back.

        Args:
            item: The item that will leave last.
        """
        self._line.append(item)

    def dequeue(self) -> T:
        """Take the front item out.

        Returns:
            The item that has waited longest.

        Raises:
            IndexError: If the queue is empty.
        """
        if self.empty():
            raise IndexError("cannot dequeue from an empty queue")
        return self._line.popleft()

    def peek(self) -> T:
        """Look at the front item and leave it there.

        Returns:
            The item that has waited longest.

        Raises:
            IndexError: If the queue is empty.
        """
        if self.empty():
            raise IndexError("cannot peek at an empty queue")
        return self._line[0]

    def empty(self) -> bool:
        """Tell whether the queue holds nothing.

        Returns:
            True if there are no items.
        """
        return not self._line

    def copy(self) -> Queue[T]:
        """Make a queue that can change without changing this one.

        Returns:
            A new queue of the same items in the same order.
        """
        twin: Queue[T] = Queue()
        twin._line = self._line.copy()
        return twin

    def __eq__(self, other: object) -> bool:
        """Compare with another queue.

        Args:
            other: The object to compare with.

        Returns:
            True if it is a queue of equal items in the same order.
        """
        if not isinstance(other, Queue):
            return NotImplemented
        return self._line == other._line

    def __str__(self) -> str:
        """Describe the queue.

        Returns:
            The items from front to back, separated by spaces.
        """
        return " ".join(map(str, self._line))
