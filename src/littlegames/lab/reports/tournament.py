"""A tournament's figures in words, for the terminal, the report and a spreadsheet."""

from collections.abc import Iterator
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size

from littlegames.lab.statistics.figures import Figures
from littlegames.lab.statistics.intervals import Interval

from .tables import Table, percent, tell_rules
from .tidy import Row

TITLE = "Mind Reading Card Game: tournament"
UNEVEN = "Stopped early: the players have not all met the same opponents, so do not rank them."
COLUMNS = 4  # opponents that fit side by side in 80 columns
MOST_CROSSED, MOST_IN_A_COLUMN = 8, 16  # players
GAP = "  "


class Standing(NamedTuple):
    player: int  # its place in the figures' lists
    place: int
    name: str
    score: float | None
    interval: Interval
    places: str  # those that it may truly hold
    forfeits: int


def standings_of(figures: Figures) -> list[Standing]:
    """Best first. Equal scores share a place."""
    scores = [-1 if each["score"] is None else each["score"] for each in figures["overall"]]
    return [
        Standing(
            player,
            1 + sum(score > scores[player] for score in scores),
            figures["names"][player],
            figures["overall"][player]["score"],
            figures["overall"][player]["score_ci95"],
            "-".join(map(str, dict.fromkeys(figures["places"][player])))
            if figures["places"]
            else "",
            figures["forfeits"][player],
        )
        for player in sorted(range(len(scores)), key=lambda player: -scores[player])
    ]


def tell_terms(figures: Figures) -> list[str]:
    about = f"Games a pair: {figures['games']:,}, in matches of {figures['match']:,}"
    lines = [
        f"{about}; cards: {figures['set']}; seed {figures['seed']}",
        tell_rules(figures["rules"]),
    ]
    return lines if figures["places"] else [*lines, UNEVEN]


def tell_fault(fault: Figures) -> str:
    games = f"{fault['games']:,} game{'s' * (fault['games'] != 1)}"
    if fault["kind"] in ("load", "out"):
        return f"{games}: {fault['text']}"
    example = f"game {fault['game']:,} against {fault['opponent']}, {fault['when']}"
    return f"{games}, such as {example}: {fault['text']}"


def standings_lines(figures: Figures, width: int | None) -> list[str]:
    """A class stands in two columns, to fit one screen. Names give way to `width`, if any."""
    standings = standings_of(figures)
    columns = 1 + (len(standings) > MOST_IN_A_COLUMN)
    rows = [("Standings", "score", "95%", "place"), *map(_cells, standings)]
    widths = [max(cell_len(row[column]) for row in rows) for column in range(len(rows[0]))]
    if width:
        room = (width - len(GAP) * (columns - 1)) // columns - sum(widths[1:]) - len(widths[1:])
        widths[0] = min(widths[0], max(room, 12))
    header, *lines = [
        " ".join([_fitted(name, widths[0]), *map(str.rjust, cells, widths[1:])])
        for name, *cells in rows
    ]
    height = -(-len(lines) // columns)
    key = "Score: % of points; a draw is a half. Place: where it may truly stand."
    return [
        GAP.join([header] * columns),
        *(GAP.join(lines[row::height]) for row in range(height)),
        key + " !: faults" * any(figures["forfeits"]),
    ]


def fault_lines(figures: Figures) -> Iterator[str]:
    for standing in standings_of(figures):
        for fault in figures["faults"][standing.player]:
            yield f"{standing.name} forfeited {tell_fault(fault)}"
            if fault["command"]:
                yield f"  To reproduce it: {fault['command']}"


def cross_tables(figures: Figures) -> Iterator[Table]:
    """Only for a few players. The report has a heat map for any number."""
    standings = standings_of(figures)
    labels = [f"{each.place}. {each.name}" for each in standings]
    for start in range(0, len(standings) * (len(standings) <= MOST_CROSSED), COLUMNS):
        shown = slice(start, start + COLUMNS)
        rows = [
            [label, *(_crossed(figures["table"][a.player][b.player]) for b in standings[shown])]
            for label, a in zip(labels, standings, strict=True)
        ]
        yield Table(["Row against column", *labels[shown]], rows)


def rows_of(figures: Figures) -> Iterator[Row]:
    """A row for each player, as a mark book has."""
    for each in standings_of(figures):
        low, high = each.interval or (None, None)
        best, worst = figures["places"][each.player] if figures["places"] else (None, None)
        results = figures["results"][each.player]
        yield {
            "place": each.place,
            "name": each.name,
            "player": figures["players"][each.player],
            "score": each.score,
            "ci95_low": low,
            "ci95_high": high,
            "best_place": best,
            "worst_place": worst,
            "games": sum(results.values()),
            **results,
            "forfeits": each.forfeits,
        }


def _cells(each: Standing) -> tuple[str, str, str, str]:
    score = "-" if each.score is None else f"{100 * each.score:.1f}"
    interval = (
        "{:.0f}-{:.0f}".format(*(100 * end for end in each.interval)) if each.interval else "-"
    )
    mark = "!" if each.forfeits else " "
    return f"{each.place:2}.{mark}{each.name}", score, interval, each.places or "-"


def _fitted(name: str, width: int) -> str:
    """Names often differ only at their ends, so it is the middle that goes."""
    if cell_len(name) > width:
        end = name[-3:]
        name = set_cell_size(name, width - 1 - cell_len(end)) + "~" + end
    return set_cell_size(name, width)


def _crossed(cell: Figures | None) -> str:
    return percent(cell["score"], cell["score_ci95"]).replace(" ", "\n") if cell else "-"
