"""The one way out of the server for a game in play: a seat's view, and what is said aloud."""

from collections.abc import Iterable, Sequence
from typing import Any

from littlegames.mindreader import Card, Side, Turn, View, wording

from .sets import cards_in_play
from .table import Table

Picture = dict[str, Any]


def ids(cards: Iterable[Card | None]) -> list[str | None]:
    return [card.id if card else None for card in cards]


def terms_of(table: Table, seat: int) -> Picture:
    """What does not change at a table, and may be shown before joining it."""
    names = ["your opponent", wording.YOU] if seat else [wording.YOU, "your opponent"]
    return {
        "seat": seat,
        "rules": table.sitting.rules,
        "told": wording.tell_rules(table.rules, names),
        **cards_in_play(table.rules),
    }


def picture_of(table: Table, seat: int, *, accompanied: bool) -> Picture:
    sitting, game = table.sitting, table.game
    other = sitting.names[1 - seat] if game else "Your friend"
    other = "Your opponent" if other == wording.YOU else other
    picture = {
        "type": "table",
        "game": sitting.games,
        "opponent_name": other,
        "level": table.bot and sitting.opponent,
        "accompanied": accompanied or bool(table.bot),
        "invite": sitting.invite,
        "outcomes": [
            "drawn" if won is None else "won" if won == seat else "lost" for won in sitting.winners
        ],
        "rematch": _whose(sitting.rematch, seat),
        "declined": _whose(sitting.declined, seat),
        "closed": sitting.closed,
        "left": _whose(sitting.left, seat),
    }
    if game is None:
        return picture
    view, names = game.view(seat), [other, wording.YOU] if seat else [wording.YOU, other]
    picture |= {
        "view": _view(view),
        "chosen": {"card": sitting.choices[str(seat)]} if str(seat) in sitting.choices else None,
        "opponent_ready": str(1 - seat) in sitting.choices,
        "told": tell_turn(game.turns[-1], names) if game.turns else [],
    }
    if game.result:
        life = [player.life for player in game.players]
        picture["verdict"] = wording.tell_result(game.result, life, names)
        picture["read"] = table.bot.report() if table.bot else []
    return picture


def tell_turn(turn: Turn, names: Sequence[str]) -> list[str]:
    reveal, verdict = wording.tell_reveal(turn, names), wording.tell_verdict(turn, names)
    return [reveal, verdict, *wording.tell_effects(turn, names)]


def _whose(actor: int | None, seat: int) -> str | None:
    return None if actor is None else "me" if actor == seat else "opponent"


def _view(view: View) -> Picture:
    return {
        "turn": view.turn,
        "hand": ids(view.hand),
        "legal": ids(view.legal),
        "history": [(a and a.id, b and b.id, how, *life) for a, b, how, life in view.history],
        "result": view.result,
        "me": _side(view, view.me) | {"deck": ids(view.deck)},
        "opponent": _side(view, view.opponent) | {"unseen": ids(view.opponent.unseen)},
    }


def _side(view: View, side: Side) -> Picture:
    return {
        "life": side.life,
        "hand_size": side.hand_size,
        "deck_size": side.deck_size,
        "discards": ids(side.discards),
        "known": ids(side.known),
        "banned": side.banned,
        "ban_reason": side.banned and wording.ban_reason(view, side),
    }
