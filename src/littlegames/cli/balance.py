"""`littlegames balance`: what each card of a set is worth."""

import argparse
import json
import sys
from contextlib import ExitStack

from littlegames.bots.levels import BUILT_IN
from littlegames.support.stopping import keeping_work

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
    parser.set_defaults(players=["hard", "hard"])
    add("--no-trials", action="store_true", help="try no changes to the best and the worst card")
    options.add_rule(parser, "mindreader")
    experiments.add_run_arguments(parser)
    outputs.add_arguments(parser)


def run(args: argparse.Namespace) -> None:
    outputs.check_apart(outputs.set_files(args), [args.report, args.csv])
    rules = options.mindreader_rules(args)
    extras.require("lab")
    from littlegames.lab.balance import showing
    from littlegames.lab.balance.figures import figures_of
    from littlegames.lab.balance.study import Study
    from littlegames.lab.reports import terminal, tidy

    study = Study(rules, tuple(args.players), args.games, options.seed_of(args), args.workers)
    with keeping_work() as stop, ExitStack() as csv_file, ExitStack() as report_file:
        write_csv = csv_file.enter_context(outputs.writing(args.csv))
        write_report = report_file.enter_context(outputs.writing(args.report))
        with stop.put_off():
            study.measure_cards()
            if not args.no_trials:
                study.try_changes()
        if not study.measured:
            raise KeyboardInterrupt  # Too early for any figure, so older files are left alone.
        figures = figures_of(study) | {"interrupted": stop.early}
        # Files come before the tables, whose reader may close the pipe.
        with stop.put_off(), csv_file:
            write_csv(tidy.csv_of(showing.rows_of(figures)))
        if args.report:
            with stop.put_off(), report_file:
                from littlegames.lab.balance.plots import plots_of
                from littlegames.lab.reports.report import html_page

                write_report(html_page(showing.page_of(figures), plots_of(figures)))
        if args.json:
            print(json.dumps(figures), flush=True)
        else:
            terminal.show(showing.page_of(figures))
        if figures["interrupted"]:
            where = "in the trials" if figures["games"] == args.games else "early"
            print(f"Stopped {where}, after {figures['games']:,} games.", file=sys.stderr)
