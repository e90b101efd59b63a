"""The results of `tournament`: for the terminal, as a page and as a mark book's rows."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from math import ceil
from pathlib import Path
from typing import NamedTuple

from rich.cells import cell_len
from rich.table import Table

from littlegames.classroom.entries import Entry, teams_of
from littlegames.classroom.labels import listed
from littlegames.lab.statistics.intervals import Interval
from littlegames.lab.statistics.summary import Summary
from littlegames.support.names import isolated
from littlegames.support.streams import printable

from .page import (
    SCORING,
    Cell,
    Grid,
    Page,
    Row,
    Section,
    percent,
    rich_table,
    tell_games,
    tell_rules,
    terminal,
)
from .privacy import without_paths

TITLE = "Mind Reading Card Game: tournament"
UNEVEN = "Stopped early: the players have not all met the same opponents, so do not rank them."
STANDINGS = (
    f"{SCORING} Luck can swap players whose scores are close, so “true place” gives the places "
    "that each may really hold. It is 95% sure that all those ranges are right at once. Where two "
    "do not overlap, one player is really better. More games make the ranges narrower."
)
HEAT_MAP = (
    "The row's score against the column, in percent: blue where the row does better, and orange "
    "where it does worse. Point at a square for its range."
)
FAULTS = (
    "A bot that crashes, plays an illegal card or goes over a limit loses that game. No move is "
    "ever made for it. If both bots fail at once, the game is a draw. A bot that goes over a limit "
    "in three games in a row is put out and loses the rest, but its opponent must still make a "
    "first move to score."
)
YARDSTICKS = "A built-in level is a yardstick: games against it count, but it takes no place."
LEFT_OUT = "These have no place, and nobody has points for meeting them."
LOST = "Run a command in the folder where the tournament was run, to see that game turn by turn."
KEY = (
    "The score is the percentage of games won, with a draw counting half.\n"
    "The true score and place very likely lie in the ranges."
)
COLUMNS = 4  # opponents that fit side by side in 80 columns
MOST_CROSSED, MOST_IN_A_COLUMN = 8, 16  # players
UNLIMITED = 10_000  # columns
DECIMALS = 3  # of a score in the CSV


class Standing(NamedTuple):
    player: int  # its place in the figures' lists
    place: int | None  # A yardstick has none.
    name: str
    score: float | None
    interval: Interval
    places: str  # those that it may truly hold
    forfeits: int

    @property
    def label(self) -> str:
        return f"{self.place}. {isolated(self.name)}" if self.place else isolated(self.name)


def standings_of(summary: Summary) -> list[Standing]:
    """Best first. Equal scores share a place."""
    scores = [-1 if each["score"] is None else each["score"] for each in summary["overall"]]
    places = summary["places"] or [None] * len(scores)
    return [
        Standing(
            player,
            summary["ranks"][player],
            summary["names"][player],
            summary["overall"][player]["score"],
            summary["overall"][player]["score_ci95"],
            "-".join(map(str, dict.fromkeys(places[player] or ()))),
            summary["forfeits"][player],
        )
        for player in sorted(range(len(scores)), key=lambda player: -scores[player])
    ]


def show_roll(entries: Sequence[Entry]) -> None:
    """Each entry with its files, and then those that are left out."""
    out = terminal()
    for heading, left_out in (("Entered", False), ("Left out", True)):
        shown = [entry for entry in entries if bool(entry.why) == left_out]
        out.print(f"{heading}: {len(shown)}", style="bold")
        for entry in shown:
            out.print(printable("\n".join(_roll_lines(entry))), soft_wrap=not out.is_terminal)
    for team in teams_of(entries):
        if len(team) > 1:
            out.print(printable(_tell_identical([each.name for each in team])))


def _roll_lines(entry: Entry) -> Iterator[str]:
    who = isolated(entry.name)
    if entry.student and entry.student.id:
        who += f", id {entry.student.id}"
    if entry.student and entry.student.late:
        who += ", late"
    yield f"  {who}: {entry.why or entry.what_plays or entry.player}"
    if entry.passed_over:
        yield f"    chosen by its name over {listed(entry.passed_over)}"
    if entry.bot and entry.files:
        yield f"    with {listed(entry.files)}"
    yield from (f"    not used: {each}" for each in entry.skipped if each not in entry.why)
    if entry.warning:
        yield f"    {entry.warning}"


def show(summary: Summary, report: Path | None, handbacks: Path | None) -> None:
    """Print the results, standings first. Faults that would not fit are left to the report."""
    out, standings, terms = terminal(), standings_of(summary), _tell_terms(summary)
    if not out.is_terminal:
        out.width = UNLIMITED  # A file gets every name whole.
    table = _standings_table(standings, out.width)
    key = f"{KEY} ! marks a faulty bot." if any(summary["forfeits"]) else KEY
    notes = [*key.splitlines(), *terms]
    notes += [f"Left out: {isolated(each['name'])}: {each['why']}" for each in summary["left_out"]]
    notes += _tell_entries(summary)
    if handbacks and summary["places"]:
        notes.append(f"Each student's page is in {handbacks}")
    faults = list(_fault_lines(summary, standings))
    rows = table.row_count + sum(1 + len(line) // out.width for line in [*notes, *faults])
    if faults and report and out.is_terminal and rows + 4 > out.height:
        notes.append(f"Bots with faults: {sum(map(bool, summary['forfeits']))}; see {report}")
        faults = []
    out.print(TITLE, style="bold")
    out.print(table)
    out.print(printable("\n".join(notes)))
    if faults:  # Their commands are never wrapped, so that they can be copied.
        out.print(printable("\n".join(["", *faults])), soft_wrap=True)
    for grid in _cross_tables(summary, standings):
        out.print("", rich_table(grid))


def page_of(summary: Summary) -> Page:
    standings = standings_of(summary)
    faults = [
        Section(
            f"Faults of {isolated(each.name)}",
            commands=[
                (f"Forfeited {_tell_fault(fault)}", fault["command"])
                for fault in summary["faults"][each.player]
            ],
            anchor=f"faults-{each.player}",
        )
        for each in standings
        if each.forfeits
    ]
    losses = [
        (f"{isolated(each.name)} loses to {isolated(lost['opponent'])}:", lost["command"])
        for each in standings
        if (lost := summary["lost_games"][each.player])
    ]
    left_out = [(isolated(each["name"]), each["why"]) for each in summary["left_out"]]
    header = ["Place", "Player", "True place", "Score", "0 to 100%", "Forfeits"]
    sections = [
        Section("Standings", STANDINGS, Grid(header, list(map(_page_row, standings)), "standings")),
        *([Section("Left out", LEFT_OUT, commands=left_out)] if left_out else []),
        Section("Heat map of pairings", HEAT_MAP, _heat_map(summary, standings)),
        Section("Faults", FAULTS if faults else "No forfeits."),
        *faults,
        Section("Replay a lost game", LOST, commands=losses),
    ]
    return Page(TITLE, [*_tell_terms(summary), *_tell_entries(summary)], sections)


def rows_of(summary: Summary, entries: Sequence[Entry]) -> Iterator[Row]:
    """A row for each entry, as a mark book has. One that is left out has no figures."""
    by_name = {entry.name: entry for entry in entries}
    teams = {name: team for team in summary["identical"] for name in team}
    places = summary["places"] or [None] * len(summary["names"])
    row: Row = {}
    for each in standings_of(summary):
        low, high = each.interval or (None, None)
        best, worst = places[each.player] or (None, None)
        results, about = summary["results"][each.player], summary["entries"][each.player]
        entry = by_name[each.name]
        row = {
            "place": each.place,
            "name": each.name,
            "player": entry.bot or entry.player,
            "score": _rounded(each.score),
            "ci95_low": _rounded(low),
            "ci95_high": _rounded(high),
            "best_place": best,
            "worst_place": worst,
            "games": sum(results.values()),
            **results,
            "forfeits": each.forfeits,
            "id": about["id"],
            "late": about["late"],
            "fault": _fault_cell([f["text"] for f in summary["faults"][each.player]], entry),
            "class": entry.class_name,
            "identical": " | ".join(name for name in teams.get(each.name, ()) if name != each.name),
        }
        yield row
    for about in summary["left_out"]:
        known = {key: about[key] for key in ("name", "id", "late")}
        fault = _fault_cell([f"Left out: {about['why']}"], by_name[about["name"]])
        yield dict.fromkeys(row) | known | {"fault": fault}


def _rounded(score: float | None) -> float | None:
    return None if score is None else round(score, DECIMALS)


def _fault_cell(faults: Sequence[str], entry: Entry) -> str:
    causes = [*faults, entry.warning] if faults and entry.warning else faults
    return without_paths(" | ".join(causes), entry)


def _tell_entries(summary: Summary) -> Iterator[str]:
    """What the teacher should know of the files that were handed in."""
    yield from map(_tell_identical, summary["identical"])
    for each in (*summary["entries"], *summary["left_out"]):
        if unused := [file for file in each["skipped"] if file not in each.get("why", "")]:
            yield f"Files of {isolated(each['name'])} that were not used: {listed(unused)}"
        if each["warning"]:
            yield f"{isolated(each['name'])}: {each['warning']}"


def _tell_identical(names: Sequence[str]) -> str:
    return f"Identical, so they play once and share a result: {', '.join(map(isolated, names))}"


def _tell_terms(summary: Summary) -> list[str]:
    about = f"Each pair plays {tell_games(summary['games'])}, in matches of {summary['match']:,}"
    lines = [
        f"{about}; cards: {summary['set']}; seed {summary['seed']}",
        tell_rules(summary["rules"]),
    ]
    if None in summary["ranks"]:
        lines.append(YARDSTICKS)
    return lines if summary["places"] else [*lines, UNEVEN]


def _tell_fault(fault: Summary) -> str:
    games = tell_games(fault["games"])
    if fault["kind"] == "out":
        return f"{games}: {fault['text']}"
    example = f"game {fault['game']:,} against {isolated(fault['opponent'])}, {fault['when']}"
    return f"{games}, such as {example}: {fault['text']}"


def _fault_lines(summary: Summary, standings: Sequence[Standing]) -> Iterator[str]:
    for standing in standings:
        for fault in summary["faults"][standing.player]:
            yield f"{isolated(standing.name)} forfeited {_tell_fault(fault)}"
            if fault["command"]:
                yield f"  To reproduce it: {fault['command']}"


def _standings_table(standings: Sequence[Standing], width: int) -> Table:
    """The standings. A large class gets two columns to fit one screen, if the names allow."""
    header, rows = ("Standings", "score", "range", "place"), list(map(_cells, standings))
    side = sum(1 + max(map(cell_len, column)) for column in zip(header, *rows, strict=True))
    sides = 2 if len(rows) > MOST_IN_A_COLUMN and 2 * side - 1 <= width else 1
    table = Table(box=None, pad_edge=False, padding=(0, 0, 0, 1))
    for name in header * sides:
        table.add_column(name, justify="left" if name == header[0] else "right", overflow="fold")
    height = ceil(len(rows) / sides)
    for left, right in zip_longest(rows[:height], rows[height:], fillvalue=()):
        table.add_row(*left, *right)
    return table


def _cells(each: Standing) -> tuple[str, ...]:
    score = "-" if each.score is None else f"{100 * each.score:.1f}"
    interval = (
        "{:.0f}-{:.0f}".format(*(100 * end for end in each.interval)) if each.interval else "-"
    )
    mark = "!" if each.forfeits else " "
    place = f"{each.place:2}." if each.place else " - "
    return (
        f"{place}{mark}{isolated(printable(each.name))}",
        score,
        interval,
        each.places or "-",
    )


def _cross_tables(summary: Summary, standings: Sequence[Standing]) -> Iterator[Grid]:
    """Each player's score against each other, if they are few. The report has a heat map."""
    if len(standings) > MOST_CROSSED:
        return
    for start in range(0, len(standings), COLUMNS):
        shown = standings[start : start + COLUMNS]
        rows = [
            [a.label, *(_crossed(summary["table"][a.player][b.player]) for b in shown)]
            for a in standings
        ]
        yield Grid(["Score against", *(each.label for each in shown)], rows)


def _crossed(cell: Summary | None) -> str:
    return percent(cell["score"], cell["score_ci95"]).replace(" ", "\n") if cell else "-"


def _page_row(each: Standing) -> list[str | Cell]:
    bar: str | Cell = ""
    if each.score is not None:
        low, high = each.interval or (each.score, each.score)
        bar = Cell(bar=(low, each.score, high))
    forfeits = Cell(f"{each.forfeits:,}", link=f"faults-{each.player}") if each.forfeits else ""
    score = percent(each.score, each.interval)
    return [str(each.place or "-"), each.name, each.places or "-", score, bar, forfeits]


def _heat_map(summary: Summary, standings: Sequence[Standing]) -> Grid:
    def square(mine: Standing, theirs: Standing) -> str | Cell:
        if not (met := summary["table"][mine.player][theirs.player]):
            return ""
        pair = f"{isolated(mine.name)} against {isolated(theirs.name)}"
        hint = f"{pair}: {percent(met['score'], met['score_ci95'])}"
        return Cell(f"{100 * met['score']:.0f}", hint, tint=met["score"])

    rows = [[mine.label, *(square(mine, theirs) for theirs in standings)] for mine in standings]
    return Grid(["", *(each.label for each in standings)], rows, "map")
