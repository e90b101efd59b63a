"""The one way out of the server for a game in play: a seat's view, and what is said aloud."""

from collections.abc import Collection, Iterable, Sequence
from operator import attrgetter
from typing import Any

from littlegames.bots.levels import LEVELS
from littlegames.history.mind import tell_guess
from littlegames.mindreader import Card, Game, Side, Turn, View, wording

from .names import for_the_other, isolated
from .sets import cards_in_play
from .table import GUEST, HOST, Sitting, Table
from .texts import as_json, merged

Picture = dict[str, Any]
ID_OF = attrgetter("id")


def ids(cards: Iterable[Card]) -> list[str]:
    return list(map(ID_OF, cards))


def terms_of(table: Table, seat: int) -> Picture:
    """What does not change at a table, and may be shown before joining it."""
    return {
        "seat": seat,
        "rules": table.sitting.rules,
        "told": wording.tell_rules(table.rules, _names(seat, "your opponent")),
        **cards_in_play(table.rules),
    }


def pictures_of(table: Table, here: Collection[int]) -> dict[int, str]:
    """A picture for each of the seats that are here, as JSON."""
    sitting, game, pictures = table.sitting, table.game, {}
    if game and (missing := [seat for seat in here if seat not in table.pictured]):
        views = game.views()
        for seat in missing:
            table.pictured[seat] = as_json(_position(table, game, views[seat], seat))
    can_reinvite = table.may_invite_again(guest_is_here=GUEST in here)
    for seat in here:
        picture = standing_of(sitting, seat)
        picture["type"] = "table"
        picture["accompanied"] = 1 - seat in here or bool(table.level)
        picture["invite"] = sitting.invite
        picture["can_reinvite"] = seat == HOST and can_reinvite
        picture["recorded"] = seat not in table.unrecorded
        if game:
            picture |= _between_turns(table, game, seat)
            pictures[seat] = merged(as_json(picture), table.pictured[seat])
        else:
            pictures[seat] = as_json(picture | {"opponent_name": "Your friend"})
    return pictures


def standing_of(sitting: Sitting, seat: int) -> Picture:
    """How a table stands, whatever its game is doing."""
    return {
        "game": sitting.games,
        "opponent_name": for_the_other(sitting.names[1 - seat]) if sitting.games else None,
        "level": sitting.opponent if sitting.opponent in LEVELS else None,
        "outcomes": [
            "drawn" if won is None else "won" if won == seat else "lost" for won in sitting.winners
        ],
        "rematch": _whose(sitting.rematch, seat),
        "declined": _whose(sitting.declined, seat),
        "closed": sitting.closed,
        "left": _whose(sitting.left, seat),
    }


def tell_turn(turn: Turn, names: Sequence[str]) -> list[str]:
    reveal, verdict = wording.tell_reveal(turn, names), wording.tell_verdict(turn, names)
    return [reveal, verdict, *wording.tell_effects(turn, names)]


def _position(table: Table, game: Game, view: View, seat: int) -> Picture:
    """The part that only a turn, an ending or the table's closing can change."""
    sitting, history = table.sitting, table.histories[seat].of(view.history)
    other = isolated(for_the_other(sitting.names[1 - seat]))
    names = _names(seat, other)
    picture: Picture = {
        "view": _view(view, history, playing=not (game.result or sitting.closed)),
        "told": tell_turn(game.turns[-1], names) if game.turns else [],
    }
    if game.result:
        life = [player.life for player in game.players]
        picture["verdict"] = wording.tell_result(game.result, life, names)
    return picture


def _names(seat: int, other: str) -> list[str]:
    return [other, wording.YOU] if seat else [wording.YOU, other]


def _between_turns(table: Table, game: Game, seat: int) -> Picture:
    sitting, mine = table.sitting, str(seat)
    picture: Picture = {
        "chosen": {"card": sitting.choices[mine]} if mine in sitting.choices else None,
        "opponent_ready": str(1 - seat) in sitting.choices,
        "watching": sitting.watching,
        "guess": tell_guess(table.guesses, game.view(seat)) if sitting.watching else [],
    }
    if game.result:
        picture["read"] = table.read
    return picture


def _whose(actor: int | None, seat: int) -> str | None:
    return None if actor is None else "me" if actor == seat else "opponent"


def _view(view: View, history: object, *, playing: bool) -> Picture:
    return {
        "turn": view.turn,
        "hand": ids(view.hand),
        "legal": ids(view.legal),
        "history": history,
        "result": view.result,
        "me": _side(view, view.me, playing) | {"deck": ids(view.deck)},
        "opponent": _side(view, view.opponent, playing) | {"unseen": ids(view.opponent.unseen)},
    }


def _side(view: View, side: Side, playing: bool) -> Picture:
    banned = side.banned if playing else None  # There is no next turn for it to bind.
    return {
        "life": side.life,
        "hand_size": side.hand_size,
        "deck_size": side.deck_size,
        "discards": ids(side.discards),
        "known": ids(side.known),
        "banned": banned,
        "ban_reason": banned and wording.ban_reason(view, side),
    }
