"""A round robin: its pairings, and the figures that `--json` prints."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from pathlib import PurePosixPath

from littlegames.arena.names import numbered
from littlegames.bots.players import NAMED_PLAYERS
from littlegames.classroom.entries import Entry, teams_of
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
    """An experiment for each pair of players. Each has its own seed, so they are independent."""
    seeds = stream(terms.seed, "pairings")
    # by names that fit in a record
    called = dict(zip(numbered(players), players.values(), strict=True))
    return [
        replace(terms, seed=seeds.getrandbits(48), players=(called[a], called[b]), called=(a, b))
        for a, b in combinations(called, 2)
    ]


def roll_of(entries: Sequence[Entry]) -> Summary:
    """Who plays, and who is left out."""

    def about(entry: Entry) -> Summary:
        student = entry.student or Student("")
        return {
            "name": entry.name,
            "id": student.id or None,
            "late": student.late,
            "bot": entry.bot or None,
            "class": entry.class_name or None,
            "files": entry.files,
            "skipped": entry.skipped,
            "warning": entry.warning or None,
        }

    playing = [entry for entry in entries if not entry.why]
    return {
        "players": [entry.given for entry in playing],
        "names": [entry.name for entry in playing],
        "entries": list(map(about, playing)),
        "left_out": [about(entry) | {"why": entry.why} for entry in entries if entry.why],
        "identical": [[each.name for each in team] for team in teams_of(entries) if len(team) > 1],
    }


def names_in_records(entries: Sequence[Entry]) -> dict[str, str]:
    """For each entry that has a result, what the records call the bot that played for it."""
    teams = teams_of(entries)
    called = numbered(team[0].name for team in teams)
    return {entry.name: name for team, name in zip(teams, called, strict=True) for entry in team}


def summary_of(
    entries: Sequence[Entry], runs: Sequence[Run], seed: int, commands: Commands, *, is_class: bool
) -> Summary:
    """All of a tournament's figures.

    Identical entries get the same figures. In a class, the built-in levels take no place.
    """
    called = names_in_records(entries)
    players = {called[team[0].name]: team[0] for team in teams_of(entries)}
    points = {name: {other: Sums() for other in players} for name in players}
    for experiment, tally in runs:
        a, b = experiment.names
        points[a][b], points[b][a] = tally.earned(0), tally.earned(1)
    rows = {name: list(row.values()) for name, row in points.items()}
    overall: dict[str, Summary] = {
        name: _score(sum(row, Sums())) | {"score_ci95": overall_interval(row, 2)}
        for name, row in rows.items()
    }
    ranked = [
        name for name, each in players.items() if not (is_class and each.player in NAMED_PLAYERS)
    ]
    ranks = _ranks({name: overall[name]["score"] for name in ranked})
    places = dict(zip(ranked, places_of([rows[name] for name in ranked]), strict=True))
    playing = [entry for entry in entries if not entry.why]
    names = [called[entry.name] for entry in playing]
    faults = [_faults(entry, called[entry.name], players, runs, commands) for entry in playing]
    first = runs[0].experiment
    complete = all(tally.games == experiment.games for experiment, tally in runs)
    return {
        **roll_of(entries),
        "rules": house_rules_in(first.rules),
        "set": Rules(**first.rules).sets[0].name,
        "games": first.games,
        "match": first.match,
        "seed": seed,
        "table": [
            [_score(points[a][b]) if points[a][b].games else None for b in names] for a in names
        ],
        "overall": [overall[name] for name in names],
        "ranks": [ranks.get(name) for name in names],
        "places": [places.get(name) for name in names] if complete else None,
        "results": [_results(name, runs) for name in names],
        "forfeits": [sum(fault["games"] for fault in each) for each in faults],
        "faults": faults,
        "lost_games": [_lost_game(name, players, runs, commands) for name in names],
        "pairings": [
            {"players": [players[name].given for name in experiment.names]}
            | headline(tally, experiment.seed)
            for experiment, tally in runs
        ],
    }


def _ranks(scores: dict[str, float | None]) -> dict[str, int]:
    """Equal scores share a place, and one with no games yet comes last."""
    known = {name: -1 if score is None else score for name, score in scores.items()}
    return {name: 1 + sum(other > known[name] for other in known.values()) for name in known}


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
        results["draws"] += tally["drawn"].total - tally["void"].total
        results["losses"] += wins[1 - seat] + tally["void"].total
    return results


def _faults(
    entry: Entry, name: str, players: dict[str, Entry], runs: Sequence[Run], commands: Commands
) -> list[Summary]:
    """One entry for each cause, with the example that is quickest to bring about again."""
    found = [
        (run, fault, games)
        for run, seat in _seats_of(name, runs)
        for fault, games in run.tally.faults.items()
        if fault.seat == seat
    ]
    played = players[name]  # It may be an identical entry, whose bot's file has another name.
    played_file, own_file = (PurePosixPath(each.bot).name for each in (played, entry))
    entries = []
    for cause in dict.fromkeys(fault.cause for _, fault, _ in found):
        alike = [(run, fault, games) for run, fault, games in found if fault.cause == cause]
        run, fault, _ = min(
            alike, key=lambda each: (each[1].game > first_fault(each[0]), each[1].game)
        )
        text = played.without_folders(fault.text).replace(played_file, own_file)
        entries.append(
            {
                "kind": fault.kind,
                "games": sum(games for _, _, games in alike),
                "text": f"It {text}",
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
    """A game that the player lost without a fault, to the opponent that it did worst against."""

    def points(seated: tuple[Run, int]) -> float:
        (_, tally), seat = seated
        half_points = tally["half-points"].taken_from(2) if seat else tally["half-points"]
        return half_points.total / tally.games

    lost = [(run, seat) for run, seat in _seats_of(name, runs) if seat in run.tally.first_losses]
    for run, seat in sorted(lost, key=points):
        if command := commands.replaying(run, run.tally.first_losses[seat], runs):
            return {"opponent": players[run.experiment.names[1 - seat]].name, "command": command}
    return None
