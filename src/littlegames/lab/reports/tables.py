"""Figures as words and tables, which the terminal and the report both show."""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from littlegames.bots.plugins.loading import short_name
from littlegames.lab.statistics.figures import QUANTILES, Figures, Run, figures_of
from littlegames.lab.statistics.intervals import Interval

TITLES = {"silly": "Silly Card Game", "mindreader": "Mind Reading Card Game"}
SCORING = "A win scores 1 and a draw 0.5. Brackets hold 95% intervals."
CARD_COLUMNS = {
    "play_share": "share of plays",
    "win_rate": "exchanges won",
    "life_swing": "lead gained that turn",
}
CARD_CAUTION = (
    "Card figures count both players, and only the turn on which a card is played.\n"
    "They do not say what it is worth to a deck: `littlegames balance` does."
)


class Table(NamedTuple):
    header: list[str]
    rows: list[list[str]]


class Page(NamedTuple):
    title: str
    lines: list[str]
    tables: list[Table]
    notes: list[str]
    commands: tuple[str, ...] = ()  # never wrapped, so that they can be copied


def percent(share: float | None, interval: Interval = None) -> str:
    if share is None:
        return "-"
    places = 1 + (0 < share < 0.01)
    if not interval:
        return f"{share:.{places}%}"
    low, high = (100 * end for end in interval)
    return _bracketed(100 * share, low, high, places + (high - low <= 1), "%")


def _bracketed(value: float, low: float, high: float, places: int, unit: str = "") -> str:
    """Adds decimal places until the interval does not pass for a certainty."""
    while low < high and round(low, places) == round(high, places):
        places += 1
    return f"{value:.{places}f}{unit} [{low:.{places}f}-{high:.{places}f}]"


def tell_rules(rules: Mapping[str, object]) -> str:
    return "Rules: " + " ".join(f"{key}={value}".lower() for key, value in rules.items())


def label_of(run: Run, swept: str | None) -> str:
    return f"{swept}={run.experiment.rules[swept]}".lower() if swept else ""


def sides_of(figures: Figures) -> list[str]:
    """A name for each seat: its player's, and more if those are the same."""
    first, second = map(short_name, figures["players"])
    if first != second:
        return [first, second]
    sets = figures.get("sets", ())
    marks = sets if len(set(sets)) == 2 else ("seat 0", "seat 1")
    return [f"{first} ({mark})" for mark in marks]


def tell_sets(sets: Sequence[str]) -> str:
    first, second = sets
    if first == second:
        return f"Cards: {first}"
    return f"Cards: {first} in seat 0, {second} in seat 1"


def page_of(runs: Sequence[Run], swept: str | None) -> Page:
    every = [figures_of(*run) for run in runs]
    first, labels = every[0], [label_of(run, swept) for run in runs]
    games, seconds = (sum(each[key] for each in every) for key in ("games", "seconds"))
    source = "from a file" if runs[0].experiment.decks else f"seed {first['seed']}"
    fixed = {key: value for key, value in first["rules"].items() if key != swept}
    lines = [f"{games:,} game{'s' * (games != 1)} in {seconds:.2f} s; {source}", tell_rules(fixed)]
    if swept:
        tables = [_sweep(every, swept)]
    else:
        tables = [_listed("Results", _results(first)), _listed("Turns", _lengths(first))]
    if first["game"] == "silly":
        deals = map(_longest_deal, labels, every)
        return Page(TITLES["silly"], lines, tables, [SCORING], tuple(chain(*deals)))
    title = "{}: {} against {}".format(TITLES["mindreader"], *map(short_name, first["players"]))
    lines.append(tell_sets(first["sets"]))
    notes = [
        SCORING,
        f"Intervals are taken over matches of {first['match']:,}, and need at least two.",
    ]
    if not swept:
        tables.append(_cards(first))
        notes.append(CARD_CAUTION)
    return Page(title, lines, tables, notes)


def _listed(title: str, cells: dict[str, str]) -> Table:
    return Table([title, ""], [[name, cell] for name, cell in cells.items()])


def _sweep(every: Sequence[Figures], swept: str) -> Table:
    header = ["Sweep", "games", f"{sides_of(every[0])[0]} scores", "draws", "mean turns"]
    rows = [
        [
            f"{swept}={figures['rules'][swept]}".lower(),
            f"{figures['games']:,}",
            percent(figures["score"], figures["score_ci95"]),
            percent(figures["draws"] / figures["games"]),
            _turns(figures["mean_turns"], figures["mean_turns_ci95"], places=2),
        ]
        for figures in every
    ]
    return Table(header, rows)


def _results(figures: Figures) -> dict[str, str]:
    games, names = figures["games"], sides_of(figures)
    cells = {"Games": f"{games:,}"}
    cells[f"{names[0]} scores"] = percent(figures["score"], figures["score_ci95"])
    for name, wins, interval in zip(names, figures["wins"], figures["wins_ci95"], strict=True):
        cells[f"{name} wins"] = percent(wins / games, interval)
    cells["Draws"] = percent(figures["draws"] / games, figures["draws_ci95"])
    for name, ending in figures["endings"].items():
        cells[f"Ends: {name}"] = percent(ending["share"], ending["ci95"])
    if short := figures.get("short_draws"):
        cells["Endless deals"] = f"{figures['endings']['endless']['games']:,}"
        cells["Has a short draw"] = percent(short["share"], short["ci95"])
    return cells


def _lengths(figures: Figures) -> dict[str, str]:
    cells = {"Mean": _turns(figures["mean_turns"], figures["mean_turns_ci95"], places=2)}
    cells["Shortest"] = _turns(figures["shortest"])
    for name, share in QUANTILES.items():
        quantile = figures["quantiles"][name]
        label = "Median" if share == 0.5 else f"{share:.0%} end by"
        cells[label] = _turns(quantile["turns"], quantile["ci95"])
    return cells | {"Longest": _turns(figures["longest"])}


def _turns(turns: float | None, interval: Interval = None, places: int = 0) -> str:
    if turns is None:
        return "-"
    if not interval:
        return f"{turns:.{places}f}"
    low, high = interval
    return _bracketed(turns, low, high, places)


def _cards(figures: Figures) -> Table:
    rows = []
    for one in figures["cards"].values():
        if one["played"]:
            shares = percent(one["play_share"]), percent(one["win_rate"])
            rows.append([one["name"], f"{one['played']:,}", *shares, f"{one['life_swing']:+.2f}"])
    return Table(["Card", "played", *CARD_COLUMNS.values()], rows)


def _longest_deal(label: str, figures: Figures) -> list[str]:
    if not figures["longest_deck"]:
        return []
    rules = " ".join(f"--rule {key}={value}" for key, value in figures["rules"].items())
    return [
        f"The longest deal{label and ' with ' + label} took {figures['longest']:,} turns. "
        "Save it as longest.txt:",
        " ".join(map(str, figures["longest_deck"])),
        f"littlegames silly --deck longest.txt {rules}",
    ]
