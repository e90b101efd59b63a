"""The one way out of the server for a game in play: a seat's view, and what is said aloud."""

import sqlite3
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from littlegames.bots.coach.grid import grid_for
from littlegames.bots.coach.verdict import verdict_on
from littlegames.bots.rivals.roster import RUNGS
from littlegames.card_tables.card_fields import entry_of
from littlegames.history.psychic_guesses import tell_guess
from littlegames.ladder.strip import strip_of
from littlegames.ladder.summary import summary_of
from littlegames.ladder.tutorial import tutorial_prompts
from littlegames.mindreader import Card, CardSet, Game, Rules, Side, Turn, View, wording
from littlegames.mindreader.cards import COUNTERS
from littlegames.mindreader.draws import just_drawn
from littlegames.mindreader.game import RESULTS
from littlegames.mindreader.keywords import keywords_of
from littlegames.records.mindreader import arguments_of, house_rules_in
from littlegames.support.names import YOU, for_the_other, isolated
from littlegames.web.art import art_of
from littlegames.web.storage.store import DAMAGE, FRIEND, Seat, TableState, read_record, read_state

from .ladder_table import LadderTable
from .table import GUEST, HOST, Table

Json = dict[str, Any]


def ids(cards: Iterable[Card]) -> list[str]:
    return [card.id for card in cards]


def rules_and_cards(table: Table, seat: int) -> Json:
    """What does not change at a table, and may be shown before joining it."""
    return _terms(table.rules, seat) | {"rules": table.state.rules}


def _terms(rules: Rules, seat: int) -> Json:
    told = wording.tell_rules(rules, _names(seat, "your opponent"))
    return {"seat": seat, "told": told, **cards_in_play(rules)}


def table_view(table: Table, seat: int, here: Collection[int]) -> Json:
    """The `table` message for a seat. `here` are the seats that are connected."""
    return {
        "type": "table",
        **standing_of(table.state, seat),
        "accompanied": 1 - seat in here or bool(table.level),
        "invite": table.state.invite,
        "can_reinvite": seat == HOST and table.may_invite_again(guest_is_here=GUEST in here),
        "recorded": seat not in table.unrecorded,
        **(_game_view(table, table.game, seat) if table.game else {"opponent_name": "Your friend"}),
    }


def practice_view(game: Game, seat: int, opponent: str) -> Json:
    """The `terms` and the `table` that the page's board needs, for a game that is at no table."""
    names, result = _names(seat, opponent), game.result
    life = [player.life for player in game.players]
    settings = house_rules_in(arguments_of(game.rules))
    return {
        "terms": _terms(game.rules, seat) | {"rules": settings},
        "table": {
            "opponent_name": opponent,
            "view": _view(game.view(seat), playing=not result),
            "just_drawn": ids(just_drawn(game, seat)),
            "told": tell_turn(game, game.turns[-1], names) if game.turns else [],
            "verdict": wording.tell_result(result, life, names) if result else None,
        },
    }


def hint_for(view: View) -> Json:
    """Solving an endgame can take some tenths of a second, so call this from a worker."""
    verdict = verdict_on(view)
    grid = grid_for(view, verdict)
    return {
        "turn": view.turn,
        "mix": {card.id: verdict.mix.get(card, 0.0) for card in verdict.chances},
        "reason": grid.sentence,
        "grid": grid.as_json(),
        "told": grid.told(),
    }


def listed_seat(db: sqlite3.Connection, seat: Seat) -> Json:
    """A seat in a browser's list of tables, read without replaying its game."""
    try:
        state = read_state(db, seat.table)
        assert state is not None  # Its seats go when it does.
        turns = len(read_record(db, seat.table, state.games)["turns"]) if state.games else 0
        standing = standing_of(state, seat.number)
    except DAMAGE:
        state, turns = TableState(seat.table, FRIEND, {}, [], closed="damaged"), 0
        standing = standing_of(state, seat.number)
    playing = len(state.winners) < state.games
    return standing | {
        "table": seat.table,
        "seat": seat.number,
        "state": _phase(state, seat.number, playing),
        "turn": turns + 1 if playing else turns,
        "opened": state.opened,
        "changed": state.changed,
    }


def standing_of(state: TableState, seat: int) -> Json:
    """How a table stands, whatever its game is doing."""
    return {
        "game": state.games,
        "invite_number": state.invite_number,
        "opponent_name": for_the_other(state.names[1 - seat]) if state.games else None,
        "level": None if state.opponent == FRIEND else state.opponent,
        "outcomes": [RESULTS[winner][seat] for winner in state.winners],
        "rematch": _whose(state.rematch, seat),
        "declined": _whose(state.declined, seat),
        "closed": state.closed,
        "left": _whose(state.left, seat),
    }


