"""A card, and the three types of card."""

from __future__ import annotations

import unicodedata
from abc import ABC, abstractmethod
from functools import lru_cache, total_ordering
from typing import TYPE_CHECKING, Any, ClassVar

from littlegames.support.names import isolated

from .classic import CLASSIC_FIGURES
from .effects import TYPES, Effect, Figures, check_effects, effects_of, figures_of, fit_a_table

if TYPE_CHECKING:
    from ..play import Play

NO_EFFECT = "no effect"
OWN_RULES = "has rules of its own"  # for a card with code but no text
LONGEST_CARD_NAME = 24
# Attributes that look as if they stated a figure, and the effect to write for each.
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
    """The runs of letters, marks and digits in lower case, as in "second-wind".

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
    __slots__ = ()

    @abstractmethod
    def play_card(self, play: Play) -> None:
        """Do what the card does when it lands."""


@total_ordering
class Card(Playable):
    """An immutable card. A subclass states its `name` and `effects`; the rest follows."""

    __slots__ = ()  # Games and bots share each card, so none may write on it.
    effects: ClassVar[tuple[Effect, ...]] = ()

    # True of a whole type.
    type: ClassVar[str]
    bare_text: ClassVar[str] = NO_EFFECT  # the text of a card with no effects
    first_clause: ClassVar[str] = ""  # how any other's begins
    foe: ClassVar[str] = "opposing card"
    lands_on_a_tie: ClassVar[bool] = True

    # Worked out for each card.
    id: ClassVar[str]
    text: ClassVar[str]
    sort_key: ClassVar[tuple[int, int, str]]
    has_own_code: ClassVar[bool]  # A row of a card table could not say what it does.
    figures: ClassVar[Figures]

    def __init_subclass__(cls) -> None:
        """Work out what a new class leaves unsaid. Python calls this once for each."""
        stated = dict(vars(cls))
        cls._refuse_stated_figures()
        check_effects(cls.effects)
        cls.figures = figures_of(cls.effects)
        cls.has_own_code = cls._changes_the_rules() or not fit_a_table(cls.effects)
        if "text" not in stated:
            cls.text = cls._write_text()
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
        rules = {"beats", "lands", "lands_on_a_tie", "show_card", "play_card"}
        return any(rules & vars(each).keys() for each in foreign)

    @classmethod
    def _write_text(cls) -> str:
        own_rules = OWN_RULES if cls._changes_the_rules() else ""
        if not cls.effects:
            return own_rules or cls.bare_text
        clauses = [cls.first_clause]
        clauses += [effect.text(cls.foe) for effect in cls.effects]
        clauses += [effect.cost_text for effect in cls.effects]
        clauses += [own_rules]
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
    """Beats a throw and loses to a block."""

    __slots__ = ()
    type = "attack"

    def beats(self, other: Card | None) -> bool:
        return other is None or isinstance(other, Throw)


class Block(Card):
    """Beats an attack and loses to a throw. It returns to the hand when it wins."""

    __slots__ = ()
    type = "block"
    bare_text = "returns to your hand"
    first_clause = "returns"
    foe = "blocked attack"
    lands_on_a_tie = False  # Two blocks have nothing to stop.

    def beats(self, other: Card | None) -> bool:
        return other is None or isinstance(other, Attack)

    def play_card(self, play: Play) -> None:
        """Return, and have the card's other effects if there was an attack to block."""
        play.return_to_hand()
        if play.opposed:
            super().play_card(play)


class Throw(Card):
    """Beats a block and loses to an attack."""

    __slots__ = ()
    type = "throw"

    def beats(self, other: Card | None) -> bool:
        return other is None or isinstance(other, Block)


TYPE_CLASSES = {"attack": Attack, "block": Block, "throw": Throw}


@lru_cache(maxsize=4096)  # A set that is read again gets the very cards, which compare at once.
def make_card(name: str, card_type: str, figures: Figures, card_id: str = "") -> Card:
    """Make a card just as a few-line subclass of its type would."""
    body: dict[str, Any] = {"__slots__": (), "name": name, "effects": effects_of(figures)}
    body["id"] = card_id or id_of(name)
    # The class is in no module, so a worker process is told how to make it again.
    body["__reduce__"] = lambda card: (make_card, (name, card_type, figures, card_id))
    card: Card = type("TableCard", (TYPE_CLASSES[card_type],), body)()
    return card


def renamed(card: Card, name: str) -> Card:
    if not card.has_own_code:
        return make_card(name, card.type, card.figures)
    twin: Card = type(type(card).__name__, (type(card),), {"name": name, "text": card.text})()
    return twin
