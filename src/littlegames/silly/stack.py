"""Silly Card Game: the generic stack behind the deal and discard piles."""

from __future__ import annotations

from typing import Generic, TypeVar

T = TypeVar("T")


class Stack(Generic[T]):
    """A last-in, first-out collection of items of type T."""

    def __init__(self) -> None:
        """Make an empty stack."""
        self._items: list[T] = []

    def push(self, item: T) -> None:
        """Put an item on top.

        Args:
            item: The new top item.
        """
        self._items.append(item)

    def pop(self) -> T:
        """Take the top item off.

        Returns:
            The item that was on top.

        Raises:
            IndexError: If the stack is empty.
        """
        if self.empty():
            raise IndexError("cannot pop an empty stack")
        return self._items.pop()

    def peek(self) -> T:
        """Look at the top item and leave it there.

        Returns:
            The item on top.

        Raises:
            IndexError: If the stack is empty.
        """
        if self.empty():
            raise IndexError("cannot peek at an empty stack")
        return self._items[-1]

    def empty(self) -> bool:
        """Tell whether the stack holds nothing.

        Returns:
            True if there are no items.
        """
        return not self._items

    def copy(self) -> Stack[T]:
        """Make a stack that can change without changing this one.

        Returns:
            A new stack of the same items in the same order.
        """
        twin: Stack[T] = Stack()
        twin._items = self._items.copy()
        return twin

    def __eq__(self, other: object) -> bool:
        """Compare with another stack.

        Args:
            other: The object to compare with.

        Returns:
            True if it is a stack of equal items in the same order.
        """
        if not isinstance(other, Stack):
            return NotImplemented
        return self._items == other._items

    def __str__(self) -> str:
        """Describe the stack.

        Returns:
            The items from top to bottom, separated by spaces.
        """
        return " ".join(map(str, reversed(self._items)))
