"""From a game of either kind to its record, and back."""

from collections.abc import Callable

from littlegames.mindreader import Game
from littlegames.silly import GameModel
from littlegames.support.names import NAMES

from . import mindreader, silly
from .decoding import NOT_A_RECORD
from .reading import FORMATS, Record, expect

GAMES = ("silly", "mindreader")


def record_of(game: Game | GameModel) -> Record:
    """The record of a game, finished or not, ready for `json.dump`."""
    return mindreader.record_of(game) if isinstance(game, Game) else silly.record_of(game, NAMES)


def replay(record: Record, advance: Callable[[int], None] = lambda turns: None) -> Game | GameModel:
    """Play a record through its engine, and return the game as the record leaves it.

    Raises `ValueError`, naming the first turn at fault, if it breaks the rules.
    `advance` is told of the turns of a long Silly deal as they pass.
    """
    return (
        silly.replay(record, advance) if game_in(record) == "silly" else mindreader.replay(record)
    )


def game_in(record: Record) -> str:
    """Which game a record holds, if this version can read it."""
    if len(record.keys() & {"format", "game", "players", "result"}) < 2:
        raise ValueError(NOT_A_RECORD)
    version = expect(record.get("format"), int, '"format"')
    if version not in FORMATS:
        raise ValueError(f"format {version!s:.20} is unknown; this version reads formats 1 to 3")
    game = expect(record.get("game"), str, '"game"')
    if game not in GAMES:
        raise ValueError(f'"game" must be "silly" or "mindreader", but is {game[:24]!r}')
    return game


def require_mindreader(record: Record) -> None:
    """Refuse a Silly record where only a game with choices makes sense."""
    if game_in(record) != "mindreader":
        raise ValueError("it is a Silly Card Game record, which has no choices; use replay")
