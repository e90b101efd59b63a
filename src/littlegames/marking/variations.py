"""One way in which a student's program may differ from our rules."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import TypeVar

Engine = TypeVar("Engine")


@dataclass(frozen=True, eq=False)
class Variation:
    """A mistake, or another fair reading of the assignment, in a form that can be played.

    Several may share a sentence, where programs make one mistake in different ways.
    """

    sentence: str  # what the student is told
    engine: type | None = None  # a subclass of the game's engine, with one step changed
    rules: Mapping[str, int] = field(default_factory=dict)  # house rules that it plays by
    cards: Mapping[str, str] = field(default_factory=dict)  # another text, by classic card's id
    last_resort: bool = False  # It fits so many programs that any other mistake is named first.


Variations = tuple[Variation, ...]


@cache
def engine_with(variations: Variations, engine: type[Engine]) -> type[Engine]:
    """A subclass of `engine` that has the changed steps of all the variations."""
    changes = [each.engine for each in variations if each.engine]
    return type("StudentEngine", (*changes, engine), {}) if changes else engine
