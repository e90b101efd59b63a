"""A record laid open, for the step-through replay and the review."""

from littlegames.bots.coach import judging, prose
from littlegames.bots.levels import LEVELS
from littlegames.mindreader import wording
from littlegames.records import Record
from littlegames.records.mindreader import replay, views_in
from littlegames.records.reading import names_in

from .names import isolated, told_apart
from .pictures import Picture, ids, tell_turn
from .sets import cards_in_play
from .table import HOST, HUMAN, SEATS

COMPUTERS = {"Computer", *(level.title for level in LEVELS.values())}


def study_of(record: Record) -> Picture:
    game, seats = replay(record), views_in(record)
    shown = told_apart(names_in(record), _reader_of(record))
    names = list(map(isolated, shown))
    result = game.result if record.get("result") else None
    moments = [
        {
            "life": [view.me.life for view in views],
            "hands": [ids(view.hand) for view in views],
            "played": turn and [card and card.id for card in turn.played],
            "winner": turn and turn.winner,
            "told": tell_turn(turn, names) if turn else ["The cards are dealt."],
        }
        # A resignation adds a last view that has no turn.
        for turn, *views in zip((None, *game.turns), *seats, strict=False)
    ]
    reviews = [judging.review(views) for views in seats] if result else []
    life = [player.life for player in game.players]
    return {
        "game": "mindreader",
        "names": shown,
        **cards_in_play(game.rules),
        "told": wording.tell_rules(game.rules, names),
        "moments": moments,
        "verdict": wording.tell_result(result, life, names)
        if result
        else "This game is unfinished.",
        "reviews": [
            review | {"told": prose.tell_mistakes(review, game.rules.kinds)} for review in reviews
        ],
    }


def _reader_of(record: Record) -> int | None:
    """The seat that may be spoken to as "You": the one person in a game against the computer."""
    kinds = record.get("seats")
    if not (isinstance(kinds, list) and len(kinds) == len(SEATS)):  # A record need not say.
        return HOST if names_in(record)[1 - HOST] in COMPUTERS else None
    return kinds.index(HUMAN) if kinds.count(HUMAN) == 1 else None
