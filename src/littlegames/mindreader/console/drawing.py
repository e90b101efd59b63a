"""Mind Reading Card Game: the parts of the table, as lines of styled text.

A style, such as "bold red", only repeats what the words say, so nothing is lost without it.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from .. import wording
from ..cards import TYPES, Card
from ..events import Turn
from ..view import Side, View
from .layout import pad, shorten, width_of, wrap

GAP = "  "  # between columns
PLAYER_COLUMN = 20  # at most
CARD_COLUMN_LEAST, CARD_COLUMN_MOST = 14, 28
TYPE_COLUMN = 6
BAN_COLUMN_LEAST, TEXT_COLUMN_LEAST = 10, 24
MOST_HEARTS = 16
COLOURS = {"attack": "red", "block": "blue", "throw": "green"}

Line = list[tuple[str, str]]  # pieces of text, each with its style


def paragraph(text: str, width: int, style: str = "", indent: int = 0) -> list[Line]:
    """Lay words out.

    Args:
        text: The words.
        width: The screen's columns.
        style: Their style.
        indent: Columns of margin.

    Returns:
        The lines.
    """
    return [[(" " * indent + line, style)] for line in wrap(text, width - indent)]


def grid(rows: Sequence[Line], widths: Sequence[int], width: int) -> list[Line]:
    """Lay cells out in columns. A cell that is too long goes on below itself.

    Args:
        rows: The cells of each row.
        widths: The width of each column but the last, which takes what is left.
        width: The screen's columns.

    Returns:
        The lines.
    """
    widths = [*widths, _room_after(widths, width)]
    lines = []
    for row in rows:
        texts, styles = zip(*row, strict=True)
        for line in zip_longest(*map(wrap, texts, widths), fillvalue=""):
            cells = [cell + GAP for cell in map(pad, line, widths)]
            lines.append(list(zip(cells, styles, strict=True)))
    return lines


def reveal(turn: Turn, names: Sequence[str], width: int) -> list[Line]:
    """Lay out which cards were played, and who won.

    Args:
        turn: The exchange.
        names: What to call each seat.
        width: The screen's columns.

    Returns:
        The lines.
    """
    styles = {f"{c.name} ({c.type})": f"bold {COLOURS[c.type]}" for c in turn.played if c}
    cards = re.compile(f"({'|'.join(map(re.escape, styles))})")
    lines = [
        [(piece, styles.get(piece, "")) for piece in cards.split(line)]
        for line in wrap(wording.tell_reveal(turn, names), width)
    ]
    return lines + paragraph(wording.tell_verdict(turn, names), width, "bold")


def sides(view: View, mine: str, theirs: str, heart: str, width: int) -> list[Line]:
    """Lay out both players' lives, hand sizes, deck sizes and bans.

    Args:
        view: What the player may see.
        mine: Their name.
        theirs: The opponent's.
        heart: The sign for one life.
        width: The screen's columns.

    Returns:
        The lines: a table if there is room for one.
    """
    rows = [_side_row(theirs, view.opponent, heart), _side_row(mine, view.me, heart)]
    name, lives, hand, deck, _ = _widths_of(rows)
    widths = [min(name, PLAYER_COLUMN), lives, hand, deck]
    if _room_after(widths, width) >= BAN_COLUMN_LEAST:
        return grid(rows, widths, width)
    lines = []
    for who, side in ((theirs, view.opponent), (mine, view.me)):
        figures = f"lives {side.life}, hand {side.hand_size}, deck {side.deck_size}"
        lines += paragraph(f"{who}: {figures}", width)
        if side.banned:
            lines += paragraph(f"may not {side.banned}", width, "bold yellow", indent=2)
    return lines


def known_cards(view: View, width: int, *, by_type: bool = False) -> list[Line]:
    """Lay out what each player has seen of the other's hand.

    Args:
        view: What the player may see.
        width: The screen's columns.
        by_type: Count the types, which takes less room than naming the cards.

    Returns:
        The lines.
    """
    lines = []
    for label, pile, style in (
        ("You know they hold", view.opponent.known, "cyan"),
        ("They know you hold", view.me.known, "dim"),
    ):
        types = Counter(card.type for card in sorted(pile))
        counted = ", ".join(wording.count(copies, each) for each, copies in types.items())
        if pile:
            told = counted if by_type else wording.list_cards(pile)
            lines += paragraph(f"{label}: {told}", width, style)
    return lines


def card_list(cards: Iterable[Card], view: View | None, width: int) -> list[Line]:
    """Lay cards out with what they do, copies on one row.

    Args:
        cards: The cards, sorted.
        view: Whose hand they are, if they should be numbered for choosing.
        width: The screen's columns.

    Returns:
        The lines. On a narrow screen each card's text goes below its name.
    """
    rows = [row for pair in Counter(cards).items() for row in _card_rows(*pair, view)]
    if not rows:
        return []
    number, name, card_type, _ = _widths_of(rows)
    name = max(CARD_COLUMN_LEAST, min(name, CARD_COLUMN_MOST))
    if _room_after([number, name, card_type], width) >= TEXT_COLUMN_LEAST:
        return grid(rows, [number, name, card_type], width)
    lines = []
    for *title, (text, style) in rows:
        if any(cell for cell, _ in title):
            lines += grid([title], [number, name], width)
        lines += paragraph(text, width, style, indent=number + 2 * len(GAP))
    return lines


def hand_by_type(view: View, width: int, name_width: int | None) -> list[Line]:
    """Lay a hand out in little room: several cards to a line, without their texts.

    Args:
        view: Whose hand it is.
        width: The screen's columns.
        name_width: The columns to shorten a name to, if any. Banned cards are then left out.

    Returns:
        The lines.
    """
    cells: dict[str, Line] = {card_type: [] for card_type in TYPES}
    for card, copies in Counter(view.hand).items():
        name = shorten(card.name, name_width) if name_width else card.name
        style = f"bold {COLOURS[card.type]}" if card in view.legal else "dim"
        cells[card.type].append((f"{_number(card, view)} {_times(name, copies)}", style))
    room = _room_after([TYPE_COLUMN], width)
    column = min(
        room, max((width_of(text) for row in cells.values() for text, _ in row), default=1)
    )
    across = (room + len(GAP)) // (column + len(GAP))
    lines = []
    for card_type, row in cells.items():
        label = (card_type, COLOURS[card_type])
        if row and card_type == view.me.banned:
            lines += grid([[label, (_ban(view), "yellow")]], [TYPE_COLUMN], width)
            if name_width:
                continue
            label = ("", "")
        for start in range(0, len(row), across):
            widths = [TYPE_COLUMN] + [column] * (across - 1)
            lines += grid([[label, *row[start : start + across]]], widths, width)
            label = ("", "")
    return lines


def numbered(view: View) -> list[Card]:
    """Number the cards that can be played.

    Args:
        view: What the player sees.

    Returns:
        Each legal card once; the first is number 1.
    """
    return list(dict.fromkeys(view.legal))


def _number(card: Card, view: View) -> str:
    """Args: card: A card. view: Whose it is. Returns: Its number, or a dash if it has none."""
    return f"{numbered(view).index(card) + 1:>2}" if card in view.legal else " -"


def _times(name: str, copies: int) -> str:
    """Args: name: A card's. copies: How many. Returns: Text such as "Jab x2"."""
    return f"{name} x{copies}" if copies > 1 else name


