"""Why a game went as it did, in words for the console and the page alike."""

from collections.abc import Sequence
from typing import NamedTuple

from littlegames.mindreader import Exchange, View
from littlegames.mindreader.cards import BEATEN_BY
from littlegames.mindreader.wording import count
from littlegames.records import Record
from littlegames.records.reading import names_in, seat_in

from ..levels import HUMAN, LEVELS
from .phrases import listed, one
from .review import Review, chances_in

MOST_READS = 8  # that one sentence names
COMPUTERS = {"Computer", *(level.title for level in LEVELS.values())}


class Person(NamedTuple):
    subject: str  # at the start of a sentence
    object: str
    possessive: str


YOU, THEY = Person("You", "you", "your"), Person("They", "them", "their")


class Story(NamedTuple):
    why: str
    parts: list[tuple[int, str]]  # of the split: whole points, which still add up, and their cause
    turning_points: list[tuple[int, str]]  # with their turns, largest first
    read_on: str  # empty if `psychic` is not known to have read the player
    reads: list[tuple[int, str]]


def reader_of(record: Record) -> int | None:
    """The seat that may be spoken to as "You": the record's own, or its only person's."""
    if record.get("seat") is not None:
        return seat_in(record)
    kinds = record.get("seats")
    if not (isinstance(kinds, list) and len(kinds) == 2):  # A record need not say.
        return 0 if names_in(record)[1] in COMPUTERS else None
    return kinds.index(HUMAN) if kinds.count(HUMAN) == 1 else None


def people_for(names: Sequence[str], seat: int, reader: int | None) -> list[Person]:
    """How a seat's review speaks of it and of its opponent. Only the reader is "you"."""
    if seat == reader:
        return [YOU, THEY]
    named = [Person(name, name, f"{name}'s") for name in names]
    return [named[seat], named[1 - seat] if reader is None else YOU]


def story_of(reviewed: Review, end: View, me: Person, them: Person) -> Story:
    """`end` is the reviewed seat's last view."""
    chances, points = chances_in(reviewed), _whole_points(reviewed["split"])
    first, second = end.rules.sets
    causes = {
        "deal": "the deal" if first.deck == second.deck else "the decks and the deal",
        "mine": f"{me.possessive} choices",
        "theirs": f"{them.possessive} choices",
        "luck": "the luck of draws and guesses",
    }
    if part := reviewed["reading"]:
        causes[part] += " and reads"
    notes = _notes(reviewed, end)
    return Story(
        _tell_why({causes[part]: points[part] for part in causes}, end, me),
        [(points[part], causes[part] + notes.get(part, "")) for part in causes],
        [
            (
                turn,
                f"Turn {turn}: {tell_exchange(end.history[turn - 1], me, them)}; "
                f"{me.possessive} chance went from {chances[turn - 1]:.0%} to {chances[turn]:.0%}.",
            )
            for turn in reviewed["turning_points"]
        ],
        _tell_read_on([str(read["turn"]) for read in reviewed["reads"]], me),
        [(read["turn"], _tell_read(read)) for read in reviewed["reads"]],
    )


def tell_exchange(exchange: Exchange, me: Person, them: Person) -> str:
    mine, theirs = (
        card and f"{who.possessive} {card.label}"
        for who, card in ((me, exchange.mine), (them, exchange.theirs))
    )
    if not (mine and theirs):
        return f"{mine or theirs} met no card"
    verb = {"won": "beat", "lost": "lost to", "tied": "tied with"}[exchange.outcome]
    return f"{mine} {verb} {theirs}"


def _whole_points(split: dict[str, float]) -> dict[str, int]:
    points = {part: round(100 * split[part]) for part in ("deal", "mine", "theirs")}
    return points | {"luck": round(100 * sum(split.values())) - sum(points.values())}


def _notes(reviewed: Review, end: View) -> dict[str, str]:
    """What to add to the name of a part of the split."""
    outcomes = [exchange.outcome for exchange in end.history]
    tally = ", ".join(f"{outcomes.count(each)} {each}" for each in ("won", "lost", "tied"))
    notes = {"luck": f" (exchanges: {tally})"} if outcomes else {}
    resigners = {"lost": ["mine"], "won": ["theirs"]}.get(end.result or "", ["mine", "theirs"])
    for part in resigners if reviewed["resigned"] else ():
        notes[part] = f", counting the resignation on turn {reviewed['resigned']}"
    return notes


def _tell_why(points: dict[str, int], end: View, me: Person) -> str:
    best, worst = (pick(points, key=lambda cause: points[cause]) for pick in (max, min))
    told = f"{me.subject} {'drew' if end.result == 'drawn' else end.result}."
    if end.result != "lost" and points[best] > 0:
        told += f" What helped most was {best}."
    if end.result != "won" and points[worst] < 0:
        told += f" What hurt most was {worst}."
    total = sum(points.values())
    return f"{told} In points of winning chance, from an even 50 to {50 + total}:"


def _tell_read_on(turns: Sequence[str], me: Person) -> str:
    if not turns:
        return ""
    which = f"turn{'s' if turns[1:] else ''} {listed(turns)}"
    which = count(len(turns), "turn") if len(turns) > MOST_READS else which
    return f"Psychic read {me.object}, and gained by it, on {which}."


def _tell_read(read: Record) -> str:
    return (
        f"Psychic expected {one(read['expected'])}. It put {read['share']:.0%} of its mix on "
        f"{BEATEN_BY[read['expected']]}s, where hard puts {read['hard']:.0%}, and won the exchange."
    )
