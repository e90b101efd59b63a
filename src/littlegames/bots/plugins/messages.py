"""What passes between the referee and a bot's process: lists of calls, and of their answers."""

import io
import pickle
import struct
from typing import IO, Any, NamedTuple

from littlegames.mindreader import Card, Exchange, Rules, Side, View

# A call is one of these, a match's number, and what the call needs.
LOAD, RULES, BEGIN, CHOOSE, GAME_OVER, END = range(6)
Call = tuple[int, int, Any]

NOT_LOADED = "did not load: "  # begins the text of such a failure
LENGTH = struct.Struct("<I")
# The file that both have mapped begins with the count of calls begun, and of calls ended.
BEGUN, ENDED = range(2)
PROGRESS_BYTES = 16

kinds: list[Card] = []  # in a bot's process, the cards of the game


class Failure(NamedTuple):
    """The answer to a call that went wrong."""

    kind: str  # "load", "raised", "illegal", "exit", "memory" or "timeout"
    text: str  # goes on from "it"


class Loaded(NamedTuple):
    """The answer to LOAD."""

    slow: bool  # Its file takes long to run, so each copy is dear.
    debugs: bool  # It may stop at a breakpoint.


def card_at(place: int) -> Card:
    return kinds[place]


class _Packer(pickle.Pickler):
    places: dict[str, int]

    def reducer_override(self, value: Any) -> Any:
        """A card goes as its number, so that the bot always meets the same object."""
        if self.places and isinstance(value, Card):
            return card_at, (self.places[value.id],)
        return NotImplemented


def send(pipe: IO[bytes], message: object, places: dict[str, int] | None = None) -> None:
    packer = _Packer(packed := io.BytesIO(), pickle.HIGHEST_PROTOCOL)
    packer.places = places or {}
    packer.dump(message)
    pipe.write(LENGTH.pack(packed.tell()) + packed.getvalue())
    pipe.flush()


def receive(pipe: IO[bytes]) -> Any:
    """Raises `EOFError` if the other end has gone."""
    if len(head := pipe.read(LENGTH.size)) == LENGTH.size:
        (length,) = LENGTH.unpack(head)
        if len(body := pipe.read(length)) == length:
            return pickle.loads(body)
    raise EOFError


def pack(view: View, told: int) -> tuple[Any, ...]:
    """A view as plain tuples, which pickle fast, less the `told` exchanges that the bot has."""
    turn, _, hand, legal, deck, history, result, me, opponent = view
    news = [tuple(exchange) for exchange in history[told:]]
    return turn, hand, legal, deck, news, result, tuple(me), tuple(opponent)


def unpack(packed: tuple[Any, ...], rules: Rules, history: tuple[Exchange, ...]) -> View:
    turn, hand, legal, deck, news, result, me, opponent = packed
    history += tuple(map(Exchange._make, news))
    return View(turn, rules, hand, legal, deck, history, result, Side(*me), Side(*opponent))
