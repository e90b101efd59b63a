"""The strip: both sides' latest types and who won, so that a pattern can be seen."""

from typing import TypedDict

from littlegames.mindreader import View


class Column(TypedDict):
    turn: int
    mine: str | None  # a type, or None for no legal card
    theirs: str | None
    outcome: str  # "won", "lost" or "tied"
    life: tuple[int, int]  # mine and theirs afterwards


def strip_of(view: View) -> list[Column]:
    """Every finished turn, oldest first. A screen shows as many of the latest as fit."""
    return [
        Column(
            turn=turn,
            mine=mine.type if mine else None,
            theirs=theirs.type if theirs else None,
            outcome=outcome,
            life=life,
        )
        for turn, (mine, theirs, outcome, life) in enumerate(view.history, 1)
    ]
