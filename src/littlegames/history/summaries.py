"""One seat's game, boiled down to plain JSON that can be kept, so that it is judged only once."""

import time
from collections.abc import Iterator, Sequence
from math import inf
from typing import Annotated, NamedTuple, NotRequired

from pydantic import Field, FiniteFloat, NonNegativeInt, TypeAdapter, ValidationError
from typing_extensions import TypedDict

from littlegames.bots.coach.judging import appraise, mix_for
from littlegames.bots.coach.review import reviews_of
from littlegames.bots.coach.verdict import Verdict, verdict_on
from littlegames.bots.levels import BUILT_IN, HUMAN, LEVELS, PLUG_IN
from littlegames.bots.rivals.roster import RIVALS
from littlegames.mindreader import Card, Rules, View
from littlegames.mindreader.cards import TYPES
from littlegames.records import Record
from littlegames.records.mindreader import rules_of, views_in
from littlegames.records.reading import names_in

from .choices import Choice, choice_at
from .mistake_kinds import KINDS, kind_of
from .stored import Damaged, StoredGame, checked, unless_damaged

VERSION = 6  # Raise it when a summary would come out differently, and kept ones are made again.
BRIEF = 0  # the version of a summary that must be made again before habits are read from it
JUDGED = 100  # Only this many of a player's latest finished games are judged, for speed.
DECIDED = 0.15  # With less of a chance than this for either side, little is left to lose.
RESULTS = ("won", "lost", "drawn")
RIVAL = "rival"  # any of the ladder's that has a tell
OPPONENTS = (*LEVELS, RIVAL, HUMAN, PLUG_IN)


def _one_of(words: Sequence[str]) -> object:
    return Field(pattern=f"^({'|'.join(words)})$")


class Summary(TypedDict):
    version: int
    player: str
    against: str  # the opponent's name
    opponent: Annotated[str, _one_of(OPPONENTS)]
    result: Annotated[str, _one_of(RESULTS)] | None  # None while unfinished
    turns: NonNegativeInt
    decks: tuple[str, str]  # the names of their own and the opponent's
    other_rules: bool  # house rules, or any deck but the classic one
    # The rest is filled only for a finished game that has been judged.
    played: Annotated[dict[Annotated[str, _one_of(TYPES)], int], Field(min_length=len(TYPES))]
    decisions: NonNegativeInt  # turns with two different cards to choose from
    cost: FiniteFloat  # the cost of all the choices together, where 1 is a whole game
    mistakes: dict[Annotated[str, _one_of(list(KINDS))], tuple[int, FiniteFloat]]  # choices, cost
    gain: NotRequired[FiniteFloat]  # by their choices, as in the review; not before version 6
    their_gain: FiniteFloat  # what the opponent's choices gained over `hard`'s mix
    counts: bool  # whether the game counts towards the player's strength
    choices: list[Choice]  # read only in the latest `habits.RECENT` games


CACHED = TypeAdapter(Summary)


class PastGame(NamedTuple):
    number: int
    seat: int
    summary: Summary
    saved: float | None = None
    table: str = ""
    by_bot: bool = False  # whether a file of records says that no person sat in this seat


class Summarised(NamedTuple):
    games: list[PastGame]  # oldest first, without those that are damaged
    to_cache: list[PastGame]  # whose summaries are new
    unjudged: int  # how many games were left unjudged for lack of time
    damaged: list[Damaged]


def summarise_stored(stored: Sequence[StoredGame], seconds: float = inf) -> Summarised:
    """One player's games, oldest first. What is not cached is judged, from the latest back."""
    games, to_cache, finished, unjudged = [], [], 0, 0
    damaged: list[Damaged] = []
    deadline = time.monotonic() + seconds
    for game in reversed(stored):
        summary = cached = _cached(game)
        put_off = False
        with unless_damaged(game, damaged.append):
            record = game.read()  # Read it even if a summary is cached, so that damage is noticed.
            if finished >= JUDGED:
                summary = _in_brief(cached or outline(checked(record), game.seat))
            elif summary is None or summary["version"] != VERSION:
                put_off = game.finished and time.monotonic() > deadline
                make = summarise if game.finished and not put_off else outline
                summary = make(checked(record), game.seat)
            games.append(PastGame(game.number, game.seat, summary, game.saved, game.table))
            if summary is not cached and game.finished and not put_off:
                to_cache.append(games[-1])
            finished += game.finished
            unjudged += put_off
    return Summarised(games[::-1], to_cache, unjudged, damaged[::-1])


