"""A study's figures as a page of tables, a plot and tidy rows."""

from collections.abc import Iterator

from littlegames.lab.reports.tables import TITLES, Page, Table, tell_rules
from littlegames.lab.reports.tidy import Row
from littlegames.lab.statistics.figures import Figures

from .figures import FAIR_POINTS, mark_of

NOTES = [
    "Value is the points of score that a deck gains when one copy of the card",
    "replaces a random card of it. Brackets hold 95% intervals.",
    f"A card is marked beyond {FAIR_POINTS} points, with ? if its interval leaves doubt.",
]


def ranked(figures: Figures) -> list[Figures]:
    """The cards, best first."""
    return sorted(figures["cards"].values(), key=lambda card: -card["value"])


def page_of(figures: Figures) -> Page:
    rows = [
        [card["name"], card["type"], str(card["copies"]), _points(card), _mark(card)]
        for card in ranked(figures)
    ]
    tables, notes = [Table(["Card", "type", "copies", "value", "mark"], rows)], list(NOTES)
    for role, trial in figures["trials"].items():
        name, best = figures["cards"][trial["card"]]["name"], trial["best"]
        rows = [["Unchanged", _points(trial["unchanged"])], [tell_change(best), _points(best)]]
        if abs(best["value"]) >= abs(trial["unchanged"]["value"]):
            rows[-1][0] += " (no nearer)"
        tables.append(Table([f"The {role}: {name}", "value"], rows))
    if figures["trials"]:
        notes.append("Each trial shows the one-step change that came nearest to 0, in new games.")
    if figures["trials"] and "hard" in figures["players"]:
        notes.append("In trials, hard always uses its network for any cards, to compare alike.")
    games = f"{figures['games']:,} game{'s' * (figures['games'] != 1)}"
    lines = ["{} of {} against {}; seed {}".format(games, *figures["players"], figures["seed"])]
    title = f"{TITLES['mindreader']}: the balance of {figures['set']}"
    return Page(title, [*lines, tell_rules(figures["rules"])], tables, [" ".join(notes)])


def rows_of(figures: Figures) -> Iterator[Row]:
    """A row for each card, and two for each trial."""
    about = dict(zip(("player_a", "player_b"), figures["players"], strict=True))
    about |= {"set": figures["set"], **figures["rules"], "seed": figures["seed"]}

    def row(card: Figures, trial: str | None, measured: Figures) -> Row:
        low, high = measured["value_ci95"] or (None, None)
        which = {"card": card["name"], "type": card["type"], "copies": card["copies"]}
        value = {"value": measured["value"], "ci95_low": low, "ci95_high": high}
        return about | which | {"trial": trial} | value | {"mark": mark_of(measured["value"])}

    for card in figures["cards"].values():
        yield row(card, None, card)
    for trial in figures["trials"].values():
        card = figures["cards"][trial["card"]]
        yield row(card, "unchanged", trial["unchanged"])
        yield row(card, tell_change(trial["best"]), trial["best"])


def tell_change(change: Figures) -> str:
    """In the words of a card table, as in "damage 2 to 1"."""
    return f"{change['column']} {_cell(change['from'])} to {_cell(change['to'])}"


def _cell(figure: object) -> str:
    if isinstance(figure, bool):
        return "yes" if figure else "no"
    return "none" if figure is None else str(figure)


def _points(measured: Figures) -> str:
    value, interval = f"{measured['value']:+.2f}", measured["value_ci95"]
    return "{} [{:+.2f}, {:+.2f}]".format(value, *interval) if interval else value


def _mark(card: Figures) -> str:
    if not card["mark"]:
        return ""
    ends = card["value_ci95"] or [0]
    sure = all(mark_of(end) == card["mark"] for end in ends)
    return f"{card['mark']}{'' if sure else '?'}"
