"""Everything that a browser may send."""

from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from littlegames.mindreader.card_set import CLASSIC

from .limits import RefusedError

T = TypeVar("T")


class Strict(BaseModel):
    model_config = ConfigDict(strict=True)


class Guest(Strict):
    name: str = ""


class NamedTable(Strict):
    name: str
    text: str


AskedSet = str | NamedTable  # a shipped set's name, or a card table


class NewTable(Guest):
    opponent: str
    rules: dict[str, Any] = {}
    cards: Any = None  # read as ASKED_SETS, as it may also be among the rules

    @property
    def brings_cards(self) -> bool:
        given = (self.cards, self.rules.get("cards"))
        return any(each not in (None, CLASSIC, [CLASSIC]) for each in given)


class SillyDeal(Strict):
    names: tuple[str, str] = ("", "")
    rules: dict[str, Any] = {}
    deck: str = ""  # as in a deck file; shuffled if blank
    start: Annotated[int, Field(ge=0)] = 0


class Move(Strict):
    type: Literal["move"]
    game: int
    turn: int
    card: str | None


class AboutGame(Strict):
    type: Literal["resign", "rematch", "decline"]
    game: int


class Plain(Strict):
    type: Literal["leave", "hint", "ping"]


Message = Move | AboutGame | Plain
MESSAGE: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="type")])
GUEST, NEW_TABLE, SILLY_DEAL = TypeAdapter(Guest), TypeAdapter(NewTable), TypeAdapter(SillyDeal)
ASKED_SETS: TypeAdapter[AskedSet | list[AskedSet]] = TypeAdapter(AskedSet | list[AskedSet])


def parse(kind: TypeAdapter[T], data: str | bytes) -> T:
    try:
        return kind.validate_json(data)
    except ValidationError as error:
        first = error.errors()[0]
        cause = ": ".join([*map(str, first["loc"][-1:]), first["msg"]])
        raise RefusedError(f"that message is malformed ({cause:.200})") from None