def outline(record: Record, seat: int) -> Summary:
    """What a sound record says of a game without being replayed."""
    names, result = names_in(record), record.get("result")
    rules = rules_of(record)
    outcomes = {seat: "won", 1 - seat: "lost", None: "drawn"}
    return Summary(
        version=VERSION,
        player=names[seat],
        against=names[1 - seat],
        opponent=_kind_in(record, 1 - seat),
        result=outcomes[result.get("winner")] if result else None,
        turns=len(record["turns"]),
        decks=(rules.sets[seat].name, rules.sets[1 - seat].name),
        other_rules=rules != Rules(),
        played=dict.fromkeys(TYPES, 0),
        decisions=0,
        cost=0.0,
        mistakes={},
        their_gain=0.0,
        counts=False,
        choices=[],
    )


def summarise(record: Record, seat: int) -> Summary:
    """Replay and judge a game. Raises `ValueError` if it breaks the rules."""
    both, summary = views_in(record), outline(record, seat)
    if not summary["result"]:  # What they held is still a secret.
        return summary
    views = both[seat]
    for exchange in views[-1].history:
        if exchange.mine:
            summary["played"][exchange.mine.type] += 1
    gains = []
    for view, card, verdict in _decisions(views):
        gain, kind = verdict.gain(card), kind_of(view, card, verdict)
        gains.append(round(gain, 4))
        choices, cost = summary["mistakes"].get(kind, (0, 0.0))
        summary["mistakes"][kind] = choices + 1, round(cost - gain, 5)
        summary["choices"].append(choice_at(view, card, mix_for(view)))
        summary["decisions"] += 1
        summary["cost"] = round(summary["cost"] + verdict.cost(card), 4)
    # The review also counts a resignation, and `psychic`'s own reads, among a seat's choices.
    # Without those its figure is the sum of these gains, which spares judging the game again.
    if record["result"].get("reason") == "resigned" or _kind_in(record, seat) == "psychic":
        summary["gain"] = reviews_of(record)[seat]["split"]["mine"]
    elif gains:
        summary["gain"] = round(sum(gains), 4)
    if summary["opponent"] not in ("hard", "psychic"):  # `psychic` leaves the mix only to gain.
        theirs = _decisions(both[1 - seat])
        summary["their_gain"] = sum(verdict.gain(card) for _, card, verdict in theirs)
    # Decks that settle a game, or an early resignation, would make any player look faultless.
    last = views[summary["turns"]]
    summary["counts"] = bool(summary["decisions"]) and _is_open(views[0]) and not _is_open(last)
    # The card that answers a tell is often a poor one against `hard`, by which strength is judged.
    if summary["opponent"] == RIVAL or "ladder" in record:
        summary["counts"] = False
    return summary


def _decisions(views: Sequence[View]) -> Iterator[tuple[View, Card, Verdict]]:
    for view, exchange in zip(views, views[-1].history, strict=False):
        if exchange.mine and len(set(view.legal)) > 1:
            yield view, exchange.mine, verdict_on(view)


def _is_open(view: View) -> bool:
    return not view.result and DECIDED < appraise(view).chance < 1 - DECIDED


def _cached(game: StoredGame) -> Summary | None:
    """A game's cached summary. None if it is missing or damaged, so that it is made again."""
    try:
        return CACHED.validate_json(game.summary or "", strict=True)
    except ValidationError:
        return None


def _in_brief(summary: Summary) -> Summary:
    """An old game keeps its costs, and sheds the choices that are most of its size."""
    if summary["version"] == BRIEF:
        return summary
    return {**summary, "version": BRIEF, "choices": []}


def is_bot(record: Record, seat: int) -> bool:
    """Whether the record says that a level or a bot played this seat. A record need not say."""
    return _named_kind(record, seat) not in (HUMAN, None)


def _named_kind(record: Record, seat: int) -> object:
    seats = record.get("seats")
    return seats[seat] if isinstance(seats, list) and len(seats) == 2 else None


def _kind_in(record: Record, seat: int) -> str:
    kind = _named_kind(record, seat)
    if kind == HUMAN:
        return HUMAN
    if str(kind) in RIVALS:
        return RIVAL
    level = BUILT_IN.get(str(kind))
    return next((name for name in LEVELS if LEVELS[name] is level), PLUG_IN)
