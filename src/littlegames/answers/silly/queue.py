"""This file holds the generic queue, used for each player's hand."""

from collections import deque
from typing import Generic, TypeVar

T = TypeVar("T")  # The type of the items in a queue.


class Queue(Generic[T]):
    """A queue holds items of type T, and gives back the oldest first."""

    def __init__(self) -> None:
        """Make an empty queue."""
        self._items: deque[T] = deque()  # The front is on the left.

    def enqueue(self, item: T) -> None:
        """Put an item at the back.

        Args:
            item: The item to add.
        """
        self._items.append(item)

    def dequeue(self) -> T:
        """Remove the front item.

        Returns:
            The item that was at the front.

        Raises:
            IndexError: If the queue is empty.
        """
        if self.empty():
            raise IndexError("cannot dequeue from an empty queue")
        return self._items.popleft()

    def peek(self) -> T:
        """Look at the front item without removing it.

        Returns:
            The item at the front.

        Raises:
            IndexError: If the queue is empty.
        """
        if self.empty():
            raise IndexError("cannot peek at an empty queue")
        return self._items[0]

    def empty(self) -> bool:
        """Tell whether the queue is empty.

        Returns:
            True if it holds no items.
        """
        return not self._items

    def __str__(self) -> str:
        """Write the queue as text.

        Returns:
            The items from front to back, with spaces between them.
        """
        return " ".join(str(item) for item in self._items)
