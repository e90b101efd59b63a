"""A finished game, judged turn by turn."""

from collections.abc import Sequence
from typing import Any

from littlegames.mindreader import Card, Side, View
from littlegames.records import Record
from littlegames.records.mindreader import reads_in, views_in

from ..rivals.roster import has_rival
from .grid import BEST, PLAYED, Grid, grid_for
from .judging import POINTS
from .shares import whole_parts
from .verdict import CLEARLY, Verdict, verdict_on

MOST_MISTAKES = MOST_TURNING_POINTS = 3
SWING = 0.1  # The largest change of chance is a turning point, and so is one of this size.
GAIN = 0.01  # A read that gains less, as in a game that is already decided, is not marked.

Review = dict[str, Any]  # as `littlegames review --json` prints it


def reviews_of(record: Record) -> list[Review]:
    """Each seat's review of a finished game, with what only hindsight shows."""
    views = views_in(record)
    reviews = [review(each) for each in views]
    reads, choices = reads_in(record), [_choices(each) for each in reviews]
    reader, seats = None, record.get("seats")
    if reads and isinstance(seats, list) and "psychic" in seats[:2]:
        reader = seats.index("psychic")
        # A player who had only one type to play could not be read.
        reads = [read for read in reads if _had_a_choice(views[1 - reader][read["turn"] - 1])]
        choices[reader] += _won_by_reading(reviews[reader], reviews[1 - reader], reads)
    for seat, (mine, theirs) in enumerate([reviews, reviews[::-1]]):
        for turn, their_turn in zip(mine["turns"], theirs["turns"], strict=True):
            turn["their_hand"] = their_turn["hand"]
        end = views[seat][-1]
        deal = (mine["start"] - theirs["start"]) / 2
        parts = {"deal": deal, "mine": choices[seat], "theirs": -choices[1 - seat]}
        parts = {part: round(gain, 4) for part, gain in parts.items()}
        luck = POINTS[end.result or ""] - 0.5 - sum(parts.values())
        mine["split"] = parts | {"luck": round(luck, 4)}
        if reader is None:
            mine["reading"] = None
        else:
            mine["reading"] = "mine" if reader == seat else "theirs"
        mine["rival"] = has_rival(record)
        mine["reads"] = [
            read
            for read in reads
            if _had_a_choice(views[seat][read["turn"] - 1]) and _paid(read, end, mine)
        ]
    return reviews


def chances_in(reviewed: Review) -> list[float]:
    """At the deal, and after each turn."""
    return [reviewed["start"], *(turn["chance"] for turn in reviewed["turns"])]


def cards_left(side: Side) -> int:
    """In hand and deck. A review shows this beside the lives, as running out loses games too."""
    return side.hand_size + side.deck_size


def _choices(reviewed: Review) -> float:
    return float(sum(turn["gain"] for turn in reviewed["turns"]) + reviewed["resigning"])


def _had_a_choice(view: View) -> bool:
    return len({card.type for card in view.legal}) > 1


def _won_by_reading(psychic: Review, other: Review, reads: Sequence[Record]) -> float:
    """What `psychic` gained on the turns that it noted as reads.

    There it left `hard`'s mix to bet on a card, so how the bet turned out counts as its choice and
    not as luck.
    """
    chances, won = chances_in(other), 0.0
    for turn in {read["turn"] for read in reads}:
        its_gain, others_gain = (each["turns"][turn - 1]["gain"] for each in (psychic, other))
        won += chances[turn - 1] - chances[turn] - (its_gain - others_gain)
    return won


def _paid(read: Record, end: View, reviewed: Review) -> bool:
    """Whether `psychic` was right about this seat, won the exchange, and lowered its chance."""
    turn = read["turn"]
    card, _, outcome, _ = end.history[turn - 1]
    before, after = chances_in(reviewed)[turn - 1 : turn + 1]
    was_right = card is not None and card.type == read["expected"]
    return was_right and outcome == "lost" and before - after >= GAIN


def review(views: Sequence[View]) -> Review:
    """Judge one seat's game from nothing but its view at the deal and after each turn."""
    verdicts = [verdict_on(view) for view in views]
    turns: list[dict[str, Any]] = []
    for number, exchange in enumerate(views[-1].history, 1):
        verdict, played = verdicts[number - 1], exchange.mine
        turns.append(
            {
                "turn": number,
                "played": played.id if played else None,
                "against": exchange.theirs.id if exchange.theirs else None,
                "hand": [card.id for card in views[number - 1].hand],
                "mix": {card.id: round(share, 4) for card, share in verdict.mix.items()},
                "cost": round(verdict.cost(played), 4) if played else 0.0,
                "gain": round(verdict.gain(played), 4) if played else 0.0,
                "chance": round(verdicts[number].chance, 4),
            }
        )
    costliest = sorted(turns, key=lambda turn: -turn["cost"])[:MOST_MISTAKES]
    mistakes = [turn for turn in costliest if turn["cost"] >= CLEARLY]
    resigned = len(views) > len(turns) + 1
    # Resigning is a choice too. If both did, each answers for half of the change.
    resigning = verdicts[-1].chance - verdicts[len(turns)].chance
    resigning *= {"lost": 1, "drawn": 0.5}.get(views[-1].result or "", 0)
    return {
        "start": round(verdicts[0].chance, 4),
        "turns": turns,
        "exact": [
            turn
            for turn, verdict in enumerate(verdicts[: len(turns) + 1])
            if verdict.exact or verdict.forced_wins or views[turn].result
        ],
        "mistakes": [turn["turn"] for turn in mistakes],
        "costly": [
            _explain(turn, views[turn["turn"] - 1], verdicts[turn["turn"] - 1]) for turn in mistakes
        ],
        "resigned": len(turns) + 1 if resigned else None,
        "resigning": round(resigning, 4) or 0.0,
        "turning_points": _turning_points([each.chance for each in verdicts[: len(turns) + 1]]),
    }


def _turning_points(chances: Sequence[float]) -> list[int]:
    """The turns on which the chance moved most, largest first."""
    swings = {turn: abs(chances[turn] - chances[turn - 1]) for turn in range(1, len(chances))}
    largest = sorted(swings, key=lambda turn: -swings[turn])[:MOST_TURNING_POINTS]
    return [turn for turn in largest if swings[turn] >= (CLEARLY if turn == largest[0] else SWING)]


def grid_of_choice(view: View, verdict: Verdict, played: Card) -> Grid:
    """The grid for a costly choice. It marks the same cards as a puzzle would."""
    marks = {BEST: verdict.better_than(played), PLAYED: [played]}
    return grid_for(view, verdict._replace(mix={})).marked(marks)


def _explain(turn: dict[str, Any], view: View, verdict: Verdict) -> dict[str, Any]:
    """A costly turn's position, its grid, and a mix of the cards that were clearly better."""
    played = next(card for card in verdict.chances if card.id == turn["played"])
    shares = {card: verdict.mix.get(card, 0) for card in verdict.better_than(played)}
    better = whole_parts(shares if any(shares.values()) else {verdict.best: 1}, 100)
    grid = grid_of_choice(view, verdict, played)
    return {
        **{key: turn[key] for key in ("turn", "played", "cost", "hand")},
        "life": [view.me.life, view.opponent.life],
        "cards": [cards_left(view.me), cards_left(view.opponent)],
        "banned": [view.me.banned, view.opponent.banned],
        "reason": grid.sentence,
        "grid": grid.as_json(),
        "better": {card.id: percent / 100 for card, percent in better.items()},
    }
