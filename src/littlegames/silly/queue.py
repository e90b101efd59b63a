"""Silly Card Game: the generic queue behind each player's hand."""

from __future__ import annotations

from typing import Generic, TypeVar, cast

T = TypeVar("T")

FIRST_CAPACITY = 8


class Queue(Generic[T]):
    """A first-in, first-out collection of items of type T.

    The items sit in a ring of slots: the slot after the last is the first.
    The front moves round the ring, so no item shifts when another leaves.
    """

    def __init__(self) -> None:
        """Make an empty queue."""
        self._slots: list[T | None] = [None] * FIRST_CAPACITY
        self._front = 0
        self._size = 0

    def enqueue(self, item: T) -> None:
        """Add an item at the back.

        Args:
            item: The item that will leave last.
        """
        if self._size == len(self._slots):
            # The ring is full: open as many slots again behind the last item.
            self._slots = _unroll(self._slots, self._front, self._size)
            self._slots += [None] * self._size
            self._front = 0
        back = (self._front + self._size) % len(self._slots)
        self._slots[back] = item
        self._size += 1

    def dequeue(self) -> T:
        """Take the front item out.

        Returns:
            The item that has waited longest.

        Raises:
            IndexError: If the queue is empty.
        """
        if self.empty():
            raise IndexError("cannot dequeue from an empty queue")
        item = self._slots[self._front]
        self._slots[self._front] = None
        self._front = (self._front + 1) % len(self._slots)
        self._size -= 1
        return cast(T, item)

    def peek(self) -> T:
        """Look at the front item and leave it there.

        Returns:
            The item that has waited longest.

        Raises:
            IndexError: If the queue is empty.
        """
        if self.empty():
            raise IndexError("cannot peek at an empty queue")
        return cast(T, self._slots[self._front])

    def empty(self) -> bool:
        """Tell whether the queue holds nothing.

        Returns:
            True if there are no items.
        """
        return self._size == 0

    def copy(self) -> Queue[T]:
        """Make a queue that can change without changing this one.

        Returns:
            A new queue of the same items in the same order.
        """
        twin: Queue[T] = Queue()
        twin._slots = self._slots.copy()
        twin._front = self._front
        twin._size = self._size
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
        mine = _unroll(self._slots, self._front, self._size)
        theirs = _unroll(other._slots, other._front, other._size)
        return mine == theirs

    def __str__(self) -> str:
        """Describe the queue.

        Returns:
            The items from front to back, separated by spaces.
        """
        items = _unroll(self._slots, self._front, self._size)
        return " ".join(map(str, items))


def _unroll(slots: list[T], front: int, size: int) -> list[T]:
    """Lay a ring's items out in a row.

    Args:
        slots: The ring.
        front: The slot of the first item.
        size: How many items there are.

    Returns:
        A new list of the items, front first.
    """
    row = slots[front:] + slots[:front]
    return row[:size]
