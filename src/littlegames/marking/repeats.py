"""Telling a program that deals the same cards again from one that was merely unlucky."""

from math import lgamma, log
from typing import Generic, TypeVar

from .recorded import Deal

Place = TypeVar("Place")  # where a record is
LEAST_CHANCE = 1e-6  # Repeats that are less likely than this are not put down to luck.


class Deals(Generic[Place]):
    """The deals of a set of records. With a tiny deck, or very many games, some do repeat."""

    def __init__(self) -> None:
        self._first_places: dict[int, Place] = {}
        self._repeats: list[tuple[Place, Place]] = []
        self._expected_repeats = 0.0  # at the most, from a fair shuffle

    def add(self, deal: Deal, place: Place) -> None:
        """Count a record's deal."""
        self._expected_repeats += len(self._first_places) * deal.chance
        if (key := hash(deal.cards)) in self._first_places:
            self._repeats.append((place, self._first_places[key]))
        else:
            self._first_places[key] = place

    def unfair_repeats(self) -> list[tuple[Place, Place]]:
        """Each repeat with the first record to have its deal, unless luck could explain them."""
        count, expected = len(self._repeats), self._expected_repeats
        if not count or not expected:
            return self._repeats
        # The chance of so many repeats is at most expected ** count / count!.
        log_of_chance = count * log(expected) - lgamma(count + 1)
        return self._repeats if log_of_chance < log(LEAST_CHANCE) else []
