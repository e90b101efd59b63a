"""A round robin: its pairings, and the figures that `--json` prints."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from littlegames.arena.names import numbered
from littlegames.classroom.entries import Entry
from littlegames.classroom.students import Student
from littlegames.lab.experiment import Experiment
from littlegames.lab.statistics.intervals import RISK, overall_interval, share_interval
from littlegames.lab.statistics.summary import Run, Summary, headline, ratio
from littlegames.lab.statistics.tally import Sums
from littlegames.mindreader import Rules
from littlegames.records.mindreader import house_rules_in
from littlegames.support.seeds import stream

from .commands import Commands, first_fault


def pairings(terms: Experiment, players: dict[str, str]) -> list[Experiment]:
    """Each pair has a seed of its own, so that a player's results are independent."""
    seeds = stream(terms.seed, "pairings")
    called = dict(zip(numbered(players), players.values(), strict=True))  # as a record allows
    return [
        replace(terms, seed=seeds.getrandbits(48), players=(called[a], called[b]), called=(a, b))
        for a, b in combinations(called, 2)
    ]


def roll_of(entries: Sequence[Entry]) -> Summary:
    """Who plays, and who is left out."""

    def about(entry: Entry) -> Summary:
        student = entry.student or Student("")
        files = {"bot": entry.bot or None, "files": entry.files, "skipped": entry.skipped}
        return {"name": entry.name, "id": student.id or None, "late": student.late, **files}

    playing = [entry for entry in entries if not entry.why]
    return {
        "players": [entry.given for entry in playing],
        "names": [entry.name for entry in playing],
        "entries": list(map(about, playing)),
        "left_out": [about(entry) | {"why": entry.why} for entry in entries if entry.why],
    }


def summary_of(
    entries: Sequence[Entry], runs: Sequence[Run], seed: int, commands: Commands
) -> Summary:
    playing = [entry for entry in entries if not entry.why]
    players = dict(zip(numbered(entry.name for entry in playing), playing, strict=True))
    everyone = range(len(players))
    points = [[Sums() for _ in everyone] for _ in everyone]
    for (a, b), (_, tally) in zip(combinations(everyone, 2), runs, strict=True):
        points[a][b], points[b][a] = tally["half-points"], tally["half-points"].taken_from(2)
    first = runs[0].experiment
    faults = [_faults(name, players, runs, commands) for name in players]
    complete = all(tally.games == experiment.games for experiment, tally in runs)
    return {
        **roll_of(entries),
        "rules": house_rules_in(first.rules),
        "set": Rules(**first.rules).sets[0].name,
        "games": first.games,
        "match": first.match,
        "seed": seed,
        "table": [[_score(cell) if cell.games else None for cell in row] for row in points],
        "overall": [
            _score(sum(row, Sums())) | {"score_ci95": overall_interval(row, 2)} for row in points
        ],
        "places": places_of(points) if complete else None,
        "results": [_results(name, runs) for name in players],
        "forfeits": [sum(fault["games"] for fault in each) for each in faults],
        "faults": faults,
        "lost_games": [_lost_game(name, players, runs, commands) for name in players],
        "pairings": [
            {"players": [players[name].given for name in experiment.names]}
            | headline(tally, experiment.seed)
            for experiment, tally in runs
        ],
    }


def places_of(half_points: Sequence[Sequence[Sums]]) -> list[list[int]]:
    """The best and the worst place that each player may truly hold.

    The intervals are widened so that all hold at once, and only those that do not overlap count.
    """
    players = len(half_points)
    ends = [overall_interval(row, 2, RISK / players) or [0, 1] for row in half_points]
    return [
        [
            1 + sum(other > high for other, _ in ends),
            players - sum(other < low for _, other in ends),
        ]
        for low, high in ends
    ]


def _score(half_points: Sums) -> Summary:
    score = ratio(half_points.total / 2, half_points.games)
    return {"score": score, "score_ci95": share_interval(half_points, out_of=2)}


def _seats_of(name: str, runs: Sequence[Run]) -> list[tuple[Run, int]]:
    return [(run, run.experiment.names.index(name)) for run in runs if name in run.experiment.names]


def _results(name: str, runs: Sequence[Run]) -> Summary:
    results = {"wins": 0, "draws": 0, "losses": 0}
    for (_, tally), seat in _seats_of(name, runs):
        wins = tally["first"].total, tally["second"].total
        results["wins"] += wins[seat]
        results["draws"] += tally["drawn"].total
        results["losses"] += wins[1 - seat]
    return results


def _faults(
    name: str, players: dict[str, Entry], runs: Sequence[Run], commands: Commands
) -> list[Summary]:
    """One entry for each cause, with the example that is quickest to bring about again."""
    found = [
        (run, fault, games)
        for run, seat in _seats_of(name, runs)
        for fault, games in run.tally.faults.items()
        if fault.seat == seat
    ]
    entries = []
    for cause in dict.fromkeys(fault.cause for _, fault, _ in found):
        alike = [(run, fault, games) for run, fault, games in found if fault.cause == cause]
        run, fault, _ = min(
            alike, key=lambda each: (each[1].game > first_fault(each[0]), each[1].game)
        )
        entries.append(
            {
                "kind": fault.kind,
                "games": sum(games for _, _, games in alike),
                "text": f"It {players[name].without_folders(fault.text)}",
                "opponent": players[run.experiment.names[1 - fault.seat]].name,
                "game": fault.game,
                "when": fault.when,
                "command": commands.reproducing(run, fault),
            }
        )
    return entries


def _lost_game(
    name: str, players: dict[str, Entry], runs: Sequence[Run], commands: Commands
) -> Summary | None:
    """A game that it lost in play, to the opponent that it did worst against."""

    def points(seated: tuple[Run, int]) -> float:
        (_, tally), seat = seated
        share = tally["half-points"].total / tally.games
        return -share if seat else share - 2

    lost = [(run, seat) for run, seat in _seats_of(name, runs) if seat in run.tally.first_losses]
    for run, seat in sorted(lost, key=points):
        if command := commands.replaying(run, run.tally.first_losses[seat], runs):
            return {"opponent": players[run.experiment.names[1 - seat]].name, "command": command}
    return None
