"""`littlegames tournament`: every player against every other."""

import argparse
import json
import re
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from littlegames.arena.faults import NOT_LOADED, Failure
from littlegames.arena.trials import failures_in, loaded
from littlegames.bots.players import NAMED_PLAYERS
from littlegames.bots.plugins.loading import PLAYERS
from littlegames.classroom.candidates import USUAL_ENTRY
from littlegames.classroom.entries import Entry, entered, teams_of
from littlegames.classroom.unpacking import holds_files
from littlegames.lab.experiment import Experiment
from littlegames.mindreader import Rules
from littlegames.records.mindreader import arguments_of
from littlegames.support.errors import BadInputError, blame
from littlegames.support.files import Output, is_stream

from . import experiments, extras, options, outputs

if TYPE_CHECKING:
    from littlegames.lab.statistics.summary import Run

MOST_PLAYERS, USUAL_GAMES = 100, 100


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add, text = parser.add_argument, f"who plays: {PLAYERS}, or a class's folder or zip"
    add("--players", type=experiments.player, nargs="+", required=True, metavar="P", help=text)
    text = f"how many games each pair plays (default: {USUAL_GAMES})"
    add("--games", type=experiments.GAMES, default=USUAL_GAMES, metavar="N", help=text)
    text = f"the class or file that plays if a student has several (default: {USUAL_ENTRY})"
    add("--entry", type=_entry_name, default=USUAL_ENTRY, metavar="NAME", help=text)
    add("--list", action="store_true", help="show who would play and who is left out, and stop")
    add(
        "--handbacks",
        type=options.file_path,
        metavar="DIR",
        help="write a page for each student in this folder",
    )
    options.add_cards(parser, most=1)
    experiments.add_arguments(parser, "mindreader")


def run(args: argparse.Namespace) -> None:
    given = [_class_in(player) or player for player in args.players]
    classes = [each for each in given if isinstance(each, Path)]
    args.forfeit |= bool(classes or args.list or args.handbacks)
    extras.require("lab")
    with entered(given, args.entry) as entries:
        pages = _check_outputs(args, classes, entries)
        rules = arguments_of(options.mindreader_rules(args))
        if args.list:
            _list(args, entries, rules)
        else:
            _play(args, entries, rules, pages)


def _entry_name(text: str) -> str:
    """An entry's name, without the ending that a teacher may give it, as in MyBot.java."""
    if name := re.sub(r"\.(py|java|jar|exe)$", "", text.strip(), flags=re.IGNORECASE):
        return name
    raise argparse.ArgumentTypeError("must be the name of a class or a file, such as MyBot")


def _class_in(player: str) -> Path | None:
    if player in NAMED_PLAYERS or not player:
        return None
    path = options.file_path(player)
    return path if holds_files(path) else None


def _check_outputs(
    args: argparse.Namespace, classes: Sequence[Path], entries: Sequence[Entry]
) -> dict[str, Path]:
    """Return where each student's page goes, by name."""
    pages = {}
    if folder := args.handbacks:
        outputs.check_handbacks(folder, classes)
        pages = {each.name: folder / f"{each.label}.html" for each in entries if each.label}
    students = [e.student for e in entries if e.student and (e.player or e.student.from_site)]
    handed_in = [data for student in students for _, data, _ in student.files if data]
    bots = {player for each in entries for player in (each.player, each.given) if player}
    written = args.records, args.report, args.csv, *pages.values()
    read = [*classes, *filter(Path.exists, handed_in)]
    outputs.check(*written, files=read, sets=args.cards, players=bots)
    return pages


def _players(entries: Sequence[Entry]) -> dict[str, str]:
    return {each.name: each.player for each in entries if not each.why}


def _leave_out(entries: Sequence[Entry], unloaded: Mapping[str, Failure]) -> None:
    for entry in entries:
        if failure := unloaded.get(entry.name):
            entry.why = entry.without_folders(failure.text.removeprefix(NOT_LOADED))


