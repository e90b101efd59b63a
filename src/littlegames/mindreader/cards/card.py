"""A card, and the three types of card."""

from __future__ import annotations

import unicodedata
from abc import ABC, abstractmethod
from functools import lru_cache, total_ordering
from typing import TYPE_CHECKING, Any, ClassVar

from littlegames.support.names import isolated

from .classic import CLASSIC_FIGURES
from .clauses import RETURNS, TYPES, Clause, clauses_for_type, meaning_of
from .effects import Effect, clauses_in
from .figures import Figures, are_in_range, clauses_of, figures_of
from .resolve import (
    CARD_TYPE,
    NO_TYPE,
    PLAIN,
    SPEED,
    TIES_AND_LANDS,
    UNOPPOSED,
    WINS,
    meeting_of,
    script_of,
)
from .text import check_limits, phrases_of, read_text, text_of

if TYPE_CHECKING:
    from ..play import Play

OWN_RULES = "has rules of its own"  # for a card with code but no text
LONGEST_CARD_NAME = 24
# Attributes that an author might set by mistake, as in `damage = 4`, and the effect to suggest
# instead.
NOT_EFFECTS = {
    ("damage",): "Damage(4)",
    ("heal", "heals"): "Heal(2)",
    ("draw", "draws"): "Draw(1)",
    ("ban", "bans"): 'Ban("attack")',
    ("disarm", "disarms"): "ForceDiscard()",
    ("steal", "steals"): "Steal()",
    ("probe", "probes"): "Probe()",
    ("all_in", "discards_per_damage"): "StakeHand(1, 2)",
}


def id_of(name: str) -> str:
    """A card's id: the words of its name in lower case, joined by hyphens, as in "second-wind".

    Each + at the end is a word too, so that Hook+ is "hook-plus".
    """
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    spaced = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in folded)
    pluses = folded[len(folded.rstrip("+ ")) :].count("+")
    return "-".join(spaced.split() + ["plus"] * pluses)


def spelling_of(words: str) -> str:
    """What a person must get right when typing a name or an id: the id without hyphens."""
    return id_of(words).replace("-", "")


class Playable(ABC):
    """Anything that has a `play_card`. This is the interface that the assignment asks for."""

    __slots__ = ()

    @abstractmethod
    def play_card(self, play: Play) -> None:
        """Do what the card does when it lands."""


def _is_within_limits(card_type: str, clauses: tuple[Clause, ...]) -> bool:
    try:
        check_limits(card_type, clauses)
    except ValueError:
        return False
    return True


def _columns_say_all(card_type: str, clauses: tuple[Clause, ...]) -> bool:
    figures = figures_of(clauses)
    from_columns = clauses_for_type(card_type, clauses_of(figures))
    return are_in_range(figures) and meaning_of(from_columns) == meaning_of(clauses)


