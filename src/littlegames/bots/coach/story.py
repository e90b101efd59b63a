"""Why a game went as it did, in words for the console and the page alike."""

from collections.abc import Sequence
from typing import NamedTuple

from littlegames.mindreader import Card, Exchange, View
from littlegames.mindreader.cards import BEATEN_BY
from littlegames.mindreader.wording import count, listed, one
from littlegames.records import Record
from littlegames.records.reading import names_in, seat_in

from ..levels import HUMAN, LEVELS
from .review import Review, chances_in
from .shares import percent, tell_often, whole_parts
from .verdict import CLEARLY

POINTS_EXPLAINED = "Each player starts with a 50% chance of winning, and a point is 1% of chance."
BLIND_TO_TELLS = "The coach does not know a rival's tell, so it may fault a card that answered it."
NO_MISTAKES = "No card was clearly worse than the best one."
MOST_READS = 8  # that one sentence names
COMPUTERS = {"Computer", *(level.title for level in LEVELS.values())}


class Person(NamedTuple):
    """The words for one player."""

    subject: str  # at the start of a sentence
    object: str
    possessive: str


YOU, THEY = Person("You", "you", "your"), Person("They", "them", "their")


class Part(NamedTuple):
    """One cause of the result."""

    points: int  # whole ones, which add up over the parts
    cause: str  # such as "your choices"
    told: str  # such as "Your choices cost you 21 points."


class Story(NamedTuple):
    """One seat's review in words."""

    why: str
    parts: list[Part]
    turning_points: list[tuple[int, str]]  # with their turns, largest first
    read_on: str  # empty if `psychic` is not known to have read the player
    reads: list[tuple[int, str]]
    chances: list[str]  # at the deal and after each turn, such as "61%" or "exactly 50%"
    advice: list[str]  # for each turn; empty where there was no legal card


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
    points, cards = _whole_points(reviewed["split"]), _by_id(end)
    chances = [
        f"exactly {percent(chance, True)}" if turn in reviewed["exact"] else percent(chance, False)
        for turn, chance in enumerate(chances_in(reviewed))
    ]
    # The result is not a figure of the coach's, so it needs no word on being exact.
    if not reviewed["resigned"]:
        chances[-1] = percent(chances_in(reviewed)[-1], True)
    first, second = end.rules.sets
    causes = {
        "deal": "the deal" if first.deck == second.deck else "the decks and the deal",
        "mine": f"{me.possessive} choices",
        "theirs": f"{them.possessive} choices",
        # The coach expects no tell, so it cannot tell what reading one won from what luck did.
        "luck": "luck or reading" if reviewed["rival"] else "luck",
    }
    if part := reviewed["reading"]:
        causes[part] += " and reads"
    notes = _notes(reviewed, end)
    why = _tell_why({causes[part]: points[part] for part in causes}, end, me)
    return Story(
        f"{why} {BLIND_TO_TELLS}" if reviewed["rival"] else why,
        [_part(points[part], causes[part], notes.get(part, ""), me) for part in causes],
        [
            (
                turn,
                f"Turn {turn}: {tell_exchange(end.history[turn - 1], me, them)}; "
                f"{me.possessive} chance went from {chances[turn - 1]} to {chances[turn]}.",
            )
            for turn in reviewed["turning_points"]
        ],
        _tell_read_on([str(read["turn"]) for read in reviewed["reads"]], me),
        [(read["turn"], _tell_read(read)) for read in reviewed["reads"]],
        chances,
        [_tell_advice(turn["mix"], cards) for turn in reviewed["turns"]],
    )


