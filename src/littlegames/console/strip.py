"""The strip at the console: both sides' types turn by turn, with each winner in capitals."""

from collections.abc import Mapping, Sequence

from littlegames.ladder.strip import Column

from .drawing import COLOURS, Line

LABEL, CELL = 9, 8  # columns for a row's name, and for one turn


def turns_across(width: int) -> int:
    return (width - LABEL) // CELL


def draw_strip(
    columns: Sequence[Column], rival: str, *, lives: bool, marks: Mapping[int, str] | None = None
) -> list[Line]:
    """`marks` says, by turn, what the rival did about its tell."""
    rows = {
        "Turn": [(str(each["turn"]), "dim") for each in columns],
        rival: [_played(each["theirs"], won=each["outcome"] == "lost") for each in columns],
        "You": [_played(each["mine"], won=each["outcome"] == "won") for each in columns],
    }
    if lives:
        rows["Lives"] = [(f"{each['life'][1]}:{each['life'][0]}", "dim") for each in columns]
    if marks is not None:
        rows["Its tell"] = [(marks.get(each["turn"], ""), "cyan") for each in columns]
    return [
        [(name.ljust(LABEL), "dim"), *((text.ljust(CELL), style) for text, style in cells)]
        for name, cells in rows.items()
    ]


def _played(card_type: str | None, *, won: bool) -> tuple[str, str]:
    if card_type is None:
        return "-", "dim"
    colour = COLOURS[card_type]
    return (card_type.upper(), f"bold {colour}") if won else (card_type, colour)
