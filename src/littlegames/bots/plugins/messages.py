"""What passes between the referee and a bot's process: lists of calls, and of their answers."""

import pickle
from typing import IO, Any, NamedTuple

from littlegames.mindreader import CARDS, Card, Exchange, Rules, Side, View

# A call is one of these, a match's number, and what the call needs.
LOAD, RULES, BEGIN, CHOOSE, GAME_OVER, END = range(6)
Call = tuple[int, int, Any]

NOT_LOADED = "did not load: "  # begins the text of such a failure
# The file that both have mapped begins with the count of calls begun, and of calls ended.
BEGUN, ENDED = range(2)
PROGRESS_BYTES = 16
PROTOCOL = 3  # With later ones, a lasting `Unpickler` could not overwrite an earlier memory.

_named = tuple.__new__  # makes a named tuple in a third of the usual time


class Failure(NamedTuple):
    """The answer to a call that went wrong."""

    kind: str  # "load", "raised", "illegal", "exit", "memory" or "timeout"
    text: str  # goes on from "it"


class Loaded(NamedTuple):
    """The answer to LOAD."""

    slow: bool  # Its file takes long to run, so each copy is dear.
    debugs: bool  # It may stop at a breakpoint.


def classic_card(place: int) -> Card:
    return CARDS[place]


class Sender(pickle.Pickler):
    """Sends calls to one lasting `Unpickler`. Only the first message is remembered by both.

    That one holds the game's cards, so later a card takes two bytes and is always the same object.
    """

    def __init__(self, pipe: IO[bytes]) -> None:
        super().__init__(pipe, PROTOCOL)
        self._pipe = pipe

    def send(self, calls: list[Call]) -> None:
        self.dump(calls)
        self._pipe.flush()
        self.fast = True

    def reducer_override(self, value: Any) -> Any:
        places = (place for place, card in enumerate(CARDS) if card is value)
        return next(((classic_card, (place,)) for place in places), NotImplemented)


def opening(rules: Rules) -> Call:
    """The first call of a `Sender`."""
    return RULES, 0, (rules, rules.deck(), rules.swapped().deck())


def pack(view: View, told: int) -> tuple[Any, ...]:
    """A view as plain tuples, which pickle fast, less the `told` exchanges that the bot has."""
    turn, _, hand, legal, deck, history, result, me, opponent = view
    news = [*map(tuple, history[told:])]
    return turn, hand, None if legal == hand else legal, deck, news, result, me[:], opponent[:]


def unpack(packed: tuple[Any, ...], rules: Rules, history: tuple[Exchange, ...]) -> View:
    turn, hand, legal, deck, news, result, me, opponent = packed
    for exchange in news:
        history += (_named(Exchange, exchange),)
    me, opponent = _named(Side, me), _named(Side, opponent)
    legal = hand if legal is None else legal
    return _named(View, (turn, rules, hand, legal, deck, history, result, me, opponent))
