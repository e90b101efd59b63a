"""Everything that a browser may send.

An action may arrive long after it was chosen, as the page keeps it while the line is down. So
each one can name what it is about, and then does nothing to any other game, turn or offer.
A new invite starts the count of games again, so it can also name the table's `invite_number`.
"""

import secrets
from datetime import date
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from littlegames.card_tables.card_sets import shipped_sets
from littlegames.web.limits import RefusedError

T = TypeVar("T")
SECRET = r"^[A-Za-z0-9_-]{22,64}$"  # a seat's token or a player's key, as a browser makes them
MOST_SEATS = 200
MOST_DAYS = 10_000


class Strict(BaseModel):
    model_config = ConfigDict(strict=True)


class Claim(Strict):
    token: str = Field(default_factory=lambda: secrets.token_urlsafe(24), pattern=SECRET)


class Guest(Claim):
    name: str = ""
    key: str | None = Field(None, pattern=SECRET)
    recorded: bool = True


class Tokens(Strict):
    tokens: list[Annotated[str, Field(max_length=200)]] = Field(max_length=MOST_SEATS)


class NamedTable(Strict):
    name: str
    text: str


AskedSet = str | NamedTable  # a shipped set's name, or a card table


class HouseRules(Strict):
    rules: dict[str, Any] = {}
    cards: Any = None  # read as ASKED_SETS, as it may also be among the rules

    @property
    def brings_cards(self) -> bool:
        """Whether there may be a card table to read, and not just the names of shipped sets."""
        no_table = [None, *shipped_sets()]
        for given in (self.cards, self.rules.get("cards")):
            sets = given if isinstance(given, list) else [given]
            if any(each not in no_table for each in sets):
                return True
        return False


class NewTable(Guest, HouseRules):
    opponent: str


class RulesToTry(HouseRules):
    game: Literal["mindreader", "silly"] = "mindreader"


class Draft(Strict):
    rows: list[dict[str, Any]]  # The route refuses too many, in words that the workshop can show.


class SillyDeal(Strict):
    names: tuple[str, str] = ("", "")
    rules: dict[str, Any] = {}
    deck: str = ""  # as in a deck file; shuffled if blank
    start: Annotated[int, Field(ge=0)] = 0
    unfinished: bool = False  # if it comes from a record with no result


class Practice(Strict):
    record: dict[str, Any]
    seat: Literal[0, 1]
    turn: int
    seed: str = Field(max_length=64)
    moves: list[str | None] = []  # the player's, from that turn on


class Puzzle(Strict):
    key: str | None = Field(None, pattern=SECRET)  # whose costly choices come first
    done: list[str] = []  # the ids of puzzles that are not wanted
    lessons: list[str] = []  # of the puzzle before, which this one should not teach again


class Streak(Strict):
    days: list[date] = Field(max_length=MOST_DAYS)  # on which the daily puzzle was solved


class LadderGame(Claim):
    rival: str | None = None  # the next one, unless another is named
    recorded: bool = True


class ChooseDeck(Strict):
    type: Literal["deck"]
    deck: str


class SkipTutorial(Strict):
    type: Literal["skip"]


class StartAgain(Strict):
    type: Literal["restart"]
    climb: int | None = None  # the number of the one to end; a damaged one needs none


class Sent(Strict):
    id: str | None = Field(None, max_length=64)  # asks for `done`, and makes a repeat harmless
    invite_number: int | None = None


class Move(Sent):
    type: Literal["move"]
    game: int
    turn: int
    card: str | None


class Resign(Sent):
    type: Literal["resign"]
    game: int


class Decline(Sent):
    type: Literal["decline"]
    game: int
    offer: Literal["me", "opponent"] | None = None  # whose offer is meant; if None, either


class Rematch(Sent):
    type: Literal["rematch"]
    game: int
    recorded: bool = True


class Leave(Sent):
    type: Literal["leave"]
    game: int | None = None


class Close(Sent):
    type: Literal["close"]


class Reinvite(Sent):
    type: Literal["reinvite"]
    game: int | None = None


class Watch(Sent):
    type: Literal["watch"]
    on: bool


class Guess(Sent):
    type: Literal["guess"]
    choice: int | None  # a place among the guesses on offer, from 0; None passes


class Question(Sent):
    type: Literal["hint", "ping"]
    game: int | None = None  # These two name the turn that a hint is wanted for.
    turn: int | None = None


Action = Move | Resign | Rematch | Decline | Leave | Close | Reinvite | Watch | Guess
ACTION: TypeAdapter[Action] = TypeAdapter(Annotated[Action, Field(discriminator="type")])
MESSAGE: TypeAdapter[Action | Question] = TypeAdapter(
    Annotated[Action | Question, Field(discriminator="type")]
)
CLAIM, GUEST, NEW_TABLE = TypeAdapter(Claim), TypeAdapter(Guest), TypeAdapter(NewTable)
TOKENS, RULES_TO_TRY = TypeAdapter(Tokens), TypeAdapter(RulesToTry)
NAMED_TABLE = TypeAdapter(NamedTable)
DRAFT, SILLY_DEAL = TypeAdapter(Draft), TypeAdapter(SillyDeal)
PRACTICE, PUZZLE = TypeAdapter(Practice), TypeAdapter(Puzzle)
STREAK, LADDER_GAME = TypeAdapter(Streak), TypeAdapter(LadderGame)
ClimbChange = ChooseDeck | SkipTutorial | StartAgain
CLIMB_CHANGE: TypeAdapter[ClimbChange] = TypeAdapter(
    Annotated[ClimbChange, Field(discriminator="type")]
)
ASKED_SETS: TypeAdapter[AskedSet | list[AskedSet]] = TypeAdapter(
    # The limit stops a long list at once. Without it, every wrong entry would be described.
    AskedSet | Annotated[list[AskedSet], Field(min_length=1, max_length=2)]
)


def parse(kind: TypeAdapter[T], data: str | bytes) -> T:
    try:
        return kind.validate_json(data)
    except ValidationError as error:
        first = error.errors()[0]
        cause = ": ".join([*map(str, first["loc"][-1:]), first["msg"]])
        raise RefusedError(f"that message is malformed ({cause:.200})") from None
