"""What all cards share."""

from __future__ import annotations

from abc import abstractmethod
from functools import total_ordering
from typing import TYPE_CHECKING, ClassVar

from .effects import Effect, figures_of, fit_a_table
from .figures import Figures
from .naming import id_of
from .playable import Playable

if TYPE_CHECKING:
    from ..play import Play

NO_EFFECT = "no effect"
ORDERED: list[Card] = []  # the cards that the game comes with, in their order


@total_ordering
class Card(Playable):
    """An immutable card. A subclass states its `name` and `effects`; the rest follows."""

    __slots__ = ()
    effects: ClassVar[tuple[Effect, ...]] = ()
    basic: ClassVar[bool] = False  # one of the plain cards that the house rule `basics` counts

    # True of a whole type.
    type: ClassVar[str]
    bare_text: ClassVar[str] = NO_EFFECT  # the text of a card with no effects
    first_clause: ClassVar[str] = ""  # how any other's begins
    foe: ClassVar[str] = "opposing card"
    lands_on_a_tie: ClassVar[bool] = True

    # Worked out for each card.
    id: ClassVar[str]
    text: ClassVar[str]
    order: ClassVar[int]  # its place among the classic cards; any other comes after them
    sort_key: ClassVar[str]  # its place and then its id, as text, which compares quickly
    has_own_code: ClassVar[bool]  # A row of a card table could not say what it does.
    figures: ClassVar[Figures]

    def __init_subclass__(cls) -> None:
        """Work out what a new class leaves unsaid. Python calls this once for each."""
        stated = dict(vars(cls))
        cls.figures = figures_of(cls.effects)
        cls.has_own_code = cls._changes_the_rules() or not fit_a_table(cls.effects)
        if "text" not in stated:
            cls.text = cls._write_text()
        if "name" in stated and "id" not in stated:
            cls.id = id_of(stated["name"])
        if "order" in stated:
            cls.sort_key = f"{cls.order:09.1f}"
        elif hasattr(cls, "id"):
            cls.take_place()

    @classmethod
    def take_place(cls) -> None:
        """Set where the card sorts: by type, the classic cards first, and then by id."""
        same_type = {card.id: place for place, card in enumerate(ORDERED) if card.type == cls.type}
        after_them = max(same_type.values(), default=0) + 0.5
        cls.order = same_type.get(cls.id, len(ORDERED))
        cls.sort_key = f"{same_type.get(cls.id, after_them):09.1f} {cls.id}"

    @classmethod
    def _changes_the_rules(cls) -> bool:
        """Whether a class from outside this package says how the card wins or acts."""
        foreign = [
            each for each in cls.__mro__ if not each.__module__.startswith(f"{__package__}.")
        ]
        rules = {"beats", "lands", "lands_on_a_tie", "show_card", "play_card"}
        return any(rules & vars(each).keys() for each in foreign)

    @classmethod
    def _write_text(cls) -> str:
        if not cls.effects:
            return cls.bare_text
        clauses = [cls.first_clause]
        clauses += [effect.text(cls.foe) for effect in cls.effects]
        clauses += [effect.cost_text for effect in cls.effects]
        return "; ".join(clause for clause in clauses if clause)

    @property
    @abstractmethod
    def name(self) -> str:
        """`Card` and the three types have no name, which keeps them abstract."""

    def beats(self, other: Card | None) -> bool:
        """Any card beats no card; each type says what else it beats."""
        return other is None

    def lands(self, other: Card | None, tie_effects: bool) -> bool:
        """Whether the card takes effect: it wins, or ties and may land all the same."""
        if tie_effects and self.lands_on_a_tie:
            return other is None or not other.beats(self)
        return self.beats(other)

    def show_card(self, play: Play) -> None:
        """Do what happens win, lose or tie; for most cards, nothing."""
        for effect in self.effects:
            effect.pay(play)

    def play_card(self, play: Play) -> None:
        for effect in self.effects:
            effect.apply(play)

    def __eq__(self, other: object) -> bool:
        """Cards are equal if they have the same name and do the same."""
        if getattr(other, "id", None) != self.id:
            return False
        return type(other) is type(self) or (
            isinstance(other, Card)
            and (self.name, self.type, self.figures) == (other.name, other.type, other.figures)
            and not (self.has_own_code or other.has_own_code)
        )

    def __hash__(self) -> int:
        return hash(self.id)

    def __lt__(self, other: Card) -> bool:
        """Attacks come first, then blocks, then throws."""
        if not isinstance(other, Card):
            return NotImplemented
        return self.sort_key < other.sort_key

    def __str__(self) -> str:
        return f"{self.name} ({self.type}): {self.text}"

    def __repr__(self) -> str:
        return f"<{self.id}>"
