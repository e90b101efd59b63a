"""A game laid open to step through: a Mind Reading record with its reviews, or a Silly deal."""

import json
from collections.abc import Sequence
from hashlib import sha256
from random import Random

from littlegames.answers.silly.game_model import PENALTIES
from littlegames.bots.coach.practice import positions_in
from littlegames.bots.coach.review import Review, cards_left, reviews_of
from littlegames.bots.coach.story import Person, people_for, reader_of, story_of, tell_mistakes
from littlegames.mindreader import View, wording
from littlegames.mindreader.wording import count
from littlegames.records import Record, mindreader
from littlegames.records.mindreader import replay, views_in
from littlegames.records.reading import names_in, seat_in
from littlegames.records.silly import record_of
from littlegames.silly import GameModel
from littlegames.support.names import isolated, told_apart
from littlegames.web.limits import RefusedError
from littlegames.web.tables.views import Json, cards_in_play, counters_of, ids, tell_turn

CARDS_A_PAGE = 20_000


def file_name(stem: str, record: Record) -> str:
    """The name to download a record under. Its digest keeps different games apart."""
    return f"{stem}-{sha256(json.dumps(record).encode()).hexdigest()[:8]}.json"


def study_of(record: Record, reader: int | None = None) -> Json:
    """A Mind Reading record laid open. `reader` is the seat of whoever asks, if they played."""
    game, seats = replay(record), views_in(record)
    reader = reader_of(record) if reader is None else reader
    shown = told_apart(names_in(record), reader)
    names = list(map(isolated, shown))
    result = game.result if record.get("result") else None
    moments = [
        {
            "life": [view.me.life for view in views],
            "cards_left": [cards_left(view.me) for view in views],
            "counters": [counters_of(view.me) for view in views],
            "hands": [ids(view.hand) for view in views] if result else None,
            "banned": [view.me.banned for view in views],
            "played": [card.id if card else None for card in turn.played] if turn else None,
            "winner": turn.winner if turn else None,
            "told": tell_turn(game, turn, names) if turn else ["The cards are dealt."],
        }
        # A resignation adds a last view that has no turn.
        for turn, *views in zip((None, *game.turns), *seats, strict=False)
    ]
    reviews = reviews_of(record) if result else []
    life = [player.life for player in game.players]
    return {
        "game": "mindreader",
        "names": shown,
        "seat": seat_in(record),
        **cards_in_play(game.rules),
        "told": wording.tell_rules(game.rules, names),
        "moments": moments,
        # Up to the last choice, for trying a turn again.
        "record": mindreader.record_of(positions_in(record, Random())[-1]) if result else None,
        "verdict": wording.tell_result(result, life, names)
        if result
        else "This game is unfinished.",
        "reviews": [
            each | _words(each, seats[seat][-1], people_for(names, seat, reader))
            for seat, each in enumerate(reviews)
        ],
    }


def _words(reviewed: Review, end: View, people: Sequence[Person]) -> Json:
    told = tell_mistakes(reviewed, end, people[0])
    return {"told": told, "story": story_of(reviewed, end, *people)._asdict()}


def silly_page(
    model: GameModel, names: Sequence[str], start: int, most_turns: int, *, unfinished: bool
) -> Json:
    """Play the deal out, keeping the positions from turn `start` on, and the last one."""
    stop = start + CARDS_A_PAGE // len(model.deck)
    shown = told_apart(names)
    spoken = list(map(isolated, shown))
    moments = [_silly_position(model) | {"told": [f"{spoken[0]} begins."]}] if start == 0 else []
    while not model.over:
        if model.turns == most_turns:
            raise RefusedError(
                f"this deal runs past {most_turns:,} turns, the limit in the browser; "
                "deal again, use a smaller deck, or play it at the console"
            )
        if start <= model.turns + 1 < stop:
            moments.append(_silly_turn(model, spoken))
        else:
            model.play_turn()
    record = record_of(model, names) | ({"result": None} if unfinished else {})
    return {
        "game": "silly",
        "record": record,
        "file_name": file_name("silly-game", record),
        "names": shown,
        "turns": model.turns,
        "unfinished": unfinished,
        "verdict": _forecast(model, spoken) if unfinished else _verdict(model, spoken),
        "moments": moments,
    }


def _verdict(model: GameModel, names: Sequence[str]) -> str:
    if model.winner is None:
        return "The same position has come round again, so this deal never ends. It is a draw."
    return f"{names[model.winner]} is out of cards, and wins in {count(model.turns, 'turn')}."


def _forecast(model: GameModel, names: Sequence[str]) -> str:
    """How an unfinished game would end. Its record has the deal, but not how far it got."""
    if model.winner is None:
        return "This game was left unfinished. Played on, it would never end."
    when = f"{names[model.winner]} would run out of cards on turn {model.turns}"
    return f"This game was left unfinished. Played on, {when}."


def _silly_position(model: GameModel) -> Json:
    piles = {"deal": model.deal_pile(), "discards": model.discard_pile()}
    return {
        "turn": model.turns,
        "next": model.seat,
        "queues": [model.hand(0), model.hand(1)],
        **piles,
    }


def _silly_turn(model: GameModel, names: Sequence[str]) -> Json:
    seat, covered, in_deal = model.seat, model.discard_top, len(model.deal_pile())
    card, verdict, taken = model.play_turn()
    owed, queue = PENALTIES[verdict], f"queue{seat + 1}"
    # "Takes 3" alone would read as three cards.
    values = " and ".join(map(str, taken))
    takes = f"takes {count(len(taken), 'card')} ({values})" if taken else "takes nothing"
    told = [f"{names[seat]} plays {card} on {covered}: {verdict}, so {takes}."]
    if model.turned_over:
        told.append("The deal stack ran out, so the discards under the top card were turned over.")
    if model.short_draw:
        told.append(f"The penalty was {count(owed, 'card')}, but no more were left to take.")
    calls = [
        f"discards.peek() → {covered}",
        f"{queue}.dequeue() → {card}",
        f"discards.push({card})",
    ]
    for place, each in enumerate(taken):
        if place == in_deal:
            calls.append("deal.push(discards.pop()), all but the top")
        calls += [f"deal.pop() → {each}", f"{queue}.enqueue({each})"]
    return _silly_position(model) | {
        "seat": seat,
        "taken": len(taken),
        "told": told,
        "calls": calls,
    }
