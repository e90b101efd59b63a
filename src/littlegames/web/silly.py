"""A Silly deal as pages of positions. The deck decides everything, so the server keeps nothing."""

from collections.abc import Sequence

from littlegames.answers.silly.game_model import PENALTIES
from littlegames.mindreader.wording import count
from littlegames.records.silly import record_of
from littlegames.silly import GameModel

from .limits import RefusedError
from .names import isolated, told_apart
from .pictures import Picture

CARDS_A_PAGE = 20_000


def page_of(
    model: GameModel, names: Sequence[str], start: int, most_turns: int, *, unfinished: bool
) -> Picture:
    """Play the deal out, keeping the positions from turn `start` on, and the last one."""
    stop = start + CARDS_A_PAGE // len(model.deck)
    shown = told_apart(names)
    spoken = list(map(isolated, shown))
    moments = [_position(model) | {"told": [f"{spoken[0]} begins."]}] if start == 0 else []
    while not model.over:
        if model.turns == most_turns:
            raise RefusedError(
                f"this deal runs past {most_turns:,} turns, the limit in the browser; "
                "deal again, use a smaller deck, or play it at the console"
            )
        if start <= model.turns + 1 < stop:
            moments.append(_turn(model, spoken))
        else:
            model.play_turn()
    return {
        "game": "silly",
        "record": record_of(model, names) | ({"result": None} if unfinished else {}),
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
    """An unfinished record keeps its deal, but not how far it was played."""
    if model.winner is None:
        return "This game was left unfinished. Played on, it would never end."
    when = f"{names[model.winner]} would run out of cards on turn {model.turns}"
    return f"This game was left unfinished. Played on, {when}."


def _position(model: GameModel) -> Picture:
    piles = {"deal": model.deal_pile(), "discards": model.discard_pile()}
    return {
        "turn": model.turns,
        "next": model.seat,
        "queues": [model.hand(0), model.hand(1)],
        **piles,
    }


def _turn(model: GameModel, names: Sequence[str]) -> Picture:
    seat, covered, in_deal = model.seat, model.discard_top, len(model.deal_pile())
    card, verdict, taken = model.play_turn()
    owed, queue = PENALTIES[verdict], f"queue{seat + 1}"
    takes = f"takes {' and '.join(map(str, taken))}" if taken else "takes nothing"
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
    return _position(model) | {"seat": seat, "taken": len(taken), "told": told, "calls": calls}
