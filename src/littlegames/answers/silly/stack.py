"""This file holds the generic stack, used for the deal and discard piles."""

from typing import Generic, TypeVar

T = TypeVar("T")  # The type of the items in a stack.


class Stack(Generic[T]):
    """A stack holds items of type T, and gives back the newest first."""

    def __init__(self) -> None:
        """Make an empty stack."""
        self._items: list[T] = []  # The top is the end of the list.

    def push(self, item: T) -> None:
        """Put an item on top.

        Args:
            item: The item to add.
        """
        self._items.append(item)

    def pop(self) -> T:
        """Remove the top item.

        Returns:
            The item that was on top.

        Raises:
            IndexError: If the stack is empty.
        """
        if self.empty():
            raise IndexError("cannot pop an empty stack")
        return self._items.pop()

    def peek(self) -> T:
        """Look at the top item without removing it.

        Returns:
            The item on top.

        Raises:
            IndexError: If the stack is empty.
        """
        if self.empty():
            raise IndexError("cannot peek at an empty stack")
        return self._items[-1]

    def empty(self) -> bool:
        """Tell whether the stack is empty.

        Returns:
            True if it holds no items.
        """
        return not self._items

    def __str__(self) -> str:
        """Write the stack as text.

        Returns:
            The items from top to bottom, with spaces between them.
        """
        return " ".join(str(item) for item in reversed(self._items))
