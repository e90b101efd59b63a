"""The parts of the table, as lines of styled text.

A style, such as "bold red", only repeats what the words say, so nothing is lost without it.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest

from rich import get_console
from rich.cells import cell_len, set_cell_size
from rich.text import Text

from littlegames.mindreader import wording
from littlegames.mindreader.cards import COUNTERS, TYPES, Card
from littlegames.mindreader.events import Turn
from littlegames.mindreader.view import Side, View
from littlegames.support.names import isolated

GAP = "  "  # between columns
PLAYER_COLUMN = 20  # at most
CARD_COLUMN_LEAST, CARD_COLUMN_MOST = 14, 28
TYPE_COLUMN = 6
BAN_COLUMN_LEAST, TEXT_COLUMN_LEAST = 10, 24
MOST_HEARTS = 16
TURNS_WARNED_OF = 5  # the last ones before the turn limit
COLOURS = {"attack": "red", "block": "blue", "throw": "green"}

Line = list[tuple[str, str]]  # pieces of text, each with its style


def wrap(text: str, width: int) -> list[str]:
    """Break text into lines, between words unless one is too long for a line."""
    return [line.plain.rstrip() for line in Text(text).wrap(get_console(), width)]


def shorten(text: str, width: int) -> str:
    """Take the middle out of a long name, since names that begin alike often end differently."""
    if cell_len(text) <= width:
        return text
    start, end = text[:width], text[-width:]
    while cell_len(f"{start}~{end}") > width:
        if cell_len(start) > cell_len(end):
            start = start[:-1]
        else:
            end = end[1:]
    return f"{start}~{end}"


def paragraph(text: str, width: int, style: str = "", indent: int = 0) -> list[Line]:
    return [[(" " * indent + line, style)] for line in wrap(text, width - indent)]


def grid(rows: Sequence[Line], widths: Sequence[int], width: int) -> list[Line]:
    """Lay cells out in columns, each wrapped. The last column takes what `widths` leave."""
    widths = [*widths, _room_after(widths, width)]
    lines = []
    for row in rows:
        texts, styles = zip(*row, strict=True)
        for line in zip_longest(*map(wrap, texts, widths), fillvalue=""):
            cells = [cell + GAP for cell in map(set_cell_size, line, widths)]
            lines.append(list(zip(cells, styles, strict=True)))
    return lines


def reveal(turn: Turn, names: Sequence[str], width: int) -> list[Line]:
    """Which cards were played, and who won."""
    styles = {f"{c.label} ({c.type})": f"bold {COLOURS[c.type]}" for c in turn.played if c}
    cards = re.compile(f"({'|'.join(map(re.escape, styles))})")
    lines = [
        [(piece, styles.get(piece, "")) for piece in cards.split(line)]
        for line in wrap(wording.tell_reveal(turn, names), width)
    ]
    return lines + paragraph(wording.tell_verdict(turn, names), width, "bold")


def sides(view: View, mine: str, theirs: str, heart: str, width: int) -> list[Line]:
    """Both players' lives, cards, counters and bans: a table if there is room for one."""
    rows = [_side_row(theirs, view.opponent, heart), _side_row(mine, view.me, heart)]
    name, lives, hand, deck, _ = _widths_of(rows)
    widths = [min(name, PLAYER_COLUMN), lives, hand, deck]
    if _room_after(widths, width) >= BAN_COLUMN_LEAST:
        return grid(rows, widths, width)
    lines = []
    for who, side in ((theirs, view.opponent), (mine, view.me)):
        figures = f"lives {side.life}, hand {side.hand_size}, deck {side.deck_size}"
        lines += paragraph(f"{who}: {figures}", width)
        if notes := _notes_on(side):
            lines += paragraph(notes, width, "bold yellow", indent=2)
    return lines


def turn_limit(view: View, width: int) -> list[Line]:
    """A warning once the turn limit is near, and until then nothing."""
    left = view.rules.max_turns - view.turn + 1  # This turn is one of them.
    if left > TURNS_WARNED_OF:
        return []
    turns = "Last turn" if left == 1 else f"{left} turns left"
    return paragraph(f"{turns}, then whoever has more lives wins.", width, "bold yellow")


def new_cards(drawn: Sequence[Card], width: int) -> list[Line]:
    """The line above the hand. It is blank if nothing was drawn."""
    return paragraph(f"You drew {wording.list_cards(drawn)}." if drawn else "", width, "dim")


def decks(view: View, seat: int, width: int) -> list[Line]:
    """Each seat's deck by name, and how many cards of each type are still unseen."""
    mine, theirs = (isolated(view.rules.sets[each].name) for each in (seat, 1 - seat))
    them = view.opponent
    unseen = f" and hidden hand: {_by_type(them.unseen)}" if them.deck_size else ": empty"
    told = f"Their deck ({theirs}){unseen}\nYour deck ({mine}): {_by_type(view.deck) or 'empty'}"
    return paragraph(told, width, "dim")