def _ban(view: View) -> str:
    """Args: view: What a player under a ban sees. Returns: The ban and its cause."""
    return f"BANNED: {wording.ban_reason(view, view.me)}"


def _side_row(name: str, side: Side, heart: str) -> Line:
    """Sum a player up.

    Args:
        name: What they are called.
        side: What both know of them.
        heart: The sign for one life.

    Returns:
        Their name, lives, hand size, deck size and ban.
    """
    hearts = heart * min(side.life, MOST_HEARTS) + "+" * (side.life > MOST_HEARTS)
    return [
        (name, "bold"),
        (f"lives {side.life:>2} {hearts}", ""),
        (f"hand {side.hand_size}", ""),
        (f"deck {side.deck_size}", ""),
        (f"may not {side.banned}" if side.banned else "", "bold yellow"),
    ]


def _card_rows(card: Card, copies: int, view: View | None) -> list[Line]:
    """Lay one card out.

    Args:
        card: The card.
        copies: How many there are.
        view: Whose hand it is in, if anybody's.

    Returns:
        A row of its number, name, type and text. A banned card has the reason first.
    """
    name, number = _times(card.name, copies), _number(card, view) if view else "  "
    if view and card.type == view.me.banned:
        return [
            [(number, "bold"), (name, "bold dim"), (card.type, "dim"), (_ban(view), "yellow")],
            [("", ""), ("", ""), ("", ""), (card.text, "dim")],
        ]
    colour = COLOURS[card.type]
    return [[(number, "bold"), (name, f"bold {colour}"), (card.type, colour), (card.text, "")]]


def _widths_of(rows: Sequence[Line]) -> list[int]:
    """Args: rows: The cells of each row. Returns: The width of each column's widest cell."""
    return [max(width_of(text) for text, _ in column) for column in zip(*rows, strict=True)]


def _room_after(widths: Sequence[int], width: int) -> int:
    """Args: widths: Some columns'. width: The screen's. Returns: What is left for one more."""
    return width - sum(widths) - len(GAP) * len(widths)
