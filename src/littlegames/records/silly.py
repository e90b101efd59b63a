"""Records of the Silly Card Game, where the deck decides everything."""

from collections.abc import Callable, Mapping, Sequence

from littlegames.silly import GameModel, game_model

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
    """Lay a record out."""
    head = {"format": FORMAT, "game": "silly", "rules": dict(rules), "players": list(names)}
    return {**head, "deck": deck, "result": result}


def record_of(model: GameModel, names: Sequence[str]) -> Record:
    """The record of a game, finished or not."""
    result = result_of(model.winner, model.turns) if model.over else None
    return build(model.rules, names, model.deck, result)


def replay(record: Record, advance: Callable[[int], None] = lambda turns: None) -> GameModel:
    """Play a record's deck to the end and check its result. An unfinished one is only dealt.

    `advance` is told of each batch of turns, since a deal can take millions.
    """
    names_in(record)
    deck = [expect(card, int, "a card") for card in expect(record.get("deck"), list, '"deck"')]
    model = GameModel(deck, **rules_in(record, DEFAULT_RULES))
    if record.get("result") is not None:
        while not model.over:
            model.play_turn()
            if model.turns % TURNS_A_BATCH == 0:
                advance(TURNS_A_BATCH)
        check_result(record, result_of(model.winner, model.turns))
    return model