def known_cards(view: View, width: int, *, by_type: bool = False) -> list[Line]:
    """What each player can tell of the other's hand; `by_type` takes less room."""
    listed = _by_type if by_type else wording.list_cards
    lines = []
    if held := view.opponent.surely_held:
        label = "You know they hold" if view.opponent.deck_size else "Their whole hand"
        lines += paragraph(f"{label}: {listed(held)}", width, "cyan")
    if held := view.me.surely_held:
        told = f"know you hold: {listed(held)}" if view.deck else "can tell your whole hand."
        lines += paragraph(f"They {told}", width, "dim")
    return lines


def card_list(
    cards: Iterable[Card],
    view: View | None,
    width: int,
    flavors: Mapping[str, str],
    icons: Mapping[str, str],
) -> list[Line]:
    """Cards with their texts, copies on one row. Given a view, they are numbered for choosing."""
    rows = []
    for card, copies in Counter(cards).items():
        rows += _card_rows(card, copies, view, icons.get(card.id))
        if card.id in flavors:
            rows.append([("", ""), ("", ""), ("", ""), (flavors[card.id], "dim italic")])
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
    """A hand in little room: several cards to a line, without their texts.

    Given `name_width`, names are shortened to it, and conditions and banned cards are left out.
    """
    cells: dict[str, Line] = {card_type: [] for card_type in TYPES}
    for card, copies in Counter(view.hand).items():
        name = shorten(card.label, name_width) if name_width else card.label
        style = f"bold {COLOURS[card.type]}" if card in view.legal else "dim"
        note = "" if name_width else _conditions_met(card, view)
        cells[card.type].append((f"{_number(card, view)} {_times(name, copies)}{note}", style))
    room = _room_after([TYPE_COLUMN], width)
    column = min(
        room, max((cell_len(text) for row in cells.values() for text, _ in row), default=1)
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
    """Each legal card once; the first is number 1."""
    return list(dict.fromkeys(view.legal))


def marked_text(card: Card, view: View) -> str:
    """A card's text, which says after each condition whether it is met this turn."""
    text = card.text
    for words, holds in _conditions_of(card, view).items():
        text = text.replace(words, f"{words} ({'met' if holds else 'not met'})")
    return text


def tell_counters(side: Side) -> str:
    """Text such as "shield 3, poison 1". Counters at zero are left out."""
    amounts = zip(COUNTERS, side.counters, strict=True)
    return ", ".join(f"{name} {amount}" for name, amount in amounts if amount)


def _conditions_of(card: Card, view: View) -> dict[str, bool]:
    return {each.condition_text: view.holds(each) for each in card.clauses if each.condition_text}


def _conditions_met(card: Card, view: View) -> str:
    """What follows a card's name when there is no room for its text."""
    met = list(_conditions_of(card, view).values())
    if len(met) > 1:
        return f" ({sum(met)} of {len(met)} conditions met)"
    if met:
        return " (condition met)" if met[0] else " (condition not met)"
    return ""


def _notes_on(side: Side) -> str:
    ban = f"may not {side.banned}" if side.banned else ""
    return ", ".join(filter(None, [tell_counters(side), ban]))


def _number(card: Card, view: View) -> str:
    return f"{numbered(view).index(card) + 1:>2}" if card in view.legal else " -"


def _by_type(pile: Sequence[Card]) -> str:
    types = Counter(card.type for card in pile)
    return ", ".join(wording.count(copies, each) for each, copies in types.items())


def _times(name: str, copies: int) -> str:
    return f"{name} x{copies}" if copies > 1 else name


def _ban(view: View) -> str:
    return f"BANNED: {wording.ban_reason(view, view.me)}"


def _side_row(name: str, side: Side, heart: str) -> Line:
    hearts = heart * min(side.life, MOST_HEARTS)
    if side.life > MOST_HEARTS:
        hearts += "+"
    return [
        (name, "bold"),
        (f"lives {side.life:>2} {hearts}", ""),
        (f"hand {side.hand_size}", ""),
        (f"deck {side.deck_size}", ""),
        (_notes_on(side), "bold yellow"),
    ]


def _card_rows(card: Card, copies: int, view: View | None, icon: str | None) -> list[Line]:
    """A row of number, name, type and text. A banned card has the reason first."""
    name, number = _times(card.label, copies), _number(card, view) if view else "  "
    text = marked_text(card, view) if view else card.text
    if icon:  # Terminals disagree about an emoji's width, so it goes where no column follows.
        text = f"{icon} {text}"
    if view and card.type == view.me.banned:
        return [
            [(number, "bold"), (name, "bold dim"), (card.type, "dim"), (_ban(view), "yellow")],
            [("", ""), ("", ""), ("", ""), (text, "dim")],
        ]
    colour = COLOURS[card.type]
    return [[(number, "bold"), (name, f"bold {colour}"), (card.type, colour), (text, "")]]


def _widths_of(rows: Sequence[Line]) -> list[int]:
    return [max(cell_len(text) for text, _ in column) for column in zip(*rows, strict=True)]


def _room_after(widths: Sequence[int], width: int) -> int:
    """What is left of the screen's `width` for one more column."""
    return width - sum(widths) - len(GAP) * len(widths)
