"""One seat's game, boiled down to plain JSON that can be kept, so that it is judged only once."""

from typing import TypedDict

from littlegames.bots.coach.judging import review
from littlegames.bots.levels import BUILT_IN, LEVELS
from littlegames.mindreader.cards import TYPES
from littlegames.records import Record
from littlegames.records.mindreader import views_in
from littlegames.records.reading import names_in

from .choices import Choice, choice_at

VERSION = 1  # Raise it when a summary would come out differently, and kept ones are made again.
HUMAN, OTHER = "human", "bot"


class Summary(TypedDict):
    version: int
    player: str
    against: str  # the opponent's name
    opponent: str  # a level, HUMAN or OTHER
    result: str | None  # "won", "lost" or "drawn"; None while unfinished
    turns: int
    # The rest is filled only for a finished game that has been judged.
    played: dict[str, int]  # cards, by type
    decisions: int  # turns with two different cards to choose from
    cost: float  # of them all together, where 1 is a whole game
    choices: list[Choice]  # read only in the latest `habits.RECENT` games


def outline(record: Record, seat: int) -> Summary:
    """What a sound record says of a game without being replayed."""
    names, result = names_in(record), record.get("result")
    outcomes = {seat: "won", 1 - seat: "lost", None: "drawn"}
    return Summary(
        version=VERSION,
        player=names[seat],
        against=names[1 - seat],
        opponent=_kind_in(record, 1 - seat),
        result=outcomes[result.get("winner")] if result else None,
        turns=len(record["turns"]),
        played=dict.fromkeys(TYPES, 0),
        decisions=0,
        cost=0.0,
        choices=[],
    )


def summarise(record: Record, seat: int) -> Summary:
    """Replay and judge a game. Raises `ValueError` if it breaks the rules."""
    views = views_in(record)[seat]
    summary = outline(record, seat)
    if not summary["result"]:  # What they held is still a secret.
        return summary
    for view, exchange, turn in zip(views, views[-1].history, review(views)["turns"], strict=False):
        if exchange.mine:
            summary["played"][exchange.mine.type] += 1
        if exchange.mine and len(set(view.legal)) > 1:
            sound = {card: turn["mix"].get(card.id, 0.0) for card in view.legal}
            summary["choices"].append(choice_at(view, exchange.mine, sound))
            summary["decisions"] += 1
            summary["cost"] = round(summary["cost"] + turn["cost"], 4)
    return summary


def _kind_in(record: Record, seat: int) -> str:
    seats = record.get("seats")
    kind = seats[seat] if isinstance(seats, list) and len(seats) == 2 else OTHER
    if kind == HUMAN:
        return HUMAN
    level = BUILT_IN.get(str(kind))
    return next((name for name in LEVELS if LEVELS[name] is level), OTHER)
