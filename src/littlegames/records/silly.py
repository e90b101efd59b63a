"""Records of the Silly Card Game, where the deck decides everything."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from littlegames.silly import GameModel, game_model

from .mindreader import PLAYERS
from .reading import FORMAT, Record, check_result, expect, names_in, rules_in

TURNS_A_BATCH = 1000
DEFAULT_RULES = {"ranks": game_model.RANKS, "copies": game_model.COPIES, "hand": game_model.HAND}


def result_of(winner: int | None, turns: int) -> Record:
    """The result of a finished game; an endless one has no length."""
    if winner is None:
        return {"winner": None, "reason": "endless", "turns": None}
    return {"winner": winner, "reason": "out-of-cards", "turns": turns}


def build(
    rules: Mapping[str, int], names: Sequence[str], deck: list[int], result: Record | None
) -> Record:
    """Put the parts of a game together as a record."""
    head = {"format": FORMAT, "game": "silly", "rules": dict(rules), "players": list(names)}
    return {**head, "deck": deck, "result": result}


def record_of(model: GameModel, names: Sequence[str]) -> Record:
    """The record of a game, finished or not."""
    result = result_of(model.winner, model.turns) if model.over else None
    return build(model.rules, names, model.deck, result)


def deal(record: Record) -> GameModel:
    """The record's game before its first turn."""
    return GameModel(deck_in(record), **rules_in(record, DEFAULT_RULES))


def deck_in(record: Record) -> list[int]:
    """The record's deal stack, top first. Its players' names are checked too."""
    names_in(record)
    return _cards_in(record, "deck")


def replay(record: Record, advance: Callable[[int], None] = lambda turns: None) -> GameModel:
    """Check a record's plays and its result. An unfinished one goes only as far as its plays.

    `advance` is told of each batch of turns, since a deal can take millions.
    """
    model = deal(record)
    for turns in checked_turns(record, model):
        if turns % TURNS_A_BATCH == 0:
            advance(TURNS_A_BATCH)
    return model


def checked_turns(record: Record, model: GameModel) -> Iterator[int]:
    """Play as far as the record says, yielding the count of turns. Raises at its first fault."""
    result, has_plays = record.get("result"), record.get("plays") is not None
    plays = _cards_in(record, "plays") if has_plays else []
    for card in plays:
        if model.winner is not None:
            raise _wrong_turn(model, f"the record plays {card!s:.20}, but the game is already won")
        if model.over:
            break  # The deal is endless, and programs differ in how soon they notice the loop.
        if card != (due := model.hand(model.seat)[0]):
            raise _wrong_turn(model, f"{PLAYERS[model.seat]} must play {due}, not {card!s:.20}")
        model.play_turn()
        yield model.turns
    if result is None:
        return
    if has_plays and not model.over and expect(result, dict, '"result"').get("reason") != "endless":
        raise _wrong_turn(model, "the record's plays have ended, but the game goes on")
    while not model.over:
        model.play_turn()
        yield model.turns
    check_result(record, result_of(model.winner, model.turns))


def _cards_in(record: Record, key: str) -> list[int]:
    cards = expect(record.get(key), list, f'"{key}"')
    return [expect(card, int, f'a card of "{key}"') for card in cards]


def _wrong_turn(model: GameModel, fault: str) -> ValueError:
    """An error whose first line gives the fault, and whose other lines show the position."""
    piles = {
        "First player, front first:": model.hand(0),
        "Second player, front first:": model.hand(1),
        "Discards, top first:": model.discard_pile(),
        "Deal stack, top first:": model.deal_pile(),
    }
    lines = [f"turn {model.turns + 1}: {fault}", "  By the rules, the position before it is:"]
    for name, cards in piles.items():
        lines.append(f"  {name:28}{' '.join(map(str, cards)) or 'empty'}")
    return ValueError("\n".join(lines))
