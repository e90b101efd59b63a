"""One seat's game, boiled down to plain JSON that can be kept, so that it is judged only once."""

import json
import time
from collections.abc import Sequence
from contextlib import suppress
from math import inf
from typing import NamedTuple, TypedDict

from littlegames.bots.coach.judging import review
from littlegames.bots.levels import BUILT_IN, LEVELS
from littlegames.mindreader.cards import TYPES
from littlegames.records import Record
from littlegames.records.mindreader import views_in
from littlegames.records.reading import names_in

from .choices import Choice, choice_at
from .stored import StoredGame, checked

VERSION = 1  # Raise it when a summary would come out differently, and kept ones are made again.
BRIEF = 0  # the version of a summary that must be made again before habits are read from it
JUDGED = 100  # Only a player's latest so many finished games are judged, to stay quick.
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


class PastGame(NamedTuple):
    number: int
    seat: int
    summary: Summary
    saved: float | None = None
    table: str = ""


class Summarised(NamedTuple):
    games: list[PastGame]  # oldest first, without those that are damaged
    to_cache: list[PastGame]  # whose summaries are new
    unjudged: int  # for want of time


def summarise_stored(stored: Sequence[StoredGame], seconds: float = inf) -> Summarised:
    """One player's games, oldest first. What is not cached is judged, from the latest back."""
    games, to_cache, finished, unjudged = [], [], 0, 0
    deadline = time.monotonic() + seconds
    for game in reversed(stored):
        summary = cached = _cached(game)
        put_off = False
        try:
            if finished >= JUDGED:
                summary = _in_brief(game, cached)
            elif summary is None or summary["version"] != VERSION:
                put_off = game.finished and time.monotonic() > deadline
                make = summarise if game.finished and not put_off else outline
                summary = make(checked(game.record()), game.seat)
        except ValueError:
            continue
        games.append(PastGame(game.number, game.seat, summary, game.saved, game.table))
        if summary is not cached and game.finished and not put_off:
            to_cache.append(games[-1])
        finished += game.finished
        unjudged += put_off
    return Summarised(games[::-1], to_cache, unjudged)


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


def _cached(game: StoredGame) -> Summary | None:
    with suppress(ValueError):
        summary: Summary = json.loads(game.summary or "")
        if isinstance(summary, dict) and summary.keys() >= Summary.__required_keys__:
            return summary
    return None


def _in_brief(game: StoredGame, cached: Summary | None) -> Summary:
    """An old game keeps its cost, and sheds the choices that are most of its size."""
    if cached and cached["version"] == BRIEF:
        return cached
    summary = cached or outline(checked(game.record()), game.seat)
    return {**summary, "version": BRIEF, "choices": []}


def _kind_in(record: Record, seat: int) -> str:
    seats = record.get("seats")
    kind = seats[seat] if isinstance(seats, list) and len(seats) == 2 else OTHER
    if kind == HUMAN:
        return HUMAN
    level = BUILT_IN.get(str(kind))
    return next((name for name in LEVELS if LEVELS[name] is level), OTHER)