@total_ordering
class Card(Playable):
    """A card, which never changes. To make one, subclass its type and give a name and a text:

    ```python
    class Scorch(Attack):
        name = "Scorch"
        text = "2 damage; if it loses, 1 damage"
    ```

    A class may give `effects` in place of the text. Everything else is worked out from those.

    Attributes:
        name: The name that is printed on it, such as "Second Wind".
        id: The name as records and bots spell it, such as "second-wind".
        type: One of "attack", "block" and "throw".
        text: What it does, in the words that are printed on it.
        clauses: Everything that it does, as one `Clause` for each part of its text.
        figures: What it does when it lands, leaving out any clause with a condition.
    """

    __slots__ = ()  # Games and bots share each card, so none may write on it.
    effects: ClassVar[tuple[Effect | Clause, ...]] = ()
    type: ClassVar[str]

    # Worked out for each card.
    id: ClassVar[str]
    text: ClassVar[str]
    clauses: ClassVar[tuple[Clause, ...]]
    figures: ClassVar[Figures]
    fits_columns: ClassVar[bool]  # Its figures say all that it does, so it needs no text.
    has_own_code: ClassVar[bool]  # A row of a card table could not say what it does.
    script: ClassVar[tuple[int, ...]]  # its clauses in the form that `resolve` reads
    sort_key: ClassVar[tuple[int, int, str]]

    def __init_subclass__(cls) -> None:
        """Work out what a new class leaves unsaid. Python calls this once for each."""
        stated, card_type = dict(vars(cls)), getattr(cls, "type", "")
        cls._refuse_stated_figures()
        is_text_alone = "text" in stated and not ("effects" in stated or cls._changes_the_rules())
        if is_text_alone:
            cls.effects = read_text(stated["text"])
        cls.clauses = clauses = clauses_for_type(card_type, clauses_in(cls.effects))
        if is_text_alone:
            check_limits(card_type, clauses)
        cls.script, cls.figures = script_of(card_type, clauses), figures_of(clauses)
        cls.has_own_code = cls._changes_the_rules() or not _is_within_limits(card_type, clauses)
        cls.fits_columns = not cls.has_own_code and _columns_say_all(card_type, clauses)
        if is_text_alone or "text" not in stated:
            cls.text = cls._write_text(card_type)
        if "name" in stated and "id" not in stated:
            cls.id = id_of(stated["name"])
        if hasattr(cls, "id"):
            classic = [id_of(name) for name in CLASSIC_FIGURES[cls.type]]
            place = classic.index(cls.id) if cls.id in classic else len(classic)
            cls.sort_key = TYPES.index(cls.type), place, cls.id

    @classmethod
    def _refuse_stated_figures(cls) -> None:
        for names, effect in NOT_EFFECTS.items():
            for name in names:
                if hasattr(cls, name) and not callable(getattr(cls, name)):
                    cure = f"state it as an effect, as in `effects = ({effect},)`"
                    raise ValueError(f"`{name} = ...` would do nothing; {cure}")

    @classmethod
    def _changes_the_rules(cls) -> bool:
        """Whether a class from outside this module says how the card wins or acts."""
        foreign = [each for each in cls.__mro__ if each.__module__ != __name__]
        rules = {"beats", "lands", "play_card"}
        return any(rules & vars(each).keys() for each in foreign)

    @classmethod
    def _write_text(cls, card_type: str) -> str:
        if not cls._changes_the_rules():
            return text_of(card_type, cls.clauses)
        # This is a block with no other clause, and its own code might not return it.
        if cls.clauses == (RETURNS,):
            return OWN_RULES
        return "; ".join([*phrases_of(card_type, cls.clauses), OWN_RULES])

    @property
    @abstractmethod
    def name(self) -> str:
        """`Card` and the three types have no name, which keeps them abstract."""

    def beats(self, other: Card | None) -> bool:
        """Whether this card wins against another, by its type or its speed. Any card beats None."""
        return self._meeting(other, tie_effects=False) in (WINS, UNOPPOSED)

    def lands(self, other: Card | None, tie_effects: bool) -> bool:
        """Whether the card takes effect: it wins, or it ties and the rules let ties land."""
        return self.beats(other) or self._meeting(other, tie_effects) == TIES_AND_LANDS

    def _meeting(self, other: Card | None, tie_effects: bool) -> int:
        mine = self.script
        if other is None:
            return meeting_of(mine[CARD_TYPE], mine[SPEED], NO_TYPE, PLAIN, tie_effects)
        theirs = other.script
        return meeting_of(
            mine[CARD_TYPE], mine[SPEED], theirs[CARD_TYPE], theirs[SPEED], tie_effects
        )

    def play_card(self, play: Play) -> None:
        """Do what the clauses say. A card with code of its own replaces this, or adds to it."""
        play.follow(self.clauses)

    def __eq__(self, other: object) -> bool:
        """Cards are equal if they have the same name and do the same."""
        if getattr(other, "id", None) != self.id:
            return False
        return type(other) is type(self) or (
            isinstance(other, Card)
            and (self.name, self.type) == (other.name, other.type)
            and (
                self.clauses == other.clauses
                or meaning_of(self.clauses) == meaning_of(other.clauses)
            )
            and not (self.has_own_code or other.has_own_code)
        )

    @property
    def label(self) -> str:
        """The name as it stands among other words, which a right-to-left one must not reorder."""
        return isolated(self.name)

    def __hash__(self) -> int:
        return hash(self.id)

    def __lt__(self, other: Card) -> bool:
        """Cards sort by type, then the classic ones in their order, then by id."""
        if not isinstance(other, Card):
            return NotImplemented
        return self.sort_key < other.sort_key

    def __str__(self) -> str:
        return f"{self.name} ({self.type}): {self.text}"

    def __repr__(self) -> str:
        return f"<{self.id}>"


class Attack(Card):
    """A card that beats a throw and loses to a block."""

    __slots__ = ()
    type = "attack"


class Block(Card):
    """A card that beats an attack and loses to a throw. It returns to the hand when it wins."""

    __slots__ = ()
    type = "block"


class Throw(Card):
    """A card that beats a block and loses to an attack."""

    __slots__ = ()
    type = "throw"


TYPE_CLASSES = {"attack": Attack, "block": Block, "throw": Throw}
NO_FIGURES = Figures()


# Reading a set again gives the same card objects, which are quick to compare.
@lru_cache(maxsize=4096)
def make_card(
    name: str,
    card_type: str,
    figures: Figures = NO_FIGURES,
    card_id: str = "",
    clauses: tuple[Clause, ...] = (),
) -> Card:
    """Make the card of a table's row, which does what its figures and its clauses say together.

    Raises `ValueError` if the clauses contradict each other, or pass a table's limits.
    """
    stated = clauses_for_type(card_type, clauses_of(figures) + clauses)
    check_limits(card_type, stated)
    body: dict[str, Any] = {"__slots__": (), "name": name, "effects": stated}
    body["id"] = card_id or id_of(name)
    # Pickle cannot find this class by name, so tell a worker process how to make it again.
    body["__reduce__"] = lambda card: (make_card, (name, card_type, figures, card_id, clauses))
    card: Card = type("TableCard", (TYPE_CLASSES[card_type],), body)()
    return card


def renamed(card: Card, name: str) -> Card:
    if not card.has_own_code:
        return make_card(name, card.type, clauses=card.clauses)
    body = {"name": name, "text": card.text, "effects": card.effects}
    twin: Card = type(type(card).__name__, (type(card),), body)()
    return twin