def _list(args: argparse.Namespace, entries: Sequence[Entry], rules: dict[str, Any]) -> None:
    from littlegames.lab.reports import tournament
    from littlegames.lab.reports.standings import roll_of

    players, limits = _players(entries), experiments.limits_of(args)
    with loaded(players, Rules(**rules), limits, args.workers) as programs:
        _leave_out(entries, failures_in(programs, players))
    if args.json:
        print(json.dumps(roll_of(entries)))
    else:
        tournament.show_roll(entries)


def _play(
    args: argparse.Namespace, entries: list[Entry], rules: dict[str, Any], pages: dict[str, Path]
) -> None:
    from littlegames.lab.reports import handback, page
    from littlegames.lab.reports.standings import pairings

    seed, limits = options.seed_of(args), experiments.limits_of(args)
    keep = bool(args.records or pages)
    terms = Experiment(
        "mindreader", rules, args.games, seed, match=args.match, keep_records=keep, limits=limits
    )

    def plan(unloaded: dict[str, Failure]) -> list[Experiment]:
        _leave_out(entries, unloaded)
        _check_count(entries)
        return pairings(terms, _players([team[0] for team in teams_of(entries)]))

    _check_count(entries)
    if pages:
        with blame(f"cannot write {args.handbacks}"):
            args.handbacks.mkdir(parents=True, exist_ok=True)
        with Output(next(iter(pages.values()))):
            pass  # Opening a page now finds an unwritable folder before any game is played.
    losses = handback.Losses()

    def results_of(runs: list["Run"]) -> experiments.Results:
        results = _results(args, entries, seed, runs)
        return results._replace(save=partial(hand_back, results.summary))

    def hand_back(summary: dict[str, Any]) -> None:
        for entry in entries:
            if path := pages.get(entry.name):
                with Output(path) as file:
                    file.write(page.html_of(handback.page_of(entry, entries, summary, losses)))
                    file.finish(whole=True)

    watch = losses.note if pages else lambda _: None
    experiments.conduct(args, seed, _players(entries), rules, plan, results_of, watch)


def _check_count(entries: Sequence[Entry]) -> None:
    teams = teams_of(entries)
    if not 2 <= len(teams) <= MOST_PLAYERS:
        lines = [f"a tournament takes 2 to {MOST_PLAYERS} players, not {len(teams)}"]
        lines += [f"{each.name} is left out: {each.why}" for each in entries if each.why]
        identical = [", ".join(each.name for each in team) for team in teams if len(team) > 1]
        lines += [f"{names} are identical, and count as one" for names in identical]
        raise BadInputError("\n".join(lines))


def _results(
    args: argparse.Namespace, entries: Sequence[Entry], seed: int, runs: list["Run"]
) -> experiments.Results:
    from littlegames.lab.reports import page, tournament
    from littlegames.lab.reports.commands import Commands
    from littlegames.lab.reports.standings import summary_of

    limits = experiments.limits_of(args)
    commands = Commands(
        _flags(match=[args.match], rule=args.rule, cards=args.cards or []),
        _flags(move_time=[limits.move_seconds], memory=[limits.megabytes]),
        args.records if args.records and not is_stream(args.records) else None,
    )
    is_class = bool(args.handbacks) or any(each.student for each in entries)
    summary = summary_of(entries, runs, seed, commands, is_class=is_class)
    return experiments.Results(
        summary,
        tournament.rows_of(summary, entries),
        lambda: page.html_of(tournament.page_of(summary)),
        lambda: tournament.show(summary, args.report, args.handbacks),
    )


def _flags(**values: Sequence[object]) -> list[str]:
    """Words such as `--move-time 2.0`, with the flag repeated for each of its values."""
    words = []
    for name, given in values.items():
        for value in filter(None, given):
            words += [f"--{name.replace('_', '-')}", str(value)]
    return words