def tell_mistakes(reviewed: Review, end: View, me: Person = YOU) -> list[str]:
    """A line for each of a review's `mistakes`, in order, and for a costly resignation."""
    cards, told = _by_id(end), []
    for costly in reviewed["costly"]:
        chances = {row["card"]: row["chance"] for row in costly["grid"]["rows"]}
        played, best = costly["played"], next(iter(chances))
        exactly = "exactly " if costly["grid"]["exact"] else ""
        told.append(
            f"Turn {costly['turn']}: {me.possessive} chance was {exactly}{chances[played]} with "
            f"{cards[played].label}, but {chances[best]} with {cards[best].label}."
        )
    if (given_up := -reviewed["resigning"]) >= CLEARLY:
        points = count(round(100 * given_up), "point")
        told.append(f"Turn {reviewed['resigned']}: resigning cost about {points}.")
    return told or [NO_MISTAKES]


def tell_exchange(exchange: Exchange, me: Person, them: Person) -> str:
    mine, theirs = (
        f"{who.possessive} {card.label}" if card else None
        for who, card in ((me, exchange.mine), (them, exchange.theirs))
    )
    if not (mine and theirs):
        return f"{mine or theirs} met no card"
    verb = {"won": "beat", "lost": "lost to", "tied": "tied with"}[exchange.outcome]
    return f"{mine} {verb} {theirs}"


def _by_id(view: View) -> dict[str, Card]:
    return {card.id: card for card in view.rules.kinds}


def _tell_advice(mix: dict[str, float], cards: dict[str, Card]) -> str:
    if not mix:
        return ""
    tenths = whole_parts({cards[each]: share for each, share in mix.items()}, 10)
    advised = [f"{card.label} {tell_often(parts)}" for card, parts in tenths.items()]
    return f"The coach would play {listed(advised)}."


def _part(points: int, cause: str, note: str, me: Person) -> Part:
    effect = "made no difference"
    if points:
        effect = f"{'gave' if points > 0 else 'cost'} {me.object} {count(abs(points), 'point')}"
    told = f"{cause[0].upper()}{cause[1:]} {effect}{note}."
    if abs(points) > 50:  # which would seem impossible, from a start of 50
        told += f" The rest {'took' if points > 0 else 'gave'} some back."
    return Part(points, cause, told)


def _whole_points(split: dict[str, float]) -> dict[str, int]:
    points = {part: round(100 * split[part]) for part in ("deal", "mine", "theirs")}
    return points | {"luck": round(100 * sum(split.values())) - sum(points.values())}


def _notes(reviewed: Review, end: View) -> dict[str, str]:
    """What to add to the sentence about a part of the split."""
    outcomes = [exchange.outcome for exchange in end.history]
    tally = ", ".join(f"{outcomes.count(each)} {each}" for each in ("won", "lost", "tied"))
    notes = {"luck": f" (exchanges: {tally})"} if outcomes else {}
    resigners = {"lost": ["mine"], "won": ["theirs"]}.get(end.result or "", ["mine", "theirs"])
    if reviewed["resigned"]:
        for part in resigners:
            notes[part] = f", counting the resignation on turn {reviewed['resigned']}"
    return notes


def _tell_why(points: dict[str, int], end: View, me: Person) -> str:
    best, worst = (pick(points, key=lambda cause: points[cause]) for pick in (max, min))
    told = f"{me.subject} {'drew' if end.result == 'drawn' else end.result}."
    if end.result != "lost" and points[best] > 0:
        told += f" What helped most was {best}."
    if end.result != "won" and points[worst] < 0:
        told += f" What hurt most was {worst}."
    return f"{told} {POINTS_EXPLAINED}"


def _tell_read_on(turns: Sequence[str], me: Person) -> str:
    if not turns:
        return ""
    if len(turns) > MOST_READS:
        which = count(len(turns), "turn")
    else:
        which = f"{'turn' if len(turns) == 1 else 'turns'} {listed(turns)}"
    return f"Psychic read {me.object}, and gained by it, on {which}."


def _tell_read(read: Record) -> str:
    return (
        f"Psychic expected {one(read['expected'])}, and won the exchange. It was "
        f"{read['share']:.0%} likely to {BEATEN_BY[read['expected']]}, where Hard would have been "
        f"{read['hard']:.0%} likely."
    )
