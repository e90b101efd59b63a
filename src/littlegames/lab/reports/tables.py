"""Figures as words and tables, which the terminal and the report both show."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from littlegames.bots.plugins.loading import short_name
from littlegames.lab.statistics.figures import QUANTILES, Figures, Run, figures_of
from littlegames.lab.statistics.intervals import Interval

TITLES = {"silly": "Silly Card Game", "mindreader": "Mind Reading Card Game"}
RUNS_ABREAST = 3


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


def page_of(runs: Sequence[Run], swept: str | None) -> Page:
    first = runs[0].experiment
    games, seconds = (
        sum(getattr(run.tally, part) for run in runs) for part in ("games", "seconds")
    )
    columns = [(label_of(run, swept), figures_of(*run)) for run in runs]
    tables = []
    for start in range(0, len(columns), RUNS_ABREAST):
        some = columns[start : start + RUNS_ABREAST]
        tables += [_abreast("Results", [(label, _results(each)) for label, each in some])]
        tables += [_abreast("Turns", [(label, _lengths(each)) for label, each in some])]
    title, notes = (
        TITLES[first.game],
        ["A win scores 1 and a draw 0.5. Brackets hold 95% intervals."],
    )
    commands: tuple[str, ...] = ()
    if first.game == "mindreader":
        title += ": {} against {}".format(*map(short_name, first.players))
        tables += [_cards(*column) for column in columns]
        notes += [
            f"Intervals are taken over matches of {first.match:,}, and need at least two.",
            "Card figures count both players. Swing is the lead in lives gained a play.",
        ]
    else:
        commands = tuple(line for column in columns for line in _longest_deal(*column))
    fixed = {key: value for key, value in columns[0][1]["rules"].items() if key != swept}
    source = "from a file" if first.decks else f"seed {first.seed}"
    lines = [f"{games:,} game{'s' * (games != 1)} in {seconds:.2f} s; {source}", tell_rules(fixed)]
    return Page(title, lines, tables, notes, commands)


def _abreast(title: str, columns: Sequence[tuple[str, dict[str, str]]]) -> Table:
    rows = [[name, *(cells[name] for _, cells in columns)] for name in columns[0][1]]
    return Table([title, *(label for label, _ in columns)], rows)


def _results(figures: Figures) -> dict[str, str]:
    games, names = figures["games"], figures["players"] if figures["game"] == "silly" else "AB"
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


def _cards(label: str, figures: Figures) -> Table:
    rows = []
    for one in figures["cards"].values():
        if one["played"]:
            shares = percent(one["play_share"]), percent(one["win_rate"])
            rows.append([one["name"], f"{one['played']:,}", *shares, f"{one['life_swing']:+.2f}"])
    return Table([f"Cards {label}".strip(), "played", "of all plays", "wins", "life swing"], rows)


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
