"""A round robin, and its cross table."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

from littlegames.bots.plugins.loading import short_name
from littlegames.bots.plugins.refereed import stream
from littlegames.lab.playing.experiment import Experiment
from littlegames.lab.statistics.figures import Figures, Run, headline, ratio
from littlegames.lab.statistics.intervals import share_interval
from littlegames.lab.statistics.tally import Sums

from .tables import Page, Table, percent, tell_rules

COLUMNS = 4  # opponents that fit side by side in 80 columns


def pairings(
    players: Sequence[str], rules: dict[str, Any], games: int, match: int, seed: int
) -> list[Experiment]:
    """Each pair has a seed of its own, so that a player's results are independent."""
    seeds = stream(seed, "pairings")
    return [
        Experiment("mindreader", rules, games, seeds.getrandbits(48), pair, match)
        for pair in combinations(players, 2)
    ]


def figures_of(players: Sequence[str], runs: Sequence[Run], seed: int) -> Figures:
    places = range(len(players))
    points = [[Sums() for _ in places] for _ in places]
    for (a, b), (_, tally) in zip(combinations(places, 2), runs, strict=True):
        points[a][b], points[b][a] = tally["half-points"], tally["half-points"].taken_from(2)
    first = runs[0].experiment
    return {
        "players": list(players),
        "rules": first.rules,
        "games": first.games,
        "match": first.match,
        "seed": seed,
        "table": [[_score(cell) if cell.games else None for cell in row] for row in points],
        "overall": [_score(sum(row, Sums())) for row in points],
        "pairings": [
            {"players": list(experiment.players), **headline(tally, experiment.seed)}
            for experiment, tally in runs
        ],
    }


def page_of(figures: Figures) -> Page:
    players, overall = figures["players"], figures["overall"]
    short = [short_name(player) for player in players]
    names = [
        name if short.count(name) == 1 else player
        for name, player in zip(short, players, strict=True)
    ]
    order = sorted(range(len(players)), key=lambda place: -(overall[place]["score"] or 0))
    labels = [f"{rank}. {names[place]}" for rank, place in enumerate(order, 1)]
    standings = [[label, _cell(overall[place])] for label, place in zip(labels, order, strict=True)]
    tables = [Table(["Standings", "score"], standings)]
    for start in range(0, len(order), COLUMNS):
        shown = slice(start, start + COLUMNS)
        rows = [
            [label, *(_cell(figures["table"][a][b]).replace(" ", "\n") for b in order[shown])]
            for label, a in zip(labels, order, strict=True)
        ]
        tables.append(Table(["Row against column", *labels[shown]], rows))
    about = f"Games a pair: {figures['games']:,}, in matches of {figures['match']:,}"
    lines = [f"{about}; seed {figures['seed']}", tell_rules(figures["rules"])]
    note = "A win scores 1 and a draw 0.5. Brackets hold 95% intervals, given two matches."
    return Page("Mind Reading Card Game: tournament", lines, tables, [note])


def _score(half_points: Sums) -> Figures:
    score = ratio(half_points.total / 2, half_points.games)
    return {"score": score, "score_ci95": share_interval(half_points, out_of=2)}


def _cell(cell: Figures | None) -> str:
    return percent(cell["score"], cell["score_ci95"]) if cell else "-"
