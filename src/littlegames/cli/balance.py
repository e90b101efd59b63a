"""`littlegames balance`: what each card of a set is worth."""

import argparse
from collections.abc import Callable

from littlegames.bots.levels import BUILT_IN

from . import experiments, extras, options, outputs

USUAL_GAMES = 120_000
# Every game has new decks and counts on its own, which leaves a learner no match to learn from.
PLAYERS = [name for name, level in BUILT_IN.items() if not level.learns]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    options.add_cards(parser, most=1)
    text = f"how many to play, trials aside (default: {USUAL_GAMES:,})"
    add("--games", type=experiments.GAMES, default=USUAL_GAMES, metavar="N", help=text)
    text = f"{', '.join(PLAYERS)} (default: hard hard)"
    add("--players", type=str.lower, choices=PLAYERS, nargs=2, metavar=("A", "B"), help=text)
    parser.set_defaults(players=["hard", "hard"], records=None)
    add("--no-trials", action="store_true", help="try no changes to the best and the worst card")
    options.add_rule(parser, "mindreader")
    experiments.add_run_arguments(parser)
    outputs.add_arguments(parser)


def run(args: argparse.Namespace) -> None:
    outputs.check(args.report, args.csv, sets=args.cards)
    rules = options.mindreader_rules(args)
    extras.require("lab")
    from littlegames.lab.balance import report
    from littlegames.lab.balance.study import Study
    from littlegames.lab.reports import page, plots

    study = Study(rules, tuple(args.players), args.games, options.seed_of(args), args.workers)

    def play(write_records: Callable[[str], None]) -> None:
        study.measure_cards()
        if not args.no_trials:
            study.try_changes()

    def results() -> experiments.Results:
        summary = report.summary_of(study)
        return experiments.Results(
            summary,
            report.rows_of(summary),
            lambda: page.html_of(report.page_of(summary), plots.drawn(report.plots_of(summary))),
            lambda: page.show(report.page_of(summary)),
        )

    experiments.play_and_report(args, play, lambda: study.games_measured, results)