def cards_in_play(rules: Rules) -> Json:
    return {
        "sets": [each.name for each in rules.sets],
        "cards": _shown(rules.kinds, rules.sets, rules),
        "keywords": keywords_of(rules.kinds),
    }


def cards_of(card_set: CardSet) -> list[Json]:
    return _shown(card_set.copies, (card_set, card_set), card_set)


def _shown(kinds: Iterable[Card], sets: Iterable[CardSet], looks: Rules | CardSet) -> list[Json]:
    """Cards as a record lists them, each with its text. `looks` has their flavors and icons."""
    decks, flavors, icons = [each.copies for each in sets], looks.flavors, looks.icons
    return [
        shown_card(
            card, [deck[card] for deck in decks], flavors.get(card.id, ""), icons.get(card.id, "")
        )
        for card in kinds
    ]


def shown_card(card: Card, copies: list[int], flavor: str, icon: str = "") -> Json:
    return entry_of(card, flavor, icon) | {
        "text": card.text,
        "keywords": list(keywords_of([card])),
        "art": art_of(card),
        "copies": copies,
    }


def counters_of(side: Side) -> dict[str, int]:
    return dict(zip(COUNTERS, side.counters, strict=True))


def tell_turn(game: Game, turn: Turn, names: Sequence[str]) -> list[str]:
    reveal, verdict = wording.tell_reveal(turn, names), wording.tell_verdict(turn, names)
    result = game.result if turn is game.turns[-1] else None
    return [reveal, verdict, *wording.tell_effects(turn, names, result)]


def _game_view(table: Table, game: Game, seat: int) -> Json:
    state, view, mine = table.state, game.view(seat), str(seat)
    names = _names(seat, isolated(for_the_other(state.names[1 - seat])))
    shown: Json = {
        "view": _view(view, playing=not (game.result or state.closed)),
        "just_drawn": ids(just_drawn(game, seat)),
        "told": tell_turn(game, game.turns[-1], names) if game.turns else [],
        "chosen": {"card": state.choices[mine]} if mine in state.choices else None,
        "opponent_ready": str(1 - seat) in state.choices,
        "watching": state.watching,
        "guess": tell_guess(table.guesses, view) if state.watching else [],
    }
    if game.result:
        life = [player.life for player in game.players]
        shown["verdict"] = wording.tell_result(game.result, life, names)
        shown["read"] = table.read
    if isinstance(table, LadderTable):
        shown["ladder"] = _ladder_view(table, view)
    return shown


def _ladder_view(table: LadderTable, view: View) -> Json:
    rung, climb = table.rung, table.climb
    return {
        "rung": RUNGS.index(rung) + 1,
        "rungs": len(RUNGS),
        "rival": {"id": rung.id, "name": rung.name, "character": rung.character},
        "strip": strip_of(view),
        "prompts": tutorial_prompts(climb, view) if climb else [],
        "climb": summary_of(climb) if climb else None,
    }


def _names(seat: int, other: str) -> list[str]:
    return [other, YOU] if seat else [YOU, other]


def _phase(state: TableState, seat: int, playing: bool) -> str:
    if state.closed:
        return "closed"
    if playing:
        return "their-move" if str(seat) in state.choices else "your-move"
    return "over" if state.games else "waiting"


def _whose(actor: int | None, seat: int) -> str | None:
    if actor is None:
        return None
    return "me" if actor == seat else "opponent"


def _view(view: View, *, playing: bool) -> Json:
    return {
        "turn": view.turn,
        "hand": ids(view.hand),
        "legal": ids(view.legal),
        "conditions": {
            clause.condition_text: view.holds(clause)
            for card in view.hand
            for clause in card.clauses
            if clause.condition_text
        },
        "history": [
            (mine.id if mine else None, theirs.id if theirs else None, outcome, *life)
            for mine, theirs, outcome, life in view.history
        ],
        "result": view.result,
        "me": _side(view, view.me, playing) | {"deck": ids(view.deck)},
        "opponent": _side(view, view.opponent, playing) | {"unseen": ids(view.opponent.unseen)},
    }


def _side(view: View, side: Side, playing: bool) -> Json:
    banned = side.banned if playing else None  # Once play has stopped, a ban no longer applies.
    return {
        "life": side.life,
        "counters": counters_of(side),
        "hand_size": side.hand_size,
        "deck_size": side.deck_size,
        "discards": ids(side.discards),
        "known": ids(side.known),
        "surely_held": ids(side.surely_held),
        "banned": banned,
        "ban_reason": wording.ban_reason(view, side) if banned else None,
    }
